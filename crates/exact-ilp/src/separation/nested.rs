//! Nested subtour cuts for orienteering, after those of Koch and Martin (1998) for Steiner trees.
//!
//! The LP likes a large subtour far from the depot. It can meet any one cut between the two with a
//! small subtour across that cut's border. So many cuts are added at once, each a step nearer the depot.

use super::subtours::crossing;
use super::support::Support;
use crate::cut::Cut;
use crate::model::Model;
use crate::tuning::Tuning;

/// The violation from which a layer is worth a long row.
const VIOLATED_LAYER: f64 = 0.2;

/// Cuts on rings around the depot, and on layers between the depot and the largest of some subtours.
pub(super) fn nested_cuts(
    model: Model<'_>,
    support: &Support,
    mut subtours: Vec<Vec<usize>>,
    tuning: &Tuning,
) -> Vec<Cut> {
    let (count, least_nodes, layers) = tuning.nested_cuts;
    subtours.retain(|nodes| nodes.len() >= least_nodes);
    subtours.sort_by_key(|nodes| std::cmp::Reverse(nodes.len()));
    let distance = |from: usize, to: usize| model.graph().weight(from, to).0;
    // The hub is at no distance from anywhere, so its nearest visited neighbour stands in for it.
    let is_hub = Some(support.depot) == model.graph().hub();
    let heaviest = support.neighbours[support.depot].iter().max_by(|a, b| a.1.total_cmp(&b.1));
    let origin = heaviest.filter(|_| is_hub).map_or(support.depot, |edge| edge.0);
    let targets = std::iter::once(Vec::new()).chain(subtours.into_iter().take(count));
    let cuts = targets.flat_map(|target| {
        let level = |node: usize| {
            let to_target = target.iter().map(|&other| distance(node, other)).min();
            (to_target.unwrap_or(0) - distance(origin, node), node)
        };
        let mut levels: Vec<_> =
            (0..model.size()).filter(|&node| node != support.depot).map(level).collect();
        levels.sort_unstable();
        sweep(model, support, &levels, layers)
    });
    cuts.collect()
}

/// About so many violated cuts on the nodes below some level, evenly spaced.
fn sweep(model: Model<'_>, support: &Support, levels: &[(i64, usize)], layers: usize) -> Vec<Cut> {
    let merit = |node: usize| (support.visit(node), model.prize(node));
    let (mut is_inside, mut border, mut anchor) = (vec![false; model.size()], 0.0, levels[0].1);
    let mut violated = Vec::new();
    for (at, pair) in levels.windows(2).enumerate() {
        let (node, width) = (pair[0].1, pair[1].0 - pair[0].0);
        is_inside[node] = true;
        let edges = support.neighbours[node].iter();
        border += edges.map(|&(other, x)| if is_inside[other] { -x } else { x }).sum::<f64>();
        if merit(node) > merit(anchor) {
            anchor = node;
        }
        if 2.0 * support.visit(anchor) - border > VIOLATED_LAYER && width > 0 {
            violated.push((at + 1, width, anchor));
        }
    }
    let step = violated.iter().map(|&(_, width, _)| width).sum::<i64>() / layers.max(1) as i64;
    let (mut cuts, mut last) = (Vec::new(), i64::MIN);
    for (count, _, anchor) in violated {
        if levels[count].0 > last + step {
            last = levels[count].0;
            cuts.push(crossing(
                model,
                levels[..count].iter().map(|&(_, node)| node as u16).collect(),
                anchor,
            ));
        }
    }
    cuts
}
