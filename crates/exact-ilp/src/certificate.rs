//! Safe bounds, which hold whatever the LP solver's rounding (Neumaier and Shcherbina 2004).
//!
//! Any multipliers of the right sign give a Lagrangian bound. The solver's duals are rounded to
//! fixed point, and the bound and all reduced costs are worked out from them in exact integers, over
//! every edge that is not ruled out, whether the LP has it or not.

use rayon::prelude::*;

use crate::model::{Model, Variable};
use crate::relaxation::{Constraint, Relaxation, Role};

/// The bits of the largest cost in fixed point.
const COST_BITS: u32 = 84;

/// No multiplier exceeds this, so that no sum overflows.
const LARGEST: i128 = 1 << 96;

/// Covers the rounding of a reduced cost to `f32`, and of sums of a few.
const MARGIN: f32 = 1.0 + 1e-5;

/// The edges that one task prices.
const TASK_EDGES: usize = 8192;

/// A proved bound on the cost of the cycles of a subproblem.
pub(crate) struct Certificate {
    bound: i128,
    shift: u32,
    /// The reduced cost of each column.
    pub columns: Vec<f32>,
    /// The reduced cost of each edge outside the program.
    pub outside: Vec<f32>,
    /// By how much the edges outside the program lower the bound.
    pub pricing_loss: f64,
}

impl Certificate {
    /// The work that a certificate takes.
    pub fn work(relaxation: &Relaxation<'_>) -> usize {
        40 * (relaxation.outside.len() + relaxation.columns.len())
            + 1000 * relaxation.constraints.len()
    }

    /// The bound that the duals of a relaxation's rows prove.
    pub fn of_cost(relaxation: &Relaxation<'_>) -> Self {
        let (least, most) = relaxation.model.cost_range();
        let shift = COST_BITS - (most - least).max(1).ilog2();
        Self::new(relaxation, Multipliers::new(relaxation, shift, 1 << shift), shift)
    }

    /// The bound if all costs were 0. One above 0 proves that there is no cycle.
    pub fn of_infeasibility(relaxation: &Relaxation<'_>) -> Self {
        Self::new(relaxation, Multipliers::new(relaxation, COST_BITS, 0), COST_BITS)
    }

    fn new(relaxation: &Relaxation<'_>, multipliers: Multipliers<'_>, shift: u32) -> Self {
        relaxation.context.charge(Self::work(relaxation));
        let step = 0.5_f64.powi(shift as i32);
        let rounded = |reduced: i128| (to_float(reduced) * step) as f32;
        let ones = relaxation.ones.iter().map(|&one| multipliers.reduced_cost(one));
        let mut bound = multipliers.constant + ones.sum::<i128>();
        let mut columns = Vec::with_capacity(relaxation.columns.len());
        for column in &relaxation.columns {
            let reduced = multipliers.reduced_cost(column.variable);
            bound += if column.fixing.unwrap_or(reduced < 0) { reduced } else { 0 };
            columns.push(rounded(reduced));
        }
        let mut outside = vec![0.0; relaxation.outside.len()];
        let tasks =
            relaxation.outside.par_chunks(TASK_EDGES).zip(outside.par_chunks_mut(TASK_EDGES));
        let losses = tasks.map(|(edges, prices)| {
            let mut loss = 0_i128;
            for (&edge, price) in edges.iter().zip(prices) {
                let reduced = multipliers.reduced_cost(edge);
                (loss, *price) = (loss.saturating_sub(reduced.min(0)), rounded(reduced));
            }
            loss
        });
        let pricing_loss = losses.reduce(|| 0, i128::saturating_add);
        let bound = bound.saturating_sub(pricing_loss);
        Self { bound, shift, columns, outside, pricing_loss: pricing_loss as f64 * step }
    }

    /// The least whole cost that a cycle can have.
    pub fn bound(&self) -> i64 {
        let rounded_up = (self.bound + (1 << self.shift) - 1) >> self.shift;
        rounded_up.clamp(i64::MIN.into(), i64::MAX.into()) as i64
    }

    /// A cycle whose reduced costs add up to more than this costs more than `cutoff`.
    pub fn gap_to(&self, cutoff: i64) -> f32 {
        let gap = (i128::from(cutoff) << self.shift).saturating_sub(self.bound);
        (gap as f64 * 0.5_f64.powi(self.shift as i32)) as f32 * MARGIN
    }
}

/// A number as a float, several times faster than by a cast and right to the last bit or two.
#[inline]
fn to_float(number: i128) -> f64 {
    const SPLIT: u32 = 63;
    let (size, low) = (number.unsigned_abs(), (1 << SPLIT) - 1);
    let float =
        ((size >> SPLIT) as i64) as f64 * (1_u64 << SPLIT) as f64 + ((size & low) as i64) as f64;
    if number < 0 { -float } else { float }
}

