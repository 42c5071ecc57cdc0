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
    /// A guess at the bound that it will reach, which sets its turn.
    pub estimate: f64,
    pub depth: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// It holds no better route: proved.
    Closed,
    /// More cuts would gain too little.
    Split,
    /// A limit or a numerical fault cut in.
    Undecided,
}

/// Cutting goes on while this many rounds close a worthwhile share of the gap.
const PATIENCE: usize = 3;

/// At the root, every so many rounds the solution is rounded and the edges outside are priced.
const ROOT_INTERVAL: usize = 4;

/// Edges enter the program even if their reduced cost is positive, up to this share of the gap.
const FORESIGHT: f64 = 0.02;

/// How hard a subproblem is worked on, in shares of the gap to the best route.
struct Diligence {
    /// What [`PATIENCE`] rounds of cuts must gain.
    gain: f64,
    /// What the edges outside the program may take off the bound.
    shortfall: f64,
}

const AT_ROOT: Diligence = Diligence { gain: 0.02, shortfall: 0.02 };
const BELOW_ROOT: Diligence = Diligence { gain: 0.35, shortfall: 0.5 };

impl Subproblem<'_> {
    /// Raises the bound, and tells `on_bound` of each step.
    pub fn tighten(
        &mut self,
        separator: &mut Separator,
        incumbent: &mut Incumbent<'_>,
        workshop: &Workshop<'_>,
        mut on_bound: impl FnMut(i64),
    ) -> Verdict {
        let (relaxation, is_root) = (&mut self.relaxation, self.depth == 0);
        let diligence = if is_root { AT_ROOT } else { BELOW_ROOT };
        let (mut cuts, mut estimates) = (Vec::new(), Vec::new());
        for round in (0..).take_while(|_| !workshop.is_over()) {
            match relaxation.solve(std::mem::take(&mut cuts), workshop) {
                Ok(()) => {}
                Err(Failure::Unsolved) => break,
                Err(Failure::Infeasible) => match refute(relaxation, workshop) {
                    Some(verdict) => return verdict,
                    None => continue,
                },
            }
            let (solution, estimate) = (relaxation.solution(), relaxation.estimate());
            let gap = incumbent.ceiling() as f64 - estimate;
            let earlier = estimates.iter().nth_back(PATIENCE - 1);
            let is_stalled =
                earlier.is_some_and(|earlier| estimate - earlier <= diligence.gain * gap);
            estimates.push(estimate);

            // A whole solution is always separated, so that if it stands it is one cycle.
            let is_whole = solution.iter().all(|&(_, value)| value > 1.0 - WHOLE);
            if is_whole || gap >= 0.0 && !is_stalled {
                cuts =
                    separator.separate(relaxation.model, &solution, incumbent.ceiling(), workshop);
            }
            let is_due = is_root && round % ROOT_INTERVAL == 0;
            if !cuts.is_empty() && !is_due {
                continue;
            }
            if is_whole || gap >= 0.0 {
                incumbent.round(&solution, workshop);
            }

            let mut certificate = relaxation.certificate(workshop);
            self.bound = self.bound.max(certificate.bound());
            if self.bound > incumbent.ceiling() {
                return Verdict::Closed;
            }
            on_bound(self.bound);
            fix_by_reduced_cost(relaxation, &mut certificate, incumbent.ceiling());

            let gap = incumbent.ceiling() as f64 - estimate;
            // While cuts keep coming, only a grave shortfall is worth a new program.
            let share = if cuts.is_empty() { diligence.shortfall } else { BELOW_ROOT.shortfall };
            let is_short = certificate.outside.iter().any(|&reduced| reduced < 0.0);
            if is_short && (is_whole || certificate.shortfall > share * gap) {
                let threshold = (FORESIGHT * gap).max(0.0) as f32;
                relaxation.take_in(std::mem::take(&mut cuts));
                relaxation.rearrange(&pricing::entering(relaxation, &certificate, threshold));
                estimates.clear();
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
