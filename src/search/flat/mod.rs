//! Search on flat boards.

mod alpha_beta;
mod layout;
mod perft;
mod tactics;
mod windows;

use super::parameters::flat::{
    LARGE_BOARD_SHARES, ROOT_MOVES, SMALL_BOARD, SMALL_BOARD_SHARES, THREAT_SHARE,
};
use super::solver::Solver;
use super::{Answer, Context};
use crate::game::Position;
use crate::rules::flat::Rules;
use crate::rules::{Point, Square};
pub(super) use perft::perft;
use windows::Windows;

pub(super) fn search(
    rules: Rules,
    position: &Position,
    context: &mut Context<'_>,
) -> Answer<Square> {
    let (mut board, size) = (Windows::of(rules, position), rules.size);
    for (rank, Point { column, row }) in board.centrality.iter_mut().zip(size.points()) {
        let off_centre =
            (2 * column + 1).abs_diff(size.width) + (2 * row + 1).abs_diff(size.height);
        *rank = 4 * (60 - off_centre) + context.rng.below(8) as u8;
    }
    let is_small = board.empty_count() <= SMALL_BOARD;
    let [first_pass, full_proof] = if is_small { SMALL_BOARD_SHARES } else { LARGE_BOARD_SHARES };

    let mut solver = Solver::open(board, first_pass, context);
    solver.follow_threats(THREAT_SHARE, ROOT_MOVES, context);
    solver.solve(full_proof, context);
    let answer = if let Some(proof) = solver.proof() {
        solver.conclude(proof, context)
    } else {
        solver.open.truncate(ROOT_MOVES);
        context.budget.allow(100, None);
        alpha_beta::estimate(&mut solver.game, &solver.open, &mut context.budget)
    };
    answer.map(|index| size.point(index.into()).into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rules::Flat;
    use crate::search::Move;
    use crate::search::prover::Game;
    use crate::{Generator, Outcome, Player, Variant};

    #[test]
    fn the_windows_agree_with_the_referee() {
        let others = ["1x6k3", "7x2k4", "4x9k3", "15x15", "26x26k7", "7x7k3-exact", "9x2k2-exact"];
        for name in Variant::LIST.iter().map(|listing| listing.name).chain(others) {
            let variant: Variant = name.parse().unwrap();
            let Flat(rules @ Rules { size, .. }) = variant.rules() else { continue };
            let mut games = Generator::new(variant, 1, 1).unwrap();
            for _ in 0..=2000 / size.area() {
                let moves = games.next_game().moves();
                let mut position = Position::new(variant, 1).unwrap();
                let mut board = Windows::new(rules);
                for &square in moves {
                    let player = position.turn();
                    let seen = board.empties(player).map(|(index, own, _)| {
                        (Square::from(size.point(index.into())), own.missing(1) > 0)
                    });
                    assert!(seen.eq(position.legal_moves().map(|legal| {
                        let mut after = position.clone();
                        after.play(legal).unwrap();
                        (legal, after.outcome() == Some(Outcome::Won(player)))
                    })));
                    position.play(square).unwrap();
                    board.play(size.index(square.point()) as Move);
                    let has_won = position.outcome() == Some(Outcome::Won(player));
                    assert_eq!(board.live(player)[0] > 0, has_won);
                    assert_eq!(board.is_over(), position.outcome().is_some());
                }
                (0..moves.len()).for_each(|_| board.undo());
                let fresh = Windows::new(rules);
                assert_eq!(board.key(), fresh.key());
                assert_eq!(board.live(Player::O), fresh.live(Player::O));
            }
        }
    }
}
