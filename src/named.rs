//! The traits that every entry of a list has, if its name tells it from the others.

/// Gives a type with a `name` and a `LIST` its `Default`, `PartialEq`, `Eq`, `Display` and `Debug`.
macro_rules! identified_by_name {
    ($type:ty) => {
        /// The first of the list.
        impl Default for $type {
            fn default() -> Self {
                Self::LIST[0]
            }
        }

        impl PartialEq for $type {
            fn eq(&self, other: &Self) -> bool {
                self.name == other.name
            }
        }

        impl Eq for $type {}

        /// Writes the name.
        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name)
            }
        }

        impl std::fmt::Debug for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name)
            }
        }
    };
}

pub(crate) use identified_by_name;
