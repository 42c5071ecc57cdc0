//! Raising one subproblem's bound, by rounds of cuts and of pricing.

use crate::fixing::fix_by_reduced_cost;
use crate::incumbent::Incumbent;
use crate::lp::Failure;
use crate::pricing;
use crate::relaxation::{Relaxation, WHOLE};
use crate::separation::Separator;
use crate::workshop::Workshop;

/// The routes that obey some fixings.
pub(crate) struct Subproblem<'a> {
    pub relaxation: Relaxation<'a>,
    /// Proved for each of them that beats the best route.
    pub bound: i64,
    pub estimate: f64,
    pub depth: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// It holds no better route: proved.
    Closed,
    /// Cuts no longer pay.
    Split,
    /// A limit or a numerical fault cut in.
    Undecided,
}

/// Cutting goes on while this many rounds close a worthwhile share of the gap.
const PATIENCE: usize = 3;

impl Subproblem<'_> {
    /// Raises the bound, and tells `on_bound` of each step.
    pub fn tighten(
        &mut self,
        separator: &mut Separator,
        incumbent: &mut Incumbent<'_>,
        workshop: &Workshop<'_>,
        mut on_bound: impl FnMut(i64),
    ) -> Verdict {
        let relaxation = &mut self.relaxation;
        let (mut cuts, mut estimates) = (Vec::new(), Vec::new());
        for round in 0_usize.. {
            if workshop.is_over() {
                break;
            }
            match relaxation.solve(std::mem::take(&mut cuts), workshop) {
                Ok(()) => {}
                Err(Failure::Unsolved) => break,
                Err(Failure::Infeasible) => match refute(relaxation, workshop) {
                    Some(verdict) => return verdict,
                    None => continue,
                },
            }
            self.estimate = relaxation.estimate();
            let is_whole = relaxation.solution().all(|(_, value)| value > 1.0 - WHOLE);
            if is_whole || self.depth == 0 && round % 4 == 3 {
                incumbent.round(relaxation, workshop);
            }
            let gap = incumbent.ceiling() as f64 - self.estimate;
            estimates.push(self.estimate);
            let worthwhile = gap * if self.depth == 0 { 0.02 } else { 0.15 };
            let is_stalled = (estimates.len().checked_sub(PATIENCE + 1))
                .is_some_and(|earlier| self.estimate - estimates[earlier] <= worthwhile);
            if is_whole || gap >= 0.0 && !is_stalled {
                cuts = separator.separate(relaxation, incumbent.ceiling(), workshop);
            }
            let is_due = self.depth == 0 && round % 4 == 0;
            if !cuts.is_empty() && !is_due {
                continue;
            }
            if cuts.is_empty() && gap >= 0.0 && !is_whole {
                incumbent.round(relaxation, workshop);
            }

            let mut certificate = relaxation.certificate(workshop);
            self.bound = self.bound.max(certificate.bound());
            if self.bound > incumbent.ceiling() {
                return Verdict::Closed;
            }
            on_bound(self.bound);
            fix_by_reduced_cost(relaxation, &mut certificate, incumbent.ceiling());
            let gap = incumbent.ceiling() as f64 - self.estimate;
            let tolerated = gap * if self.depth == 0 && cuts.is_empty() { 0.02 } else { 0.5 };
            let is_short = certificate.outside.iter().any(|&reduced| reduced < 0.0);
            if is_short && (certificate.shortfall > tolerated || is_whole) {
                let threshold = (gap * 0.1).max(0.0) as f32;
                relaxation.rearrange(&pricing::entering(relaxation, &certificate, threshold));
            } else if cuts.is_empty() && !relaxation.strays() {
                return Verdict::Split;
            }
        }
        Verdict::Undecided
    }
}

/// Proves that a relaxation is infeasible, or else gives it edges that may make it feasible.
fn refute(relaxation: &mut Relaxation<'_>, workshop: &Workshop<'_>) -> Option<Verdict> {
    let Ok(certificate) = relaxation.refutation(workshop) else { return Some(Verdict::Undecided) };
    if certificate.bound() > 0 {
        return Some(Verdict::Closed);
    }
    let entering = pricing::entering(relaxation, &certificate, 0.0);
    relaxation.rearrange(&entering);
    entering.is_empty().then_some(Verdict::Undecided)
}
