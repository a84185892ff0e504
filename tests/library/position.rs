//! A position agrees with the model move by move.

use std::collections::HashSet;

use proptest::prelude::*;
use supertoe::Player::{O, X};
use supertoe::records::ExportFormat;
use supertoe::{
    Game, GameOptions, Generator, Notation, Position, Reason, Record, Rejection, SetUpError,
    Square, Variant, VariantError, judge,
};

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

/// Boards of each kind, in which no move follows the result.
fn boards() -> [(Variant, usize); 6] {
    let flat = |name: &str| (name.parse().unwrap(), 1);
    [
        (Variant::CLOSED, 1),
        (Variant::ULTIMATE, 2),
        (Variant::CODINGAME, 2),
        (Variant::ULTIMATE, 3),
        flat("7x3k3"),
        flat("4x6k4"),
    ]
}

#[test]
fn every_position_of_a_game_is_set_up_again_from_its_marks_and_reached_again_by_undoing() {
    for (variant, depth) in boards() {
        let moves = Generator::new(variant, depth, 1).unwrap().next_game().moves().to_vec();
        let (mut position, mut earlier) = (Position::new(variant, depth).unwrap(), Vec::new());
        assert!(moves.len() >= 5);
        for &square in &moves {
            earlier.push(position.clone());
            position.play(square).unwrap();
            assert_eq!(position.marks().last(), Some((square, position.turn().other())));
            let mut marks: Vec<_> = position.marks().collect();
            marks.reverse();
            let set_up =
                Position::from_marks(variant, depth, marks, position.turn(), Some(square)).unwrap();
            assert_eq!((&set_up, set_up.last_move()), (&position, position.last_move()));
            assert!(
                set_up
                    .marks()
                    .eq(Position::from_fen(variant, &position.fen().unwrap()).unwrap().marks())
            );
        }
        for (&square, before) in moves.iter().zip(earlier).rev() {
            assert_eq!((position.undo(), &position), (Some(square), &before));
        }
        assert_eq!((position.undo(), position.last_move()), (None, None));
    }
}

#[test]
fn undoing_stops_at_the_marks_that_were_set_up() {
    let [a1, b2] = ["a1", "b2"].map(|name| name.parse().unwrap());
    let start = Position::from_marks("3x3".parse().unwrap(), 1, [(a1, O)], O, Some(a1)).unwrap();
    let mut position = start.clone();
    position.play(b2).unwrap();
    assert!(position.marks().eq([(a1, O), (b2, O)]));
    assert_eq!(
        [position.undo(), position.undo(), position.last_move()],
        [Some(b2), None, Some(a1)]
    );
    assert_eq!(position, start);
}

#[test]
fn marks_that_make_no_position_are_refused() {
    let square = |name: &str| name.parse::<Square>().unwrap();
    let error = |depth, x: &str, o: &str, last: Option<&str>| {
        let marks = [(x, X), (o, O)].into_iter().flat_map(|(names, player)| {
            names.split_whitespace().map(move |name| (square(name), player))
        });
        Position::from_marks(Variant::FREE, depth, marks, X, last.map(square)).unwrap_err()
    };
    assert_eq!(error(17, "", "", None), SetUpError::Variant(VariantError::Depth));
    assert_eq!(error(2, "CC.CC NW", "", None), SetUpError::OffBoard(square("NW")));
    assert_eq!(error(1, "CC", "", Some("a1")), SetUpError::OffBoard(square("a1")));
    assert_eq!(error(1, "CC NW", "CC", None), SetUpError::MarkedTwice(square("CC")));
    assert_eq!(error(1, "NW NC NE", "SW SC SE", None), SetUpError::BothWon(None));
    let inner = error(2, "CC.NW CC.NC CC.NE", "CC.SW CC.SC CC.SE", None);
    assert_eq!(inner, SetUpError::BothWon(Some(square("CC"))));
}

#[test]
fn a_grid_has_each_square_once_and_no_square_of_another_board() {
    for (variant, depth) in boards() {
        let position = Position::new(variant, depth).unwrap();
        let (grid, mut squares) = (position.record().grid(), HashSet::new());
        for (x, y) in (0..grid.width()).flat_map(|x| (0..grid.height()).map(move |y| (x, y))) {
            let square = grid.square(x, y).unwrap();
            assert_eq!(grid.column_and_row(square), Some((x, y)));
            squares.insert(square);
        }
        assert_eq!(squares, position.legal_moves().collect());
        assert_eq!([grid.square(grid.width(), 0), grid.square(0, grid.height())], [None; 2]);
        for stranger in [Square::nested(&[0; 4]), Square::flat(7, 0), Square::flat(0, 25)] {
            assert_eq!(grid.column_and_row(stranger.unwrap()), None);
        }
    }
    let grid = Position::from(Variant::flat(7, 3, 3).unwrap()).record().grid();
    assert_eq!(grid.square(1, 0), "b3".parse().ok());
}

#[test]
fn the_rest_of_a_game_is_judged_from_a_position_as_it_is_in_the_whole() {
    for (listing, seed) in Variant::LIST.iter().flat_map(|it| (0..20).map(move |seed| (it, seed))) {
        let variant = listing.variant;
        let generator = Generator::new(variant, Position::from(variant).depth(), seed).unwrap();
        let whole = generator.noise(0.2).next_game().clone();
        let (first, rest) = whole.moves().split_at(seed as usize % 5 + 1);
        let [first, rest] =
            [first, rest].map(|moves| Record::new(variant, moves.to_vec()).unwrap());
        let (fen, skipped) = (Position::from(&first).fen(), first.moves().len() as u32);
        let options = GameOptions { position: fen.as_deref(), ..GameOptions::default() };
        let game = options.apply(Game::from(rest)).unwrap();

        let (expected, report) = (judge(&whole), game.report());
        let facts = |it: &Rejection, skipped| (it.number - skipped, it.player, it.reason);
        let later = expected.rejected.iter().filter(|it| it.number > skipped);
        assert!(
            later.map(|it| facts(it, skipped)).eq(report.rejected.iter().map(|it| facts(it, 0)))
        );
        assert_eq!(report.played + judge(&first).played, expected.played, "{whole}");
        assert_eq!(report.outcome, expected.outcome, "{whole}");
        assert_eq!(Position::from(game.record()), Position::from(&whole));
        assert!(ExportFormat::LINES.write(&game, Notation::STANDARD, Vec::new()).is_err());
    }
}
