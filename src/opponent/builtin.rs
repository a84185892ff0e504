//! The one list of the opponents that come with the library.

use std::fmt;

use super::{Classic, Opponent, Random, Strong};

/// One of the library's opponents, by name.
///
/// ```
/// use supertoe::opponent::Builtin;
/// use supertoe::{Position, Variant};
///
/// let mut opponent = Builtin::named("random").unwrap().create(1);
/// let mut position = Position::new(Variant::ULTIMATE, 2)?;
/// position.play(opponent.choose(&position)?.square)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Builtin {
    name: &'static str,
    create: fn(u64) -> Box<dyn Opponent + Send>,
}

impl Builtin {
    /// All of them, the strongest first.
    pub const LIST: &[Self] = &[
        Self { name: "strong", create: |seed| Box::new(Strong::new(seed)) },
        Self { name: "classic", create: |seed| Box::new(Classic::new(seed)) },
        Self { name: "random", create: |seed| Box::new(Random::new(seed)) },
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

    /// A new player whose random choices are fixed by `seed`.
    #[must_use]
    pub fn create(self, seed: u64) -> Box<dyn Opponent + Send> {
        (self.create)(seed)
    }
}

/// The strongest.
impl Default for Builtin {
    fn default() -> Self {
        Self::LIST[0]
    }
}

impl fmt::Display for Builtin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
