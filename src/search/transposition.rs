//! The transposition table: what is known of positions, by their 64-bit keys.

/// What is known of one player's attempt to win from one position. Lengths count that player's
/// own moves, and 0 stands for nothing known.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Entry {
    key: u64,
    /// A win takes no more than this.
    pub(super) wins: u16,
    /// There is no win this short.
    pub(super) no_win: u16,
    /// There is no win this short by threats alone.
    pub(super) no_threat_win: u16,
    /// The logarithm of the nodes that it cost. An entry in use has at least 1.
    effort: u8,
}

#[derive(Clone, Copy, Debug, Default)]
struct Bucket([Entry; 4]);

/// A table that starts small, so that a short search does not pay for a long one's memory.
#[derive(Debug)]
pub(super) struct TranspositionTable {
    buckets: Vec<Bucket>,
    insertions: usize,
    max_buckets: usize,
}

impl TranspositionTable {
    /// A table that grows to at most `bytes`.
    pub(super) fn new(bytes: usize) -> Self {
        let max_buckets = bytes / size_of::<Bucket>();
        Self { buckets: vec![Bucket::default(); 64], insertions: 0, max_buckets }
    }

    pub(super) fn get(&self, key: u64) -> Option<&Entry> {
        self.buckets[self.index(key)].0.iter().find(|entry| entry.key == key)
    }

    /// The entry for `key`, on which `nodes` have just been spent. A new one takes the place of
    /// the cheapest in its bucket.
    pub(super) fn entry(&mut self, key: u64, nodes: u64) -> &mut Entry {
        if self.insertions > 2 * self.buckets.len() && 2 * self.buckets.len() <= self.max_buckets {
            self.grow();
        }
        let entry = self.place(key);
        entry.effort = entry.effort.max((nodes | 2).ilog2() as u8);
        entry
    }

    fn place(&mut self, key: u64) -> &mut Entry {
        let index = self.index(key);
        let entries = self.buckets[index].0.iter_mut();
        let entry = entries.min_by_key(|entry| (entry.key != key, entry.effort));
        let entry = entry.expect("a bucket has entries");
        if entry.key != key {
            *entry = Entry { key, ..Entry::default() };
            self.insertions += 1;
        }
        entry
    }

    fn grow(&mut self) {
        let buckets = vec![Bucket::default(); 2 * self.buckets.len()];
        let old = std::mem::replace(self, Self { buckets, insertions: 0, ..*self });
        for entry in old.buckets.iter().flat_map(|bucket| bucket.0).filter(|entry| entry.effort > 0)
        {
            *self.place(entry.key) = entry;
        }
    }

    fn index(&self, key: u64) -> usize {
        key as usize & (self.buckets.len() - 1)
    }
}
