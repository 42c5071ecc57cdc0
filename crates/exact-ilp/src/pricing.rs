//! Column generation: the LP holds a sparse core of the edges, and the others are priced
//! (Padberg and Rinaldi 1991).

use tour_model::solver::Graph;

use crate::certificate::Certificate;
use crate::context::Context;
use crate::lp::Status;
use crate::model::{Model, Variable};
use crate::relaxation::{Column, Relaxation};

/// The first relaxation, on each node's nearest edges and those of the best route.
///
/// There is none if a fixed edge is not among the usable `edges`, which must be in rising order.
pub(crate) fn root<'a>(
    model: Model<'a>,
    mut edges: Vec<Variable>,
    best: &[usize],
    context: &'a Context,
) -> Option<Relaxation<'a>> {
    let mut ones: Vec<_> = model.fixed_edges().collect();
    ones.sort_unstable();
    if !ones.iter().all(|edge| edges.binary_search(edge).is_ok()) {
        return None;
    }
    edges.retain(|edge| ones.binary_search(edge).is_err());

    let weighted = edges.iter().map(|&edge| (edge, model.weight(edge) as f32));
    let mut core = lightest_at_each_node(model, weighted, context.tuning.core_edges);
    core.extend(Graph::arcs(best).map(|(from, to)| model.edge(from, to)));
    core.sort_unstable();
    let mut core = core.into_iter().peekable();
    let is_in_core = |edge: &mut Variable| {
        while core.next_if(|next| next < edge).is_some() {}
        core.peek() == Some(edge)
    };
    let mut columns: Vec<_> = edges.extract_if(.., is_in_core).collect();
    for node in 0..model.size() {
        if model.requires(node) { &mut ones } else { &mut columns }.push(Variable::node(node));
    }
    Some(Relaxation::new(model, [columns, ones, edges], context))
}

/// The edges from outside that should join the program: at each node, those of least reduced cost
/// below `threshold`.
pub(crate) fn entering(
    relaxation: &Relaxation<'_>,
    certificate: &Certificate,
    threshold: f32,
) -> Vec<Variable> {
    let priced = relaxation.outside.iter().copied().zip(certificate.outside.iter().copied());
    let promising = priced.filter(|&(_, reduced)| reduced < threshold);
    lightest_at_each_node(relaxation.model, promising, relaxation.context.tuning.entering_edges)
}

/// The columns that should leave the program, in rising order: the unused edges beyond so many
/// of least reduced cost. Those of the best route stay, since they keep the LP feasible.
pub(crate) fn leaving(
    relaxation: &Relaxation<'_>,
    certificate: &Certificate,
    best: &[usize],
) -> Vec<Variable> {
    let model = relaxation.model;
    let mut successors = vec![usize::MAX; model.size()];
    Graph::arcs(best).for_each(|(from, to)| successors[from] = to);
    let is_unused = |&(column, _): &(&Column, &f32)| {
        let (from, to) = column.variable.ends();
        let is_in_best = successors[from] == to || successors[to] == from;
        column.status == Status::AtLower && column.fixing.is_none() && from != to && !is_in_best
    };
    let unused = relaxation.columns.iter().zip(&certificate.columns).filter(is_unused);
    let mut unused: Vec<_> = unused.map(|(column, &reduced)| (reduced, column.variable)).collect();
    unused.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    let equations = model.vertices() as f64;
    let kept = (relaxation.context.tuning.unused_edges * equations) as usize;
    let dear = unused.into_iter().skip(kept).filter(|&(reduced, _)| reduced > 0.0);
    let mut leaving: Vec<_> = dear.map(|(_, edge)| edge).collect();
    leaving.sort_unstable();
    leaving
}

/// The `count` lightest edges at each node; in an asymmetric graph, that many in and that many out.
fn lightest_at_each_node(
    model: Model<'_>,
    edges: impl Iterator<Item = (Variable, f32)>,
    count: usize,
) -> Vec<Variable> {
    let (size, count) = (model.size(), count.max(1));
    let inward = if model.graph().is_symmetric() { 0 } else { size };
    let mut lists: Vec<Vec<((f32, u32), Variable)>> = vec![Vec::new(); size + inward];
    for (edge, weight) in edges {
        let (from, to) = edge.ends();
        // Ties are scattered, or else all nodes would choose the same few partners.
        let key = (weight, ((from * size + to) as u32).wrapping_mul(0x9E37_79B9));
        for end in [from, inward + to] {
            let list = &mut lists[end];
            if list.len() < count || key < list[count - 1].0 {
                list.truncate(count - 1);
                list.insert(list.partition_point(|&(other, _)| other < key), (key, edge));
            }
        }
    }
    let mut lightest: Vec<_> = lists.into_iter().flatten().map(|(_, edge)| edge).collect();
    lightest.sort_unstable();
    lightest.dedup();
    lightest
}
