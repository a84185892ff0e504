//! Sets of numbers that the tuner can change while a program runs.

/// One number of such a set.
#[cfg(feature = "training")]
#[derive(Clone, Copy, Debug)]
pub struct Number {
    /// Its name in `parameters.rs`.
    pub name: &'static str,
    /// Its value.
    pub value: f64,
    /// How far to each side of its value the tuner tries it.
    pub step: f64,
}

/// Declares a struct of numbers of one type, each with its value and its step. `$from_real` turns
/// an `f64` into that type.
macro_rules! tunable {
    (
        $(#[$doc:meta])*
        struct $name:ident: $kind:ty, $from_real:expr;
        $($(#[$field_doc:meta])* $field:ident = $value:literal, step $step:literal;)*
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub(crate) struct $name {
            $($(#[$field_doc])* pub(crate) $field: $kind,)*
        }

        impl $name {
            pub(crate) const TUNED: Self = Self { $($field: $value,)* };

            #[cfg(feature = "training")]
            pub(crate) fn numbers(self) -> Vec<$crate::search::tunable::Number> {
                use $crate::search::tunable::Number;
                vec![$(Number { name: stringify!($field), value: self.$field.into(), step: $step.into() },)*]
            }

            /// The set with these `values`, in the order of its [`numbers`](Self::numbers).
            #[cfg(feature = "training")]
            pub(crate) fn with(values: &[f64]) -> Self {
                let &[$($field),*] = values else { panic!("there is a value for each number") };
                Self { $($field: $from_real($field),)* }
            }
        }
    };
}

pub(super) use tunable;
