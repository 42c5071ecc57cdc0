//! Reduced-cost fixing (Crowder, Johnson and Padberg 1983): a variable is fixed if its other value
//! would take the bound past the cutoff.

use std::sync::Arc;

use crate::certificate::Certificate;
use crate::model::Variable;
use crate::relaxation::Relaxation;

/// Fixes what the reduced costs allow, given that a cycle must cost at most `cutoff`.
///
/// The edges that are ruled out leave the certificate's list as they leave the relaxation's.
pub(crate) fn fix_by_reduced_cost(
    relaxation: &mut Relaxation<'_>,
    certificate: &mut Certificate,
    cutoff: i64,
) {
    let gap = certificate.gap_to(cutoff);
    let cheapest = cheapest_edges(relaxation, certificate);
    // A node needs two edges, and an edge needs another at each end.
    let cost_of_using = |variable: Variable, reduced: f32| {
        let (own, (from, to)) = (reduced.max(0.0), variable.ends());
        let other = |[first, second]: [f32; 2]| if own <= first { second } else { first };
        if variable.is_node() {
            own + cheapest[from][0] + cheapest[from][1]
        } else {
            own + other(cheapest[from]) + other(cheapest[to])
        }
    };
    let mut is_skipped = vec![false; cheapest.len()];
    for (column, &reduced) in relaxation.columns.iter_mut().zip(&certificate.columns) {
        if cost_of_using(column.variable, reduced) > gap {
            column.fixing.get_or_insert(false);
        } else if -reduced > gap {
            column.fixing.get_or_insert(true);
        }
        let variable = column.variable;
        is_skipped[variable.ends().0] |= variable.is_node() && column.fixing == Some(false);
    }
    let survives = |&(edge, reduced): &(Variable, f32)| {
        let (from, to) = edge.ends();
        reduced <= gap
            && cost_of_using(edge, reduced) <= gap
            && !is_skipped[from]
            && !is_skipped[to]
    };
    let outside = relaxation.outside.iter().copied().zip(certificate.outside.iter().copied());
    let (edges, reduced_costs): (Vec<_>, _) = outside.filter(survives).unzip();
    if edges.len() < relaxation.outside.len() {
        (relaxation.outside, certificate.outside) = (Arc::new(edges), reduced_costs);
    }
    relaxation.fix_edges_of_skipped_nodes();
}

/// For each node, the two least amounts that using one of its edges adds to the bound.
fn cheapest_edges(relaxation: &Relaxation<'_>, certificate: &Certificate) -> Vec<[f32; 2]> {
    let mut cheapest = vec![[f32::INFINITY; 2]; relaxation.model.size()];
    let mut note = |variable: Variable, reduced: f32| {
        let (extra, (from, to)) = (reduced.max(0.0), variable.ends());
        for node in [from, to] {
            let [first, second] = cheapest[node];
            if extra < second && !variable.is_node() {
                cheapest[node] = [first.min(extra), first.max(extra)];
            }
        }
    };
    relaxation.ones.iter().for_each(|&one| note(one, 0.0));
    for (column, &reduced) in relaxation.columns.iter().zip(&certificate.columns) {
        match column.fixing {
            None => note(column.variable, reduced),
            Some(true) => note(column.variable, 0.0),
            Some(false) => {}
        }
    }
    let outside = relaxation.outside.iter().zip(&certificate.outside);
    outside.for_each(|(&edge, &reduced)| note(edge, reduced));
    cheapest
}
