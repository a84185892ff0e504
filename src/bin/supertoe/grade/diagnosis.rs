//! Names the mistake behind a failure, but only if a model of it gives the program's own answers.

use std::iter;

use super::answer::Answer;
use super::check::Check;
use super::game::TestGame;
use super::mistakes::Mistake;
use super::question::Question;
use super::response::Response;
use super::run::GradingRun;

/// The known mistake of `check` that accounts for the wrong answer to the `shown` game, and for the
/// answers to all its `questions`. The faults that other checks have named are not compared.
/// `unfinished` is a game that nobody has won.
pub fn diagnose(
    check: &Check,
    shown: &TestGame,
    questions: &[Question],
    unfinished: &TestGame,
    run: &GradingRun<'_>,
) -> Option<String> {
    let is_modelled = |game: &&TestGame| {
        check.topics.contains(game.topics) && game.record.depth() == unfinished.record.depth()
    };
    let open = questions.iter().filter(|question| !run.is_spoiled(question));
    let games = open.filter_map(|question| question.game.as_ref()).filter(is_modelled);
    let games: Vec<_> = iter::once(Some(shown).filter(is_modelled)?).chain(games).collect();

    // Without a winner a program may print what it likes, but it must be what it prints for such games.
    let says_nobody_won = |response: &Response| {
        let usual = run.calls.play(unfinished);
        usual.is_some_and(|usual| usual.stdout == response.stdout && usual.ends_like(response))
    };
    let explains = |mistake: &Mistake| {
        let compared = mistake.compared - run.known_faults();
        let agrees = |answer: &Answer, model: &Answer| !answer.faults(model).intersects(compared);
        let gives = |game: &&TestGame| {
            let Some(response) = run.calls.play(game) else { return false };
            let answer = response.answer(game);
            (mistake.predict)(game).iter().any(|model| {
                if answer.is_empty() {
                    !model.has_lists() && !response.has_timed_out() && says_nobody_won(&response)
                } else {
                    agrees(&answer, model)
                }
            })
        };
        (mistake.predict)(shown).iter().any(|model| !agrees(&shown.expected, model))
            && games.iter().all(gives)
    };
    (check.mistakes)().into_iter().find(explains).map(|mistake| mistake.words)
}
