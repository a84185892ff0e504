//! Sets of small numbers as bit masks.

/// The numbers of the bits that are set in `set`, lowest first.
pub(crate) fn members(set: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut left = set.into();
    std::iter::from_fn(move || (left != 0).then(|| pop(&mut left)))
}

/// Takes the lowest member out of a set that is not empty.
#[inline]
pub(crate) fn pop(set: &mut u64) -> usize {
    let member = set.trailing_zeros() as usize;
    *set &= set.wrapping_sub(1);
    member
}
