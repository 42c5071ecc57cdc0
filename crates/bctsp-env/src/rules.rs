//! The agents' tables, and the equations by which each rule changes them.
//!
//! Sources: the poster of Gonzalez, Asendorf and Tang with its code, the group's later paper (SECON
//! 2024), and Gambardella and Dorigo (1995) for Ant-Q.
//!
//! Throughout, an agent goes from `u` to `v`, at distance w, for prize p_v.

use fearless_simd::Simd;
use rl_core::{LearnedTable, QTable, power};
use tour_model::solver::feasible::{LANES, Walk};
use tour_model::{BudgetForm, Limits};

use crate::arcs::{ArcTable, Arcs};
use crate::choice::{self, Wheel};
use crate::slips::Slips;
use crate::{Config, Route, Rule};

/// No score or value is larger, so that a row's sum stays finite whatever the exponents.
const CEILING: f64 = 1e290;

/// The tables that all agents share.
pub struct Tables<'a> {
    arcs: &'a Arcs<'a>,
    config: Config,
    q: QTable,
    /// What reinforcement has added to an arc's first reward, by tail and then in order of head. Few
    /// arcs ever earn anything, but they would touch most pages of a full table.
    earned: Vec<Vec<(usize, f64)>>,
    /// The width of each arc on the roulette wheel.
    scores: ArcTable<f64>,
    wheel: Wheel,
    /// Only under [`Rule::Original`].
    slips: Option<Slips>,
}

impl<'a> Tables<'a> {
    /// Q starts as the rule says, or at `table`. `None` if a limit cuts in.
    pub fn new(
        arcs: &'a Arcs<'a>,
        config: Config,
        table: Option<&LearnedTable>,
        limits: &Limits,
    ) -> Option<Self> {
        let nodes = arcs.nodes();
        let mut q = QTable::zeros(nodes, nodes.next_multiple_of(LANES))
            .expect("the limit on stops is within the table's");
        let mut slips = (config.rule == Rule::Original).then(|| Slips::new(arcs.form));
        let scores = ArcTable::from_fn(nodes, limits, |u, v| {
            let first = match (table, config.rule) {
                (Some(table), _) => bounded(table.get(u, v)),
                (None, Rule::LaterPaper | Rule::AntQ) => first_value(arcs, u, v),
                (None, _) => 0.0,
            };
            // Pages of zeros take no memory until they are written.
            if first != 0.0 {
                q.set(u, v, first);
                slips.iter_mut().for_each(|slips| slips.set(u, v, first));
            }
            match config.rule {
                Rule::AuthorsCode | Rule::Original => attraction(arcs, &config, u, v),
                Rule::Listing | Rule::LaterPaper | Rule::AntQ => score(arcs, &config, u, v, first),
            }
        })?;
        let (earned, wheel) = (vec![Vec::new(); nodes], Wheel::new(nodes));
        Some(Self { arcs, config, q, earned, scores, wheel, slips })
    }

    /// The values of Q, to keep.
    pub fn into_table(self) -> LearnedTable {
        let Self { arcs, q, scores, slips, .. } = self;
        drop((scores, slips));
        LearnedTable::from_fn(arcs.nodes(), arcs.nodes(), |u, v| q.get(u, v))
    }

    /// The feasible node with the largest Q.
    #[inline(always)]
    pub fn most_valued<S: Simd>(&mut self, simd: S, walk: &Walk<&BudgetForm>) -> Option<usize> {
        let (u, arcs) = (walk.here(), self.arcs);
        let (v, _) = self.q.peak(0, u);
        if walk.can_visit_at(v, arcs.weight(u, v)) {
            return Some(v);
        }
        choice::best(simd, arcs.feasible(walk), self.q.row(u).as_chunks().0)
    }

    /// The feasible node that the rule rates highest.
    #[inline(always)]
    pub fn exploit<S: Simd>(&mut self, simd: S, walk: &Walk<&BudgetForm>) -> Option<usize> {
        match (&self.slips, self.config.rule) {
            (Some(slips), _) => choice::best_or_last::<S, true>(
                simd,
                self.arcs.feasible(walk),
                slips.greedy_row(walk.here()),
            ),
            (_, Rule::AuthorsCode) => self.most_valued(simd, walk),
            _ => choice::best(simd, self.arcs.feasible(walk), self.scores.row(walk.here())),
        }
    }

    /// A feasible node, drawn in proportion to its score; evenly if no score is above 0.
    #[inline(always)]
    pub fn explore<S: Simd>(
        &mut self,
        simd: S,
        walk: &Walk<&BudgetForm>,
        spin: f64,
    ) -> Option<usize> {
        let (set, scores) = (self.arcs.feasible(walk), self.scores.row(walk.here()));
        self.wheel.draw(simd, set, scores, spin).or_else(|| {
            let count = walk.feasible().count();
            (count > 0).then(|| walk.feasible().nth((spin * count as f64) as usize))?
        })
    }

    /// Learns from a step that left `u`. Only the later paper's rule and Ant-Q do:
    ///
    /// Q(u, v) ← (1 - α) Q(u, v) + α γ max over unvisited b of Q(v, b)
    #[inline(always)]
    pub fn learn_from_step<S: Simd>(&mut self, simd: S, u: usize, walk: &Walk<&BudgetForm>) {
        if let Rule::LaterPaper | Rule::AntQ = self.config.rule {
            let v = walk.here();
            let b = choice::best(simd, self.arcs.unvisited(walk), self.q.row(v).as_chunks().0);
            let ahead = b.map_or(0.0, |b| self.q.get(v, b));
            self.move_towards(u, v, self.config.gamma * ahead);
        }
    }

