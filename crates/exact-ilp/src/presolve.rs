//! Presolve: twin nodes are merged, since an LP would try each way of swapping them.
//!
//! Twins are at no cost from each other, and at the same cost from every other node. If no detour
//! through them is a shortcut, some best cycle visits them in a row, or not at all.

use std::borrow::Cow;

use tour_model::Limits;
use tour_model::solver::Graph;

use crate::form::Form;

/// The most pairs of nodes that are searched for shortcuts, in all.
const MOST_DETOURS: usize = 100_000_000;

/// A form with one node for each class of twins.
pub(crate) struct Presolved<'a> {
    pub form: Form<'a>,
    pub graph: Cow<'a, Graph>,
    /// The form's nodes that each node stands for.
    pub classes: Vec<Vec<usize>>,
    /// The class of each of the form's nodes.
    pub class_of: Vec<usize>,
    pub prizes: Vec<i64>,
    pub required: Vec<bool>,
}

impl<'a> Presolved<'a> {
    pub fn new(form: Form<'a>, limits: &Limits) -> Self {
        let graph = form.graph();
        let found = twins(form, limits);
        let firsts: Vec<usize> = found.iter().map(|class| class[0]).collect();
        let mut allowance = MOST_DETOURS;
        let mut is_no_shortcut = |via: usize| {
            let Some(left) = allowance.checked_sub(firsts.len().pow(2)) else { return false };
            allowance = left;
            let detour = |from, to| graph.weight(from, via) + graph.weight(via, to);
            let holds =
                |&from: &usize| firsts.iter().all(|&to| graph.weight(from, to) <= detour(from, to));
            firsts.iter().all(holds)
        };
        let mut classes = Vec::new();
        for class in found {
            if class.len() == 1 || graph.is_metric() || is_no_shortcut(class[0]) {
                classes.push(class);
            } else {
                classes.extend(class.into_iter().map(|node| vec![node]));
            }
        }

        let mut class_of = vec![0; form.size()];
        for (at, class) in classes.iter().enumerate() {
            class.iter().for_each(|&node| class_of[node] = at);
        }
        let firsts: Vec<usize> = classes.iter().map(|class| class[0]).collect();
        let graph = match firsts.iter().copied().eq(0..form.size()) {
            true => Cow::Borrowed(graph),
            false => Cow::Owned(graph.subgraph(&firsts)),
        };
        let prize = |class: &Vec<usize>| class.iter().map(|&node| form.prize(node)).sum();
        let is_required = |class: &Vec<usize>| class.iter().any(|&node| form.requires(node));
        let (prizes, required) =
            (classes.iter().map(prize).collect(), classes.iter().map(is_required).collect());
        Self { form, graph, classes, class_of, prizes, required }
    }

    /// The form's nodes for a sequence of classes.
    pub fn expand(&self, sequence: &[usize]) -> Vec<usize> {
        sequence.iter().flat_map(|&class| &self.classes[class]).copied().collect()
    }

    /// The classes of a sequence of the form's nodes, each where it first occurs.
    pub fn contract(&self, sequence: &[usize]) -> Vec<usize> {
        let mut is_new = vec![true; self.classes.len()];
        let classes = sequence.iter().map(|&node| self.class_of[node]);
        classes.filter(|&class| std::mem::take(&mut is_new[class])).collect()
    }
}

/// The classes of twins. The hub and the ends of fixed edges stay alone.
fn twins(form: Form<'_>, limits: &Limits) -> Vec<Vec<usize>> {
    let graph = form.graph();
    let may_merge =
        |node: usize| Some(node) != graph.hub() && form.fixed().partners(node).next().is_none();
    let are_twins = |a: usize, b: usize| {
        let is_alike = |other: usize| {
            graph.weight(a, other) == graph.weight(b, other)
                && graph.weight(other, a) == graph.weight(other, b)
        };
        graph.weight(a, b).0 == 0 && may_merge(a) && may_merge(b) && (0..form.size()).all(is_alike)
    };
    let mut classes: Vec<Vec<usize>> = Vec::new();
    for node in 0..form.size() {
        let searched = if limits.is_reached() { 0 } else { classes.len() };
        match classes[..searched].iter_mut().find(|class| are_twins(class[0], node)) {
            Some(class) => class.push(node),
            None => classes.push(vec![node]),
        }
    }
    classes
}
