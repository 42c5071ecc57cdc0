//! A heavy planar subgraph and its faces, by the left-right planarity test (de Fraysseix and
//! Rosenstiehl 1985; Brandes 2009).

const NONE: usize = usize::MAX;

/// A graph drawn in the plane.
pub(super) struct Embedding {
    /// The ends of each edge, and its value.
    pub edges: Vec<(usize, usize, f64)>,
    /// The faces on the two sides of each edge.
    pub sides: Vec<[usize; 2]>,
    pub face_count: usize,
    /// The planarity tests that it took.
    pub tests: usize,
}

/// Takes the edges of a simple graph from the heaviest down, and leaves out those that would make
/// it nonplanar. After `most_deleted` of those it leaves out all that remain.
pub(super) fn embed(
    size: usize,
    mut edges: Vec<(usize, usize, f64)>,
    most_deleted: usize,
) -> Embedding {
    edges.sort_by(|a, b| b.2.total_cmp(&a.2));
    let (mut test, mut tests) = (LeftRight::default(), 0);
    // The first `planar` edges are known to be planar. The next misfit is sought by doubling.
    let (mut planar, mut deleted, mut stride) = (0, 0, edges.len());
    let mut is_planar = |edges: &[(usize, usize, f64)]| {
        tests += 1;
        test.is_planar(size, edges)
    };
    while planar < edges.len() {
        let mut beyond = (planar + stride).min(edges.len());
        if is_planar(&edges[..beyond]) {
            (planar, stride) = (beyond, 2 * stride);
            continue;
        }
        while beyond - planar > 1 {
            let middle = planar.midpoint(beyond);
            *if is_planar(&edges[..middle]) { &mut planar } else { &mut beyond } = middle;
        }
        edges.remove(planar);
        (deleted, stride) = (deleted + 1, 8);
        if deleted >= most_deleted {
            edges.truncate(planar);
        }
    }
    is_planar(&edges);
    let (sides, face_count) = test.faces();
    Embedding { edges, sides, face_count, tests }
}

/// An edge, directed by the depth-first search.
#[derive(Clone, Copy)]
struct Arc {
    from: usize,
    to: usize,
    /// The two lowest heights that back edges from its subtree return to.
    lowpoints: [usize; 2],
    nesting_depth: isize,
    /// A back edge that returns to its lowpoint.
    lowpoint_arc: usize,
    /// The arc whose side this one's is relative to.
    reference: usize,
    is_opposite: bool,
}

/// Back edges that must lie on one side, from the one that returns lowest to the highest.
#[derive(Clone, Copy, PartialEq)]
struct Interval {
    low: usize,
    high: usize,
}

const EMPTY: Interval = Interval { low: NONE, high: NONE };

#[derive(Default)]
struct LeftRight {
    /// Each node's edges, as the other end and the edge's number.
    incident: Vec<Vec<(usize, usize)>>,
    outgoing: Vec<Vec<usize>>,
    heights: Vec<usize>,
    parents: Vec<usize>,
    arcs: Vec<Arc>,
    /// Conflict pairs: a left and a right interval that must lie on different sides.
    stack: Vec<[Interval; 2]>,
}

impl LeftRight {
    fn is_planar(&mut self, size: usize, edges: &[(usize, usize, f64)]) -> bool {
        self.incident.resize(size, Vec::new());
        self.outgoing.resize(size, Vec::new());
        self.incident.iter_mut().for_each(Vec::clear);
        self.outgoing.iter_mut().for_each(Vec::clear);
        for (edge, &(a, b, _)) in edges.iter().enumerate() {
            self.incident[a].push((b, edge));
            self.incident[b].push((a, edge));
        }
        (self.heights, self.parents) = (vec![NONE; size], vec![NONE; size]);
        let (from, to, lowpoints, lowpoint_arc, reference) = (NONE, NONE, [0; 2], NONE, NONE);
        let arc = Arc {
            from,
            to,
            lowpoints,
            nesting_depth: 0,
            lowpoint_arc,
            reference,
            is_opposite: false,
        };
        self.arcs.clear();
        self.arcs.resize(edges.len(), arc);
        self.stack.clear();
        (0..size).all(|root| {
            self.heights[root] != NONE || {
                self.heights[root] = 0;
                self.orient(root);
                self.test(root)
            }
        })
    }

