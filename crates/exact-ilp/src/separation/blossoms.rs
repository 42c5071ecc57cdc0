//! Blossoms, by the method of Letchford, Reinelt and Theis (2008). In a shrunk graph they are combs.
//!
//! Each edge across a handle's border is either a tooth, at a cost of `1 - x`, or not, at a cost
//! of `x`. With an odd number of teeth, a total cost below 1 is a violated cut.

use super::flow::Network;
use super::support::Support;
use crate::cut::Cut;
use crate::union_find::UnionFind;

/// The blossoms whose cost is below `limit`, as combs on `size` nodes.
pub(super) fn blossoms(graph: &Support, size: usize, limit: f64) -> Vec<Cut> {
    let weighted = |(from, to, value): (usize, usize, f64)| {
        (from, to, value.min(tooth_cost(graph, from, to, value)).max(0.0))
    };
    let edges: Vec<_> = graph.edges().map(weighted).filter(|edge| edge.2 > 1e-6).collect();
    let mut sets = UnionFind::new(graph.size());
    for &(from, to, _) in &edges {
        sets.union(from, to);
    }
    let mut components = vec![(Vec::new(), Vec::new()); graph.size()];
    let mut places = vec![0; graph.size()];
    for (group, place) in places.iter_mut().enumerate() {
        let groups = &mut components[sets.find(group)].0;
        *place = groups.len();
        groups.push(group);
    }
    for (from, to, weight) in edges {
        components[sets.find(from)].1.push((places[from], places[to], weight));
    }

    let mut combs = Vec::new();
    for (groups, edges) in components.into_iter().filter(|(groups, _)| groups.len() >= 3) {
        let tree = Network::new(groups.len(), edges.into_iter()).cut_tree(1.0);
        let mut children = vec![Vec::new(); groups.len()];
        (1..groups.len()).for_each(|place| children[tree[place].0].push(place));
        for top in (0..groups.len()).filter(|&top| top == 0 || tree[top].1 < limit) {
            let (mut handle, mut stack) = (Vec::new(), vec![top]);
            while let Some(place) = stack.pop() {
                handle.push(groups[place]);
                stack.extend(&children[place]);
            }
            combs.extend(best_teeth(graph, &handle, size, limit));
        }
    }
    combs
}

/// A group whose border is heavier than it need be makes a worse tooth.
fn tooth_cost(graph: &Support, from: usize, to: usize, value: f64) -> f64 {
    let excess = |group: usize| graph.degrees[group] - 2.0 * graph.visit(group);
    1.0 - value + excess(from) + excess(to)
}

fn best_teeth(graph: &Support, handle: &[usize], size: usize, limit: f64) -> Option<Cut> {
    let mut is_inside = vec![false; graph.size()];
    handle.iter().for_each(|&group| is_inside[group] = true);
    let (mut teeth, mut cost, mut cheapest_flip) = (Vec::new(), 0.0, (f64::INFINITY, (0, 0)));
    for &from in handle {
        for &(to, value) in graph.neighbours[from].iter().filter(|(to, _)| !is_inside[*to]) {
            let as_tooth = tooth_cost(graph, from, to, value);
            cost += value.min(as_tooth);
            if as_tooth < value {
                teeth.push((from, to));
            }
            if (value - as_tooth).abs() < cheapest_flip.0 {
                cheapest_flip = ((value - as_tooth).abs(), (from, to));
            }
        }
    }
    if teeth.len() % 2 == 0 {
        cost += cheapest_flip.0;
        match teeth.iter().position(|&tooth| tooth == cheapest_flip.1) {
            Some(at) => drop(teeth.swap_remove(at)),
            None => teeth.push(cheapest_flip.1),
        }
    }
    if cost >= limit {
        return None;
    }
    // Two teeth that meet in a group go, and the group changes sides, at no higher cost.
    for group in teeth.clone().into_iter().flat_map(|(from, to)| [from, to]) {
        let meets = |&(from, to): &(usize, usize)| from == group || to == group;
        match teeth.iter().filter(|tooth| meets(tooth)).count() {
            0 | 1 => {}
            2 => {
                teeth.retain(|tooth| !meets(tooth));
                is_inside[group] ^= true;
            }
            _ => return None,
        }
    }
    let handle = graph.nodes((0..graph.size()).filter(|&group| is_inside[group]));
    let teeth: Vec<_> = teeth.into_iter().map(|(from, to)| [vec![from], vec![to]]).collect();
    (teeth.len() >= 3).then(|| graph.comb(handle, teeth.iter(), size))
}
