//! The TSP and orienteering as one integer program: the cheapest cycle of three or more nodes.
//! The formulation is that of Fischetti, Salazar-González and Toth (1998).
//!
//! A variable `x` says whether an edge is used, and `y` whether a node is visited. A tour costs its
//! length and has every `y` at 1. A budgeted cycle costs minus its prize, and has one side
//! constraint: its length is within the budget.

use tour_model::Limits;
use tour_model::solver::{Graph, Reach};

use crate::form::Form;
use crate::presolve::Presolved;

/// A variable: an edge, an arc if the graph is asymmetric, or with equal ends a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Variable(u16, u16);

impl Variable {
    pub fn node(node: usize) -> Self {
        Self(node as u16, node as u16)
    }

    pub fn ends(self) -> (usize, usize) {
        (self.0.into(), self.1.into())
    }

    pub fn is_node(self) -> bool {
        self.0 == self.1
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Model<'a> {
    pub presolved: &'a Presolved<'a>,
    /// With a quota of prize as the side constraint, the cost is the length, as in a tour.
    pub quota: Option<i64>,
}

impl<'a> Model<'a> {
    pub fn new(presolved: &'a Presolved<'a>) -> Self {
        Self { presolved, quota: None }
    }

    pub fn graph(self) -> &'a Graph {
        &self.presolved.graph
    }

    pub fn size(self) -> usize {
        self.graph().size()
    }

    /// The number of vertices of the undirected graph that rows and cuts are written on.
    ///
    /// In an asymmetric graph node `v` is split in two, as by Jonker and Volgenant (1983): its arcs leave
    /// vertex `v` and enter vertex `size + v`, and its `y` is an edge between those two.
    pub fn vertices(self) -> usize {
        self.size() + self.entry(0)
    }

    /// The vertex by which a node is entered.
    #[inline]
    pub fn entry(self, node: usize) -> usize {
        if self.graph().is_symmetric() { node } else { self.size() + node }
    }

    pub fn depot(self) -> usize {
        self.presolved.class_of[self.presolved.form.depot()]
    }

    /// The most that a cycle may weigh; a tour has no such limit.
    pub fn budget(self) -> Option<i64> {
        self.presolved.form.budget()
    }

    pub fn maximises_prize(self) -> bool {
        self.budget().is_some() && self.quota.is_none()
    }

    pub fn fixed_edges(self) -> impl Iterator<Item = Variable> {
        let class_of = &self.presolved.class_of;
        let edges = self.presolved.form.fixed().edges().iter();
        edges.map(move |&(from, to)| self.edge(class_of[from], class_of[to]))
    }

    /// The right side of the side constraint, `Σ load ≤ capacity`, if there is one.
    pub fn capacity(self) -> Option<i64> {
        self.quota.map(|quota| -quota).or(self.budget())
    }

    /// A variable's factor in the side constraint.
    pub fn load(self, variable: Variable) -> i64 {
        match self.quota {
            Some(quota) => -self.earning(variable).min(quota),
            None if self.budget().is_some() => self.weight(variable),
            None => 0,
        }
    }

    pub fn requires(self, node: usize) -> bool {
        self.presolved.required[node]
    }

    pub fn prize(self, node: usize) -> i64 {
        self.presolved.prizes[node]
    }

    /// A node's prize; 0 for an edge.
    fn earning(self, variable: Variable) -> i64 {
        if variable.is_node() { self.prize(variable.ends().0) } else { 0 }
    }

    pub fn edge(self, from: usize, to: usize) -> Variable {
        let is_reversed = self.graph().is_symmetric() && to < from;
        if is_reversed {
            Variable(to as u16, from as u16)
        } else {
            Variable(from as u16, to as u16)
        }
    }

    /// An edge's weight; 0 for a node.
    #[inline]
    pub fn weight(self, variable: Variable) -> i64 {
        let (from, to) = variable.ends();
        self.graph().weight(from, to).0
    }

    #[inline]
    pub fn cost(self, variable: Variable) -> i64 {
        if self.maximises_prize() { -self.earning(variable) } else { self.weight(variable) }
    }

    /// The least and the most that a valid cycle could cost, whatever its edges.
    pub fn cost_range(self) -> (i64, i64) {
        match self.quota.and(self.budget()) {
            Some(budget) => (0, budget),
            None => self.presolved.form.cost_range(),
        }
    }

    /// The most that a cycle of interest may cost here, given the most that it may cost in the form.
    pub fn cutoff(self, of_form: i64) -> i64 {
        self.quota.and(self.budget()).unwrap_or(of_form)
    }

    /// The edges that are allowed and within the budget's reach; `None` if a limit cuts in.
    pub fn usable_edges(self, limits: &Limits) -> Option<Vec<Variable>> {
        let (graph, classes) = (self.graph(), &self.presolved.classes);
        let reach = match self.presolved.form {
            Form::Tour(_) => None,
            Form::Budget(form) => Some(Reach::by_shortest_paths(form, limits)?),
        };
        let reaches = |from: usize, to: usize| {
            reach.as_ref().is_none_or(|reach| reach.has_arc(classes[from][0], classes[to][0]))
        };
        let mut edges = Vec::new();
        for from in 0..self.size() {
            if limits.is_reached() {
                return None;
            }
            let first = if graph.is_symmetric() { from + 1 } else { 0 };
            let is_usable = |&to: &usize| {
                to != from
                    && graph.allows(from, to)
                    && (reaches(from, to) || graph.is_symmetric() && reaches(to, from))
            };
            edges.extend((first..self.size()).filter(is_usable).map(|to| self.edge(from, to)));
        }
        Some(edges)
    }
}
