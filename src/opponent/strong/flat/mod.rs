//! Search on flat boards.

mod field;
mod layout;
mod lookahead;
mod tactics;

use super::inquiry::Inquiry;
use super::{Move, Search};
use crate::board::{Point, Size, Square};
use crate::opponent::Choice;
use field::Field;

/// The most empty squares at which a full proof gets most of the budget.
const SOLVABLE: usize = 49;

/// How many moves are weighed against each other when none is proven best.
const CANDIDATES: usize = 12;

/// A square's place in reading order.
fn number(size: Size, square: Square) -> Move {
    let Point { column, row } = square.point();
    Move::from(size.height - 1 - row) * Move::from(size.width) + Move::from(column)
}

pub(super) fn choose(size: Size, moves: &[Square], mut search: Search<'_>) -> Choice {
    let mut field = Field::new(size);
    for &square in moves {
        field.mark(number(size, square));
    }
    for (index, leaning) in field.leanings.iter_mut().enumerate() {
        let Point { column, row } = size.point(index);
        let off_centre =
            (2 * column + 1).abs_diff(size.width) + (2 * row + 1).abs_diff(size.height);
        *leaning = 4 * (60 - off_centre) + search.dice.below(8) as u8;
    }
    let is_solvable = field.empty_count() <= SOLVABLE;

    let mut inquiry = Inquiry::open(field, if is_solvable { 20 } else { 5 }, &mut search);
    inquiry.follow_threats(45, CANDIDATES, &mut search);
    inquiry.solve(if is_solvable { 85 } else { 50 }, &mut search);
    let answer = if let Some(proof) = inquiry.proof() {
        inquiry.conclude(proof, &mut search)
    } else {
        inquiry.open.truncate(CANDIDATES);
        search.meter.allow(100, None);
        lookahead::estimate(&mut inquiry.game, &inquiry.open, &mut search.meter)
    };
    answer.choice(|best| size.point(best.into()).into())
}

#[cfg(test)]
mod tests {
    use super::super::prover::Game;
    use super::*;
    use crate::board::Direction;
    use crate::{Generator, Outcome, Player, Position, Variant};

    #[test]
    fn a_field_agrees_with_the_referee() {
        for name in ["3x3", "1x6k3", "7x2k4", "4x9k3", "15x15", "26x26k7"] {
            let variant: Variant = name.parse().unwrap();
            let size = variant.size().unwrap();
            let mut games = Generator::new(variant, 1, 1).unwrap();
            for _ in 0..4000 / size.area() {
                let moves = games.next_game().moves();
                let mut position = Position::new(variant, 1).unwrap();
                let mut field = Field::new(size);
                for &square in moves {
                    let (grid, player) = (position.grid().unwrap(), position.turn());
                    let seen = field.empties(player).map(|(index, own, _)| {
                        (Square::from(size.point(index.into())), own.missing(1) > 0)
                    });
                    assert!(seen.eq(position.legal_moves().map(|legal| {
                        (
                            legal,
                            Direction::ALL
                                .iter()
                                .any(|&way| grid.would_win(player, legal.point(), way)),
                        )
                    })));
                    position.play(square).unwrap();
                    field.play(number(size, square));
                    assert_eq!(
                        field.live(player)[0] > 0,
                        position.outcome() == Some(Outcome::Won(player))
                    );
                }
                for _ in moves {
                    field.undo();
                }
                let fresh = Field::new(size);
                assert_eq!(
                    (field.key(), field.live(Player::O)),
                    (fresh.key(), fresh.live(Player::O))
                );
            }
        }
    }
}
