//! A slow, literal reading of renju's fouls that shares no code with the referee.

use std::collections::{BTreeSet, HashMap};

use supertoe::{Player, Reason};

pub type Point = (i32, i32);

const DIRECTIONS: [Point; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

#[derive(Clone)]
pub struct Stones {
    pub size: Point,
    pub marks: HashMap<Point, Player>,
}

impl Stones {
    fn with(&self, point: Point) -> Self {
        let mut stones = self.clone();
        stones.marks.insert(point, Player::X);
        stones
    }

    /// The empty squares within four steps of `point`.
    fn empty_near(&self, (x, y): Point, (right, up): Point) -> impl Iterator<Item = Point> {
        (-4..=4).map(move |n| (x + n * right, y + n * up)).filter(|point| {
            (0..self.size.0).contains(&point.0)
                && (0..self.size.1).contains(&point.1)
                && !self.marks.contains_key(point)
        })
    }

    /// X's unbroken run through `point`, if the squares of `more` were X's too.
    fn run(&self, (x, y): Point, (right, up): Point, more: &[Point]) -> BTreeSet<Point> {
        let is_own =
            |point: &Point| more.contains(point) || self.marks.get(point) == Some(&Player::X);
        let ray = |sign: i32| (0..30).map(move |n| (x + sign * n * right, y + sign * n * up));
        ray(1).take_while(is_own).chain(ray(-1).take_while(is_own)).collect()
    }

    fn makes_five(&self, point: Point) -> bool {
        DIRECTIONS.iter().any(|&way| self.run(point, way, &[point]).len() == 5)
    }

    /// For each square that would make exactly five with `point`, the other four.
    fn fours(&self, point: Point, way: Point, more: &[Point]) -> Vec<BTreeSet<Point>> {
        let four = |last| {
            let mut run = self.run(point, way, &[more, &[last]].concat());
            (run.len() == 5 && run.remove(&last)).then_some(run)
        };
        self.empty_near(point, way).filter(|last| !more.contains(last)).filter_map(four).collect()
    }
}

/// The foul that X would make on the empty `point`.
pub fn foul(before: &Stones, point: Point) -> Option<Reason> {
    let stones = before.with(point);
    let fours = DIRECTIONS.iter().flat_map(|&way| stones.fours(point, way, &[]));
    let has_three = |&&way: &&Point| {
        stones.empty_near(point, way).any(|next| {
            let four = stones.run(point, way, &[next]);
            four.contains(&next)
                && stones.fours(point, way, &[next]) == [four.clone(), four]
                && !stones.makes_five(next)
                && foul(&stones, next).is_none()
        })
    };
    if before.makes_five(point) {
        None
    } else if DIRECTIONS.iter().any(|&way| stones.run(point, way, &[]).len() > 5) {
        Some(Reason::Overline)
    } else if fours.collect::<BTreeSet<_>>().len() >= 2 {
        Some(Reason::DoubleFour)
    } else {
        (DIRECTIONS.iter().filter(has_three).count() >= 2).then_some(Reason::DoubleThree)
    }
}
