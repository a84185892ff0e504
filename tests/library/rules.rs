//! Properties of the referee.

use proptest::prelude::*;
use supertoe::{Outcome, Player, Referee, Square, judge};

use crate::games::{Game, games, seeded};
use crate::model::{Model, Verdict};

fn verdict(game: &Game) -> Verdict {
    judge(&game.record()).into()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_referee_equals_the_model(game in games()) {
        prop_assert_eq!(verdict(&game), Model::judge(&game));
    }
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn a_used_referee_equals_a_new_one(games in prop::collection::vec(games(), 3)) {
        let mut referee = Referee::new();
        for record in games.iter().map(Game::record) {
            prop_assert_eq!(referee.judge(&record), &judge(&record));
        }
    }

    #[test]
    fn a_turned_game_gives_the_turned_report(game in games(), symmetry in 1..8_u8) {
        let turn = |square: &mut Square| {
            let parts = square.coordinates().map_or(square.steps().collect(), |(x, y)| vec![x, y]);
            *square = game.shape.square(&game.shape.turned(&parts, symmetry));
        };
        let mut expected = verdict(&game);
        expected.large.iter_mut().chain(&mut expected.small).for_each(turn);
        expected.rejected.iter_mut().map(|rejection| &mut rejection.1).for_each(turn);
        prop_assert_eq!(verdict(&game.turned(symmetry)), expected);
    }

    #[test]
    fn a_rejected_move_changes_none_of_the_three_lines(
        game in games(),
        place: prop::sample::Index,
        choice: prop::sample::Index,
    ) {
        let place = 1 + place.index(game.moves.len());
        let mut model = Model::new(game.shape);
        for square in &game.moves[..place] {
            let _ = model.play(square);
        }
        let mut illegal = game.shape.squares();
        illegal.retain(|square| model.check(square).is_err());
        let mut noisy = game.clone();
        noisy.moves.insert(place, choice.get(&illegal).clone());

        let (before, after) = (verdict(&game), verdict(&noisy));
        prop_assert_eq!(after.rejected.len(), before.rejected.len() + 1);
        prop_assert_eq!(Verdict { rejected: vec![], ..after }, Verdict { rejected: vec![], ..before });
    }
}

#[test]
fn a_deep_game_is_won_through_every_level() {
    let mut moves = Vec::new();
    for number in 0..3_u32.pow(7) {
        for column in [0, 2] {
            let steps =
                (0..7).rev().map(|level| (number / 3_u32.pow(level) % 3 * 3 + column) as u8);
            moves.push(Square::nested(&steps.collect::<Vec<_>>()).unwrap().to_string());
        }
    }
    let report = judge(&moves.join(",").parse().unwrap());

    assert_eq!(report.outcome, Some(Outcome::Won(Player::X)));
    assert_eq!(report.x_wins, [1, 3, 9, 27, 81, 243, 729]);
    assert_eq!(report.o_wins, [0, 3, 9, 27, 81, 243, 729]);
    assert_eq!((report.small.len(), report.late), (2187, 1));
}

#[test]
fn the_longest_line_wins_in_every_direction() {
    let lines: [fn(u8) -> (u8, u8); 4] = [|n| (n, 25), |n| (25, n), |n| (n, n), |n| (n, 25 - n)];
    for line in lines {
        let own: Vec<_> = (0..26).map(line).map(|(x, y)| Square::flat(x, y).unwrap()).collect();
        let others = (0..52).map(|n| Square::flat(n % 13, n / 13).unwrap());
        let others = others.filter(|square| !own.contains(square));
        let moves: Vec<_> = own.iter().zip(others).map(|(x, o)| format!("{x} {o}")).collect();
        let report = judge(&format!("26x26k26: {}", moves.join(" ")).parse().unwrap());
        assert_eq!((report.large, report.played), (own, 51));
    }
}