    fn orient(&mut self, node: usize) {
        let (height, parent) = (self.heights[node], self.parents[node]);
        for at in 0..self.incident[node].len() {
            let (other, arc) = self.incident[node][at];
            if self.arcs[arc].from != NONE {
                continue;
            }
            (self.arcs[arc].from, self.arcs[arc].to) = (node, other);
            self.arcs[arc].lowpoints = [height.min(self.heights[other]), height];
            self.outgoing[node].push(arc);
            if self.heights[other] == NONE {
                (self.parents[other], self.heights[other]) = (arc, height + 1);
                self.orient(other);
            }
            let [low, second] = self.arcs[arc].lowpoints;
            self.arcs[arc].nesting_depth = 2 * low as isize + isize::from(second < height);
            if let Some(Arc { lowpoints: above, .. }) = self.arcs.get_mut(parent) {
                *above = match low.cmp(&above[0]) {
                    std::cmp::Ordering::Less => [low, second.min(above[0])],
                    std::cmp::Ordering::Equal => [low, second.min(above[1])],
                    std::cmp::Ordering::Greater => [above[0], low.min(above[1])],
                };
            }
        }
        self.outgoing[node].sort_by_key(|&arc| self.arcs[arc].nesting_depth);
    }

    fn lowpoint(&self, arc: usize) -> usize {
        self.arcs[arc].lowpoints[0]
    }

    fn test(&mut self, node: usize) -> bool {
        let parent = self.parents[node];
        for at in 0..self.outgoing[node].len() {
            let (arc, bottom) = (self.outgoing[node][at], self.stack.len());
            let to = self.arcs[arc].to;
            if self.parents[to] != arc {
                self.arcs[arc].lowpoint_arc = arc;
                self.stack.push([EMPTY, Interval { low: arc, high: arc }]);
            } else if !self.test(to) {
                return false;
            }
            if self.lowpoint(arc) >= self.heights[node] {
                continue;
            }
            if at == 0 {
                self.arcs[parent].lowpoint_arc = self.arcs[arc].lowpoint_arc;
            } else if !self.add_constraints(arc, parent, bottom) {
                return false;
            }
        }
        if parent != NONE {
            self.trim_back_edges(parent);
        }
        true
    }

    /// Puts an interval below another, on the same side.
    fn append(&mut self, upper: &mut Interval, lower: Interval) {
        if *upper == EMPTY {
            *upper = lower;
        } else if lower != EMPTY {
            (self.arcs[upper.low].reference, upper.low) = (lower.high, lower.low);
        }
    }

    fn add_constraints(&mut self, arc: usize, parent: usize, bottom: usize) -> bool {
        let [mut left, mut right] = [EMPTY; 2];
        // The arc's own back edges all go to one side.
        while self.stack.len() > bottom {
            let Some([EMPTY, own] | [own, EMPTY]) = self.stack.pop() else { return false };
            if self.lowpoint(own.low) > self.lowpoint(parent) {
                self.append(&mut right, own);
            } else {
                self.arcs[own.low].reference = self.arcs[parent].lowpoint_arc;
            }
        }
        // Those of earlier arcs that return higher go to the other.
        while let Some(&pair) = self.stack.last() {
            let conflicts =
                |side: Interval| side != EMPTY && self.lowpoint(side.high) > self.lowpoint(arc);
            let [opposite, same] = match pair.map(conflicts) {
                [false, false] => break,
                [true, true] => return false,
                [true, false] => pair,
                [false, true] => [pair[1], pair[0]],
            };
            self.stack.pop();
            self.append(&mut right, same);
            self.append(&mut left, opposite);
        }
        if [left, right] != [EMPTY; 2] {
            self.stack.push([left, right]);
        }
        true
    }

