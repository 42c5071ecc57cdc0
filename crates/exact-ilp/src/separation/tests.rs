//! No cut may be found for a mixture of valid cycles, and known cuts must be.

use std::collections::BTreeMap;

use rand::RngExt;
use rand::seq::SliceRandom;
use tour_model::solver::{Graph, stream};
use tour_model::{BudgetForm, Costs, Limits, Matrix, Metric, Problem, TourForm};

use super::*;
use crate::branching::PseudoCosts;
use crate::cut::{Marks, NodeSet};
use crate::form::Form;
use crate::presolve::Presolved;

fn presolved(form: Form<'_>) -> Presolved<'_> {
    Presolved::new(form, &Limits::default())
}

fn on_a_line(size: usize) -> tour_model::ProblemBuilder {
    Problem::builder(Costs::planar(Metric::Euclidean, (0..size).map(|at| [at as f64, 0.0])))
}

fn mixture(model: Model<'_>, cycles: &[Vec<usize>]) -> Vec<(Variable, f64)> {
    let mut values = BTreeMap::new();
    for (from, to) in cycles.iter().flat_map(|cycle| Graph::arcs(cycle)) {
        for variable in [Variable::node(from), model.edge(from, to)] {
            *values.entry(variable).or_insert(0.0) += 1.0 / cycles.len() as f64;
        }
    }
    values.into_iter().collect()
}

fn separate(model: Model<'_>, solution: &[(Variable, f64)], cutoff: i64) -> Vec<Arc<Cut>> {
    separate_with(model, solution, cutoff, &[], &[])
}

fn separate_with(
    model: Model<'_>,
    solution: &[(Variable, f64)],
    cutoff: i64,
    binding: &[Arc<Cut>],
    clusters: &[NodeSet],
) -> Vec<Arc<Cut>> {
    let support = &Support::new(model, solution);
    let split = (!model.graph().is_symmetric()).then(|| support.on_vertices(model, solution));
    let (pool, pseudo_costs) = (&Pool::default(), &PseudoCosts::default());
    let best = &(0..model.size()).collect::<Vec<_>>();
    let shared = &Shared { pool, pseudo_costs, cutoff, best, clusters };
    let (vertices, context) = (split.as_ref().unwrap_or(support), &Context::default());
    let separator = Separator {
        model,
        solution,
        support,
        vertices,
        binding,
        shared,
        context,
        round: 0,
        is_stalled: true,
    };
    separator.separate().cuts
}

#[test]
fn no_cut_removes_a_mixture_of_routes() {
    const SIZE: usize = 24;
    let tour = TourForm::new(&on_a_line(SIZE).build().unwrap()).unwrap();
    let budget = BudgetForm::new(&on_a_line(SIZE).budget(Some(1e3)).build().unwrap()).unwrap();
    let both = [Form::Tour(&tour), Form::Budget(&budget)].map(presolved);
    for seed in 0..400 {
        let random = &mut stream(seed, &[]);
        let model = Model::new(&both[seed as usize % 2]);
        let mut order: Vec<usize> = (0..SIZE).collect();
        order.shuffle(random);
        let variant = |_| {
            order[random.random_range(0..SIZE / 2)..random.random_range(SIZE / 2..SIZE)].reverse();
            let is_kept =
                |&node: &usize| node < 3 || model.requires(node) || random.random_bool(0.85);
            order.iter().copied().filter(is_kept).collect::<Vec<_>>()
        };
        let cycles: Vec<_> = (0..2 + seed % 3).map(variant).collect();
        let cutoff = cycles
            .iter()
            .map(|cycle| model.presolved.form.cycle_cost(cycle).unwrap())
            .max()
            .unwrap();
        assert_eq!(separate(model, &mixture(model, &cycles), cutoff), [], "seed {seed}");
    }
}

#[test]
fn two_triangles_at_a_half_give_a_blossom() {
    let form = TourForm::new(&on_a_line(6).build().unwrap()).unwrap();
    let presolved = presolved(Form::Tour(&form));
    let model = Model::new(&presolved);
    let sides = (0..6).map(|node| (model.edge(node, node / 3 * 3 + (node + 1) % 3), 0.5));
    let rungs = (0..3).map(|node| (model.edge(node, node + 3), 1.0));
    let nodes = (0..6).map(|node| (Variable::node(node), 1.0));
    let cuts = separate(model, &sides.chain(rungs).chain(nodes).collect::<Vec<_>>(), i64::MAX);
    assert_eq!(cuts.len(), 1);
    assert_eq!(cuts[0].sets, [vec![0, 1, 2], vec![0, 3], vec![1, 4], vec![2, 5]]);
}

#[test]
fn a_poor_cycle_cannot_pay_for_one_over_the_budget() {
    let form = BudgetForm::new(&on_a_line(9).budget(Some(10.0)).build().unwrap()).unwrap();
    let presolved = presolved(Form::Budget(&form));
    let model = Model::new(&presolved);
    let cuts = separate(model, &mixture(model, &[vec![0, 1, 2], (0..9).collect()]), -4);
    assert!(cuts.contains(&Arc::new(Cut::crossing(vec![0, 1, 2], None, 9))), "{cuts:?}");
}

#[test]
fn a_cycle_over_the_budget_is_cut_off_by_both_covers() {
    let form = BudgetForm::new(&on_a_line(4).budget(Some(5.0)).build().unwrap()).unwrap();
    let presolved = presolved(Form::Budget(&form));
    let model = Model::new(&presolved);
    let cuts = separate(model, &mixture(model, &[vec![0, 1, 2, 3]]), -3);
    let shapes: Vec<_> = cuts.iter().map(|cut| (cut.sets.len(), cut.rhs)).collect();
    assert!(shapes.contains(&(4, -6)) && shapes.contains(&(4, 2)), "{cuts:?}");
}

/// Unvisited nodes join the sets, so a cut must also hold for routes unlike the solution.
#[test]
fn cuts_for_any_mixture_of_loops_hold_for_other_routes() {
    const SIZE: usize = 9;
    let form = BudgetForm::new(&on_a_line(SIZE).budget(Some(12.0)).build().unwrap()).unwrap();
    let presolved = presolved(Form::Budget(&form));
    let model = Model::new(&presolved);
    let random = &mut stream(0, &[]);
    let mut draw = |least: usize| {
        let mut cycle: Vec<usize> = (0..SIZE).collect();
        cycle[1..].shuffle(random);
        cycle.truncate(random.random_range(least..7));
        cycle
    };
    let routes = (0..1000).map(|_| draw(3)).filter(|cycle| form.admits(cycle));
    let supports: Vec<_> =
        routes.map(|cycle| Support::new(model, &mixture(model, &[cycle]))).collect();
    let mut checked = 0;
    for _ in 0..200 {
        for cut in separate(model, &mixture(model, &[draw(2), draw(2), draw(2)]), -3) {
            assert!(supports.iter().all(|route| route.gauge()(&cut) < 1e-9), "{cut:?}");
            checked += 1;
        }
    }
    assert!(checked > 50, "only {checked} cuts");
}

/// The least left side of a cut over the cycles of three or more nodes, by dynamic programming.
fn least_left_side(model: Model<'_>, cut: &Cut) -> i32 {
    let (size, vertices) = (model.size(), model.vertices());
    let edges = |from: usize| {
        (0..vertices)
            .filter(|&to| to != from)
            .map(|to| (to, (from.min(to), from.max(to))))
            .collect()
    };
    let mut factors = vec![vec![0; vertices]; vertices];
    cut.for_each_term(
        &(0..vertices).map(edges).collect::<Vec<_>>(),
        &mut Marks::new(vertices),
        |(a, b), amount| {
            factors[a][b] += amount;
            factors[b][a] += amount;
        },
    );
    let visit = |node: usize| {
        let anchors = cut.anchors.iter().filter(|&&at| usize::from(at) % size == node);
        factors[node][model.entry(node)] - 2 * anchors.count() as i32
    };
    let visits: Vec<i32> = (0..size).map(visit).collect();
    let step = |from: usize, to: usize| factors[from][model.entry(to)] + visits[to];
    // By the set of nodes visited, the depot among them, and the last of them.
    let mut paths = vec![i32::MAX; size << size];
    paths[size] = 0;
    let mut least = i32::MAX;
    for set in (1..1_usize << size).step_by(2) {
        for last in 0..size {
            let sum = paths[set * size + last];
            if sum == i32::MAX {
                continue;
            }
            if set.count_ones() as usize >= if model.budget().is_some() { 3 } else { size } {
                least = least.min(sum + step(last, 0));
            }
            for next in (0..size).filter(|next| set >> next & 1 == 0) {
                let path = &mut paths[(set | 1 << next) * size + next];
                *path = (*path).min(sum + step(last, next));
            }
        }
    }
    least
}

/// Two short cycles at a half, whose nodes are paired by full edges, mixed with some routes.
fn fractional_point(model: Model<'_>, random: &mut impl RngExt) -> Vec<(Variable, f64)> {
    let mut order: Vec<usize> = (0..model.size()).collect();
    order.shuffle(random);
    let (mut values, share) = (BTreeMap::new(), [1.0, 0.8, 0.6][random.random_range(0..3)]);
    let mut add = |from: usize, to: usize, value: f64| {
        for (from, to) in [(from, to), (to, from)] {
            *values.entry(model.edge(from, to)).or_insert(0.0) += share * value / 2.0;
        }
    };
    let teeth = [3, 5][random.random_range(0..2)];
    let mut paths: Vec<Vec<usize>> = order.chunks(2).take(teeth).map(<[_]>::to_vec).collect();
    order[2 * teeth..].iter().for_each(|&node| paths[random.random_range(0..teeth)].push(node));
    paths.iter().flat_map(|path| path.windows(2)).for_each(|pair| add(pair[0], pair[1], 1.0));
    for _ in 0..2 {
        let ends: Vec<usize> = paths.iter().map(|path| path[0]).collect();
        Graph::arcs(&ends).for_each(|(from, to)| add(from, to, 0.5));
        paths.iter_mut().for_each(|path| path.reverse());
        paths.swap(0, random.random_range(0..2));
    }
    let mut route = paths.concat();
    route.retain(|&node| model.requires(node) || random.random_bool(0.9));
    route[random.random_range(0..3)..random.random_range(3..6)].reverse();
    order.iter().for_each(|&node| *values.entry(Variable::node(node)).or_insert(0.0) += share);
    for (variable, value) in mixture(model, &[route]) {
        *values.entry(variable).or_insert(0.0) += (1.0 - share) * value;
    }
    values.into_iter().filter(|&(_, value)| value > 0.0).collect()
}

fn directed(size: usize) -> tour_model::ProblemBuilder {
    let skewed = (0..size * size).map(|at| (at / size * 2 + at % size + 1) as f64).collect();
    Problem::builder(Costs::Matrix(Matrix::new(size, skewed).unwrap()))
}

/// Each point is half of each of two assignments with subtours.
#[test]
fn mod_two_cuts_are_violated_and_hold_for_every_tour() {
    const SIZE: usize = 10;
    let form = TourForm::new(&directed(SIZE).build().unwrap()).unwrap();
    let presolved = presolved(Form::Tour(&form));
    let (model, mut checked) = (Model::new(&presolved), 0);
    for seed in 0..300 {
        let random = &mut stream(seed, &[]);
        let mut values: BTreeMap<_, _> = (0..SIZE).map(|at| (Variable::node(at), 1.0)).collect();
        for _ in 0..2 {
            let mut order: Vec<usize> = (0..SIZE).collect();
            order.shuffle(random);
            let (first, second) = order.split_at(random.random_range(2..SIZE - 1));
            for (from, to) in Graph::arcs(first).chain(Graph::arcs(second)) {
                *values.entry(model.edge(from, to)).or_insert(0.0) += 0.5;
            }
        }
        let point: Vec<_> = values.into_iter().collect();
        let vertices = Support::new(model, &point).on_vertices(model, &point);
        if separate(model, &point, 0).iter().any(|cut| cut.handles == 0) {
            continue;
        }
        for cut in mod_two::cuts(&vertices, 2 * SIZE, 0, &Context::default()) {
            assert!(vertices.gauge()(&cut) > VIOLATED, "seed {seed}: {cut:?}");
            assert!(least_left_side(model, &cut) >= cut.rhs, "seed {seed}: {cut:?}");
            checked += 1;
        }
    }
    assert!(checked > 50, "only {checked} cuts");
}

#[test]
fn every_kind_of_cut_holds_for_every_cycle() {
    const SIZE: usize = 11;
    let mut counts = BTreeMap::new();
    for builder in [on_a_line(SIZE), directed(SIZE)] {
        let problem = builder.budget(Some(1e3)).build().unwrap();
        let (tour, budget) = (TourForm::new(&problem).unwrap(), BudgetForm::new(&problem).unwrap());
        for presolved in [Form::Tour(&tour), Form::Budget(&budget)].map(presolved) {
            let model = Model::new(&presolved);
            for seed in 0..60 {
                let random = &mut stream(seed, &[]);
                let mut point = fractional_point(model, random);
                let mut cuts = separate(model, &point, 0);
                // Lighter edges give subtours, and teeth with slack for stars.
                let cluster = vec![1, 2, 3, 4, 5];
                for (edge, value) in point.iter_mut().filter(|(variable, _)| !variable.is_node()) {
                    let [from, to] =
                        <[_; 2]>::from(edge.ends()).map(|end| cluster.contains(&(end as u16)));
                    *value *= if seed % 6 == 0 && from != to {
                        0.2
                    } else {
                        random.random_range(0.6..1.3)
                    };
                }
                let combs: Vec<_> = cuts.iter().filter(|cut| cut.handles > 0).cloned().collect();
                cuts.extend(separate_with(model, &point, 0, &combs, &[cluster]));
                for cut in cuts {
                    assert!(least_left_side(model, &cut) >= cut.rhs, "seed {seed}: {cut:?}");
                    let kind = match (cut.handles, cut.halves.len(), cut.weights[0]) {
                        (0, _, 1) => "subtour",
                        (0, ..) => "cluster",
                        (1, 0, _) => "comb",
                        (1, ..) => "domino parity",
                        _ => "star",
                    };
                    *counts.entry((kind, model.graph().is_symmetric())).or_insert(0) += 1;
                }
            }
        }
    }
    assert!(counts.len() == 10 && counts.values().all(|&count| count >= 3), "{counts:?}");
}

#[test]
fn a_planar_graph_is_kept_whole_and_any_other_is_made_planar() {
    const SIDE: usize = 6;
    for seed in 0..300 {
        let random = &mut stream(seed, &[]);
        let mut names: Vec<usize> = (0..SIDE * SIDE).collect();
        names.shuffle(random);
        // The rows and columns of a grid, and one diagonal of each cell or, in some graphs, both.
        let mut edges = Vec::new();
        let crossings = if seed % 2 == 0 { 0.0 } else { 0.3 };
        for at in (0..SIDE * (SIDE - 1)).filter(|at| at % SIDE < SIDE - 1) {
            let ends = [
                (at, at + 1, 0.9),
                (at, at + SIDE, 0.9),
                (at, at + SIDE + 1, 0.6),
                (at + 1, at + SIDE, crossings),
            ];
            for (from, to, chance) in ends {
                if random.random_bool(chance) {
                    edges.push((names[from], names[to], random.random::<f64>()));
                }
            }
        }
        let embedding = planar::embed(names.len(), edges.clone(), 100);
        assert!(crossings > 0.0 || embedding.edges.len() == edges.len(), "seed {seed}");
        // Euler's formula holds only for a drawing without crossings.
        let mut sets = crate::union_find::UnionFind::new(names.len());
        let forest = embedding.edges.iter().filter(|edge| sets.union(edge.0, edge.1)).count();
        let is_used =
            |&node: &usize| embedding.edges.iter().any(|edge| edge.0 == node || edge.1 == node);
        let components = (0..names.len()).filter(is_used).count() - forest;
        assert_eq!(
            embedding.face_count,
            embedding.edges.len() - forest + components,
            "seed {seed}"
        );
    }
    let complete = (0..5).flat_map(|a| (0..a).map(move |b| (a, b, (a * 5 + b) as f64))).collect();
    let kept = planar::embed(5, complete, 100).edges;
    assert!(kept.len() == 9 && kept.iter().all(|edge| (edge.0, edge.1) != (1, 0)));
}
