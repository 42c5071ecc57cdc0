//! Cuts, as sums over the borders of sets of nodes.

/// A cut is worth adding if it is violated by this much.
pub(crate) const VIOLATED: f64 = 2e-3;

/// A solution that violates a subtour cut by this much is far from a route.
pub(crate) const DEEP: f64 = 0.5;

/// Nodes in rising order.
pub(crate) type NodeSet = Vec<u16>;

/// The inequality `Σ w(S) x(δ(S)) - 2 Σ y(v) ≥ rhs`, over its sets `S` and its anchors `v`.
///
/// Here `x(δ(S))` counts the edges with one end in `S`. A cut holds for every cycle of three or more
/// nodes that beats the best route known when the cut was made. Its sets are of
/// [vertices](crate::model::Model::vertices).
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cut {
    /// If it has handles, those and then the teeth.
    pub sets: Vec<NodeSet>,
    pub weights: Vec<i32>,
    /// One half of each tooth, in a domino-parity cut that is no comb.
    ///
    /// An edge that joins the halves of `k` teeth gains `k` rounded up to an even number, or
    /// rounded down if it crosses the handle's border.
    pub halves: Vec<NodeSet>,
    pub anchors: Vec<u16>,
    pub rhs: i32,
    pub handles: usize,
}

/// Two disjoint sets of nodes, and the anchors that stand for them in a cut.
pub(crate) struct Domino {
    pub halves: [NodeSet; 2],
    pub anchors: [u16; 2],
}

impl Cut {
    pub fn on_sets(sets: Vec<NodeSet>, anchors: Vec<u16>, rhs: i32) -> Self {
        Self { weights: vec![1; sets.len()], sets, halves: Vec::new(), anchors, rhs, handles: 0 }
    }

    /// A cycle crosses the border of a set twice: always, or else if it visits `anchor`.
    pub fn crossing(set: NodeSet, anchor: Option<usize>, size: usize) -> Self {
        let anchors = anchor.into_iter().map(|node| node as u16).collect();
        let rhs = if anchor.is_some() { 0 } else { 2 };
        Self::on_sets(vec![smaller_side(set, size)], anchors, rhs)
    }

    /// A comb with an odd number of disjoint teeth, each with an anchor on either side of the
    /// handle's border. If all anchors are visited, this is the comb inequality of tours.
    pub fn comb(
        handle: NodeSet,
        mut teeth: Vec<NodeSet>,
        mut anchors: Vec<u16>,
        size: usize,
    ) -> Self {
        let rhs = 1 - teeth.len() as i32;
        teeth.iter_mut().for_each(|tooth| tooth.sort_unstable());
        teeth.sort_unstable();
        teeth.insert(0, smaller_side(handle, size));
        anchors.sort_unstable();
        Self { handles: 1, ..Self::on_sets(teeth, anchors, rhs) }
    }

    /// The domino-parity inequality (Letchford 2000) of any handle and an odd number of dominoes.
    ///
    /// A domino splits the nodes in three, and its anchors lie in the two parts without the depot.
    pub fn domino_parity(handle: NodeSet, dominoes: Vec<Domino>, size: usize) -> Self {
        let mut anchors: Vec<u16> = dominoes.iter().flat_map(|domino| domino.anchors).collect();
        anchors.sort_unstable();
        let tooth = |Domino { mut halves, .. }| {
            let mut tooth = halves.concat();
            tooth.sort_unstable();
            halves.iter_mut().for_each(|half| half.sort_unstable());
            let [first, second] = halves;
            (tooth, if (first.len(), &first) < (second.len(), &second) { first } else { second })
        };
        let mut teeth: Vec<_> = dominoes.into_iter().map(tooth).collect();
        teeth.sort_unstable();
        let (mut sets, halves): (Vec<_>, Vec<_>) = teeth.into_iter().unzip();
        sets.insert(0, smaller_side(handle, size));
        let rhs = 1 - halves.len() as i32;
        Self { halves, handles: 1, ..Self::on_sets(sets, anchors, rhs) }
    }

