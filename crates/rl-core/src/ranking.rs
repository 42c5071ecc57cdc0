//! Finding the best open action of a state with vector instructions.
//!
//! Each value has a 32-bit key: its leading bits, in a form that sorts as an integer, and below
//! them its action, counted downwards. The largest key therefore names the best action, and the
//! earliest of equals, in one pass. Only when another key has the same leading bits are the full
//! values compared, so the answer is always that of a plain loop over them.

use fearless_simd::{Level, dispatch, i32x16, mask32x16, prelude::*};

use crate::action_set::{ActionSet, BLOCK};
use crate::prefetch::prefetch;

/// Below the key of any value.
const CLOSED: i32 = i32::MIN;

/// One cache line of keys.
type Block = [i32; BLOCK];

#[derive(Clone, Debug)]
pub(crate) struct Ranking {
    keys: Box<[i32]>,
    /// Where the first row begins: on a cache line. Asking the allocator for that alignment would
    /// leave holes that it does not reuse, and a sweep's memory would grow with its runs.
    origin: usize,
    /// The keys in a row, which is a whole number of blocks.
    stride: usize,
    /// The low bits of a key, which hold its action.
    action_bits: i32,
    pub level: Level,
}

impl Ranking {
    /// The ranking of a table of zeros.
    pub fn new(states: usize, actions: usize) -> Self {
        let stride = actions.next_multiple_of(BLOCK);
        let action_bits = actions.next_power_of_two() as i32 - 1;
        let mut keys: Box<[i32]> = vec![0; states * stride + BLOCK].into();
        let origin = keys.as_ptr().align_offset(size_of::<Block>()) % BLOCK;
        for row in keys[origin..].chunks_mut(stride) {
            row.iter_mut().zip(0..).for_each(|(key, action)| *key = action_bits - action);
        }
        Self { keys, origin, stride, action_bits, level: Level::new() }
    }

    #[inline(always)]
    fn index(&self, state: usize, action: usize) -> usize {
        self.origin + state * self.stride + action
    }

    #[inline(always)]
    pub fn set(&mut self, state: usize, action: usize, value: f64) {
        // Rounding away from zero leaves the leading bits 0 to zero itself.
        let away = ((value as f32).abs().to_bits() as i32 | self.action_bits).wrapping_add(1);
        let magnitude = if value == 0.0 { 0 } else { away & i32::MAX };
        let leading = if value.is_sign_negative() { -magnitude } else { magnitude };
        self.keys[self.index(state, action)] = leading | (self.action_bits - action as i32);
    }

    /// Starts to load the key that [`set`](Self::set) will replace.
    #[inline(always)]
    pub fn prefetch(&self, state: usize, action: usize) {
        prefetch(&self.keys, self.index(state, action));
    }

    /// The earliest open action of the largest value, where `value` gives the one last set.
    #[inline(always)]
    pub fn best<S: Simd>(
        &self,
        simd: S,
        state: usize,
        open: &ActionSet,
        value: impl Fn(usize) -> f64,
    ) -> Option<usize> {
        if open.is_empty() {
            return None;
        }
        let row = self.keys[self.index(state, 0)..][..self.stride].as_chunks().0;
        let (mask, action_bits) = (open.mask(), self.action_bits);
        let (key, is_alone) = top(simd, row, mask, action_bits);
        let (leading, action) = (key & !action_bits, (!key & action_bits) as u32 as usize);
        // Zeros, of which a young table is full, are equal to the last bit.
        Some(if is_alone || leading == 0 { action } else { self.settle(row, mask, key, value) })
    }

    /// Compares the full values of the open actions that share the leading bits of the top key.
    #[cold]
    fn settle(&self, row: &[Block], mask: &[u16], key: i32, value: impl Fn(usize) -> f64) -> usize {
        let leading = key & !self.action_bits;
        let mut best = ((!key & self.action_bits) as usize, f64::NEG_INFINITY);
        dispatch!(self.level, simd => {
            for (at, (block, &open)) in row.iter().zip(mask).enumerate() {
                let keys = i32x16::load_array_ref(simd, block);
                let mut rivals = keys.simd_ge(leading).to_bitmask() as u16 & open;
                while rivals != 0 {
                    let action = at * BLOCK + rivals.trailing_zeros() as usize;
                    let value = value(action);
                    best = if value > best.1 { (action, value) } else { best };
                    rivals &= rivals - 1;
                }
            }
        });
        best.0
    }
}

/// The largest open key, and whether no other open key has its leading bits.
#[inline(always)]
fn top<S: Simd>(simd: S, row: &[Block], mask: &[u16], action_bits: i32) -> (i32, bool) {
    let closed = i32x16::splat(simd, CLOSED);
    let (mut first, mut second) = (closed, closed);
    for (block, &open) in row.iter().zip(mask) {
        let keys = i32x16::load_array_ref(simd, block);
        let keys = mask32x16::from_bitmask(simd, open.into()).select(keys, closed);
        second = second.max(first.min(keys));
        first = first.max(keys);
    }
    let key = first.reduce_max();
    let leading = key & !action_bits;
    let near = first.simd_ge(leading).to_bitmask() | second.simd_ge(leading).to_bitmask() << BLOCK;
    (key, near.is_power_of_two())
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// Each set of instructions that this processor can run.
    fn levels() -> Vec<Level> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let lesser = [best.as_avx2().map(Level::Avx2), best.as_sse4_2().map(Level::Sse4_2)];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let lesser = [None];
        lesser.into_iter().flatten().chain([best, Level::baseline()]).collect()
    }

    #[test]
    fn every_instruction_set_finds_the_earliest_best() {
        const ACTIONS: usize = 70;
        for level in levels() {
            let mut random = crate::Random::seed_from_u64(0);
            let mut ranking = Ranking { level, ..Ranking::new(1, ACTIONS) };
            let mut values = [0.0; ACTIONS];
            for _ in 0..2000 {
                let action = random.random_range(0..ACTIONS);
                let nudge = [1.0, 1.0 + f64::EPSILON][random.random_range(0..2)];
                values[action] = f64::from(random.random_range(-20..5)) * nudge;
                ranking.set(0, action, values[action]);

                let open = ActionSet::of(ACTIONS, (0..ACTIONS).filter(|_| random.random_bool(0.2)));
                let best = dispatch!(level, simd => ranking.best(simd, 0, &open, |at| values[at]));
                assert_eq!(
                    best,
                    open.iter().reduce(|a, b| if values[b] > values[a] { b } else { a })
                );
            }
        }
    }
}
