//! Recognises numbered squares that are written as pairs of coordinates are, as in `8,7 9,10`.

/// Whether `moves` are an even count of numbers, four or more, with one kind of gap inside each pair
/// and only other kinds between the pairs.
pub(super) fn are_grouped(moves: &[u8]) -> bool {
    let is_digit = u8::is_ascii_digit;
    let (Some(first), Some(last)) =
        (moves.iter().position(is_digit), moves.iter().rposition(is_digit))
    else {
        return false;
    };
    let mut gaps = moves[first..last].split(is_digit).filter(|gap| !gap.is_empty()).map(kind);
    let (Some(inner), mut pairs) = (gaps.next(), 1) else { return false };
    while let Some(outer) = gaps.next() {
        if outer == inner || gaps.next() != Some(inner) {
            return false;
        }
        pairs += 1;
    }
    pairs > 1
}

/// The set of the characters in a `gap`, where all that are not ASCII count as one.
fn kind(gap: &[u8]) -> u128 {
    gap.iter().fold(0, |set, &byte| set | 1 << byte.min(127))
}