    /// Drops the back edges that return to the tail of a tree arc, and gives that arc its side.
    fn trim_back_edges(&mut self, arc: usize) {
        let tail = self.arcs[arc].from;
        while let Some(&pair) = self.stack.last() {
            let lows =
                pair.iter().filter(|&&side| side != EMPTY).map(|side| self.lowpoint(side.low));
            if lows.min() != Some(self.heights[tail]) {
                break;
            }
            self.stack.pop();
            if pair[0] != EMPTY {
                self.arcs[pair[0].low].is_opposite = true;
            }
        }
        let Some(pair) = self.stack.last_mut() else { return };
        for side in 0..2 {
            while pair[side].high != NONE && self.arcs[pair[side].high].to == tail {
                pair[side].high = self.arcs[pair[side].high].reference;
            }
            if pair[side].high == NONE && pair[side].low != NONE {
                let low = &mut self.arcs[pair[side].low];
                (low.reference, low.is_opposite, pair[side]) = (pair[1 - side].low, true, EMPTY);
            }
        }
        let highs = pair.map(|side| side.high);
        if self.lowpoint(arc) < self.heights[tail] {
            let highest =
                highs.into_iter().filter(|&at| at != NONE).max_by_key(|&at| self.lowpoint(at));
            self.arcs[arc].reference = highest.unwrap_or(NONE);
        }
    }

    fn is_left(&mut self, arc: usize) -> bool {
        let reference = std::mem::replace(&mut self.arcs[arc].reference, NONE);
        if reference != NONE {
            self.arcs[arc].is_opposite ^= self.is_left(reference);
        }
        self.arcs[arc].is_opposite
    }

    /// The faces beside each edge of the last graph, which was planar, and their number.
    fn faces(&mut self) -> (Vec<[usize; 2]>, usize) {
        for arc in 0..self.arcs.len() {
            if self.is_left(arc) {
                self.arcs[arc].nesting_depth *= -1;
            }
        }
        // The order of the edges around each node. Arc `a` is `2 a` at its tail and `2 a + 1` at its head.
        let mut rotations: Vec<Vec<usize>> = Vec::new();
        for (outgoing, &parent) in self.outgoing.iter_mut().zip(&self.parents) {
            outgoing.sort_by_key(|&arc| self.arcs[arc].nesting_depth);
            let upward = (parent != NONE).then(|| 2 * parent + 1);
            rotations.push(upward.into_iter().chain(outgoing.iter().map(|arc| 2 * arc)).collect());
        }
        let mut neighbours = vec![[NONE; 2]; rotations.len()];
        for root in (0..rotations.len()).filter(|&node| self.parents[node] == NONE) {
            self.place_back_edges(root, &mut rotations, &mut neighbours);
        }

        let mut next = vec![0; 2 * self.arcs.len()];
        for rotation in &rotations {
            for (at, &end) in rotation.iter().enumerate() {
                next[end] = rotation[(at + 1) % rotation.len()];
            }
        }
        let (mut faces, mut count) = (vec![NONE; next.len()], 0);
        for mut end in 0..next.len() {
            count += usize::from(faces[end] == NONE);
            while faces[end] == NONE {
                (faces[end], end) = (count - 1, next[end ^ 1]);
            }
        }
        (faces.chunks(2).map(|pair| [pair[0], pair[1]]).collect(), count)
    }

    /// `beside` has, for each node, the edges next to which its left and right back edges go.
    fn place_back_edges(
        &self,
        node: usize,
        rotations: &mut [Vec<usize>],
        beside: &mut [[usize; 2]],
    ) {
        for &arc in &self.outgoing[node] {
            let Arc { to, is_opposite: is_left, .. } = self.arcs[arc];
            if self.parents[to] == arc {
                beside[node] = [2 * arc; 2];
                self.place_back_edges(to, rotations, beside);
                continue;
            }
            let side = usize::from(!is_left);
            let at = rotations[to].iter().position(|&end| end == beside[to][side]).unwrap_or(0);
            rotations[to].insert(at + side, 2 * arc + 1);
            if is_left {
                beside[to][0] = 2 * arc + 1;
            }
        }
    }
}
