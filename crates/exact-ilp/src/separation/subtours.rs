//! Generalised subtour elimination constraints: a set without the depot is entered and left as often
//! as any of its nodes is visited (Fischetti, Salazar-González and Toth 1998). They are separated
//! exactly, by minimum cuts after the safe shrinking of Padberg and Rinaldi (1990).

use super::flow::Network;
use super::support::Support;
use crate::cut::{Cut, DEEP, NodeSet, VIOLATED};
use crate::model::Model;

/// A violation that leaves no doubt that a cut is worth its row.
const CLEAR: f64 = 0.05;

/// The logical constraints: an edge is used no more than either end is visited.
pub(super) fn logical_cuts(model: Model<'_>, support: &Support) -> impl Iterator<Item = Cut> {
    support.edges().filter_map(move |(first, second, value)| {
        let is_first = support.visit(first) > support.visit(second);
        let (more, less) = if is_first { (first, second) } else { (second, first) };
        let cut = || {
            // With the depot and a third node, the set could hold a whole route.
            let has_depot = first == support.depot || second == support.depot;
            let ends = vec![first as u16, second as u16];
            crossing(model, if has_depot { ends } else { support.nodes([first, second]) }, more)
        };
        (value > support.visit(less) + VIOLATED).then(cut)
    })
}

/// Violated subtour cuts, at least one if there is any; and of each deep one, the nodes that it cuts off most.
pub(super) fn subtour_cuts(model: Model<'_>, support: &Support) -> (Vec<Cut>, Vec<Vec<usize>>) {
    let (mut cuts, mut subtours) = (Vec::new(), Vec::new());
    let demand = |graph: &Support, group: usize| 2.0 * graph.visit(group) - VIOLATED;
    // No set's border grows by taking in a group that has half its edges into the set.
    let shrink = |graph: &Support| {
        let is_safe = |end: usize| end != graph.depot && graph.degrees[end] >= demand(graph, end);
        graph.shrunk(|edge| graph.is_heavy(edge, 1.0) && is_safe(edge.0) && is_safe(edge.1))
    };
    let mut graph = shrink(support);
    loop {
        let smaller = shrink(&graph);
        if smaller.size() == graph.size() {
            break;
        }
        graph = smaller;
    }

    let mut order: Vec<usize> = (0..graph.size()).filter(|&group| group != graph.depot).collect();
    order.sort_by(|&a, &b| graph.visit(b).total_cmp(&graph.visit(a)));
    let mut network = Network::new(graph.size(), graph.edges());
    // A set that holds a more visited group has had its turn, so those groups join the depot.
    let mut is_sink = vec![false; graph.size()];
    is_sink[graph.depot] = true;
    for group in order {
        if let Some((border, side)) =
            network.cut(group, |other| is_sink[other], demand(&graph, group))
        {
            let (set, violation) =
                (graph.nodes(side.iter().copied()), 2.0 * graph.visit(group) - border);
            if violation > DEEP {
                let is_cut_off =
                    |&node: &usize| 2.0 * support.visit(node) - border > violation / 2.0;
                subtours.push(set.iter().map(|&node| node.into()).filter(is_cut_off).collect());
            }
            cuts.push(crossing(model, set, graph.anchors[group].0));
        }
        is_sink[group] = true;
    }
    (cuts, subtours)
}

/// Subtour cuts on clusters. With one anchor the LP would just leave out that node, so each cut is
/// a sum over many anchors.
pub(super) fn cluster_cuts(support: &Support, clusters: &[NodeSet]) -> Vec<Cut> {
    let (mut violation, depot) = (support.gauge(), support.depot as u16);
    let beyond_depot = clusters.iter().filter(|cluster| cluster.binary_search(&depot).is_err());
    let cuts = beyond_depot.filter_map(|cluster| {
        let border = -violation(&Cut::on_sets(vec![cluster.clone()], Vec::new(), 0));
        let shortfall = |&node: &u16| 2.0 * support.visit(node.into()) - border;
        // If all of them will do, the LP cannot turn to the others next.
        let takes_all = cluster.iter().map(shortfall).sum::<f64>() > CLEAR * cluster.len() as f64;
        let anchors = cluster.iter().filter(|node| takes_all || shortfall(node) > VIOLATED);
        let anchors: Vec<_> = anchors.copied().collect();
        (!anchors.is_empty()).then(|| Cut::aggregated(cluster.clone(), anchors, support.size()))
    });
    cuts.collect()
}

/// Violated subtour cuts on segments of a tour: for each start, the lightest (Applegate, Bixby,
/// Chvátal and Cook 2006). The best tour meets them with equality, so the LP will need them.
pub(super) fn segment_cuts(support: &Support, tour: &[usize]) -> Vec<Cut> {
    // No segment gains by ending within a path of full edges, so those paths are blocks.
    let (mut blocks, mut starts) = (vec![0; tour.len()], vec![0]);
    for (at, pair) in tour.windows(2).enumerate() {
        let is_full = |&(other, value): &(usize, f64)| other == pair[1] && value > 1.0 - VIOLATED;
        if !support.neighbours[pair[0]].iter().any(is_full) {
            starts.push(at + 1);
        }
        blocks[pair[1]] = starts.len() - 1;
    }
    let count = starts.len();
    starts.push(tour.len());
    let mut later = vec![Vec::new(); count];
    let mut degrees = vec![0.0; count];
    for (from, to, value) in support.edges().filter(|edge| blocks[edge.0] != blocks[edge.1]) {
        let (first, last) = (blocks[from].min(blocks[to]), blocks[from].max(blocks[to]));
        later[first].push((last, value));
        degrees[first] += value;
        degrees[last] += value;
    }
    // What each block adds to the border of a segment from `first` that reaches it.
    let (mut changes, mut cuts) = (degrees, Vec::new());
    for first in (1..count).rev() {
        later[first].iter().for_each(|&(last, value)| changes[last] -= 2.0 * value);
        let (mut border, mut lightest) = (0.0, (2.0 - VIOLATED, None));
        for (last, change) in changes.iter().enumerate().skip(first) {
            border += change;
            if border < lightest.0 - 1e-9 {
                lightest = (border, Some(last));
            }
        }
        let segment =
            |last: usize| support.nodes(tour[starts[first]..starts[last + 1]].iter().copied());
        cuts.extend(lightest.1.map(|last| Cut::crossing(segment(last), None, tour.len())));
    }
    cuts
}

pub(super) fn crossing(model: Model<'_>, set: Vec<u16>, anchor: usize) -> Cut {
    Cut::crossing(set, (!model.requires(anchor)).then_some(anchor), model.size())
}
