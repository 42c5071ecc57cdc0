//! The support graph of a fractional solution, without directions, and its shrunk forms.

use crate::cut::{Cut, Marks, NodeSet};
use crate::model::{Model, Variable};
use crate::union_find::UnionFind;

/// Groups of nodes, joined by the sums of the solution's edges.
#[derive(Clone)]
pub(crate) struct Support {
    pub members: Vec<NodeSet>,
    pub neighbours: Vec<Vec<(usize, f64)>>,
    /// The sum of each group's edges.
    pub degrees: Vec<f64>,
    /// Each group's most visited node, and its visit.
    pub anchors: Vec<(usize, f64)>,
    /// The depot's group.
    pub depot: usize,
}

impl Support {
    /// Group `v` is node `v`, unless it is unvisited: it then joins the nearest visited node, so that
    /// a cut cannot be satisfied by a short detour through it.
    pub fn new(model: Model<'_>, solution: &[(Variable, f64)]) -> Self {
        let mut support = Self::empty(model.size(), model.depot());
        for &(variable, value) in solution {
            let (from, to) = variable.ends();
            if variable.is_node() {
                support.anchors[from].1 = value;
            } else {
                support.connect(from, to, value);
            }
        }
        let (visited, unvisited): (Vec<_>, Vec<_>) =
            (0..model.size()).partition(|&node| support.degrees[node] > 0.0);
        visited.iter().for_each(|&node| support.members[node].push(node as u16));
        for node in unvisited {
            let hosts = visited.iter().filter(|&&host| Some(host) != model.graph().hub());
            if let Some(&host) = hosts.min_by_key(|&&host| model.graph().weight(node, host)) {
                support.members[host].push(node as u16);
            }
        }
        support
    }

    /// The same solution on the [vertices](Model::vertices) of an asymmetric graph.
    pub fn on_vertices(&self, model: Model<'_>, solution: &[(Variable, f64)]) -> Self {
        let mut split = Self::empty(model.vertices(), self.depot);
        for &(variable, value) in solution {
            split.connect(variable.ends().0, model.entry(variable.ends().1), value);
        }
        for (node, members) in self.members.iter().enumerate() {
            let entry = model.entry(node);
            (split.anchors[node].1, split.anchors[entry].1) = (self.visit(node), self.visit(node));
            split.members[node].clone_from(members);
            split.members[entry] =
                members.iter().map(|&at| model.entry(at.into()) as u16).collect();
        }
        split
    }

    fn empty(size: usize, depot: usize) -> Self {
        Self {
            members: vec![Vec::new(); size],
            neighbours: vec![Vec::new(); size],
            degrees: vec![0.0; size],
            anchors: (0..size).map(|node| (node, 0.0)).collect(),
            depot,
        }
    }

    fn connect(&mut self, first: usize, second: usize, value: f64) {
        for (from, to) in [(first, second), (second, first)] {
            self.degrees[from] += value;
            match self.neighbours[from].iter_mut().find(|(other, _)| *other == to) {
                Some((_, sum)) => *sum += value,
                None => self.neighbours[from].push((to, value)),
            }
        }
    }

    pub fn size(&self) -> usize {
        self.members.len()
    }

    pub fn visit(&self, group: usize) -> f64 {
        self.anchors[group].1
    }

    /// Each edge once.
    pub fn edges(&self) -> impl Iterator<Item = (usize, usize, f64)> {
        self.neighbours.iter().enumerate().flat_map(|(from, list)| {
            list.iter().filter(move |&&(to, _)| from < to).map(move |&(to, sum)| (from, to, sum))
        })
    }

    /// Whether an edge carries at least this share of the most that it could, at both its ends.
    pub fn is_heavy(&self, (from, to, value): (usize, usize, f64), share: f64) -> bool {
        2.0 * value >= share * self.degrees[from].max(self.degrees[to]) - 1e-6
    }

    /// Merges the groups that the chosen edges join, and drops empty ones.
    pub fn shrunk(&self, mut is_chosen: impl FnMut((usize, usize, f64)) -> bool) -> Self {
        let mut components = UnionFind::new(self.size());
        for (from, to, _) in self.edges().filter(|&edge| is_chosen(edge)) {
            components.union(from, to);
        }
        let is_kept = |&group: &usize| !self.members[group].is_empty() || group == self.depot;
        let (mut labels, mut count) = (vec![0; self.size()], 0);
        for group in (0..self.size()).filter(is_kept) {
            let leader = components.find(group);
            labels[group] = if leader == group { count } else { labels[leader] };
            count += usize::from(leader == group);
        }
        let mut shrunk = Self::empty(count, labels[self.depot]);
        for group in (0..self.size()).filter(is_kept) {
            let label = labels[group];
            if shrunk.members[label].is_empty() || self.visit(group) > shrunk.visit(label) {
                shrunk.anchors[label] = self.anchors[group];
            }
            shrunk.members[label].extend(&self.members[group]);
        }
        for (from, to, value) in self.edges().filter(|&(from, to, _)| labels[from] != labels[to]) {
            shrunk.connect(labels[from], labels[to], value);
        }
        shrunk
    }

