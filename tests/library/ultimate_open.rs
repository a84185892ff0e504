//! Ultimate with won boards that stay playable.

use supertoe::opponent::{Limits, Opponent, Random};
use supertoe::{Outcome, Player, Position, Square, Variant};

use crate::strong::{Minimax, backwards};

/// X's move in the winning strategy of Bertholon, Géraud-Stewart, Kugelmann, Lenoir and Naccache.
fn strategy(position: &Position) -> Square {
    let square = |board, step| Square::nested(&[board, step]).unwrap();
    let sent: Vec<_> =
        position.record().moves().iter().map(|it| it.steps().last().unwrap()).collect();
    let Some(&board) = sent.last() else { return square(4, 4) };
    // X sends O to the centre until that is full. Then it sends O to the last board that it was sent
    // to, or else to the opposite one, where it also takes its free moves.
    let Some(&last) = sent.get(15) else { return square(board, 4) };
    let board = if position.sent_to().is_some() { board } else { 8 - last };
    let choices = [square(board, last), square(board, 8 - last)];
    choices.into_iter().find(|&choice| position.check(choice).is_ok()).unwrap()
}

#[test]
fn the_known_strategy_wins_for_x_in_at_most_43_moves() {
    for seed in 0..2000 {
        let (mut position, mut other) = (Position::from(Variant::ULTIMATE_OPEN), Random::new(seed));
        while position.outcome().is_none() {
            let square = match position.turn() {
                Player::X => strategy(&position),
                Player::O => other.reply(&position, &Limits::new(), None).unwrap().best.square,
            };
            position.play(square).unwrap();
        }
        let is_in_time = position.record().moves().len() <= 43;
        assert!(
            position.outcome() == Some(Outcome::Won(Player::X)) && is_in_time,
            "{}",
            position.record()
        );
    }
}

#[test]
fn the_search_knows_that_won_boards_take_moves() {
    let mut with_won_board = 0;
    for seed in 0..400 {
        let minimax = &mut Minimax::default();
        for position in
            backwards("ultimate-open", 2, seed).take_while(|it| it.marks().count() >= 72)
        {
            minimax.check(&position);
            with_won_board +=
                usize::from(position.sent_to().is_some_and(|it| position.outcome_at(it).is_some()));
        }
    }
    assert!(with_won_board > 100, "{with_won_board}");
}
