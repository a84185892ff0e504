//! The mistakes that programs for this format are known to make, to explain a wrong answer by.

mod model;

use supertoe::{Player, Square};

use super::answer::Answer;
use super::game::{LINES, TestGame, board_of, square};
use super::topics::Topics;
use model::{Model, Slip};

/// A known mistake: the topics that it shows in, what to say of it, and how to make it.
struct Mistake(Topics, String, Predict);

/// The answers that a program may give to a game.
type Predict = Box<dyn Fn(&TestGame) -> Vec<Answer>>;

const LINE_NAMES: [&str; 8] = [
    "the top row",
    "the middle row",
    "the bottom row",
    "the left column",
    "the middle column",
    "the right column",
    "the diagonal from NW to SE",
    "the diagonal from NE to SW",
];

/// Names a mistake in one of `topics` that accounts for the `shown` game's wrong answer, and for all
/// the `answers`. Parts that are known to have `failed` for other reasons are not compared.
pub fn find(
    topics: Topics,
    shown: &TestGame,
    answers: &[(&TestGame, Answer)],
    failed: Topics,
) -> Option<String> {
    let parts = Topics::LACKING | Topics::STRAY | Topics::ORDER | Topics::COUNTS;
    let compared =
        if topics.intersects(parts) && !topics.contains(Topics::LINES) {
            topics & parts
        } else {
            parts - Topics::ORDER - (failed & (Topics::STRAY | Topics::COUNTS))
        } | if topics.contains(Topics::WON_ORDER) { Topics::ORDER } else { Topics::empty() };
    let agrees = |answer: &Answer, predicted: &Answer| {
        // Without a winner, a program may print anything in place of a report.
        answer.is_empty() && predicted.large.is_empty()
            || !answer.faults(predicted).intersects(compared)
    };
    let explains = |Mistake(own, _, predict): &Mistake| {
        own.intersects(topics)
            && !predict(shown).iter().all(|predicted| agrees(&shown.expected, predicted))
            && answers.iter().all(|(game, answer)| {
                predict(game).iter().any(|predicted| agrees(answer, predicted))
            })
    };
    let is_modelled = answers.iter().all(|(game, _)| game.record.depth() == 2);
    let mut mistakes = of_play().into_iter().chain(of_lists()).chain(of_counts());
    mistakes.find(|mistake| is_modelled && explains(mistake)).map(|Mistake(_, words, _)| words)
}

/// Mistakes in the rules.
fn of_play() -> Vec<Mistake> {
    let rejections = Topics::OCCUPIED | Topics::BOARD_WON;
    let mut slips = vec![
        (Topics::OCCUPIED, Slip::PassesTurn, "a rejected move passes the turn".to_owned()),
        // The mark itself does not show, so these two can't be told apart.
        (
            Topics::BOARD_WON,
            Slip::PassesTurn,
            "a rejected move passes the turn, or a move in a won board is played".into(),
        ),
        (rejections, Slip::StopsAtRejection, "a rejected move ends the game".into()),
        (
            Topics::OCCUPIED,
            Slip::Overwrites,
            "a move on a taken square replaces the mark there".into(),
        ),
        (
            Topics::DRAWN_BOARD,
            Slip::GivesDraw(None),
            "a drawn board goes to the player who filled it".into(),
        ),
        (
            Topics::LINES,
            Slip::FullBoardIsDrawn,
            "a full board is drawn even if its last mark makes a line".into(),
        ),
        (Topics::LATE_MOVES, Slip::StopsAtWin, "the moves after the win are not there".into()),
    ];
    for player in [Player::X, Player::O] {
        slips.push((
            Topics::DRAWN_BOARD,
            Slip::GivesDraw(Some(player)),
            format!("a drawn board goes to {player}"),
        ));
        slips.push((Topics::LINES, Slip::CannotWin(player), format!("{player} can't win")));
    }
    let groups = [(0b111, "rows do"), (0b11_1000, "columns do"), (0b1100_0000, "diagonals do")];
    let singles = (0..LINES.len()).map(|line| (1 << line, format!("{} does", LINE_NAMES[line])));
    for (lines, name) in singles.chain(groups.map(|(lines, name)| (lines, name.into()))) {
        for (small, large, place) in
            [(lines, lines, ""), (lines, 0, " on a small board"), (0, lines, " on the large board")]
        {
            slips.push((
                Topics::LINES,
                Slip::Misses { small, large },
                format!("{name} not win{place}"),
            ));
        }
    }
    let mistake = |(topics, slip, words)| {
        // Whether a program stops at a win is left open, so either will do.
        let predict =
            move |game: &TestGame| [false, true].map(|stops| Model::play(game, slip, stops)).into();
        Mistake(topics, format!("acts as if {words}"), Box::new(predict))
    };
    slips.into_iter().map(mistake).collect()
}