    /// The nodes of some groups.
    pub fn nodes(&self, groups: impl IntoIterator<Item = usize>) -> NodeSet {
        groups.into_iter().flat_map(|group| self.members[group].iter().copied()).collect()
    }

    /// The most visited node of some groups.
    pub fn anchor(&self, groups: &[usize]) -> Option<u16> {
        let best = groups.iter().max_by(|&&a, &&b| self.visit(a).total_cmp(&self.visit(b)))?;
        Some(self.anchors[*best].0 as u16)
    }

    /// The comb on `size` nodes whose teeth each have these groups on the two sides of the handle.
    pub fn comb<'t>(
        &self,
        handle: NodeSet,
        teeth: impl Iterator<Item = &'t [Vec<usize>; 2]> + Clone,
        size: usize,
    ) -> Cut {
        let anchors = teeth.clone().flatten().filter_map(|half| self.anchor(half)).collect();
        Cut::comb(handle, teeth.map(|halves| self.nodes(halves.concat())).collect(), anchors, size)
    }

    /// Shrinks each full edge whose ends together have a full edge to a third group, and so each
    /// path of full edges to one edge. No domino-parity cut is lost (Cook, Espinoza and Goycoolea 2007).
    pub fn without_paths(&self) -> Self {
        let mut graph = self.shrunk_once();
        loop {
            let smaller = graph.shrunk_once();
            if smaller.size() == graph.size() {
                return graph;
            }
            graph = smaller;
        }
    }

    fn shrunk_once(&self) -> Self {
        let is_path = |group: usize| self.neighbours[group].len() == 2;
        // Inner edges of a path all shrink at once. Any other waits until its ends are untouched.
        let mut is_free = vec![true; self.size()];
        let is_inner = |edge: (usize, usize, f64)| {
            self.is_heavy(edge, 1.0) && is_path(edge.0) && is_path(edge.1)
        };
        for (from, to, _) in self.edges().filter(|&edge| is_inner(edge)) {
            (is_free[from], is_free[to]) = (false, false);
        }
        self.shrunk(|edge @ (from, to, value)| {
            let between = |a: usize, b: usize| {
                self.neighbours[a].iter().find(|edge| edge.0 == b).map_or(0.0, |edge| edge.1)
            };
            let has_third = |[a, b]: [usize; 2]| {
                let mut thirds = self.neighbours[a].iter().filter(|edge| edge.0 != b);
                thirds.any(|&(third, sum)| sum + between(b, third) >= value - 1e-6)
            };
            let is_safe = is_free[from]
                && is_free[to]
                && self.is_heavy(edge, 1.0)
                && (has_third([from, to]) || has_third([to, from]));
            if is_safe {
                (is_free[from], is_free[to]) = (false, false);
            }
            is_safe || is_inner(edge)
        })
    }

    /// Merges each group that is visited less than `least` into its heaviest neighbour.
    pub fn without_light_visits(&self, least: f64) -> Self {
        let mut graph = self.clone();
        loop {
            let host = |group: usize| {
                let heaviest = graph.neighbours[group].iter().max_by(|a, b| a.1.total_cmp(&b.1));
                heaviest.filter(|_| graph.visit(group) < least).map(|edge| edge.0)
            };
            let hosts: Vec<_> = (0..graph.size()).map(host).collect();
            if hosts.iter().all(Option::is_none) {
                return graph;
            }
            graph = graph.shrunk(|(a, b, _)| hosts[a] == Some(b) || hosts[b] == Some(a));
        }
    }

    /// What tells by how much the solution violates a cut. The graph must not be shrunk.
    pub fn gauge(&self) -> impl FnMut(&Cut) -> f64 {
        let mut marks = Marks::new(self.size());
        move |cut| {
            let mut sum = 0.0;
            cut.for_each_term(&self.neighbours, &mut marks, |value, times| {
                sum += value * f64::from(times)
            });
            let visits: f64 = cut.anchors.iter().map(|&node| self.visit(node.into())).sum();
            f64::from(cut.rhs) + 2.0 * visits - sum
        }
    }
}