    /// Learns from an episode's routes. `best_so_far` is the first route to have reached the largest
    /// prize so far, and `is_new` says whether this episode found it.
    pub fn learn_from_episode(
        &mut self,
        episode: u64,
        routes: &[Route],
        best_so_far: &Route,
        is_new: bool,
    ) {
        let Config { rule, alpha, reward_weight, .. } = self.config;
        let prize = |route: &Route| self.arcs.form.user_prize(route.prize);
        match rule {
            // r ← r + k W / P, where k is the episode's number if it found the route, else 1.
            Rule::AuthorsCode | Rule::Original => {
                let k = if is_new { episode as f64 } else { 1.0 };
                let bonus = ratio(k * reward_weight, prize(best_so_far));
                self.reinforce(best_so_far, |_| bonus);
            }
            // r ← r + α (P - Q)
            Rule::Listing if is_new => {
                let prize = prize(best_so_far);
                self.reinforce(best_so_far, |q| alpha * (prize - q));
            }
            Rule::Listing => {}
            // r ← r + W / P
            Rule::LaterPaper => {
                let richest = Route::richest(routes);
                let bonus = ratio(reward_weight, prize(richest));
                self.reinforce(richest, |_| bonus);
            }
            // r ← r + W / length
            Rule::AntQ => {
                let shortest = Route::shortest(routes);
                let bonus = ratio(reward_weight, self.arcs.length(shortest.length));
                self.reinforce(shortest, |_| bonus);
            }
        }
    }

    /// Along a route, adds to r a bonus that may depend on Q, and then:
    ///
    /// Q(u, v) ← (1 - α) Q(u, v) + α (r(u, v) + γ max over all b of Q(v, b))
    fn reinforce(&mut self, route: &Route, bonus: impl Fn(f64) -> f64) {
        for (u, v) in self.arcs.legs(&route.cycle) {
            let row = &mut self.earned[u];
            let at = row.binary_search_by_key(&v, |&(head, _)| head).unwrap_or_else(|at| {
                row.insert(at, (v, 0.0));
                at
            });
            let earned = &mut row[at].1;
            *earned = bounded(*earned + bonus(self.q.get(u, v)));
            let reward = match self.config.rule {
                Rule::AuthorsCode | Rule::Original | Rule::Listing => *earned,
                Rule::LaterPaper | Rule::AntQ => first_reward(self.arcs, u, v) + *earned,
            };
            let ahead = if self.slips.is_some() { self.best_inward(v) } else { self.q.max(v) };
            self.move_towards(u, v, reward + self.config.gamma * ahead);
        }
    }

    /// The look-ahead of [`Rule::Original`]: max over all b of Q(b, v).
    fn best_inward(&self, v: usize) -> f64 {
        (0..self.arcs.nodes()).map(|b| self.q.get(b, v)).fold(f64::NEG_INFINITY, f64::max)
    }

    #[inline(always)]
    fn move_towards(&mut self, u: usize, v: usize, target: f64) {
        let alpha = self.config.alpha;
        let q = bounded((1.0 - alpha) * self.q.get(u, v) + alpha * target);
        self.q.set(u, v, q);
        if let Some(slips) = &mut self.slips {
            slips.set(u, v, q);
        } else if self.config.rule != Rule::AuthorsCode {
            *self.scores.get_mut(u, v) = score(self.arcs, &self.config, u, v, q);
        }
    }
}

/// ((p_u + p_v) / w)^δ p_v / w^β
fn attraction(arcs: &Arcs<'_>, config: &Config, u: usize, v: usize) -> f64 {
    let [p_u, p_v] = [u, v].map(|node| arcs.relative_prize(node));
    let w = arcs.relative_distance(u, v);
    ratio(power((p_u + p_v) / w, config.delta) * p_v, power(w, config.beta))
}

/// Q^δ p_v / w^β, with the sign of Q; without p_v for Ant-Q.
#[inline(always)]
fn score(arcs: &Arcs<'_>, config: &Config, u: usize, v: usize, q: f64) -> f64 {
    let p_v = if config.rule == Rule::AntQ { 1.0 } else { arcs.relative_prize(v) };
    let w = arcs.relative_distance(u, v);
    ratio(power(q.abs(), config.delta) * p_v, power(w, config.beta)).copysign(q)
}

/// Q starts at (p_u + p_v) / w, on every arc to another stop.
fn first_value(arcs: &Arcs<'_>, u: usize, v: usize) -> f64 {
    if u == v || arcs.form.graph().hub() == Some(v) {
        return 0.0;
    }
    ratio(arcs.prize(u) + arcs.prize(v), arcs.length(arcs.weight(u, v)))
}

/// r starts at -w / p_v.
fn first_reward(arcs: &Arcs<'_>, u: usize, v: usize) -> f64 {
    -ratio(arcs.length(arcs.weight(u, v)), arcs.prize(v))
}

/// A quotient of amounts that are not negative; 0 where the divisor is, as a prize may be.
#[inline(always)]
fn ratio(amount: f64, divisor: f64) -> f64 {
    if divisor == 0.0 { 0.0 } else { (amount / divisor).min(CEILING) }
}

#[inline(always)]
fn bounded(value: f64) -> f64 {
    value.clamp(-CEILING, CEILING)
}
