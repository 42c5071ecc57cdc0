//! The clusters of single linkage (Kruskal 1956) that stand well apart from the other nodes.
//!
//! A budgeted route takes most of such a cluster or none of it, so their borders make good cuts
//! and good branches.

use tour_model::solver::Graph;

use crate::cut::NodeSet;
use crate::union_find::UnionFind;

/// The sets of three or more nodes that are `separation` times as far from the rest as they are
/// within, in a minimum spanning tree.
pub(crate) fn clusters(graph: &Graph, separation: f64) -> Vec<NodeSet> {
    let mut sets = UnionFind::new(graph.size());
    // At each set's leader, its nodes and its heaviest edge.
    let mut found: Vec<(NodeSet, i64)> = (0..graph.size()).map(|at| (vec![at as u16], 0)).collect();
    let mut clusters = Vec::new();
    for (weight, from, to) in spanning_tree(graph) {
        let mut union = Vec::new();
        for end in [from, to] {
            let (mut nodes, heaviest) = std::mem::take(&mut found[sets.find(end)]);
            if nodes.len() >= 3 && weight as f64 > separation * heaviest as f64 {
                nodes.sort_unstable();
                clusters.push(nodes.clone());
            }
            if nodes.len() > union.len() {
                std::mem::swap(&mut nodes, &mut union);
            }
            union.extend(nodes);
        }
        sets.union(from, to);
        found[sets.find(from)] = (union, weight);
    }
    clusters
}

/// The edges of a minimum spanning tree without the hub, by Prim's algorithm, the lightest first.
fn spanning_tree(graph: &Graph) -> Vec<(i64, usize, usize)> {
    let nodes = (0..graph.size()).filter(|&node| Some(node) != graph.hub());
    let mut left: Vec<_> = nodes.map(|node| (i64::MAX, node, node)).collect();
    let (mut tree, mut next) = (Vec::new(), left.pop());
    while let Some((_, _, node)) = next {
        for edge in &mut left {
            let weight = graph.weight(node, edge.2).min(graph.weight(edge.2, node)).0;
            *edge = (*edge).min((weight, node, edge.2));
        }
        next = (0..left.len()).min_by_key(|&at| left[at]).map(|at| left.swap_remove(at));
        tree.extend(next);
    }
    tree.sort_unstable();
    tree
}