/// A mistake that is made after the game is played rightly.
fn of_report(topics: Topics, words: &str, spoil: fn(&TestGame, &mut Answer)) -> Mistake {
    let predict = move |game: &TestGame| {
        let mut answer = game.expected.clone();
        spoil(game, &mut answer);
        vec![answer]
    };
    Mistake(topics, words.into(), Box::new(predict))
}

fn steps(square: Square) -> Vec<u8> {
    square.steps().collect()
}

/// The played squares for which `wanted` is true, given whether each is the winner's.
fn marks(game: &TestGame, wanted: impl Fn(Square, bool) -> bool) -> Vec<Square> {
    let winner = game.attempts.last().map(|last| last.player);
    let played = game.attempts.iter().filter(|attempt| !attempt.is_rejected);
    played.filter(|a| wanted(a.square, Some(a.player) == winner)).map(|a| a.square).collect()
}

fn of_lists() -> Vec<Mistake> {
    let (order, stray) = (Topics::ORDER, Topics::STRAY);
    vec![
        of_report(order, "groups line 2 by board", |_, answer| {
            answer.small.sort_by_key(|&mark| {
                answer.large.iter().position(|&b| board_of(b) == board_of(mark))
            });
        }),
        of_report(order, "has line 1 in reading order", |_, answer| {
            answer.large.sort_by_key(|&s| steps(s));
        }),
        of_report(order, "has line 2 in reading order", |_, answer| {
            answer.small.sort_by_key(|&s| steps(s));
        }),
        of_report(order, "groups line 2 by board, in reading order", |_, answer| {
            answer.small.sort_by_key(|&s| board_of(s));
        }),
        of_report(order, "has lines 1 and 2 in reading order", |_, answer| {
            answer.large.sort_by_key(|&s| steps(s));
            answer.small.sort_by_key(|&s| steps(s));
        }),
        of_report(order, "sorts line 1 alphabetically", |_, answer| {
            answer.large.sort_by_key(Square::to_string);
        }),
        of_report(order, "sorts line 2 alphabetically", |_, answer| {
            answer.small.sort_by_key(Square::to_string);
        }),
        of_report(order, "has line 1 backwards", |_, answer| answer.large.reverse()),
        of_report(order, "has line 2 backwards", |_, answer| answer.small.reverse()),
        of_report(
            Topics::WON_ORDER,
            "has line 1 in the order of each board's first mark",
            |_, answer| {
                answer.large.sort_by_key(|&b| {
                    answer.small.iter().position(|&mark| board_of(b) == board_of(mark))
                });
            },
        ),
        of_report(
            stray,
            "lists all of the winner's marks in a winning board, not just its line",
            |game, answer| {
                answer.small = marks(game, |mark, is_own| {
                    is_own && answer.large.contains(&square(&[board_of(mark)]))
                });
            },
        ),
        of_report(stray, "lists every mark in a winning board, the loser's too", |game, answer| {
            answer.small = marks(game, |mark, _| answer.large.contains(&square(&[board_of(mark)])));
        }),
        of_report(stray, "lists all of the winner's marks", |game, answer| {
            answer.small = marks(game, |_, is_own| is_own);
        }),
        of_report(
            stray,
            "lists every board that the winner won, not just the line",
            |game, answer| {
                answer.large = Model::all_wins(game).large;
            },
        ),
        of_report(stray, "lists the marks of every board that the winner won", |game, answer| {
            answer.small = Model::all_wins(game).small;
        }),
        of_report(
            stray,
            "lists every board that the winner won, with its marks",
            |game, answer| {
                *answer = Model::all_wins(game);
            },
        ),
    ]
}

fn of_counts() -> Vec<Mistake> {
    /// Applies `spoil` to each player's count, given whether it is the winner's.
    fn each(answer: &mut Answer, spoil: fn(&str, bool) -> String) {
        answer.counts =
            answer.counts.iter().map(|count| spoil(count, count.starts_with('1'))).collect();
    }
    let counts = Topics::COUNTS;
    vec![
        of_report(counts, "has O's count before X's", |_, answer| answer.counts.reverse()),
        of_report(counts, "has the winner's count first, even when that is O's", |_, answer| {
            answer.counts.sort_by(|left, right| right.cmp(left));
        }),
        of_report(
            counts,
            "has the small boards before the large one in each count",
            |_, answer| {
                each(answer, |count, _| count.rsplit('.').collect::<Vec<_>>().join("."));
            },
        ),
        of_report(counts, "does not count the large board", |_, answer| {
            each(answer, |count, _| format!("0{}", &count[1..]));
        }),
        of_report(counts, "does not count the loser's boards", |_, answer| {
            each(answer, |count, has_won| if has_won { count } else { "0.0" }.into());
        }),
        of_report(
            counts,
            "counts only those of the winner's boards that are on the winning line",
            |_, answer| {
                each(answer, |count, has_won| if has_won { "1.3" } else { count }.into());
            },
        ),
        of_report(counts, "counts only the boards on the winning line", |_, answer| {
            each(answer, |_, has_won| if has_won { "1.3" } else { "0.0" }.into());
        }),
    ]
}