/// The multipliers, arranged so that an edge is priced in a few operations.
///
/// A set's multiplier applies to each edge that crosses its border. It is taken off at each end
/// within the set, and added back twice if the edge is in the set's interior.
struct Multipliers<'a> {
    model: Model<'a>,
    per_cost: i128,
    per_load: i128,
    per_weight: i128,
    /// What each vertex takes off its edges, and adds to its `y`.
    potentials: Vec<i128>,
    visiting: Vec<i128>,
    /// For each set, twice its multiplier, and the number of its cut's first set.
    sets: Vec<(i128, usize)>,
    /// For each node, `words` words with a bit for each set that holds it.
    memberships: Vec<u64>,
    /// Likewise, for each tooth whose half holds it.
    halves: Vec<u64>,
    words: usize,
    constant: i128,
}

impl<'a> Multipliers<'a> {
    fn new(relaxation: &Relaxation<'a>, shift: u32, per_cost: i128) -> Self {
        let (model, unit) = (relaxation.model, 2.0_f64.powi(shift as i32));
        let size = model.vertices();
        let fixed = |dual: f64| ((dual * unit) as i128).clamp(-LARGEST, LARGEST);
        let mut duals: Vec<i128> = relaxation.base_rows.iter().map(|row| fixed(row.0)).collect();

        let (side, mut per_load, mut constant) = (duals.pop().unwrap_or(0), 0, 0);
        if let Some(capacity) = model.capacity().map(i128::from) {
            per_load = side.clamp(0, LARGEST / (capacity.abs() + 1));
            constant = -per_load * capacity;
        }
        let visiting = duals.iter().map(|dual| 2 * dual).collect();

        let is_active = |&(row, dual): &(&Constraint, i128)| {
            dual > 0 || dual < 0 && row.role == Role::Branch { is_equation: true }
        };
        let rows = relaxation.constraints.iter().map(|row| (row, fixed(row.dual)));
        let active: Vec<_> = rows.filter(is_active).collect();
        let words = active.iter().map(|(row, _)| row.cut.sets.len()).sum::<usize>().div_ceil(64);
        let mut multipliers = Self {
            model,
            per_cost,
            per_load,
            per_weight: if model.maximises_prize() { per_load } else { per_cost },
            potentials: duals,
            visiting,
            sets: Vec::new(),
            memberships: vec![0; size * words],
            halves: vec![0; size * words],
            words,
            constant,
        };
        active.into_iter().for_each(|(row, dual)| multipliers.add_row(row, dual));

        // An unvisited node's positive reduced cost moves to its edges. These duals are optimal too,
        // and they keep most edges from entering the LP.
        for column in relaxation.columns.iter().filter(|column| column.fixing.is_none()) {
            if column.variable.is_node() {
                let spare = multipliers.reduced_cost(column.variable).max(0) / 2;
                let node = column.variable.ends().0;
                multipliers.add_degree(node, -spare);
                if model.entry(node) != node {
                    multipliers.add_degree(model.entry(node), -spare);
                }
            }
        }
        multipliers
    }

    fn add_degree(&mut self, node: usize, multiplier: i128) {
        self.potentials[node] += multiplier;
        self.visiting[node] += 2 * multiplier;
    }

    fn add_row(&mut self, row: &Constraint, dual: i128) {
        let (cut, first) = (&row.cut, self.sets.len());
        let largest = LARGEST / i128::from(cut.weights.iter().sum::<i32>().max(1));
        let dual = dual.clamp(-largest, largest);
        self.constant += dual * i128::from(cut.rhs);
        cut.anchors.iter().for_each(|&node| self.visiting[usize::from(node)] += 2 * dual);
        for &(node, times) in row.multiples.iter() {
            self.add_degree(node.into(), -dual * i128::from(times));
        }
        let set_bit = |bits: &mut [u64], node: u16, set: usize| {
            bits[usize::from(node) * self.words + set / 64] |= 1 << (set % 64);
        };
        for (at, set) in cut.sets.iter().enumerate() {
            let dual = dual * i128::from(cut.weights[at]);
            for &node in set {
                set_bit(&mut self.memberships, node, first + at);
                self.potentials[usize::from(node)] += dual;
            }
            self.sets.push((2 * dual, first));
        }
        for (at, half) in cut.halves.iter().enumerate() {
            half.iter().for_each(|&node| set_bit(&mut self.halves, node, first + 1 + at));
        }
    }

