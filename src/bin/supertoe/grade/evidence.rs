//! What one response shows about a check's rule.

pub enum Evidence {
    /// The program has kept the rule where breaking it would have shown.
    For,
    Against(Fault),
    /// It shows nothing, as when another fault has spoiled the answer.
    Neither,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Fault {
    pub harm: Harm,
    /// What the program does, as the rest of a sentence that starts with "It".
    pub words: String,
}

/// How bad a fault is, from the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Harm {
    /// A crash or a hang in place of an answer.
    Breakdown,
    WrongAnswer,
    /// The answer is there, but not as it should be given.
    Blemish,
}

impl Evidence {
    pub fn against(harm: Harm, words: impl Into<String>) -> Self {
        Self::Against(Fault { harm, words: words.into() })
    }

    pub fn for_if(is_shown: bool) -> Self {
        if is_shown { Self::For } else { Self::Neither }
    }

    /// Adds to the description of a fault the `occasion` on which it occurs.
    pub fn when(self, occasion: &str) -> Self {
        match self {
            Self::Against(Fault { harm, words }) => {
                Self::against(harm, format!("{words} {occasion}"))
            }
            other => other,
        }
    }
}
