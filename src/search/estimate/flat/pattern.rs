//! The shapes that a mark on an empty square would make in all four directions together.

use std::sync::LazyLock;

use super::shape::Shape;

/// The number of patterns: of the ways to pick four shapes, in any order.
pub(crate) const PATTERNS: usize =
    Shape::COUNT * (Shape::COUNT + 1) * (Shape::COUNT + 2) * (Shape::COUNT + 3) / 24;

/// The pattern of every four shapes, which are packed four bits each.
pub(super) static PATTERN_OF: LazyLock<Box<[Pattern; 1 << 16]>> = LazyLock::new(|| {
    let mut table = vec![Pattern::default(); 1 << 16];
    for (number, shapes) in (0..).zip(all_shapes()) {
        let pattern = Pattern(number << 3 | Threat::of(shapes) as u16);
        // The 24 orders are the four turns of the six that start with the first shape.
        let [first, second, third, fourth] = shapes.map(u16::from);
        let rest = second | third << 4 | fourth << 8;
        for rest in [rest, third | second << 4 | fourth << 8] {
            for turn in 0..3 {
                let packed = first << 12 | (rest << (4 * turn) | rest >> (12 - 4 * turn)) & 0xFFF;
                (0..4).for_each(|turn| table[usize::from(packed.rotate_left(4 * turn))] = pattern);
            }
        }
    }
    table.try_into().expect("it has that length")
});

/// The same for a player who can make fouls. All sure fouls share the number of four open fours.
pub(super) static PATTERN_WITH_FOULS: LazyLock<Box<[Pattern; 1 << 16]>> = LazyLock::new(|| {
    let mut table = PATTERN_OF.clone();
    for (packed, pattern) in (0..=u16::MAX).zip(table.iter_mut()) {
        let shapes = [0, 4, 8, 12].map(|shift| packed >> shift & 15);
        let count = |kinds: &[Shape]| {
            shapes.iter().filter(|&&shape| kinds.iter().any(|&kind| kind as u16 == shape)).count()
        };
        let as_foul = |Pattern(pattern)| Pattern(pattern & !7 | Threat::Foul as u16);
        if count(&[Shape::Five]) > 0 {
            *pattern = PATTERN_OF[Shape::Five as usize];
        } else if count(&[Shape::Foul]) > 0 || count(&[Shape::ClosedFour, Shape::OpenFour]) > 1 {
            *pattern = as_foul(PATTERN_OF[Shape::OpenFour as usize * 0x1111]);
        } else if count(&[Shape::OpenThree, Shape::WideOpenThree]) > 1 {
            *pattern = as_foul(*pattern);
        }
    }
    table
});

/// The four shapes of each pattern in turn, the best first.
pub(crate) fn all_shapes() -> impl Iterator<Item = [u8; 4]> {
    (0..Shape::COUNT as u8).flat_map(|first| {
        (0..=first).flat_map(move |second| {
            (0..=second).flat_map(move |third| {
                (0..=third).map(move |fourth| [first, second, third, fourth])
            })
        })
    })
}

/// What a move threatens, with the threats that cross in one square combined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Threat {
    None,
    /// A forbidden move, unless it is a double three of which one is false.
    Foul,
    DoubleThree,
    /// A closed four and little else.
    Four,
    /// A closed four that also builds on another line.
    FourPlus,
    FourThree,
    /// Or two closed ones.
    OpenFour,
    Five,
}

impl Threat {
    /// The threats that make a four, from the strongest.
    pub(super) const FOURS: [Self; 4] =
        [Self::OpenFour, Self::FourThree, Self::FourPlus, Self::Four];

    fn of([best, second, ..]: [u8; 4]) -> Self {
        let has = |shape: Shape, other: Shape| best >= shape as u8 && second >= other as u8;
        let ranking = [
            (has(Shape::Five, Shape::Dead), Self::Five),
            (has(Shape::OpenFour, Shape::Dead), Self::OpenFour),
            (has(Shape::ClosedFour, Shape::ClosedFour), Self::OpenFour),
            (has(Shape::ClosedFour, Shape::OpenThree), Self::FourThree),
            (has(Shape::ClosedFour, Shape::TwoInTwoWindows), Self::FourPlus),
            (has(Shape::ClosedFour, Shape::Dead), Self::Four),
            (has(Shape::OpenThree, Shape::OpenThree), Self::DoubleThree),
        ];
        ranking.into_iter().find(|&(holds, _)| holds).map_or(Self::None, |(_, threat)| threat)
    }
}

/// A pattern's number, and in the low three bits its threat. The default is that of a taken square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Pattern(u16);

impl Pattern {
    /// A bound on a pattern's number, which spares tables of this length their bounds checks.
    pub(super) const BOUND: usize = PATTERNS.next_power_of_two();

    #[inline]
    pub(super) fn number(self) -> usize {
        usize::from(self.0 >> 3) % Self::BOUND
    }

    /// Whether either player's threat differs between the two pairs.
    #[inline]
    pub(super) fn differ(from: [Self; 2], to: [Self; 2]) -> bool {
        (from[0].0 ^ to[0].0 | from[1].0 ^ to[1].0) & 7 != 0
    }

    /// Its threat as a number.
    #[inline]
    pub(super) fn threat(self) -> usize {
        usize::from(self.0 & 7)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_is_its_shapes_in_any_order() {
        let all: Vec<_> = all_shapes().collect();
        assert_eq!(all.len(), PATTERNS);
        for (packed, pattern) in PATTERN_OF.iter().enumerate() {
            let mut shapes = [0, 4, 8, 12].map(|shift| (packed >> shift & 15) as u8);
            shapes.sort_by(|left, right| right.cmp(left));
            let expected = if usize::from(shapes[0]) < Shape::COUNT { shapes } else { [0; 4] };
            assert_eq!(all[pattern.number()], expected);
        }
    }
}
