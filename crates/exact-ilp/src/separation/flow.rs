//! Minimum cuts in a small undirected graph, by shortest augmenting paths (Edmonds and Karp 1972).

/// An arc with less residual capacity than this is saturated.
const SATURATED: f64 = 1e-9;

pub(super) struct Network {
    /// Each node's arcs. Arc `a ^ 1` is the reverse of arc `a`.
    arcs: Vec<Vec<usize>>,
    heads: Vec<usize>,
    capacities: Vec<f64>,
    residuals: Vec<f64>,
    /// The arc by which the last search reached each node.
    arrivals: Vec<Option<usize>>,
    reached: Vec<usize>,
}

impl Network {
    pub fn new(size: usize, edges: impl Iterator<Item = (usize, usize, f64)>) -> Self {
        let (mut arcs, mut heads, mut capacities) = (vec![vec![]; size], Vec::new(), Vec::new());
        for (from, to, capacity) in edges {
            arcs[from].push(heads.len());
            arcs[to].push(heads.len() + 1);
            heads.extend([to, from]);
            capacities.extend([capacity; 2]);
        }
        let (residuals, arrivals) = (capacities.clone(), vec![None; size]);
        Self { arcs, heads, capacities, residuals, arrivals, reached: Vec::new() }
    }

    /// The lightest cut between a source and the sinks, with the source's side, if it weighs less
    /// than `enough`.
    pub fn cut(
        &mut self,
        source: usize,
        is_sink: impl Fn(usize) -> bool,
        enough: f64,
    ) -> Option<(f64, &[usize])> {
        self.residuals.copy_from_slice(&self.capacities);
        let (mut flow, mut path) = (0.0, Vec::new());
        while flow < enough {
            let Some(mut node) = self.search(source, &is_sink) else {
                return Some((flow, &self.reached));
            };
            path.clear();
            while let Some(arc) = self.arrivals[node] {
                path.push(arc);
                node = self.heads[arc ^ 1];
            }
            let amount = path.iter().map(|&arc| self.residuals[arc]).fold(f64::INFINITY, f64::min);
            for &arc in &path {
                self.residuals[arc] -= amount;
                self.residuals[arc ^ 1] += amount;
            }
            flow += amount;
        }
        None
    }

    /// The nearest sink that unsaturated arcs lead to.
    fn search(&mut self, source: usize, is_sink: impl Fn(usize) -> bool) -> Option<usize> {
        self.reached.drain(..).for_each(|node| self.arrivals[node] = None);
        self.reached.push(source);
        let mut next = 0;
        while let Some(&node) = self.reached.get(next) {
            next += 1;
            for &arc in &self.arcs[node] {
                let head = self.heads[arc];
                if self.residuals[arc] > SATURATED
                    && head != source
                    && self.arrivals[head].is_none()
                {
                    self.arrivals[head] = Some(arc);
                    self.reached.push(head);
                    if is_sink(head) {
                        return Some(head);
                    }
                }
            }
        }
        None
    }

    /// A Gomory-Hu tree rooted at node 0, by the method of Gusfield (1990): each node's parent, and the weight of
    /// the lightest cut between the two, whose one side is the node's subtree. Nodes
    /// that no cut below `enough` parts stay together.
    pub fn cut_tree(&mut self, enough: f64) -> Vec<(usize, f64)> {
        let mut tree = vec![(0, f64::INFINITY); self.arcs.len()];
        for source in 1..tree.len() {
            let sink = tree[source].0;
            let Some((weight, side)) = self.cut(source, |node| node == sink, enough) else {
                continue;
            };
            for &node in side {
                if node != source && tree[node].0 == sink {
                    tree[node].0 = source;
                }
            }
            tree[source].1 = weight;
            if sink != 0 && side.contains(&tree[sink].0) {
                (tree[source], tree[sink]) = (tree[sink], (source, weight));
            }
        }
        tree
    }
}
