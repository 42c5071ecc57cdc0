//! Light solutions of a linear system over GF(2), by information set decoding (Prange 1962; Lee and
//! Brickell 1988).
//!
//! Gaussian elimination makes a basis of light columns. The right side is then a sum of those, with or
//! without one column more.

use std::collections::BTreeSet;

use rand::RngExt;

/// A vector over GF(2), 64 entries to a word.
pub(super) type Bits = Vec<u64>;

pub(super) fn add(sum: &mut [u64], term: &[u64]) {
    sum.iter_mut().zip(term).for_each(|(sum, term)| *sum ^= term);
}

/// The rows in which the sum of two vectors is 1.
fn rows_of_sum<'a>(first: &'a [u64], second: &'a [u64]) -> impl Iterator<Item = usize> + 'a {
    first.iter().zip(second).enumerate().flat_map(|(at, (first, second))| {
        let mut word = first ^ second;
        std::iter::from_fn(move || {
            let row = (word != 0).then(|| 64 * at + word.trailing_zeros() as usize);
            word &= word.wrapping_sub(1);
            row
        })
    })
}

pub(super) struct Decoder {
    /// The columns and then the right side, in terms of the basis.
    tableau: Vec<u64>,
    words: usize,
    /// Each row's basic column.
    basis: Vec<Option<usize>>,
    weights: Vec<f64>,
    /// The solutions so far, each as its columns in rising order.
    pub solutions: BTreeSet<Vec<usize>>,
    pub steps: usize,
}

impl Decoder {
    pub fn new<'a>(columns: impl Iterator<Item = (&'a Bits, f64)>, right_side: &Bits) -> Self {
        let (mut tableau, mut weights, words) = (Vec::new(), Vec::new(), right_side.len());
        for (column, weight) in columns {
            tableau.extend(column);
            weights.push(weight);
        }
        tableau.extend(right_side);
        let basis = vec![None; 64 * words];
        Self { tableau, words, basis, weights, solutions: BTreeSet::new(), steps: 0 }
    }

    fn column(&self, at: usize) -> &[u64] {
        &self.tableau[at * self.words..][..self.words]
    }

    /// Adds the solutions below `limit` of one information set. It has the lightest columns once up to
    /// the share `noise` is taken off each weight. A solution's columns gain their `penalty` in weight.
    pub fn search(
        &mut self,
        limit: f64,
        (noise, random): (f64, &mut impl RngExt),
        penalty: impl Fn(usize) -> f64,
    ) {
        let key = |weight: &f64| weight * (1.0 - noise * random.random::<f64>());
        let mut order: Vec<_> = self.weights.iter().map(key).zip(0..).collect();
        order.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut free_rows = vec![u64::MAX; self.words];
        order.retain(|&(_, column)| !self.enter(column, &mut free_rows));

        let zero = vec![0; self.words];
        self.steps += 100 * self.weights.len();
        for extra in [None].into_iter().chain(order.into_iter().map(|(_, at)| Some(at))) {
            let added = extra.map_or(&*zero, |at| self.column(at));
            let rows = || rows_of_sum(self.column(self.weights.len()), added);
            let columns = || extra.map(Some).into_iter().chain(rows().map(|row| self.basis[row]));
            let add_weight = |sum: f64, column: Option<usize>| {
                Some(sum + self.weights[column?]).filter(|&sum| sum < limit)
            };
            if columns().try_fold(0.0, add_weight).is_some() {
                let mut solution: Vec<_> = columns().flatten().collect();
                solution.sort_unstable();
                if self.solutions.insert(solution.clone()) {
                    solution.into_iter().for_each(|at| self.weights[at] += penalty(at));
                }
            }
        }
    }

    /// Makes a column basic in a free row, unless it is a sum of the columns that have entered.
    fn enter(&mut self, column: usize, free_rows: &mut [u64]) -> bool {
        let candidates = self.column(column).iter().zip(&*free_rows).map(|(own, free)| own & free);
        let Some((word, rows)) = candidates.enumerate().find(|&(_, rows)| rows != 0) else {
            return false;
        };
        let bit = rows.trailing_zeros() as usize;
        free_rows[word] ^= 1 << bit;
        if self.basis[64 * word + bit].replace(column) != Some(column) {
            let mut other_rows = self.column(column).to_vec();
            other_rows[word] ^= 1 << bit;
            for vector in self.tableau.chunks_exact_mut(self.words) {
                if vector[word] >> bit & 1 == 1 {
                    add(vector, &other_rows);
                }
            }
            self.steps += self.weights.len() + self.tableau.len() / 16;
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use tour_model::solver::stream;

    use super::*;

    #[test]
    fn solutions_add_up_to_the_right_side_and_include_a_planted_one() {
        for seed in 0..50 {
            let random = &mut stream(seed, &[]);
            let columns: Vec<Bits> =
                (0..300).map(|_| vec![random.random(), random.random()]).collect();
            let sum = |chosen: &[usize]| {
                let mut sum = vec![0; 2];
                chosen.iter().for_each(|&at| add(&mut sum, &columns[at]));
                sum
            };
            // The heaviest of these is too far down the order for the basis.
            let planted = vec![3, 40, 77, 290];
            let weighted = columns.iter().zip((0..).map(|at| f64::from(at) / 500.0));
            let mut decoder = Decoder::new(weighted, &sum(&planted));
            (0..4).for_each(|_| decoder.search(8.0, (0.2, random), |_| 0.0));
            assert!(decoder.solutions.contains(&planted), "seed {seed}");
            assert!(decoder.solutions.iter().all(|solution| sum(solution) == sum(&planted)));
        }
    }
}
