//! The one list of the opponents that come with the library.

use super::handicapped::Handicapped;
use super::{Classic, Opponent, Random, Strong};
use crate::search::{EASY, HARD, MEDIUM};

/// One of the library's opponents, by name.
///
/// ```
/// use supertoe::opponent::{Builtin, Limits};
/// use supertoe::{Position, Variant};
///
/// let mut opponent = Builtin::named("random").unwrap().create(1);
/// let mut position = Position::new(Variant::ULTIMATE, 2)?;
/// position.play(opponent.reply(&position, &Limits::new(), None)?.best.square)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Builtin {
    name: &'static str,
    summary: &'static str,
    create: fn(u64) -> Box<dyn Opponent + Send>,
}

impl Builtin {
    /// All of them, the strongest first.
    pub const LIST: &[Self] = &[
        Self {
            name: "strong",
            summary: "plays as well as it can",
            create: |seed| Box::new(Strong::new(seed)),
        },
        Self {
            name: "hard",
            summary: "looks a few moves ahead, and seldom slips",
            create: |seed| Box::new(Handicapped::new(HARD, seed)),
        },
        Self {
            name: "medium",
            summary: "plays sensibly, but misses a threat now and then",
            create: |seed| Box::new(Handicapped::new(MEDIUM, seed)),
        },
        Self {
            name: "easy",
            summary: "follows its own plans, and often overlooks yours",
            create: |seed| Box::new(Handicapped::new(EASY, seed)),
        },
        Self {
            name: "classic",
            summary: "follows four rules of thumb, on flat boards only",
            create: |seed| Box::new(Classic::new(seed)),
        },
        Self {
            name: "random",
            summary: "plays any legal move",
            create: |seed| Box::new(Random::new(seed)),
        },
    ];

    /// The opponent with this name.
    #[must_use]
    pub fn named(name: &str) -> Option<Self> {
        Self::LIST.iter().copied().find(|builtin| builtin.name == name)
    }

    /// Its name, such as `strong`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// How it plays, in a few words.
    ///
    /// ```
    /// let random = supertoe::opponent::Builtin::named("random").unwrap();
    /// assert_eq!(random.summary(), "plays any legal move");
    /// ```
    #[must_use]
    pub const fn summary(self) -> &'static str {
        self.summary
    }

    /// A new player whose random choices are fixed by `seed`.
    #[must_use]
    pub fn create(self, seed: u64) -> Box<dyn Opponent + Send> {
        (self.create)(seed)
    }
}

crate::named::identified_by_name!(Builtin);
