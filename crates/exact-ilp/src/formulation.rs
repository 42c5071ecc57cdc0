//! How a subproblem's variables and constraints become an LP's columns and rows.

use crate::cut::{Cut, Marks};
use crate::lp::Row;
use crate::model::{Model, Variable};

/// The largest cost in a program has at most this many bits, so that a solver's tolerance stays
/// below one step of the form and above the rounding of its own arithmetic.
const COST_BITS: i32 = 24;

/// The side constraint's size in a program, in bits: about that of a degree equation summed over a route.
const CAPACITY_BITS: i32 = 7;

/// Nodes, each with the multiple of its degree equation `x(δ(v)) - 2 y(v) = 0` that a row is less
/// than its cut. They make the row sparser.
pub(crate) type Multiples = [(u16, i32)];

/// The variables of one program, and its rows other than the cuts.
pub(crate) struct Formulation {
    /// The columns, and after them the variables that are fixed to 1.
    slots: Vec<Variable>,
    /// The vertices of each slot.
    ends: Vec<[usize; 2]>,
    column_count: usize,
    /// Each vertex's edges, as the other end and the slot.
    incident: Vec<Vec<(usize, usize)>>,
    node_slots: Vec<Option<usize>>,
    /// Each vertex's degree equation and then the side constraint, with their numbers, if they say anything.
    pub base_rows: Vec<(usize, Row)>,
    /// A cost of the form times this is a cost of the program.
    pub cost_scale: f64,
    /// A load times this is a factor in the side constraint's row.
    pub load_scale: f64,
}

/// The power of two that gives a value so many bits.
fn scale_to(value: i64, bits: i32) -> f64 {
    2.0_f64.powi(bits - 1 - value.max(1).ilog2() as i32)
}

impl Formulation {
    pub fn new(model: Model<'_>, columns: Vec<Variable>, ones: &[Variable]) -> Self {
        let largest_cost = columns.iter().map(|&column| model.cost(column).abs()).max();
        let (column_count, mut slots) = (columns.len(), columns);
        slots.extend(ones);
        let mut incident = vec![Vec::new(); model.vertices()];
        let mut node_slots = vec![None; model.vertices()];
        for (slot, variable) in slots.iter().enumerate() {
            let (from, to) = (variable.ends().0, model.entry(variable.ends().1));
            if variable.is_node() {
                (node_slots[from], node_slots[to]) = (Some(slot), Some(slot));
            }
            if from != to {
                incident[from].push((to, slot));
                incident[to].push((from, slot));
            }
        }
        let mut formulation = Self {
            ends: slots.iter().map(|at| [at.ends().0, model.entry(at.ends().1)]).collect(),
            slots,
            column_count,
            incident,
            node_slots,
            base_rows: Vec::new(),
            cost_scale: scale_to(largest_cost.unwrap_or(0), COST_BITS).min(1.0),
            load_scale: scale_to(model.capacity().unwrap_or(0).abs(), CAPACITY_BITS),
        };
        let side = model.vertices();
        let equations = (0..side).map(|at| (at, formulation.degree_row(at)));
        let rows = equations.chain(formulation.side_row(model).map(|row| (side, row)));
        formulation.base_rows =
            rows.filter(|(_, row)| !row.terms.is_empty() || row.rhs != 0.0).collect();
        formulation
    }

    /// The terms of `x(δ(v)) - 2 y(v)`.
    fn degree(&self, vertex: usize) -> impl Iterator<Item = (usize, i32)> {
        let (edges, visit) = (self.incident[vertex].iter(), self.node_slots[vertex]);
        let is_split =
            self.ends.get(visit.unwrap_or(usize::MAX)).is_some_and(|ends| ends[0] != ends[1]);
        let others =
            edges.map(|&(_, slot)| (slot, 1)).filter(move |&(slot, _)| Some(slot) != visit);
        others.chain(visit.map(|slot| (slot, if is_split { -1 } else { -2 })))
    }

    fn degree_row(&self, vertex: usize) -> Row {
        let terms = self.degree(vertex).map(|(slot, factor)| (slot, factor.into()));
        Row { is_equation: true, ..self.row(terms, 0.0) }
    }

    fn side_row(&self, model: Model<'_>) -> Option<Row> {
        let rhs = -model.capacity()? as f64 * self.load_scale;
        let factor = |&variable| -model.load(variable) as f64 * self.load_scale;
        Some(self.row(self.slots.iter().map(factor).enumerate(), rhs))
    }