    #[inline]
    fn reduced_cost(&self, variable: Variable) -> i128 {
        let (from, to) = (variable.ends().0, self.model.entry(variable.ends().1));
        if !variable.is_node() {
            return self.per_weight * i128::from(self.model.weight(variable))
                + self.of_edge(from, to);
        }
        let [cost, load] = [self.model.cost(variable), self.model.load(variable)].map(i128::from);
        let if_split = if from == to { 0 } else { self.visiting[to] + self.of_edge(from, to) };
        self.per_cost * cost + self.per_load * load + self.visiting[from] + if_split
    }

    /// What the rows add to the cost of an edge between two vertices.
    #[inline]
    fn of_edge(&self, from: usize, to: usize) -> i128 {
        let mut reduced = -self.potentials[from] - self.potentials[to];
        let [of_from, of_to] =
            [from, to].map(|at| &self.memberships[at * self.words..][..self.words]);
        // The handle of the last cut in which the edge joins two halves, and whether it gains next time.
        let mut parity = (usize::MAX, false);
        for (word, (first, second)) in of_from.iter().zip(of_to).enumerate() {
            let mut shared = first & second;
            if shared == 0 {
                continue;
            }
            let split = self.halves[from * self.words + word] ^ self.halves[to * self.words + word];
            while shared != 0 {
                let bit = shared.trailing_zeros();
                let (twice, handle) = self.sets[64 * word + bit as usize];
                reduced += twice;
                if split >> bit & 1 == 1 {
                    if parity.0 != handle {
                        let crosses =
                            (of_from[handle / 64] ^ of_to[handle / 64]) >> (handle % 64) & 1;
                        parity = (handle, crosses == 0);
                    }
                    reduced -= if parity.1 { twice } else { 0 };
                    parity.1 ^= true;
                }
                shared &= shared - 1;
            }
        }
        reduced
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use rand::RngExt;
    use rand::seq::SliceRandom;
    use tour_model::solver::stream;
    use tour_model::{Costs, Limits, Matrix, Problem, TourForm};

    use super::*;
    use crate::context::Context;
    use crate::cut::{Cut, Domino};
    use crate::form::Form;
    use crate::presolve::Presolved;

    /// Pricing and the rows work out an edge's factor in two different ways.
    #[test]
    fn an_edge_is_priced_as_its_row_has_it() {
        const SIZE: usize = 10;
        for seed in 0..60 {
            let random = &mut stream(seed, &[]);
            let skew = (seed % 2) as usize;
            let cell = |at: usize| (at / SIZE * (1 + skew) + at % SIZE + 1) as f64;
            let matrix = Matrix::new(SIZE, (0..SIZE * SIZE).map(cell).collect()).unwrap();
            let form =
                TourForm::new(&Problem::builder(Costs::Matrix(matrix)).build().unwrap()).unwrap();
            let (context, presolved) =
                (Context::default(), Presolved::new(Form::Tour(&form), &Limits::default()));
            let model = Model::new(&presolved);
            let mut columns = model.usable_edges(&context.limits).unwrap();
            columns.extend((0..SIZE).map(Variable::node));
            let mut relaxation =
                Relaxation::new(model, [columns, Vec::new(), Vec::new()], &context);
            // A fixed node keeps its reduced cost.
            relaxation.columns.iter_mut().for_each(|column| column.fixing = Some(true));

            let mut vertices: Vec<u16> = (0..model.vertices() as u16).collect();
            let mut expected: Vec<f64> =
                relaxation.columns.iter().map(|at| model.cost(at.variable) as f64).collect();
            for dual in (1..=12).map(f64::from) {
                let mut domino = |_| {
                    vertices.shuffle(random);
                    let (middle, end) = (random.random_range(1..4), random.random_range(4..8));
                    let halves = [vertices[..middle].to_vec(), vertices[middle..end].to_vec()];
                    Domino { halves, anchors: [vertices[0], vertices[middle]] }
                };
                let dominoes = (0..7).map(&mut domino).collect();
                let cut = Cut::domino_parity(domino(0).halves.concat(), dominoes, model.vertices());
                let (row, multiples) = relaxation.formulation().writer().sparse_row(&cut);
                row.terms.iter().for_each(|&(column, factor)| expected[column] -= dual * factor);
                let mut constraint = Constraint::new(Arc::new(cut), Role::Cut, (row, multiples));
                constraint.dual = dual;
                relaxation.constraints.push(constraint);
            }
            let priced: Vec<f64> =
                Certificate::of_cost(&relaxation).columns.into_iter().map(f64::from).collect();
            assert_eq!(priced, expected, "seed {seed}");
        }
    }
}
