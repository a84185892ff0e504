//! Openings of random moves.

use anyhow::ensure;
use supertoe::opponent::{Limits, Opponent, Random};
use supertoe::{Position, Square};

/// How often an opening may take back a move that decided it, for each of its moves.
const RETRIES: usize = 1000;

/// Openings of one length on one board.
pub struct RandomOpenings {
    pub empty: Position,
    pub plies: usize,
}

impl RandomOpenings {
    pub fn new(empty: &Position, plies: usize) -> anyhow::Result<Self> {
        let grid = empty.record().grid();
        let squares = (grid.width() as usize).saturating_mul(grid.height() as usize);
        ensure!(plies < squares, "the number must be under {squares}, the board's squares");
        Ok(Self { empty: empty.clone(), plies })
    }

    /// An undecided opening, of moves that `fits` allows after those before them.
    pub fn draw(
        &self,
        random: &mut Random,
        fits: impl Fn(&Position, Square) -> bool,
    ) -> anyhow::Result<Position> {
        let (mut position, plies, mut retries) = (self.empty.clone(), self.plies, 0);
        while position.record().moves().len() < plies {
            let square = random.reply(&position, &Limits::new(), None)?.best.square;
            if !fits(&position, square)
                && position.legal_moves().any(|other| fits(&position, other))
            {
                continue;
            }
            position.play(square)?;
            if position.outcome().is_some() {
                retries += 1;
                ensure!(
                    retries <= RETRIES * plies,
                    "random games are decided before move {plies}; use fewer moves for an opening"
                );
                // Now and then it takes back more moves, to escape a position where every move ends
                // the game.
                let back = 1 << retries.trailing_zeros();
                position.rewind(position.record().moves().len().saturating_sub(back));
            }
        }
        Ok(position)
    }
}
