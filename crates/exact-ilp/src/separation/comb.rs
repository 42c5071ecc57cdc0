//! Tightening a comb: local search that moves nodes into and out of its handle and teeth, after
//! Applegate, Bixby, Chvátal and Cook (2006).

use super::support::Support;
use crate::cut::{Cut, NodeSet};

/// The moves in a row that may fail to improve on the best comb.
const PATIENCE: usize = 12;

/// Where a node lies.
#[derive(Clone, Copy, Default, PartialEq)]
struct Place {
    in_handle: bool,
    tooth: Option<usize>,
}

impl Place {
    /// How many borders an edge between two places crosses.
    fn borders_to(self, other: Self) -> f64 {
        let teeth = u8::from(self.tooth.is_some()) + u8::from(other.tooth.is_some());
        f64::from(
            u8::from(self.in_handle != other.in_handle)
                + teeth * u8::from(self.tooth != other.tooth),
        )
    }
}

struct Tightening<'a> {
    support: &'a Support,
    places: Vec<Place>,
    /// Each tooth's visited nodes outside the handle and within it. Neither part is ever empty.
    parts: Vec<[Vec<usize>; 2]>,
}

/// The most violated comb that local search finds from this one.
pub(super) fn tightened(support: &Support, comb: &Cut) -> Option<Cut> {
    let mut comb = Tightening::new(support, &comb.sets[0], &comb.sets[1..])?;
    comb.improve();
    let size = support.size();
    let handle = support.nodes((0..size).filter(|&node| comb.places[node].in_handle));
    Some(support.comb(handle, comb.parts.iter(), size))
}

impl<'a> Tightening<'a> {
    fn new(support: &'a Support, handle: &[u16], teeth: &[NodeSet]) -> Option<Self> {
        let mut places = vec![Place::default(); support.size()];
        handle.iter().for_each(|&node| places[usize::from(node)].in_handle = true);
        let mut parts = vec![[Vec::new(), Vec::new()]; teeth.len()];
        for (tooth, nodes) in teeth.iter().enumerate() {
            let nodes = nodes.iter().map(|&node| usize::from(node));
            for node in nodes.filter(|&node| support.degrees[node] > 0.0) {
                places[node].tooth = Some(tooth);
                parts[tooth][usize::from(places[node].in_handle)].push(node);
            }
        }
        parts.iter().flatten().all(|part| !part.is_empty()).then_some(Self {
            support,
            places,
            parts,
        })
    }

    /// Makes the best move, good or bad, of a node that has not moved yet, and so on; then goes back
    /// to the best comb on the way.
    fn improve(&mut self) {
        let neighbours = &self.support.neighbours;
        let is_on_border = |&node: &usize| {
            neighbours[node].iter().any(|&(other, _)| self.places[other] != self.places[node])
        };
        let border = (0..self.places.len()).filter(is_on_border);
        let mut moves: Vec<_> = border.filter_map(|node| self.best_move(node)).collect();
        let mut has_moved = vec![false; self.places.len()];
        let (mut undo, mut gain, mut best_gain) = (Vec::new(), 0.0, 0.0);
        while undo.len() < PATIENCE {
            // The latest of equal moves goes on along the path that the last one took.
            let best = (0..moves.len()).max_by(|&a, &b| (moves[a].0 + 1e-9).total_cmp(&moves[b].0));
            let Some(at) = best else { break };
            let Some((step, node, place)) = self.best_move(moves.remove(at).1) else { continue };
            undo.push((node, self.places[node]));
            self.shift(node, place);
            has_moved[node] = true;
            gain += step;
            if gain > best_gain + 1e-6 {
                best_gain = gain;
                undo.clear();
            }
            for &(other, _) in neighbours[node].iter().filter(|(other, _)| !has_moved[*other]) {
                moves.retain(|&(_, mover, _)| mover != other);
                moves.extend(self.best_move(other));
            }
        }
        undo.into_iter().rev().for_each(|(node, place)| self.shift(node, place));
    }

    /// The greatest gain in violation from moving a node towards a neighbour, and the move.
    fn best_move(&self, node: usize) -> Option<(f64, usize, Place)> {
        let (here, edges) = (self.places[node], &self.support.neighbours[node]);
        // What the node adds to the violation in a place: as an anchor, less its edges' crossings.
        let worth = |place: Place| {
            let crossings =
                edges.iter().map(|&(other, x)| x * place.borders_to(self.places[other]));
            let anchoring = match place.tooth {
                None => 0.0,
                Some(tooth) => {
                    let part = &self.parts[tooth][usize::from(place.in_handle)];
                    let rival = self.anchor(part.iter().filter(|&&other| other != node))?;
                    (self.support.visit(node) - self.support.visit(rival)).max(0.0)
                }
            };
            Some(2.0 * anchoring - crossings.sum::<f64>())
        };
        let present = worth(here)?;
        let mut best: Option<(f64, usize, Place)> = None;
        for there in edges.iter().map(|&(other, _)| self.places[other]).filter(|&at| at != here) {
            let options =
                [there, Place { tooth: here.tooth, ..there }, Place { tooth: there.tooth, ..here }];
            for place in options.into_iter().filter(|&place| place != here) {
                let gain = worth(place)? - present;
                if best.is_none_or(|(most, ..)| gain > most) {
                    best = Some((gain, node, place));
                }
            }
        }
        best
    }

    fn anchor<'n>(&self, part: impl Iterator<Item = &'n usize>) -> Option<usize> {
        part.copied().max_by(|&a, &b| self.support.visit(a).total_cmp(&self.support.visit(b)))
    }

    fn shift(&mut self, node: usize, place: Place) {
        let old = std::mem::replace(&mut self.places[node], place);
        if let Some(tooth) = old.tooth {
            self.parts[tooth][usize::from(old.in_handle)].retain(|&other| other != node);
        }
        if let Some(tooth) = place.tooth {
            self.parts[tooth][usize::from(place.in_handle)].push(node);
        }
    }
}