    /// A row of terms in distinct slots, with the constants moved to the right.
    fn row(&self, terms: impl Iterator<Item = (usize, f64)>, rhs: f64) -> Row {
        let mut row = Row {
            terms: Vec::with_capacity(terms.size_hint().1.unwrap_or(0)),
            rhs,
            is_equation: false,
        };
        for (slot, factor) in terms.filter(|&(_, factor)| factor != 0.0) {
            if slot < self.column_count {
                row.terms.push((slot, factor));
            } else {
                row.rhs -= factor;
            }
        }
        row
    }

    pub fn writer(&self) -> RowWriter<'_> {
        let (factors, marks) = (vec![0; self.slots.len()], Marks::new(self.incident.len()));
        let multiples = vec![0; self.incident.len()];
        RowWriter { formulation: self, factors, touched: Vec::new(), marks, multiples }
    }
}

/// Writes cuts as rows.
pub(crate) struct RowWriter<'a> {
    formulation: &'a Formulation,
    /// The factor of each slot in the row so far.
    factors: Vec<i32>,
    /// The slots whose factor may not be 0, some more than once.
    touched: Vec<usize>,
    marks: Marks,
    multiples: Vec<i32>,
}

impl RowWriter<'_> {
    pub fn row(&mut self, cut: &Cut, multiples: &Multiples) -> Row {
        self.add_cut(cut);
        multiples.iter().for_each(|&(node, times)| self.subtract_degree(node.into(), times));
        self.take_row(cut)
    }

    /// A sparse row for a cut, and the multiples that make it so.
    ///
    /// Each set is written by its border or its interior. Then single nodes follow greedily.
    pub fn sparse_row(&mut self, cut: &Cut) -> (Row, Vec<(u16, i32)>) {
        let Formulation { incident, node_slots, column_count, ends, .. } = self.formulation;
        self.add_cut(cut);
        let mut nodes = Vec::new();
        for (set, &weight) in cut.sets.iter().zip(&cut.weights) {
            let inside = self.marks.mark(set);
            // Twice the columns that writing the interior saves.
            let mut saving = 0;
            for node in set.iter().map(|&node| usize::from(node)) {
                saving -= 2 * i32::from(node_slots[node].is_some_and(|slot| slot < *column_count));
                for &(other, _) in incident[node].iter().filter(|edge| edge.1 < *column_count) {
                    saving += if self.marks.of[other] == inside { -1 } else { 2 };
                }
            }
            for node in set.iter().map(|&node| usize::from(node)).filter(|_| saving >= 0) {
                self.subtract_degree(node, weight);
                self.multiples[node] += weight;
                nodes.push(node);
            }
        }
        let seen = self.marks.mark(&[]);
        let mut next = 0;
        while let Some(&slot) = self.touched.get(next) {
            next += 1;
            for node in ends[slot] {
                let times = self.factors[slot];
                if times == 0 || std::mem::replace(&mut self.marks.of[node], seen) == seen {
                    continue;
                }
                let changes =
                    self.formulation.degree(node).map(|(slot, factor)| (slot, factor * times));
                let saving = |(slot, change): (usize, i32)| {
                    i32::from(self.factors[slot] == change) - i32::from(self.factors[slot] == 0)
                };
                if changes.filter(|change| change.0 < *column_count).map(saving).sum::<i32>() > 0 {
                    self.subtract_degree(node, times);
                    self.multiples[node] += times;
                    nodes.push(node);
                }
            }
        }
        let take = |node: usize| (node as u16, std::mem::take(&mut self.multiples[node]));
        let multiples = nodes.into_iter().map(take).filter(|&(_, times)| times != 0).collect();
        (self.take_row(cut), multiples)
    }

    fn add_cut(&mut self, cut: &Cut) {
        let Self { formulation, factors, touched, marks, .. } = self;
        let mut add = |slot: usize, amount: i32| add(factors, touched, slot, amount);
        cut.for_each_term(&formulation.incident, marks, &mut add);
        let visits = cut.anchors.iter().filter_map(|&at| formulation.node_slots[usize::from(at)]);
        visits.for_each(|slot| add(slot, -2));
    }

    fn subtract_degree(&mut self, node: usize, times: i32) {
        let Self { formulation, factors, touched, .. } = self;
        formulation
            .degree(node)
            .for_each(|(slot, factor)| add(factors, touched, slot, -factor * times));
    }

    fn take_row(&mut self, cut: &Cut) -> Row {
        let take = |slot: usize| (slot, f64::from(std::mem::take(&mut self.factors[slot])));
        let mut row = self.formulation.row(self.touched.drain(..).map(take), cut.rhs.into());
        row.terms.sort_unstable_by_key(|&(slot, _)| slot);
        row.terms.shrink_to_fit();
        row
    }
}

fn add(factors: &mut [i32], touched: &mut Vec<usize>, slot: usize, amount: i32) {
    if factors[slot] == 0 {
        touched.push(slot);
    }
    factors[slot] += amount;
}
