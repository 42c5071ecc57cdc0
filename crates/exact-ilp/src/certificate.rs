//! Bounds that hold whatever the solver's rounding.
//!
//! Any multipliers of the right sign give a Lagrangian bound. The solver's duals are rounded to
//! fixed point, and the bound and all reduced costs are worked out from them in exact integers, over
//! every edge that is still alive, whether the program has it or not.

use crate::model::{Model, Variable};
use crate::relaxation::Relaxation;

/// The bits of the largest cost in fixed point.
const COST_BITS: u32 = 88;

/// No multiplier exceeds this, so that no sum overflows.
const LARGEST: i128 = 1 << 96;

/// Covers the rounding of a reduced cost to `f32`, and of sums of a few.
const MARGIN: f32 = 1.0 + 1e-5;

/// A proved bound on the cost of the cycles of a subproblem.
pub(crate) struct Certificate {
    bound: i128,
    shift: u32,
    /// The reduced cost of each column.
    pub columns: Vec<f32>,
    /// The reduced cost of each edge outside the program.
    pub outside: Vec<f32>,
    /// By how much the edges outside the program lower the bound.
    pub shortfall: f64,
}

impl Certificate {
    /// The bound that the duals of a relaxation's rows prove.
    pub fn of_cost(relaxation: &Relaxation<'_>, duals: &[f64]) -> Self {
        let (least, most) = relaxation.model.cost_range();
        let shift = COST_BITS - (most - least).max(1).ilog2();
        let unit = 2.0_f64.powi(shift as i32) / relaxation.layout.cost_scale;
        Self::new(relaxation, Prices::new(relaxation, duals, unit, 1 << shift), shift)
    }

    /// The bound if all costs were 0. One above 0 proves that there is no cycle.
    pub fn of_infeasibility(relaxation: &Relaxation<'_>, duals: &[f64]) -> Self {
        let unit = 2.0_f64.powi(COST_BITS as i32);
        Self::new(relaxation, Prices::new(relaxation, duals, unit, 0), COST_BITS)
    }

    fn new(relaxation: &Relaxation<'_>, prices: Prices<'_>, shift: u32) -> Self {
        let step = 0.5_f64.powi(shift as i32);
        let rounded = |reduced: i128| (reduced as f64 * step) as f32;
        let ones = relaxation.layout.ones().iter().map(|&one| prices.reduced_cost(one));
        let mut bound = prices.constant + ones.sum::<i128>();
        let mut columns = Vec::with_capacity(relaxation.fixings.len());
        for (&variable, fixing) in relaxation.layout.columns().iter().zip(&relaxation.fixings) {
            let reduced = prices.reduced_cost(variable);
            bound += if fixing.unwrap_or(reduced < 0) { reduced } else { 0 };
            columns.push(rounded(reduced));
        }
        let mut shortfall = 0_i128;
        let price = |&edge: &Variable| {
            let reduced = prices.reduced_cost(edge);
            shortfall = shortfall.saturating_sub(reduced.min(0));
            rounded(reduced)
        };
        let outside = relaxation.outside.iter().map(price).collect();
        let bound = bound.saturating_sub(shortfall);
        Self { bound, shift, columns, outside, shortfall: shortfall as f64 * step }
    }

    /// The least whole cost that a cycle can have.
    pub fn bound(&self) -> i64 {
        let rounded_up = (self.bound + (1 << self.shift) - 1) >> self.shift;
        rounded_up.clamp(i64::MIN.into(), i64::MAX.into()) as i64
    }

    /// A cycle whose reduced costs add up to more than this costs more than `ceiling`.
    pub fn room_below(&self, ceiling: i64) -> f32 {
        let room = (i128::from(ceiling) << self.shift).saturating_sub(self.bound);
        (room as f64 * 0.5_f64.powi(self.shift as i32)) as f32 * MARGIN
    }
}

