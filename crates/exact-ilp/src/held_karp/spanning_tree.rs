//! The sparse graph of the ascent, and minimum spanning trees of the complete graph.
//!
//! A matrix gets Prim's algorithm. Points get Borůvka's, on a k-d tree whose cells know their least
//! potential.

use std::ops::Range;

use tour_model::{Limits, Point};

use crate::form::Form;
use crate::union_find::UnionFind;

const LEAF_SIZE: usize = 8;

/// What each node adds to the cost of an arc that leaves it, and of one that enters it.
pub(super) struct Potentials(pub Vec<[f64; 2]>);

impl Potentials {
    /// Those that cancel the service times.
    pub fn initial(instance: &Instance<'_>) -> Self {
        let cancel = |&node: &usize| [-instance.form.graph().service(node).0 as f64; 2];
        Self(instance.nodes.iter().map(cancel).collect())
    }

    pub fn cost(&self, arc: Arc) -> f64 {
        arc.weight as f64 + self.0[arc.from as usize][0] + self.0[arc.to as usize][1]
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Arc {
    pub from: u32,
    pub to: u32,
    pub weight: i64,
}

/// The stops that a route might visit, numbered so that near ones are near in memory.
pub(super) struct Instance<'a> {
    pub form: Form<'a>,
    /// Each one's node in the form.
    pub nodes: Vec<usize>,
    numbers: Vec<Option<usize>>,
    positions: Option<Vec<Point>>,
    /// The start and the end, unless they are free.
    pub ends: [Option<usize>; 2],
    pub arcs: Vec<Arc>,
}

impl<'a> Instance<'a> {
    /// `None` if the nodes lack a required one.
    pub fn new(
        form: Form<'a>,
        nodes: Vec<usize>,
        positions: Option<Vec<Point>>,
        ends: [Option<usize>; 2],
    ) -> Option<Self> {
        let mut numbers = vec![None; form.size()];
        nodes.iter().enumerate().for_each(|(number, &node)| numbers[node] = Some(number));
        let is_missing = |node: usize| {
            numbers[node].is_none() && form.requires(node) && Some(node) != form.graph().hub()
        };
        let ends = ends.map(|end| numbers[end?]);
        let is_whole = !(0..form.size()).any(is_missing);
        is_whole.then_some(Self { form, nodes, numbers, positions, ends, arcs: Vec::new() })
    }

    /// Adds an arc between two of the form's nodes, if both are here.
    pub fn add_arc(&mut self, from: usize, to: usize) {
        if let (Some(from), Some(to)) = (self.numbers[from], self.numbers[to]) {
            self.arcs.extend(self.arc(from, to));
        }
    }

    #[inline]
    fn arc(&self, from: usize, to: usize) -> Option<Arc> {
        let graph = self.form.graph();
        let weight = graph.weight(self.nodes[from], self.nodes[to]);
        let (from, to) = if graph.is_symmetric() && to < from { (to, from) } else { (from, to) };
        (weight < graph.forbidden()).then_some(Arc {
            from: from as u32,
            to: to as u32,
            weight: weight.0,
        })
    }

    /// Adds the arcs of a minimum spanning forest of all allowed arcs; `None` if a limit cuts in.
    pub fn add_spanning_tree(&mut self, potentials: &Potentials, limits: &Limits) -> Option<()> {
        let tree = match &self.positions {
            Some(positions) => self.boruvka(positions, potentials, limits),
            None => self.prim(potentials, limits),
        };
        self.arcs.extend(tree?);
        self.arcs.sort_unstable();
        self.arcs.dedup();
        Some(())
    }

    fn prim(&self, potentials: &Potentials, limits: &Limits) -> Option<Vec<Arc>> {
        let mut outside: Vec<_> =
            (1..self.nodes.len()).map(|node| (node, Cheapest::NONE)).collect();
        let (mut tree, mut last) = (Vec::new(), 0);
        while !outside.is_empty() {
            let mut next = (0, f64::INFINITY);
            for (at, (node, cheapest)) in outside.iter_mut().enumerate() {
                cheapest.offer(self.arc(last, *node), potentials);
                if !self.form.graph().is_symmetric() {
                    cheapest.offer(self.arc(*node, last), potentials);
                }
                next = if cheapest.cost < next.1 { (at, cheapest.cost) } else { next };
            }
            let (node, cheapest) = outside.remove(next.0);
            tree.extend(cheapest.arc);
            last = Some(node).filter(|_| !limits.is_reached())?;
        }
        Some(tree)
    }

