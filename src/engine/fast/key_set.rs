//! A set of fingerprints that keeps their order and empties in constant time.

use super::table::zeroed;

/// Keys and slots are indexed by `u16`.
pub const ROOM: usize = 1 << 16;
const GENERATION: u32 = 1 << 16;
/// Slots for each key. A sparse table makes a collision, and so a mispredicted branch, rare.
const SPARSENESS: usize = 8;
/// The most keys that one [`Batch`] may take.
const BATCH: usize = 64;

/// `hashbrown` would do, but clearing it costs more than a whole throw should.
pub struct KeySet {
    keys: Box<[u64; ROOM]>,
    /// The generation in the high half, an index into `keys` in the low.
    slots: Box<[u32; ROOM]>,
    count: u16,
    /// One less than the number of slots in use.
    mask: u16,
    /// The count at which more slots are needed.
    crowded: u16,
    generation: u32,
}

/// A run of insertions. It keeps the set's fields where the compiler can hold them in registers.
pub struct Batch<'s> {
    keys: &'s mut [u64; ROOM],
    slots: &'s mut [u32; ROOM],
    mask: u16,
    generation: u32,
    pub count: u16,
    total: &'s mut u16,
}

impl KeySet {
    /// The most keys that it holds. There is always a free slot, and room for a batch.
    pub const MOST: usize = ROOM - 4 * BATCH;

    pub fn new() -> Self {
        Self {
            keys: zeroed(),
            slots: zeroed(),
            count: 0,
            mask: 1023,
            crowded: (1024 / SPARSENESS) as u16,
            generation: GENERATION,
        }
    }

    #[inline(always)]
    pub fn keys(&self) -> &[u64] {
        &self.keys[..self.len()]
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.count.into()
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.count = 0;
        self.generation = self.generation.wrapping_add(GENERATION);
        if self.generation == 0 {
            self.slots[..=self.mask.into()].fill(0);
            self.generation = GENERATION;
        }
    }

    /// `None` if the set is full.
    #[inline(always)]
    pub fn batch(&mut self) -> Option<Batch<'_>> {
        if self.count >= self.crowded && !self.spread() {
            return None;
        }
        let Self { keys, slots, count, mask, generation, .. } = self;
        Some(Batch { keys, slots, mask: *mask, generation: *generation, count: *count, total: count })
    }

    /// Adds keys that are known to differ, and puts what comes with each at its index in `beside`.
    /// They cannot be looked up.
    #[inline(always)]
    pub fn append(&mut self, keys: impl Iterator<Item = (u64, u64)>, beside: &mut [u64; ROOM]) {
        let (mut count, own) = (self.count, &mut *self.keys);
        for (key, other) in keys {
            (own[usize::from(count)], beside[usize::from(count)]) = (key, other);
            count = count.wrapping_add(1);
        }
        self.count = count;
    }

    /// Gives an empty set one key, of no meaning.
    #[inline(always)]
    pub fn fill_to_one(&mut self) {
        self.count = self.count.max(1);
    }

    /// Whether the key is new, as far as the set has room to know.
    #[inline]
    pub fn insert(&mut self, key: u64) -> bool {
        self.batch().is_none_or(|mut batch| batch.insert(key))
    }

    #[cold]
    fn spread(&mut self) -> bool {
        if self.mask == u16::MAX {
            return false;
        }
        let old = self.keys().to_vec();
        self.mask = self.mask << 1 | 1;
        self.crowded =
            if self.mask == u16::MAX { Self::MOST } else { (usize::from(self.mask) + 1) / SPARSENESS } as u16;
        self.clear();
        old.into_iter().all(|key| self.insert(key))
    }
}

impl Batch<'_> {
    /// Whether the key is new. Fingerprints are already well mixed, so they are their own hash.
    #[inline(always)]
    pub fn insert(&mut self, key: u64) -> bool {
        let mut at = (key >> 48) as u16;
        self.keys[usize::from(self.count)] = key;
        loop {
            at &= self.mask;
            let slot = self.slots[usize::from(at)];
            let is_new = slot < self.generation;
            // New and repeated keys come in no order, so only a collision is worth a branch.
            let holder = std::hint::select_unpredictable(is_new, self.generation | u32::from(self.count), slot);
            if self.keys[usize::from(holder as u16)] == key {
                self.slots[usize::from(at)] = holder;
                self.count += u16::from(is_new);
                return is_new;
            }
            at = at.wrapping_add(1);
        }
    }
}

impl Drop for Batch<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.total = self.count;
    }
}
