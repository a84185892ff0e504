//! How well `strong`'s chances foretell the results of its own games, and how noisy they are.
//!
//! The arguments are the number of games, and the nodes for each move.

use std::io::{self, Write};
use std::{env, thread};

use supertoe::opponent::{Choice, Opponent, Random, Strong, Value};
use supertoe::{Player, Position, Variant};

/// The seed of the first game. Calibration is fitted to games with other seeds.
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
    let mut numbers = env::args().filter_map(|argument| argument.parse().ok());
    let (games, nodes) = (numbers.next().unwrap_or(1500), numbers.next().unwrap_or(20_000));
    let out = &mut io::stdout();
    for (variant, depth) in [(Variant::ULTIMATE, 2), (Variant::flat(15, 15, 5)?, 1)] {
        let empty = &Position::new(variant, depth)?;
        let half = move |first| {
            (first..games).step_by(2).flat_map(move |game| play(empty, FIRST_SEED + game, nodes))
        };
        let samples: Vec<_> = thread::scope(|scope| {
            let halves = [0, 1].map(|first| scope.spawn(move || half(first).collect::<Vec<_>>()));
            halves
                .into_iter()
                .flat_map(|half| half.join().expect("self-play does not panic"))
                .collect()
        });
        writeln!(
            out,
            "{variant}: {games} games at {nodes} nodes a move\nestimated  scored  positions"
        )?;
        for tenth in 0..10 {
            let range = f64::from(tenth) / 10.0..f64::from(tenth + 1) / 10.0;
            let within: Vec<_> =
                samples.iter().filter(|sample| range.contains(&sample.chances)).collect();
            let percent = |of: fn(&&Sample) -> f64| {
                100.0 * within.iter().map(of).sum::<f64>() / within.len() as f64
            };
            let (chances, score) =
                (percent(|sample| sample.chances), percent(|sample| sample.score));
            writeln!(out, "{chances:8.1}% {score:6.1}% {:10}", within.len())?;
        }
        let mut falls: Vec<_> = samples.iter().filter_map(|sample| sample.fall).collect();
        falls.sort_by(f64::total_cmp);
        let noise = falls.get(falls.len() * 19 / 20).map_or(f64::NAN, |fall| 100.0 * fall);
        writeln!(out, "One best move in twenty seems to lose over {noise:.1} points.\n")?;
    }
    Ok(())
}

/// The position after some random moves. Strong players draw nearly all even games of `ultimate`,
/// so it takes many to get lopsided ones too.
fn opening(empty: &Position, seed: u64) -> Position {
    let (mut position, mut random) = (empty.clone(), Random::new(seed));
    let plies = if empty.variant().size().is_some() { 2 + seed % 5 } else { 10 + seed % 31 };
    while position.record().moves().len() < plies as usize
        && let Ok(Choice { square, .. }) = random.choose(&position)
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
fn play(empty: &Position, seed: u64, nodes: u64) -> Vec<Sample> {
    let (mut position, mut estimates) = (opening(empty, seed), Vec::<(Player, f64)>::new());
    let mut players = [seed, !seed].map(|seed| Strong::new(seed).nodes(nodes));
    let value = loop {
        if let Some(outcome) = position.outcome() {
            break Value::of(outcome, position.turn());
        }
        let choice = players[estimates.len() % 2].choose(&position).expect("the game goes on");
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
