//! The moves that a review steps through.

use std::ops::{Range, RangeInclusive};

use supertoe::{Game, Reason, Square};

/// A move of the record.
#[derive(Clone, Copy)]
pub struct Step {
    /// Its number in the record, and the number of moves that have been played after it.
    pub place: usize,
    pub ply: usize,
    pub square: Square,
    pub rejection: Option<Reason>,
}

/// Some played moves of a game, and those rejected around them. Each is looked up in the game's
/// report, since a record may have millions.
pub struct Steps<'a> {
    game: &'a Game<'a>,
    places: Range<usize>,
}

impl<'a> Steps<'a> {
    pub fn new(game: &'a Game<'a>, played: &RangeInclusive<usize>) -> Self {
        let place = |ply| {
            let rejected = game.report().rejected.iter();
            rejected.fold(ply, |place, it| place + usize::from(it.number as usize <= place))
        };
        Self { game, places: place(played.start() - 1) + 1..place(played.end() + 1) }
    }

    pub fn len(&self) -> usize {
        self.places.len()
    }

    pub fn get(&self, index: usize) -> Step {
        let (place, rejected) = (self.places.start + index, &self.game.report().rejected);
        let so_far = &rejected[..rejected.partition_point(|it| it.number as usize <= place)];
        Step {
            place,
            ply: place - so_far.len(),
            square: self.game.record().moves()[place - 1],
            rejection: so_far.last().filter(|it| it.number as usize == place).map(|it| it.reason),
        }
    }

    /// The step that lost the game by a foul, if it is among these.
    pub fn foul(&self) -> Option<Step> {
        let place = self.game.report().foul()?.number as usize;
        self.places.contains(&place).then(|| self.get(place - self.places.start))
    }

    pub fn iter(&self) -> impl Iterator<Item = Step> {
        (0..self.len()).map(|index| self.get(index))
    }
}

#[cfg(test)]
mod tests {
    use supertoe::Record;

    use super::*;
    use crate::play::frames;

    #[test]
    fn the_steps_are_the_frames_of_a_replay() {
        for text in ["3x3: 5 5 5 1 2 2 3 8 4 4", "renju: g8 a1 a1 i8 c1 h7 e1 h9 g1 h8 a2"] {
            let game = Game::from(text.parse::<Record>().unwrap());
            for played in
                (1..=game.report().played).flat_map(|to| (1..=to).map(move |from| from..=to))
            {
                let mut frames = Vec::new();
                let walked = frames::walk(game.record(), &played, |it| {
                    frames.push((it.place, it.ply(), it.square, it.rejection));
                    Ok(())
                });
                let steps = Steps::new(&game, &played);
                let foul = frames.iter().find(|frame| frame.3.is_some_and(Reason::is_foul));
                assert_eq!(steps.foul().map(|it| it.place), foul.map(|frame| frame.0));
                let steps = steps.iter().map(|it| (it.place, it.ply, it.square, it.rejection));
                assert!(walked.is_ok() && steps.eq(frames), "{text} {played:?}");
            }
        }
    }
}
