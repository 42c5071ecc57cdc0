//! A budgeted route as an episode, for agents that act from outside.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use rl_core::{ActionSet, Environment, RouteEnvironment, Score};
use tour_model::solver::feasible::Walk;
use tour_model::{BudgetForm, Distance, Limits, Prize};

use crate::Error;
use crate::config::refuse_constraints;

/// The state is the node that the agent is at, and an action is the next node.
///
/// The open actions are the [feasible set](Walk), which P-MARL's agents choose from too, and
/// [`home`](RouteEnvironment::home), which ends the episode. So no episode exceeds the budget.
/// Home is the end, or if the end is free, one more node after the stops.
///
/// A step earns the prize of its stop. The step home earns the rest, such as the prizes of the
/// start and the end, so an episode's rewards add up to its route's prize.
///
/// ```
/// use bctsp_env::BudgetEnvironment;
/// use bctsp_env::rl_core::Environment;
/// use bctsp_env::tour_model::{BudgetForm, Costs, Metric, Problem};
///
/// let line = Costs::planar(Metric::Euclidean, [[0.0, 0.0], [-2.0, 0.0], [4.0, 0.0], [5.0, 0.0]]);
/// let problem = Problem::builder(line).prizes([1.0, 5.0, 4.0, 3.0]).budget(Some(10.0)).build()?;
/// let mut environment = BudgetEnvironment::owning(BudgetForm::new(&problem)?)?;
///
/// assert_eq!(environment.try_step(2)?.reward, 4.0);
/// assert_eq!(environment.mask(), [true, false, false, true]);
/// assert!(environment.try_step(1).is_err());
/// assert_eq!(environment.try_step(0)?.reward, 1.0);
/// assert_eq!(environment.route(), Some(vec![0, 2]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct BudgetEnvironment<Form = Arc<BudgetForm>> {
    start: Walk<Form>,
    walk: Walk<Form>,
    is_over: bool,
    /// Listed only when asked for, since that takes a pass over all nodes.
    open: OnceLock<ActionSet>,
}

impl BudgetEnvironment {
    /// An environment that owns its form.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn owning(form: BudgetForm) -> Result<Self, Error> {
        Self::new(Arc::new(form), &Limits::default())
    }
}

impl<Form: Deref<Target = BudgetForm> + Clone> BudgetEnvironment<Form> {
    /// The environment of a reference or pointer to a budget form, at the start of an episode.
    ///
    /// # Errors
    /// If the form has required stops or fixed edges, or no way from its start to its end is found.
    pub fn new(form: Form, limits: &Limits) -> Result<Self, Error> {
        refuse_constraints(&form)?;
        let start = Walk::new(form, limits)?;
        Ok(Self { walk: start.clone(), start, is_over: false, open: OnceLock::new() })
    }

    /// The form that it was made from.
    pub fn form(&self) -> &BudgetForm {
        self.walk.form()
    }

    /// The node that the agent is at.
    pub fn here(&self) -> usize {
        if self.is_over { self.walk.home() } else { self.walk.here() }
    }

    /// The budget that is left, in the user's units. Where the budget is far more than any route
    /// can spend, this counts down from a smaller amount that is still enough for every route.
    pub fn budget_left(&self) -> f64 {
        let (form, walk) = (self.form(), &self.walk);
        form.user_length(if self.is_over { form.budget() - walk.length() } else { walk.left() })
    }

    /// The cycle of the episode that has just ended.
    pub fn cycle(&self) -> Vec<usize> {
        self.walk.completed().collect()
    }

    /// The stops of the episode from its start, once it has ended.
    pub fn route(&self) -> Option<Vec<usize>> {
        self.is_over.then(|| self.form().route(&self.cycle()))
    }

