//! The tuning of branch-and-cut. It changes how long a proof takes, never what is proved.

/// The parameters of branch-and-cut. "The gap" lies between a relaxation and the best route.
#[derive(Clone, Debug, PartialEq)]
pub struct Tuning {
    /// The nearest edges of each node in the first LP. Few others are ever needed.
    pub core_edges: usize,
    /// The unused edges that stay in the LP, for each degree equation.
    pub unused_edges: f64,
    /// The share of the columns that must be fixed or dear before the rows are written without them.
    pub spare_columns: f64,
    /// The most edges of each node that one round of pricing adds.
    pub entering_edges: usize,
    /// Edges enter with a reduced cost up to this share of the gap, which saves rounds of pricing.
    pub entering_margin: f64,
    /// The LP's work between two rounds of pricing, as a multiple of the work of one.
    pub pricing_interval: f64,
    /// The share of the gap that unpriced edges may take off the bound: at the root, below it,
    /// and while cuts still come.
    pub pricing_loss: [f64; 3],
    /// The rounds of cuts over which tailing off is judged, at the root and below it.
    pub tailing_rounds: [usize; 2],
    /// The share of the gap that those rounds must close.
    pub tailing_gain: [f64; 2],
    /// A round that closes less than this share of the gap is followed by combs, even among subtours.
    pub stalling_gain: f64,
    /// The most rounds of cuts in a subproblem.
    pub most_rounds: usize,
    /// A cut with no dual for this many solves leaves the LP.
    pub cut_age: u32,
    /// The most cuts of a kind that are added in a round: so many and, for each node, so many more
    /// without a handle and with one.
    pub cuts_per_round: (usize, [f64; 2]),
    /// The subtours that get nested cuts in a round, their fewest nodes, and the cuts for each.
    pub nested_cuts: (usize, usize, usize),
    /// The largest cosine between two rows that are added in one round.
    pub parallelism: f64,
    /// The most cuts in the pool. The longest unused go first.
    pub pool_size: usize,
    /// The most pooled combs that are tightened in a round.
    pub tightenings: usize,
    /// A comb is worth tightening if its slack is less than this.
    pub tightening_slack: f64,
    /// The most slack that a domino may have.
    pub domino_slack: f64,
    /// What each edge at a domino's border adds to its slack, so that cuts come out sparse.
    pub domino_edge_cost: f64,
    /// What a cut adds to the slack of its dominoes, so that the next cuts differ from it.
    pub domino_reuse_cost: f64,
    /// The most edges that are deleted one by one to make a support graph planar.
    pub nonplanar_edges: usize,
    /// What each edge adds to the weight of a mod-2 cut, so that those come out sparse.
    pub mod_two_edge_cost: f64,
    /// The most groups of nodes in a half of a domino for mod-2 cuts.
    pub half_groups: usize,
    /// The information sets that are tried for mod-2 cuts in a round.
    pub information_sets: usize,
    /// The most equations for which mod-2 cuts are sought, since the time grows with their cube.
    pub parity_equations: usize,
    /// A node that is visited less than this joins a neighbour before dominoes are sought.
    pub domino_visit: f64,
    /// How many times as far from the other nodes a cluster is as its own nodes are from each other.
    pub cluster_separation: f64,
    /// A node whose `y` is this far from 0 and 1 is branched on before any edge.
    pub node_fraction: f64,
    /// A set is branched on only if its border is this far, as a share, from both sides.
    pub border_fraction: f64,
    /// The most candidates for branching, and the most in a row that may fail to be the best.
    pub candidates: (usize, usize),
    /// The observations of a candidate after which pseudo-costs replace strong branching.
    pub reliability: u32,
    /// The subproblems that are worked on side by side, whatever the number of threads.
    pub active_subproblems: usize,
    /// The least counted work between two repairs of a rounded solution, for each node.
    pub repair_interval: u64,
    /// The counted work after which the caller is first asked to search, and not just repair.
    pub first_search: u64,
    /// The routes just over the budget that are met before the quota tree is started.
    pub near_ties: usize,
    /// The bytes that waiting subproblems may hold. Beyond them the search goes depth first.
    pub memory: usize,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            core_edges: 5,
            unused_edges: 1.3,
            spare_columns: 0.1,
            entering_edges: 3,
            entering_margin: 0.002,
            pricing_interval: 8.0,
            pricing_loss: [0.02, 0.2, 0.1],
            tailing_rounds: [6, 2],
            tailing_gain: [0.04, 0.25],
            stalling_gain: 0.02,
            most_rounds: 500,
            cut_age: 3,
            cuts_per_round: (20, [0.3, 0.1]),
            nested_cuts: (2, 9, 10),
            parallelism: 0.9,
            pool_size: 2000,
            tightenings: 30,
            tightening_slack: 0.3,
            domino_slack: 0.55,
            domino_edge_cost: 0.002,
            domino_reuse_cost: 0.1,
            nonplanar_edges: 30,
            mod_two_edge_cost: 0.004,
            half_groups: 20,
            information_sets: 8,
            parity_equations: 1500,
            domino_visit: 0.9,
            cluster_separation: 1.5,
            node_fraction: 0.05,
            border_fraction: 0.2,
            candidates: (6, 2),
            reliability: 1,
            active_subproblems: 8,
            repair_interval: 100_000,
            first_search: 200_000_000,
            near_ties: 8,
            memory: 128 << 20,
        }
    }
}
