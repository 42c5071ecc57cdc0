//! A cycle opened into a path and rearranged on paper only.
//!
//! Nearly every Lin-Kernighan chain fails. Keeping it as a short list of the cycle's stretches
//! means that only the chains that succeed ever move a node.

use super::Cycle;

/// Nodes that are consecutive on the cycle, named by their offsets from the path's first node.
#[derive(Clone, Copy, Debug)]
struct Stretch {
    low: u32,
    high: u32,
    reversed: bool,
}

/// Where a node lies on the path.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub node: usize,
    /// Rises along the path.
    pub rank: u64,
    offset: u32,
    stretch: Stretch,
}

#[derive(Clone, Debug, Default)]
pub(super) struct TrialPath {
    origin: u32,
    /// All ones if the path runs against the cycle.
    mirror: u32,
    stretches: Vec<Stretch>,
    reversals: Vec<(usize, usize)>,
}

impl TrialPath {
    /// Starts afresh with the path from `first` round the cycle to its neighbour `last`.
    #[inline]
    pub fn open(&mut self, cycle: &impl Cycle, first: usize, last: usize, forward: bool) {
        self.mirror = if forward { 0 } else { u32::MAX };
        self.origin = cycle.place(first) ^ self.mirror;
        self.stretches.clear();
        self.stretches.push(Stretch { low: 0, high: self.offset(cycle, last), reversed: false });
        self.reversals.clear();
    }

    #[inline]
    fn offset(&self, cycle: &impl Cycle, node: usize) -> u32 {
        (cycle.place(node) ^ self.mirror).wrapping_sub(self.origin)
    }

    #[inline]
    fn stretch_at(&self, offset: u32) -> usize {
        let holds =
            |stretch: &Stretch| offset.wrapping_sub(stretch.low) <= stretch.high - stretch.low;
        self.stretches.iter().position(holds).expect("the stretches cover the cycle")
    }

    #[inline]
    pub fn locate(&self, cycle: &impl Cycle, node: usize) -> Spot {
        let offset = self.offset(cycle, node);
        let index = self.stretch_at(offset);
        let stretch = self.stretches[index];
        let within = if stretch.reversed { !offset } else { offset };
        Spot { node, rank: (index as u64) << 32 | u64::from(within), offset, stretch }
    }

    /// The node just after or just before a spot, unless a new edge or the path's end is there.
    #[inline]
    pub fn beside(&self, cycle: &impl Cycle, spot: Spot, after: bool) -> Option<usize> {
        let rising = after != spot.stretch.reversed;
        if spot.offset == if rising { spot.stretch.high } else { spot.stretch.low } {
            return None;
        }
        let forward = rising == (self.mirror == 0);
        Some(if forward { cycle.next(spot.node) } else { cycle.previous(spot.node) })
    }

    /// Marks one of the cycle's edges as a place where the path may be reversed.
    pub fn cut(&mut self, cycle: &impl Cycle, a: usize, b: usize) {
        let (a, b) = (self.offset(cycle, a), self.offset(cycle, b));
        let index = self.stretch_at(a);
        let whole = self.stretches[index];
        let (lower, upper) =
            (Stretch { high: a.min(b), ..whole }, Stretch { low: a.max(b), ..whole });
        let (first, second) = if whole.reversed { (upper, lower) } else { (lower, upper) };
        self.stretches[index] = first;
        self.stretches.insert(index + 1, second);
    }

    /// Reverses the part from `first` to `last`, which must each lie at a cut or an end.
    pub fn reverse(&mut self, cycle: &impl Cycle, first: usize, last: usize) {
        let [low, high] = [first, last].map(|node| self.stretch_at(self.offset(cycle, node)));
        let part = &mut self.stretches[low..=high];
        part.reverse();
        part.iter_mut().for_each(|stretch| stretch.reversed = !stretch.reversed);
        self.reversals.push((first, last));
    }

    /// Makes the cycle follow the path.
    pub fn commit(&self, cycle: &mut impl Cycle) {
        for &(first, last) in self.reversals.iter().filter(|(first, last)| first != last) {
            if self.mirror == 0 { cycle.flip(first, last) } else { cycle.flip(last, first) }
        }
    }
}