    /// A node whose way home is below the first is feasible, and one above the second is not.
    ///
    /// By the triangle inequality, w(u, v) is within w(u, t) of w(v, t). That spares three
    /// distances in four on a fresh problem, which has no table of them.
    fn doubtful_ways(&self) -> [Distance; 2] {
        let (form, walk) = (self.form(), &self.walk);
        let (graph, ends) = (form.graph(), [walk.here(), walk.home()]);
        let is_at_hub = graph.hub().is_some_and(|hub| ends.contains(&hub));
        if !graph.is_metric() || form.has_exact_lengths() || is_at_hub {
            return [Distance::ZERO, walk.left()];
        }
        let beyond_rounding = 4 + (form.budget().0 >> 20);
        let spread = graph.weight(ends[0], ends[1]).0 + beyond_rounding;
        [-spread, spread].map(|spread| Distance((walk.left().0 + spread) / 2))
    }

    /// A route needs a stop, so one with both ends free cannot end before it has begun.
    fn can_end(&self) -> bool {
        let is_empty =
            Some(self.walk.here()) == self.form().graph().hub() && self.form().end().is_none();
        self.walk.can_go_home() && !(is_empty && self.walk.feasible().next().is_some())
    }
}

impl<Form: Deref<Target = BudgetForm> + Clone> Environment for BudgetEnvironment<Form> {
    fn states(&self) -> usize {
        self.actions()
    }

    fn actions(&self) -> usize {
        self.form().graph().size()
    }

    fn reset(&mut self) -> usize {
        self.walk.restart(&self.start);
        (self.is_over, self.open) = (false, OnceLock::new());
        self.here()
    }

    fn open(&self) -> &ActionSet {
        let nodes = self.actions();
        self.open.get_or_init(|| ActionSet::of(nodes, (0..nodes).filter(|&node| self.allows(node))))
    }

    fn write_mask(&self, mask: &mut [bool]) {
        if self.is_over {
            return mask.fill(false);
        }
        let (walk, [near, far]) = (&self.walk, self.doubtful_ways());
        let ways_home = walk.ways_home().as_flattened();
        for (block, (marks, ways)) in mask.chunks_mut(64).zip(ways_home.chunks(64)).enumerate() {
            // Bits, since a branch on each node would be mispredicted.
            let mut doubtful = 0_u64;
            for (is_open, &way) in marks.iter_mut().zip(ways).rev() {
                *is_open = way < near;
                doubtful = 2 * doubtful + u64::from((near <= way) & (way <= far));
            }
            while doubtful != 0 {
                let at = doubtful.trailing_zeros() as usize;
                marks[at] = walk.can_visit(64 * block + at);
                doubtful &= doubtful - 1;
            }
        }
        mask[walk.home()] = self.can_end();
    }

    fn is_over(&self) -> bool {
        self.is_over
    }

    #[inline]
    fn step(&mut self, action: usize) -> (f64, usize) {
        self.open.take();
        let prize: Prize = if action == self.walk.home() {
            self.is_over = true;
            self.start.prize()
        } else {
            self.walk.visit(action);
            self.form().prizes()[action]
        };
        (self.form().user_prize(prize), action)
    }
}

impl<Form: Deref<Target = BudgetForm> + Clone> RouteEnvironment for BudgetEnvironment<Form> {
    fn is_symmetric(&self) -> bool {
        self.form().graph().is_symmetric()
    }

    fn visits_every_node(&self) -> bool {
        false
    }

    fn arc_length(&self, from: usize, to: usize) -> f64 {
        let weight = self.form().graph().weight(from, to);
        if weight <= self.form().budget() { weight.0 as f64 } else { f64::INFINITY }
    }

    fn node_prize(&self, node: usize) -> f64 {
        self.form().prizes()[node].0 as f64
    }

    #[inline]
    fn home(&self) -> usize {
        self.walk.home()
    }

    #[inline]
    fn allows(&self, action: usize) -> bool {
        !self.is_over
            && if action == self.home() { self.can_end() } else { self.walk.can_visit(action) }
    }

    fn score(&self) -> Score {
        Score { prize: self.walk.prize().0, length: self.walk.length().0 }
    }
}
