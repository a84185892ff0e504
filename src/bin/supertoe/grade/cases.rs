//! The user's own games, from `--cases`.

use anyhow::ensure;
use supertoe::Game;

use super::checks;
use super::game::TestGame;
use super::syllabus::Syllabus;
use super::topics::Topics;
use crate::system::input;

/// The most bytes of a game in `--cases`. Windows allows a command line little more.
const MAX_ARGUMENT: usize = 30_000;

/// The nested ones among the `games` of a `file`, to be played by the `free` rules, and how many
/// flat ones were left out.
pub fn select(
    file: &str,
    games: impl Iterator<Item = anyhow::Result<(u64, Game<'static>)>>,
) -> anyhow::Result<(Vec<TestGame>, usize)> {
    let (mut nested, mut flat) = (Vec::new(), 0);
    for game in games {
        let (line, game) = game?;
        let record = game.record();
        let bytes = record.moves().len() * (3 * record.depth() + 1);
        ensure!(bytes <= MAX_ARGUMENT, "{file}:{line}: the game is too long for an argument");
        match record.variant().size() {
            Some(_) => flat += 1,
            None if record.moves().is_empty() => {}
            None => nested.push(TestGame::new(record.moves().to_vec())),
        }
    }
    ensure!(!nested.is_empty(), "{} has no nested games", input::spoken(file));
    Ok((nested, flat))
}

/// Whether the `syllabus` settles every open point that `game` touches.
pub fn is_binding(game: &TestGame, syllabus: &Syllabus) -> bool {
    let counted = checks::LIST.iter().filter(|check| syllabus.counts(check));
    let settled: Topics = counted.map(|check| check.topics).collect();
    settled.contains(game.topics & Topics::OPEN)
}
