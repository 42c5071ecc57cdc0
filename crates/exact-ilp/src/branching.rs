//! Choosing the variable that splits a subproblem: nodes before edges, by pseudo-costs.
//!
//! A variable is probed on both sides when it is first a candidate, and judged by that from then on.

use std::collections::HashMap;

use crate::model::Variable;
use crate::relaxation::{Relaxation, WHOLE};
use crate::workshop::Workshop;

/// A node this far from whole is split on before any edge.
const DOUBTFUL: f64 = 0.05;

/// The most variables that are compared, and the most in a row that may fail to take the lead.
const CANDIDATES: usize = 12;
const LOOKAHEAD: usize = 4;

/// A column to split on, and the estimates with it at 0 and at 1.
pub(crate) struct Split {
    pub column: usize,
    pub estimates: [f64; 2],
}

#[derive(Default)]
pub(crate) struct Brancher {
    /// How much the estimate rose, for each unit that a variable was moved down and up.
    rates: HashMap<Variable, [f64; 2]>,
    total_rates: [f64; 2],
}

impl Brancher {
    /// The best split, or `None` if the solution is whole and all that it uses is fixed.
    pub fn choose(
        &mut self,
        relaxation: &mut Relaxation<'_>,
        ceiling: i64,
        workshop: &Workshop<'_>,
    ) -> Option<Split> {
        let estimate = relaxation.estimate();
        let gap = (ceiling as f64 - estimate).max(WHOLE);
        let (layout, values) = (relaxation.layout.clone(), relaxation.values().to_vec());
        let variables = layout.columns();
        let is_used = |&at: &usize| relaxation.fixings[at].is_none() && values[at] > WHOLE;
        let used: Vec<usize> = (0..variables.len()).filter(is_used).collect();
        let doubt = |column: usize| values[column].min(1.0 - values[column]);
        let mut candidates: Vec<_> = used.iter().copied().filter(|&at| doubt(at) > WHOLE).collect();
        if candidates.is_empty() {
            // Rounding let through a cycle that is over budget, or kept the bound from closing.
            return used.first().map(|&column| Split { column, estimates: [estimate; 2] });
        }
        let is_doubtful_node = |&at: &usize| variables[at].is_node() && doubt(at) > DOUBTFUL;
        if candidates.iter().any(is_doubtful_node) {
            candidates.retain(is_doubtful_node);
        }

        let distances = |column: usize| [values[column], 1.0 - values[column]];
        let score =
            |rises: [f64; 2]| rises.map(|rise| rise.max(1e-4 * gap)).iter().product::<f64>();
        let known = self.rates.len() as f64;
        let usual = self.total_rates.map(|total| if known > 0.0 { total / known } else { gap });
        let expect = |&column: &usize| {
            let rates = self.rates.get(&variables[column]).unwrap_or(&usual);
            (column, [0, 1].map(|side| (rates[side] * distances(column)[side]).min(gap)))
        };
        let mut ranked: Vec<_> = candidates.iter().map(expect).collect();
        ranked.sort_by(|a, b| score(b.1).total_cmp(&score(a.1)));

        let mut best: Option<(usize, [f64; 2])> = None;
        let mut fruitless = 0;
        for (column, mut rises) in ranked.into_iter().take(CANDIDATES) {
            if !self.rates.contains_key(&variables[column]) && !workshop.is_over() {
                let probes = [false, true].map(|value| relaxation.probe(column, value, workshop));
                rises = probes.map(|probe| (probe - estimate).clamp(0.0, gap));
                let rates = [0, 1].map(|side| rises[side] / distances(column)[side].max(0.01));
                self.total_rates = [0, 1].map(|side| self.total_rates[side] + rates[side]);
                self.rates.insert(variables[column], rates);
            }
            fruitless += 1;
            if best.is_none_or(|(_, leading)| score(rises) > score(leading)) {
                (best, fruitless) = (Some((column, rises)), 0);
            }
            if fruitless >= LOOKAHEAD || rises == [gap; 2] {
                break;
            }
        }
        best.map(|(column, rises)| Split { column, estimates: rises.map(|rise| estimate + rise) })
    }
}