    fn boruvka(
        &self,
        positions: &[Point],
        potentials: &Potentials,
        limits: &Limits,
    ) -> Option<Vec<Arc>> {
        let (graph, size) = (self.form.graph(), self.nodes.len());
        let offset = |at: usize| potentials.0[at][0] + graph.service(self.nodes[at]).0 as f64;
        let (mut sets, mut tree) = (UnionFind::new(size), Vec::new());
        let cells = vec![Cell::default(); 2 * size.div_ceil(LEAF_SIZE).next_power_of_two()];
        let mut search = Search { instance: self, potentials, cells, points: Vec::new() };
        loop {
            let point = |at: usize| {
                let (low, component) = (positions[at], Some(sets.find(at)));
                Cell { low, high: low, offset: offset(at), component }
            };
            search.points = (0..size).map(point).collect();
            search.measure(1, 0..size);
            let mut cheapest = vec![Cheapest::NONE; size];
            // The arcs at hand give most components their answer, which then prunes the search.
            for &arc in &self.arcs {
                let [from, to] = [arc.from, arc.to].map(|end| sets.find(end as usize));
                if from != to {
                    [from, to].iter().for_each(|&end| cheapest[end].offer(Some(arc), potentials));
                }
            }
            for node in 0..size {
                if node % 1024 == 0 && limits.is_reached() {
                    return None;
                }
                search.visit(node, 1, 0..size, &mut cheapest[sets.find(node)]);
            }
            let (before, arcs) = (tree.len(), cheapest.iter().filter_map(|cheapest| cheapest.arc));
            tree.extend(arcs.filter(|arc| sets.union(arc.from as usize, arc.to as usize)));
            if tree.len() == before || tree.len() + 1 == size {
                return Some(tree);
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Cheapest {
    cost: f64,
    arc: Option<Arc>,
}

impl Cheapest {
    const NONE: Self = Self { cost: f64::INFINITY, arc: None };

    #[inline]
    fn offer(&mut self, arc: Option<Arc>, potentials: &Potentials) {
        if let Some(cost) = arc.map(|arc| potentials.cost(arc)).filter(|&cost| cost < self.cost) {
            *self = Self { cost, arc };
        }
    }
}

/// A box of points, with their least potential plus service, and their component if they share one.
#[derive(Clone, Copy, Default)]
struct Cell {
    low: Point,
    high: Point,
    offset: f64,
    component: Option<usize>,
}

impl Cell {
    fn join(self, other: Self) -> Self {
        Self {
            low: [0, 1, 2].map(|axis| self.low[axis].min(other.low[axis])),
            high: [0, 1, 2].map(|axis| self.high[axis].max(other.high[axis])),
            offset: self.offset.min(other.offset),
            component: self.component.filter(|_| self.component == other.component),
        }
    }
}

/// The search for the cheapest arc from a node to another component.
struct Search<'a> {
    instance: &'a Instance<'a>,
    potentials: &'a Potentials,
    /// In heap order from index 1. Each covers one half of its parent's range of points.
    cells: Vec<Cell>,
    points: Vec<Cell>,
}

fn halves(cell: usize, range: &Range<usize>) -> Option<[(usize, Range<usize>); 2]> {
    let middle = range.start.midpoint(range.end);
    (range.len() > LEAF_SIZE)
        .then_some([(2 * cell, range.start..middle), (2 * cell + 1, middle..range.end)])
}

impl Search<'_> {
    fn measure(&mut self, cell: usize, range: Range<usize>) -> Cell {
        self.cells[cell] = match halves(cell, &range) {
            Some([a, b]) => self.measure(a.0, a.1).join(self.measure(b.0, b.1)),
            None => self.points[range].iter().copied().reduce(Cell::join).unwrap_or_default(),
        };
        self.cells[cell]
    }

    /// A lower bound on the cost of an arc from a node to another component within a cell.
    #[inline]
    fn least_cost(&self, node: usize, cell: usize) -> f64 {
        let (point, cell, graph) =
            (&self.points[node], &self.cells[cell], self.instance.form.graph());
        if cell.component == point.component {
            return f64::INFINITY;
        }
        let gap = |axis: usize| {
            (cell.low[axis] - point.low[axis]).max(point.low[axis] - cell.high[axis]).max(0.0)
        };
        let weight = graph.least_weight([0, 1, 2].map(gap));
        if weight < graph.forbidden() {
            weight.0 as f64 + point.offset + cell.offset
        } else {
            f64::INFINITY
        }
    }

    fn visit(&self, node: usize, cell: usize, range: Range<usize>, cheapest: &mut Cheapest) {
        let Some(halves) = halves(cell, &range) else {
            let others =
                range.filter(|&at| self.points[at].component != self.points[node].component);
            return others
                .for_each(|other| cheapest.offer(self.instance.arc(node, other), self.potentials));
        };
        let [a, b] = halves.map(|(cell, range)| (self.least_cost(node, cell), cell, range));
        for (least, cell, range) in if a.0 <= b.0 { [a, b] } else { [b, a] } {
            if least < cheapest.cost {
                self.visit(node, cell, range, cheapest);
            }
        }
    }
}
