//! A transposition table: what is known of positions, by their 64-bit keys.

/// By how much the worth of an entry, a logarithm, falls behind with each new search.
const AGEING: u16 = 2;

#[derive(Clone, Copy, Debug, Default)]
struct Slot<T> {
    key: u64,
    entry: T,
    /// The logarithm of the nodes that it cost, plus the epoch of that search. An empty slot has 0.
    worth: u16,
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
struct Bucket<T>([Slot<T>; 4]);

/// It starts small, and doubles when one search has filled half of it. So a short search neither
/// pays for a long one's memory, nor stalls while a large table grows.
#[derive(Debug)]
pub(crate) struct TranspositionTable<T> {
    buckets: Vec<Bucket<T>>,
    max_buckets: usize,
    /// The new entries of the present search.
    insertions: usize,
    epoch: u16,
}

impl<T: Copy + Default> TranspositionTable<T> {
    /// A table that grows to at most `bytes`. While it doubles, it takes half as much again.
    pub(super) fn new(bytes: usize) -> Self {
        let max_buckets = bytes / size_of::<Bucket<T>>();
        Self { buckets: vec![Bucket::default(); 64], max_buckets, insertions: 0, epoch: 0 }
    }

    pub(super) fn begin_search(&mut self) {
        if self.epoch > u16::MAX / 2 {
            self.buckets.fill(Bucket::default());
            self.epoch = 0;
        }
        (self.insertions, self.epoch) = (0, self.epoch + AGEING);
    }

    #[inline]
    pub(super) fn get(&self, key: u64) -> Option<&T> {
        let mut slots = self.buckets[self.index(key)].0.iter();
        slots.find(|slot| slot.key == key && slot.worth > 0).map(|slot| &slot.entry)
    }

    /// The entry for `key`, on which `nodes` have just been spent. A new one takes the place of
    /// the least valuable in its bucket.
    #[inline]
    pub(super) fn entry(&mut self, key: u64, nodes: u64) -> &mut T {
        if self.insertions > 2 * self.buckets.len() && 2 * self.buckets.len() <= self.max_buckets {
            self.grow();
        }
        let index = self.index(key);
        let slots = self.buckets[index].0.iter_mut();
        let slot = slots.min_by_key(|slot| if slot.key == key { 0 } else { slot.worth + 1 });
        let slot = slot.expect("a bucket has slots");
        if slot.key != key {
            *slot = Slot { key, ..Slot::default() };
            self.insertions += 1;
        }
        slot.worth = slot.worth.max(self.epoch + (nodes | 2).ilog2() as u16);
        &mut slot.entry
    }

    /// Splits each bucket in two, by the next bit of the keys.
    #[cold]
    fn grow(&mut self) {
        let len = self.buckets.len();
        self.buckets.extend_from_within(..);
        for (index, bucket) in self.buckets.iter_mut().enumerate() {
            for slot in bucket.0.iter_mut().filter(|slot| (slot.key as usize ^ index) & len != 0) {
                *slot = Slot::default();
            }
        }
    }

    fn index(&self, key: u64) -> usize {
        key as usize & (self.buckets.len() - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::splitmix64;

    fn fill(table: &mut TranspositionTable<u32>, numbers: std::ops::Range<u32>) -> usize {
        table.begin_search();
        numbers.clone().for_each(|number| *table.entry(splitmix64(number.into()), 1) = number);
        numbers.filter(|number| table.get(splitmix64((*number).into())) == Some(number)).count()
    }

    #[test]
    fn it_keeps_its_entries_as_it_grows_to_its_limit() {
        let table = &mut TranspositionTable::new(1 << 20);
        assert!(fill(table, 0..20_000) > 18_000);
        fill(table, 0..200_000);
        assert_eq!(size_of_val(&table.buckets[..]), 1 << 20);
    }

    #[test]
    fn a_new_search_replaces_the_entries_of_earlier_ones() {
        let table = &mut TranspositionTable::new(0);
        fill(table, 0..1000);
        assert!(fill(table, 1000..1050) >= 49);
    }
}
