//! Makes a failing game smaller, by hierarchical delta debugging.

use super::game::{Attempt, STEPS, TestGame, board_of};
use super::schedule::schedule;

/// The shortest fair game that is found by leaving moves out of `game`, for which `fails` is true.
/// That returns `None` when no more games may be tried.
///
/// The winning moves stay. It tries to drop all the others, then those of each board, then each on
/// its own, and goes on while that works.
pub fn shrink(game: &TestGame, mut fails: impl FnMut(&TestGame) -> Option<bool>) -> TestGame {
    let (mut kept, mut shortest) = (game.attempts.clone(), game.clone());
    let mut drop_if = |kept: &mut Vec<Attempt>, dropped: &dyn Fn(usize, &Attempt) -> bool| {
        let stays = |&(index, attempt): &(usize, &Attempt)| {
            game.is_winning(attempt) || !dropped(index, attempt)
        };
        let rest: Vec<_> =
            kept.iter().enumerate().filter(stays).map(|(_, &attempt)| attempt).collect();
        let is_inside = |smaller: &TestGame| game.topics.contains(smaller.topics);
        if let Some(smaller) =
            (rest.len() < kept.len()).then(|| schedule(&rest, STEPS)).flatten().filter(is_inside)
            && fails(&smaller)?
        {
            *kept = rest;
            if smaller.attempts.len() <= shortest.attempts.len() {
                shortest = smaller;
            }
        }
        Some(())
    };
    let mut pass = |kept: &mut Vec<Attempt>| {
        drop_if(kept, &|_, _| true)?;
        drop_if(kept, &|_, attempt| attempt.is_rejected)?;
        for board in 0..9 {
            drop_if(kept, &|_, attempt| board_of(attempt.square) != board)?;
        }
        for board in 0..9 {
            drop_if(kept, &|_, attempt| board_of(attempt.square) == board)?;
        }
        (0..kept.len()).rev().try_for_each(|only| drop_if(kept, &|index, _| index == only))
    };
    loop {
        let before = kept.len();
        if pass(&mut kept).is_none() || kept.len() == before {
            return shortest;
        }
    }
}

#[cfg(test)]
mod tests {
    use supertoe::{Generator, Variant};

    use super::*;
    use crate::grade::topics::Topics;

    #[test]
    fn a_random_game_shrinks_to_the_win_and_what_the_fault_needs() {
        for (needed, most) in
            [(Topics::empty(), 18), (Topics::OCCUPIED, 21), (Topics::BOARD_WON, 24)]
        {
            let mut random = Generator::new(Variant::FREE, 2, 1).unwrap().noise(0.05);
            let games =
                std::iter::repeat_with(|| TestGame::new(random.next_game().moves().to_vec()));
            for game in games.filter(|game| game.is_fair() && game.topics.contains(needed)).take(10)
            {
                let mut runs = 0;
                let small = shrink(&game, |smaller| {
                    runs += 1;
                    Some(smaller.topics.contains(needed))
                });
                assert!(
                    small.is_fair() && small.attempts.len() <= most && runs < 100,
                    "{}",
                    small.record
                );
            }
        }
    }
}