    /// The star inequality of tours, with nested handles and an odd number of weighted teeth.
    pub fn star(handles: Vec<NodeSet>, mut teeth: Vec<(NodeSet, i32)>) -> Self {
        let count = handles.len();
        let rhs =
            (count * (teeth.len() + 1)) as i32 + 2 * teeth.iter().map(|tooth| tooth.1).sum::<i32>();
        teeth.iter_mut().for_each(|tooth| tooth.0.sort_unstable());
        teeth.sort_unstable();
        let (sets, weights) = handles.into_iter().map(|handle| (handle, 1)).chain(teeth).unzip();
        Self { weights, handles: count, ..Self::on_sets(sets, Vec::new(), rhs) }
    }

    /// The sum of the subtour cuts of one set and several anchors.
    pub fn aggregated(set: NodeSet, mut anchors: Vec<u16>, size: usize) -> Self {
        anchors.sort_unstable();
        Self {
            weights: vec![anchors.len() as i32],
            ..Self::on_sets(vec![smaller_side(set, size)], anchors, 0)
        }
    }

    /// The same cut on vertices, where it was on the `size` nodes of an asymmetric graph.
    pub fn on_vertices(mut self, size: usize) -> Self {
        for set in self.sets.iter_mut().chain(&mut self.halves) {
            set.extend(set.clone().into_iter().map(|node| node + size as u16));
        }
        self
    }

    pub fn is_comb(&self) -> bool {
        self.handles == 1 && self.halves.is_empty()
    }

    /// The number of nodes that it lists.
    pub fn len(&self) -> usize {
        self.sets.iter().chain(&self.halves).map(Vec::len).sum()
    }

    /// Calls `add` with edges of a graph and amounts, which sum to each edge's factor in the cut.
    ///
    /// `neighbours` has each node's edges, as the other end and a label that tells parallel ones apart.
    #[inline]
    pub fn for_each_term<T: Copy + PartialEq>(
        &self,
        neighbours: &[Vec<(usize, T)>],
        marks: &mut Marks,
        mut add: impl FnMut(T, i32),
    ) {
        let mut joining = Vec::new();
        for (at, set) in self.sets.iter().enumerate() {
            let inside = marks.mark(set);
            for &node in set {
                for &(other, label) in &neighbours[usize::from(node)] {
                    if marks.of[other] != inside {
                        add(label, self.weights[at]);
                    }
                }
            }
            let Some(half) = self.halves.get(at.wrapping_sub(1)) else { continue };
            marks.mark(half);
            for node in half.iter().map(|&node| usize::from(node)) {
                let across = neighbours[node].iter().filter(|edge| marks.of[edge.0] == inside);
                for &(other, label) in across {
                    let edge = (node.min(other), node.max(other), label);
                    let earlier = joining.iter().filter(|&&seen| seen == edge).count();
                    let in_handle = |end: usize| self.sets[0].binary_search(&(end as u16)).is_ok();
                    if (earlier % 2 == 0) == (in_handle(node) == in_handle(other)) {
                        add(label, 2);
                    }
                    joining.push(edge);
                }
            }
        }
    }
}

/// Marks on nodes, which need no clearing between one set and the next.
pub(crate) struct Marks {
    pub of: Vec<u32>,
    last: u32,
}

impl Marks {
    pub fn new(size: usize) -> Self {
        Self { of: vec![0; size], last: 0 }
    }

    /// Gives the nodes of a set a new mark, and returns it.
    pub fn mark(&mut self, set: &[u16]) -> u32 {
        self.last += 1;
        set.iter().for_each(|&node| self.of[usize::from(node)] = self.last);
        self.last
    }
}

/// A set or the rest of the nodes, which has the same border.
fn smaller_side(mut set: NodeSet, size: usize) -> NodeSet {
    set.sort_unstable();
    if 2 * set.len() < size || 2 * set.len() == size && set[0] == 0 {
        return set;
    }
    complement(&set, size)
}

pub(crate) fn complement(set: &[u16], size: usize) -> NodeSet {
    let mut members = set.iter().peekable();
    (0..size as u16).filter(|node| members.next_if_eq(&node).is_none()).collect()
}
