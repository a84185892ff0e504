//! Perft 9 of `ultimate`, here and in the `board-game` crate:
//! `RUSTFLAGS="--cfg rival" cargo bench --bench perft`.

use std::io::{self, Write};
use std::time::Instant;

use supertoe::{Position, Variant};

const PLIES: u32 = 9;

fn ours() -> Option<u64> {
    supertoe::perft(&Position::new(Variant::ULTIMATE, 2).ok()?, PLIES)
}

#[cfg(rival)]
fn rival() -> Option<u64> {
    let position = board_game::games::sttt::STTTBoard::default();
    Some(board_game::util::game_stats::perft_naive(&position, PLIES))
}

fn main() -> io::Result<()> {
    let entrants = [
        ("supertoe", ours as fn() -> Option<u64>),
        #[cfg(rival)]
        ("board-game", rival),
    ];
    for (name, count) in entrants {
        let start = Instant::now();
        let count = count().unwrap_or_default();
        writeln!(io::stdout(), "{name}: {count} in {:.2} s", start.elapsed().as_secs_f64())?;
    }
    Ok(())
}
