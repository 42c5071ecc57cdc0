//! A set of a plan's runs, at one bit each.

pub(super) struct SlotSet(Vec<u64>);

impl SlotSet {
    pub fn new(slots: u64) -> Self {
        Self(vec![0; slots.div_ceil(64) as usize])
    }

    pub fn contains(&self, slot: u64) -> bool {
        self.0[(slot / 64) as usize] >> (slot % 64) & 1 == 1
    }

    pub fn insert(&mut self, slot: u64) {
        self.0[(slot / 64) as usize] |= 1 << (slot % 64);
    }

    pub fn count(&self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum()
    }
}
