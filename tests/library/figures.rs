//! Counts that are known from elsewhere.

use std::collections::HashMap;

use supertoe::{Outcome, Player, Position, Variant};

/// A byte for each square in reading order: 1 or 2 if the first or the second player has played it.
pub type Marks = Vec<u8>;

pub fn marks(position: &Position) -> Marks {
    let grid = position.record().grid();
    let mut marks = vec![0; (grid.width() * grid.height()) as usize];
    for (&square, player) in position.record().moves().iter().zip([1, 2].into_iter().cycle()) {
        let (column, row) = grid.column_and_row(square).unwrap();
        marks[(row * grid.width() + column) as usize] = player;
    }
    marks
}

/// The position after each legal move.
pub fn children(position: &Position) -> impl Iterator<Item = Position> {
    position.legal_moves().map(|square| {
        let mut child = position.clone();
        child.play(square).unwrap();
        child
    })
}

/// The games from `position` that X wins, that O wins and that are drawn.
fn count_games(position: &Position, seen: &mut HashMap<Marks, [u64; 3]>) -> [u64; 3] {
    let key = marks(position);
    if let Some(&known) = seen.get(&key) {
        return known;
    }
    let counts = match position.outcome() {
        Some(Outcome::Won(Player::X)) => [1, 0, 0],
        Some(Outcome::Won(Player::O)) => [0, 1, 0],
        Some(Outcome::Drawn) => [0, 0, 1],
        None => children(position).fold([0; 3], |sum, child| {
            let counts = count_games(&child, seen);
            [0, 1, 2].map(|result| sum[result] + counts[result])
        }),
    };
    seen.insert(key, counts);
    counts
}

fn count_sequences(position: &Position, counts: &mut [usize]) {
    counts[0] += position.legal_moves().count();
    if counts.len() > 1 {
        children(position).for_each(|child| count_sequences(&child, &mut counts[1..]));
    }
}

#[test]
fn three_by_three_has_its_known_games_on_both_kinds_of_board() {
    for variant in ["3x3", "free", "closed", "ultimate"] {
        let mut seen = HashMap::new();
        let counts = count_games(&Position::new(variant.parse().unwrap(), 1).unwrap(), &mut seen);
        assert_eq!((counts, seen.len()), ([131_184, 77_904, 46_080], 5478), "{variant}");
    }
}

#[test]
fn four_by_three_has_its_known_games() {
    let mut seen = HashMap::new();
    let counts = count_games(&Position::new("4x3k3".parse().unwrap(), 1).unwrap(), &mut seen);
    assert_eq!((counts.iter().sum::<u64>(), seen.len()), (151_188_768, 111_973));
}

#[test]
fn ultimate_has_its_known_move_sequences() {
    let mut counts = [0; 6];
    count_sequences(&Position::new(Variant::ULTIMATE, 2).unwrap(), &mut counts);
    assert_eq!(counts, [81, 720, 6336, 55_080, 473_256, 4_020_960]);
}
