//! Sets of small numbers as bit masks.

/// The numbers of the bits that are set in `set`, lowest first.
pub(crate) fn members(set: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut left = set.into();
    std::iter::from_fn(move || {
        (left != 0).then(|| {
            let member = left.trailing_zeros() as usize;
            left &= left - 1;
            member
        })
    })
}
