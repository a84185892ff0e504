//! A position agrees with the model move by move.

use std::collections::HashSet;

use proptest::prelude::*;
use supertoe::{Position, Reason, Square, Variant, VariantError};

use crate::games::{games, seeded};
use crate::model::Model;

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn legal_moves_and_reasons_are_the_models(game in games()) {
        let mut position = Position::new(game.record().variant(), game.shape.depth()).unwrap();
        let mut model = Model::new(game.shape);
        for square in &game.moves {
            prop_assert_eq!(position.play(game.shape.square(square)), model.play(square));
        }
        let mut legal = HashSet::new();
        for square in game.shape.squares() {
            prop_assert_eq!(position.check(game.shape.square(&square)), model.check(&square));
            legal.extend(model.check(&square).map(|()| game.shape.square(&square)));
        }
        prop_assert_eq!(position.legal_moves().collect::<HashSet<_>>(), legal);
    }
}

#[test]
fn rewinding_reopens_a_won_game() {
    let mut position = Position::new(Variant::CLOSED, 1).unwrap();
    for step in [0, 3, 1, 4, 2] {
        position.play(Square::nested(&[step]).unwrap()).unwrap();
    }
    position.rewind(4);
    assert_eq!(position.record().to_string(), "closed: NW, CW, NC, CC");
    assert_eq!((position.outcome(), position.legal_moves().count()), (None, 5));
}

#[test]
fn squares_of_other_boards_are_refused() {
    let strangers = [Square::nested(&[0]), Square::nested(&[0; 16]), Square::flat(3, 0)];
    for (variant, depth) in [(Variant::FREE, 2), ("3x3".parse().unwrap(), 1)] {
        let mut position = Position::new(variant, depth).unwrap();
        for square in strangers.map(Option::unwrap) {
            assert_eq!(position.play(square), Err(Reason::OffBoard));
            assert_eq!((position.outcome_at(square), position.is_winning(square)), (None, false));
        }
    }
}

#[test]
fn impossible_depths_and_squares_are_refused() {
    assert_eq!(Position::new(Variant::FREE, 0).unwrap_err(), VariantError::Depth);
    assert_eq!(Position::new(Variant::FREE, 17).unwrap_err(), VariantError::Depth);
    assert_eq!(Position::new("3x3".parse().unwrap(), 2).unwrap_err(), VariantError::FlatDepth);
    let squares = [Square::nested(&[]), Square::nested(&[9]), Square::flat(26, 0)];
    assert_eq!(squares, [None; 3]);
}
