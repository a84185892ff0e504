//! Uniformly random games of `ultimate` a second, on the search's own position and on that of the
//! `board-game` crate: `RUSTFLAGS="--cfg rival" cargo bench --bench playouts`.

use std::io::{self, Write};
use std::time::Instant;

use supertoe::{Outcome, Player};

const ROUNDS: usize = 21;
const GAMES: u32 = 100_000;

/// Plays one game, and tells whether X won it.
type Playout = Box<dyn FnMut() -> bool>;

fn ours() -> Playout {
    let mut outcomes = supertoe::ultimate_playouts(1);
    Box::new(move || outcomes.next() == Some(Outcome::Won(Player::X)))
}

#[cfg(rival)]
fn rival() -> Playout {
    use board_game::board::{Board, Outcome, Player};
    use rand::SeedableRng;

    let mut rng = rand::rngs::SmallRng::seed_from_u64(1);
    Box::new(move || {
        let mut position = board_game::games::sttt::STTTBoard::default();
        while position.play_random_available_move(&mut rng).is_ok() {}
        position.outcome() == Some(Outcome::WonBy(Player::A))
    })
}

/// The median and the range, to so many decimal `places`.
fn spread(figures: impl Iterator<Item = f64>, places: usize) -> String {
    let mut figures: Vec<_> = figures.collect();
    figures.sort_by(f64::total_cmp);
    let [low, median, high] = [0, ROUNDS / 2, ROUNDS - 1].map(|index| figures[index]);
    format!("{median:.places$} ({low:.places$} to {high:.places$})")
}

fn main() -> io::Result<()> {
    let mut entrants = [
        ("supertoe", ours()),
        #[cfg(rival)]
        ("board-game", rival()),
    ];
    // For each round and entrant, the games a second and X's share of them.
    let rounds = [(); ROUNDS].map(|()| {
        entrants.each_mut().map(|(_, playout)| {
            let start = Instant::now();
            let won = (0..GAMES).filter(|_| playout()).count();
            (f64::from(GAMES) / start.elapsed().as_secs_f64(), won as f64 / f64::from(GAMES))
        })
    });
    for (index, (name, _)) in entrants.iter().enumerate() {
        writeln!(
            io::stdout(),
            "{name}: {} games a second, X wins {} in 100; supertoe is {} times as fast",
            spread(rounds.iter().map(|round| round[index].0), 0),
            spread(rounds.iter().map(|round| 100.0 * round[index].1), 1),
            spread(rounds.iter().map(|round| round[0].0 / round[index].0), 2),
        )?;
    }
    Ok(())
}
