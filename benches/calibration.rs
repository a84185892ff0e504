//! How well `strong`'s chances foretell the results of its own games, and how noisy they are.
//!
//! The arguments are the number of games, a number of nodes to take the place of `analyze`'s time for
//! each move, or 0, and the variants.

use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;
use std::{env, thread};

use supertoe::opponent::{Limits, Opponent, Random, Strong, Value};
use supertoe::{Player, Position, Variant};

/// The variants that have weights of their own.
const VARIANTS: [&str; 5] = ["ultimate", "codingame", "gomoku", "renju", "caro"];

/// The time that `analyze` gives a position.
const TIME: Duration = Duration::from_millis(100);

/// The edges of the groups into which the leading side's chances are sorted.
const EDGES: [f64; 4] = [0.5, 0.65, 0.85, 1.0];

/// The seed of the first game.
const FIRST_SEED: u64 = 2_000_000;

/// On a flat board, the columns and rows of an opening's random moves.
const OPENING: std::ops::RangeInclusive<u8> = 3..=11;

/// What was estimated in a position, and what followed.
struct Sample {
    /// For the side to move.
    chances: f64,
    score: f64,
    /// By how much the chances fell with the best move, if they were still estimated after it.
    fall: Option<f64>,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let number = |index: usize, default| arguments.get(index).map_or(Ok(default), |it| it.parse());
    let (count, nodes) = (number(0, 100)?, number(1, 0)?);
    let limits = if nodes == 0 { Limits::new().time(TIME) } else { Limits::new().nodes(nodes) };
    let named: Vec<_> = arguments.iter().skip(2).map(String::as_str).collect();
    let out = &mut io::stdout();
    for name in if named.is_empty() { &VARIANTS[..] } else { &named } {
        let games = play_all(&name.parse::<Variant>()?.into(), count, &limits);
        writeln!(out, "{name}: {count} games\nestimated  scored      positions")?;
        for edges in EDGES.windows(2) {
            writeln!(out, "{}", group(&games, edges[0]..edges[1]))?;
        }
        let mut falls: Vec<_> = games.iter().flatten().filter_map(|sample| sample.fall).collect();
        falls.sort_by(f64::total_cmp);
        let noise = falls.get(falls.len() * 19 / 20).map_or(f64::NAN, |fall| 100.0 * fall);
        writeln!(out, "One best move in twenty seems to lose over {noise:.1} points.\n")?;
    }
    Ok(())
}

/// The samples of each of `count` games, which two threads play.
fn play_all(empty: &Position, count: u64, limits: &Limits) -> Vec<Vec<Sample>> {
    let started = AtomicU64::new(0);
    let work = || {
        let next = || Some(started.fetch_add(1, Ordering::Relaxed)).filter(|&game| game < count);
        std::iter::from_fn(next).map(|game| play(empty, FIRST_SEED + game, limits)).collect()
    };
    thread::scope(|scope| {
        let threads = [(); 2].map(|()| scope.spawn::<_, Vec<_>>(work));
        threads.into_iter().flat_map(|it| it.join().expect("self-play does not panic")).collect()
    })
}

/// A line on the positions in which the leading side had chances in this `range`. The positions of a
/// game share its result, so the 95% interval counts each game as one draw from the population.
fn group(games: &[Vec<Sample>], range: std::ops::Range<f64>) -> String {
    let sums = |game: &Vec<Sample>| {
        let for_leader = game.iter().map(|&Sample { chances, score, .. }| {
            if chances < 0.5 { (1.0 - chances, 1.0 - score) } else { (chances, score) }
        });
        let within = for_leader.filter(|(chances, _)| range.contains(chances));
        within.fold([0.0; 3], |[count, all, total], it| [count + 1.0, all + it.0, total + it.1])
    };
    let games: Vec<_> = games.iter().map(sums).collect();
    let [count, chances, score] = [0, 1, 2].map(|at| games.iter().map(|it| it[at]).sum::<f64>());
    let squares = games.iter().map(|it| (it[2] - it[0] * score / count).powi(2));
    let error = 1.96 * squares.sum::<f64>().sqrt();
    let [chances, score, error] = [chances, score, error].map(|sum| 100.0 * sum / count);
    format!("{chances:8.1}% {score:6.1}% ± {error:4.1} {count:6}")
}

/// The position after some random moves. Strong players draw nearly all even games of `ultimate`,
/// so it takes many to get lopsided ones too.
fn opening(empty: &Position, seed: u64) -> Position {
    let (mut position, mut random) = (empty.clone(), Random::new(seed));
    let plies = if empty.variant().size().is_some() { 2 + seed % 5 } else { 10 + seed % 31 };
    while position.record().moves().len() < plies as usize
        && let Ok(square) =
            random.reply(&position, &Limits::new(), None).map(|reply| reply.best.square)
    {
        if square
            .coordinates()
            .is_none_or(|(column, row)| OPENING.contains(&column) && OPENING.contains(&row))
        {
            position.play(square).expect("an opponent's move is legal");
        }
    }
    position
}

/// Plays a game until its result is known, and returns the positions that had only an estimate.
fn play(empty: &Position, seed: u64, limits: &Limits) -> Vec<Sample> {
    let (mut position, mut estimates) = (opening(empty, seed), Vec::<(Player, f64)>::new());
    let mut players = [seed, !seed].map(Strong::new);
    let value = loop {
        if let Some(outcome) = position.outcome() {
            break Value::of(outcome, position.turn());
        }
        let reply = players[estimates.len() % 2].reply(&position, limits, None);
        let choice = reply.expect("the game goes on").best;
        if let Some(value) = choice.value {
            break value;
        }
        estimates.extend(choice.chances.map(|chances| (position.turn(), chances)));
        position.play(choice.square).expect("an opponent's move is legal");
    };
    let sample = |(index, &(player, chances)): (usize, &(Player, f64))| Sample {
        chances,
        score: if player == position.turn() { value } else { value.for_other() }.score(),
        fall: estimates.get(index + 1).map(|(_, others)| chances - (1.0 - others)),
    };
    estimates.iter().enumerate().map(sample).collect()
}
