//! The actions that are open at one moment.

use crate::keys::BLOCK;

/// The place of an action that is not a member.
const ABSENT: u32 = u32::MAX;

/// Each byte's bits, from the lowest.
static BITS: [[bool; 8]; 256] = {
    let (mut bits, mut at) = ([[false; 8]; 256], 0);
    while at < 256 * 8 {
        bits[at / 8][at % 8] = (at / 8) >> (at % 8) & 1 == 1;
        at += 1;
    }
    bits
};

/// A set of actions, kept as a list to draw from and as a bit mask to scan with.
///
/// Insertion appends to the list, and removal moves its last action into the gap.
#[derive(Clone, Debug)]
pub struct ActionSet {
    /// The members, followed by room for the rest.
    order: Box<[u32]>,
    /// Where each action stands in `order`, or [`ABSENT`].
    places: Box<[u32]>,
    len: usize,
    mask: Box<[u16]>,
}

impl ActionSet {
    /// None of the actions `0..actions`.
    pub fn empty(actions: usize) -> Self {
        let mask = vec![0; actions.div_ceil(BLOCK)].into();
        Self { order: vec![0; actions].into(), places: vec![ABSENT; actions].into(), len: 0, mask }
    }

    /// Some of the actions `0..actions`.
    pub fn of(actions: usize, members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::empty(actions);
        members.into_iter().for_each(|action| set.insert(action));
        set
    }

    /// The number of members.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no members.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether an action is a member.
    #[inline(always)]
    pub fn contains(&self, action: usize) -> bool {
        self.places[action] != ABSENT
    }

    /// The member at a place in the list, which must be below [`len`](Self::len).
    #[inline(always)]
    pub fn nth(&self, place: usize) -> usize {
        debug_assert!(place < self.len);
        self.order[place] as usize
    }

    /// The members, in the order of the list.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = usize> + '_ {
        self.order[..self.len].iter().map(|&action| action as usize)
    }

    /// Says for each action whether it is a member. `mask` has a place for each.
    pub fn write_mask(&self, mask: &mut [bool]) {
        let (blocks, rest) = mask.as_chunks_mut::<BLOCK>();
        let spread = |bits: u16| bits.to_le_bytes().map(|byte| BITS[usize::from(byte)]);
        for (block, &bits) in blocks.iter_mut().zip(&self.mask) {
            block.copy_from_slice(spread(bits).as_flattened());
        }
        if let Some(&bits) = self.mask.get(blocks.len()) {
            rest.copy_from_slice(&spread(bits).as_flattened()[..rest.len()]);
        }
    }

    /// Adds an action, unless it is a member.
    #[inline(always)]
    pub fn insert(&mut self, action: usize) {
        if !self.contains(action) {
            self.mask[action / BLOCK] ^= bit(action);
            self.put(action as u32, self.len);
            self.len += 1;
        }
    }

    /// Takes an action out, if it is a member.
    #[inline(always)]
    pub fn remove(&mut self, action: usize) {
        if self.contains(action) {
            self.mask[action / BLOCK] ^= bit(action);
            self.len -= 1;
            self.put(self.order[self.len], self.places[action] as usize);
            self.places[action] = ABSENT;
        }
    }

    /// Takes every action out.
    pub fn clear(&mut self) {
        self.len = 0;
        self.places.fill(ABSENT);
        self.mask.fill(0);
    }

    /// Becomes a copy of another set over the same actions, without allocating.
    pub fn copy_from(&mut self, other: &Self) {
        self.order.copy_from_slice(&other.order);
        self.places.copy_from_slice(&other.places);
        self.mask.copy_from_slice(&other.mask);
        self.len = other.len;
    }

    #[inline(always)]
    pub(crate) fn mask(&self) -> &[u16] {
        &self.mask
    }

    #[inline(always)]
    fn put(&mut self, action: u32, place: usize) {
        self.order[place] = action;
        self.places[action as usize] = place as u32;
    }
}

#[inline(always)]
fn bit(action: usize) -> u16 {
    1 << (action % BLOCK)
}
