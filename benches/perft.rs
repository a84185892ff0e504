//! Perft 9 of `ultimate`, here and in the `board-game` crate:
//! `RUSTFLAGS="--cfg rival" cargo bench --bench perft`.

use std::io::{self, Write};
use std::time::Instant;

use supertoe::{Position, Variant};

const PLIES: u32 = 9;
const ROUNDS: usize = 3;

fn ours() -> u64 {
    let position = Position::new(Variant::ULTIMATE, 2).expect("depth 2 is in range");
    supertoe::perft(&position, PLIES).expect("depth 2 is counted")
}

#[cfg(rival)]
fn rival() -> u64 {
    let position = board_game::games::sttt::STTTBoard::default();
    board_game::util::game_stats::perft_naive(&position, PLIES)
}

fn main() -> io::Result<()> {
    let entrants = [
        ("supertoe", ours as fn() -> u64),
        #[cfg(rival)]
        ("board-game", rival),
    ];
    for (name, count) in entrants.repeat(ROUNDS) {
        let start = Instant::now();
        let count = count();
        writeln!(io::stdout(), "{name}: {count} in {:.2} s", start.elapsed().as_secs_f64())?;
    }
    Ok(())
}
