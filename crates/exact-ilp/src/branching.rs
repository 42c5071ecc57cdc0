//! Choosing the variable that splits a subproblem: nodes before edges, by reliability branching.

use std::collections::HashMap;

use crate::model::Variable;
use crate::relaxation::{Relaxation, WHOLE};
use crate::workshop::Workshop;

/// A column to split on, and the estimates with it at 0 and at 1.
pub(crate) struct Split {
    pub column: usize,
    pub estimates: [f64; 2],
}

/// How much the estimate rose, for each unit that a variable was moved down and up.
#[derive(Clone, Copy, Default)]
struct Record {
    rises: [f64; 2],
    count: u32,
}

impl Record {
    fn note(&mut self, rates: [f64; 2]) {
        self.count += 1;
        let weight = 1.0 / f64::from(self.count);
        self.rises =
            [0, 1].map(|side| self.rises[side] + weight * (rates[side] - self.rises[side]));
    }
}

#[derive(Default)]
pub(crate) struct Brancher {
    records: HashMap<Variable, Record>,
    overall: Record,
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
        let is_doubtful_node = |&at: &usize| variables[at].is_node() && doubt(at) > 0.05;
        if candidates.iter().any(is_doubtful_node) {
            candidates.retain(is_doubtful_node);
        }

        let distances = |column: usize| [values[column], 1.0 - values[column]];
        let score =
            |rises: [f64; 2]| rises.map(|rise| rise.max(1e-4 * gap)).iter().product::<f64>();
        let expect = |&column: &usize| {
            let record = self.records.get(&variables[column]).unwrap_or(&self.overall);
            let rates = if record.count == 0 { [gap; 2] } else { record.rises };
            (column, [0, 1].map(|side| (rates[side] * distances(column)[side]).min(gap)))
        };
        let mut ranked: Vec<_> = candidates.iter().map(expect).collect();
        ranked.sort_by(|a, b| score(b.1).total_cmp(&score(a.1)));

        let mut best: Option<(usize, [f64; 2])> = None;
        let mut fruitless = 0;
        for (column, mut rises) in ranked.into_iter().take(12) {
            let record = self.records.entry(variables[column]).or_default();
            if record.count < 3 && !workshop.is_over() {
                let probes = [false, true].map(|value| relaxation.probe(column, value, workshop));
                rises = probes.map(|probe| (probe - estimate).clamp(0.0, gap));
                let rates = [0, 1].map(|side| rises[side] / distances(column)[side].max(0.01));
                record.note(rates);
                self.overall.note(rates);
            }
            fruitless += 1;
            if best.is_none_or(|(_, leading)| score(rises) > score(leading)) {
                (best, fruitless) = (Some((column, rises)), 0);
            }
            if fruitless >= 4 || rises == [gap; 2] {
                break;
            }
        }
        best.map(|(column, rises)| Split { column, estimates: rises.map(|rise| estimate + rise) })
    }
}