/// The multipliers, arranged so that an edge is priced in a few operations.
///
/// A set charges each edge that crosses its border. That is a charge at each end within the set,
/// refunded twice if both ends are.
struct Prices<'a> {
    model: Model<'a>,
    per_cost: i128,
    per_weight: i128,
    leaving: Vec<i128>,
    entering: Vec<i128>,
    visiting: Vec<i128>,
    refunds: Vec<i128>,
    /// For each node, `words` words with a bit for each set that holds it.
    memberships: Vec<u64>,
    words: usize,
    constant: i128,
}

impl<'a> Prices<'a> {
    fn new(relaxation: &Relaxation<'a>, duals: &[f64], unit: f64, per_cost: i128) -> Self {
        let (model, layout) = (relaxation.model, &relaxation.layout);
        let size = model.size();
        let fixed = |dual: f64| ((dual * unit) as i128).clamp(-LARGEST, LARGEST);
        let mut duals = duals.iter().copied();

        let mut degrees = vec![0; 2 * size];
        layout.equations(model).zip(&mut duals).for_each(|(at, dual)| degrees[at] = fixed(dual));
        let mut entering = degrees.split_off(size);
        let mut leaving = degrees;
        if model.graph().is_symmetric() {
            entering.clone_from(&leaving);
        }
        let mut visiting: Vec<i128> = leaving.iter().zip(&entering).map(|(a, b)| a + b).collect();

        let (mut per_weight, mut constant) = (0, 0);
        if let Some(budget) = model.budget().map(i128::from) {
            let dual = duals.next().unwrap_or(0.0) * layout.weight_scale;
            per_weight = fixed(dual).clamp(0, LARGEST / (budget + 1));
            constant = -per_weight * budget;
        }

        let priced = relaxation.cuts.iter().zip(duals.map(fixed)).filter(|&(_, price)| price > 0);
        let priced: Vec<_> = priced.collect();
        let words = priced.iter().map(|(row, _)| row.cut.sets.len()).sum::<usize>().div_ceil(64);
        let (mut memberships, mut refunds) = (vec![0; size * words], Vec::new());
        for (row, price) in priced {
            constant += price * i128::from(row.cut.rhs);
            row.cut.anchors.iter().for_each(|&node| visiting[usize::from(node)] += 2 * price);
            for (set, &is_within) in row.cut.sets.iter().zip(&row.sides) {
                for node in set.iter().map(|&node| usize::from(node)) {
                    memberships[node * words + refunds.len() / 64] |= 1 << (refunds.len() % 64);
                    if is_within {
                        visiting[node] -= 2 * price;
                    } else {
                        leaving[node] += price;
                        entering[node] += price;
                    }
                }
                refunds.push(2 * price);
            }
        }
        // What an unvisited node has to spare makes its edges dearer instead. The solver has no
        // reason to choose such duals, and they spare most edges from entering the program.
        for (&variable, fixing) in layout.columns().iter().zip(&relaxation.fixings) {
            let node = variable.ends().0;
            if variable.is_node() && fixing.is_none() {
                let spare =
                    (per_cost * i128::from(model.cost(variable)) + visiting[node]).max(0) / 2;
                leaving[node] -= spare;
                entering[node] -= spare;
                visiting[node] -= 2 * spare;
            }
        }
        Self {
            model,
            per_cost,
            per_weight,
            leaving,
            entering,
            visiting,
            refunds,
            memberships,
            words,
            constant,
        }
    }

    #[inline]
    fn reduced_cost(&self, variable: Variable) -> i128 {
        let (from, to) = variable.ends();
        if variable.is_node() {
            return self.per_cost * i128::from(self.model.cost(variable)) + self.visiting[from];
        }
        let rate = if self.model.budget().is_some() { self.per_weight } else { self.per_cost };
        let mut reduced = rate * i128::from(self.model.weight(variable));
        reduced -= self.leaving[from] + self.entering[to];
        let sets = |node: usize| &self.memberships[node * self.words..][..self.words];
        for (word, (first, second)) in sets(from).iter().zip(sets(to)).enumerate() {
            let mut shared = first & second;
            while shared != 0 {
                reduced += self.refunds[64 * word + shared.trailing_zeros() as usize];
                shared &= shared - 1;
            }
        }
        reduced
    }
}
