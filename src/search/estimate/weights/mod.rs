//! The learned weights, as little-endian 16-bit integers. `examples/train.rs` makes the files.

pub(super) static ULTIMATE: &[u8] = include_bytes!("ultimate.bin");
pub(super) static CODINGAME: &[u8] = include_bytes!("codingame.bin");
pub(super) static FLAT: &[u8] = include_bytes!("flat.bin");
pub(super) static RENJU: &[u8] = include_bytes!("renju.bin");
pub(super) static CARO: &[u8] = include_bytes!("caro.bin");

const _: () =
    assert!(ULTIMATE.len() + CODINGAME.len() + FLAT.len() + RENJU.len() + CARO.len() < 1_000_000);

/// Reads weights in the order in which they were written.
pub(super) struct Reader<'a>(pub(super) &'a [u8]);

impl Reader<'_> {
    /// The next `N` weights. Past the end they are 0, which is how a new network starts.
    pub(super) fn array<const N: usize>(&mut self) -> [i16; N] {
        let (bytes, rest) = self.0.split_at(self.0.len().min(2 * N));
        let mut weights = [0; N];
        for (weight, &pair) in weights.iter_mut().zip(bytes.as_chunks().0) {
            *weight = i16::from_le_bytes(pair);
        }
        self.0 = rest;
        weights
    }
}
