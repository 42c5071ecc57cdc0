//! Cut selection: by efficacy, which is the violation for a row's length, and with no two rows
//! nearly parallel (Andreello, Caprara and Fischetti 2007).

use std::sync::Arc;

use rayon::prelude::*;

use crate::cut::{Cut, VIOLATED};
use crate::lp::Row;
use crate::relaxation::{Constraint, Relaxation, Role};

/// The fewest cuts that are worth a task of their own.
const TASK_CUTS: usize = 24;

/// Adds the best of some cuts to a relaxation.
pub(crate) fn add_cuts(relaxation: &mut Relaxation<'_>, cuts: Vec<Arc<Cut>>) {
    let (formulation, context) = (relaxation.formulation(), relaxation.context);
    context.charge(50 * cuts.iter().map(|cut| cut.len()).sum::<usize>());
    let columns = &relaxation.columns;
    let norm = |row: &Row| row.terms.iter().map(|term| term.1 * term.1).sum::<f64>().sqrt();
    let rated = cuts.into_par_iter().with_min_len(TASK_CUTS).map_init(
        || formulation.writer(),
        |writer, cut| {
            let (row, multiples) = writer.sparse_row(&cut);
            let sum: f64 = row.terms.iter().map(|&(at, factor)| factor * columns[at].value).sum();
            let efficacy = (row.rhs - sum).max(VIOLATED) / (norm(&row) + 1e-9);
            (efficacy, cut, row, multiples)
        },
    );
    let mut rated: Vec<_> = rated.collect();
    rated.sort_by(|a, b| b.0.total_cmp(&a.0));

    let tuning = &context.tuning;
    let (fewest, shares) = tuning.cuts_per_round;
    let mut room = shares.map(|share| fewest + (share * relaxation.model.size() as f64) as usize);
    // For each column, the chosen rows that have it, with its factor there for the row's length.
    let mut chosen: Vec<Vec<(usize, f64)>> = vec![Vec::new(); columns.len()];
    let mut cosines: Vec<f64> = Vec::new();
    for (_, cut, row, multiples) in rated {
        // The rows of single edges are short, and many are needed.
        if cut.sets.len() > 1 || row.terms.len() > 2 {
            let room = &mut room[cut.handles.min(1)];
            if *room == 0 {
                continue;
            }
            let length = norm(&row);
            cosines.fill(0.0);
            for &(column, factor) in &row.terms {
                chosen[column].iter().for_each(|&(at, other)| cosines[at] += factor * other);
            }
            if cosines.iter().any(|&product| product > tuning.parallelism * length) {
                continue;
            }
            for &(column, factor) in &row.terms {
                chosen[column].push((cosines.len(), factor / length));
            }
            cosines.push(0.0);
            *room -= 1;
        }
        relaxation.constraints.push(Constraint::new(cut, Role::Cut, (row, multiples)));
    }
}
