//! One run of the genetic search: grow a population, breed it until it agrees, refine its best.

use std::sync::Mutex;

use rand::seq::SliceRandom;
use rayon::prelude::*;
use tour_model::{Limits, Random, stream};

use super::census::{Census, Relink, are_alike};
use super::crossover::Crossover;
use super::member::{Member, Purse, Trainer};
use super::starts::Nursery;
use super::terrain::Terrain;
use super::walker::{Plan, Walker};
use crate::tour::Cycle;

/// The scratch space of one thread. No result depends on what it was last used for.
struct Bench<'a> {
    walker: Walker<'a>,
    crossover: Crossover<'a>,
}

/// Runs tasks in parallel, and keeps the best route that any of them finds within the budget.
pub(super) struct Evolution<'a> {
    terrain: &'a Terrain<'a>,
    limits: &'a Limits,
    report: &'a (dyn Fn(&Plan) + Sync),
    nursery: Nursery,
    benches: Mutex<Vec<Bench<'a>>>,
    seed: u64,
    batches: u64,
    stiffness: f64,
    pub best: Plan,
    pub work: u64,
}

impl<'a> Evolution<'a> {
    pub fn new(
        terrain: &'a Terrain<'a>,
        skeleton: Plan,
        seed: u64,
        limits: &'a Limits,
        report: &'a (dyn Fn(&Plan) + Sync),
    ) -> Self {
        let (best, nursery) = (skeleton.clone(), Nursery::new(terrain, skeleton));
        let (benches, stiffness) = (Mutex::default(), 3.0);
        Self {
            terrain,
            limits,
            report,
            nursery,
            benches,
            seed,
            batches: 0,
            stiffness,
            best,
            work: 0,
        }
    }

    /// Runs `count` tasks, each with its own random stream. Those that a limit forestalls yield
    /// nothing.
    fn batch<T: Send>(
        &mut self,
        count: usize,
        task: impl Fn(&Nursery, usize, &mut Trainer<'_, 'a>, &mut Crossover<'a>) -> T + Sync,
    ) -> Vec<T> {
        self.batches += 1;
        let benches = || self.benches.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let run = |index: usize| {
            if self.limits.is_reached() && self.batches > 1 {
                return None;
            }
            let spare = benches().pop();
            let mut bench = spare.unwrap_or_else(|| Bench {
                walker: Walker::new(self.terrain, self.limits),
                crossover: Crossover::new(self.terrain),
            });
            (bench.walker.work, bench.crossover.work) = (0, 0);
            let mut trainer = Trainer {
                walker: &mut bench.walker,
                random: stream(self.seed, &[self.batches, index as u64]),
                purse: Purse { price: 1.0, credit: 0 },
                stiffness: self.stiffness,
                record: self.best.totals,
                found: None,
                counted: 0,
            };
            let output = task(&self.nursery, index, &mut trainer, &mut bench.crossover);
            let (found, work) = (trainer.found, bench.walker.work + bench.crossover.work);
            benches().push(bench);
            Some((output, found, work))
        };
        let results: Vec<_> = (0..count).into_par_iter().filter_map(run).collect();
        let mut outputs = Vec::with_capacity(count);
        for (output, found, work) in results {
            found.into_iter().for_each(|plan| self.offer(plan));
            self.work += work + 1;
            outputs.push(output);
        }
        outputs
    }

    /// Keeps a route that fits the budget, if it is the best so far.
    pub fn offer(&mut self, plan: Plan) {
        if plan.totals.beats(self.best.totals) {
            (self.report)(&plan);
            self.best = plan;
        }
    }

    fn score(&self, member: &Member) -> f64 {
        member.purse.tariff(self.terrain, self.stiffness).score(member.plan.totals)
    }

    /// Makes a first good route.
    pub fn begin(&mut self) {
        self.batch(1, |nursery, _, trainer, _| {
            nursery.grow_greedily(trainer.walker);
            trainer.try_fitting();
        });
    }

    /// One run with a population of `size`.
    pub fn run(&mut self, size: usize) {
        let usual_len = self.best.order.len();
        let mut members = self.batch(size * 2, |nursery, _, trainer, _| {
            nursery.grow(trainer.walker, usual_len, &mut trainer.random);
            trainer.purse.price = trainer.walker.guess_price();
            trainer.descend();
            trainer.train(2, 0.05);
            trainer.finish()
        });
        members.sort_by(|a, b| self.score(b).total_cmp(&self.score(a)));
        members.truncate(size);
        let mut members = self.batch(members.len(), |_, index, trainer, _| {
            trainer.resume(&members[index]);
            trainer.train(2, 0.1);
            trainer.finish()
        });
        self.breed(&mut members);
        if let Some(champion) =
            members.iter().max_by(|a, b| self.score(a).total_cmp(&self.score(b)))
        {
            self.refine(champion);
        }
    }

    fn breed(&mut self, members: &mut [Member]) {
        let mut census = Census::new(self.terrain.size(), members.iter().map(|m| &m.links[..]));
        let mut random: Random = stream(self.seed, &[self.batches]);
        let (mut top, mut improved_at) = (f64::MIN, 0);
        for generation in 1.. {
            members.shuffle(&mut random);
            let parents = &*members;
            let children = self.batch(parents.len(), |_, index, trainer, crossover| {
                let (a, b) = (&parents[index], &parents[(index + 1) % parents.len()]);
                trainer.purse = a.purse;
                let tariff = trainer.tariff();
                let child = crossover.breed([a, b], &tariff, &census, &mut trainer.random);
                let (plan, changed) = child.as_ref().map_or((&a.plan, &[][..]), |c| (&c.0, &c.1));
                trainer.walker.load(plan);
                for &node in changed {
                    if trainer.walker.ring.contains(node) {
                        trainer.walker.wake(node);
                    }
                }
                trainer.descend();
                trainer.iterate(2, changed);
                if (generation + index) % 8 == 0 {
                    trainer.reprice();
                }
                let child = trainer.finish();
                let pairs = a.links.iter().zip(&child.links).enumerate();
                let changes = pairs.filter(|&(_, (&old, &new))| !are_alike(old, new));
                let changes: Vec<_> =
                    changes.map(|(node, (&old, &new))| Relink { node, old, new }).collect();
                (index, child, changes, crossover.distance())
            });
            let mut distance = 0;
            for (index, child, changes, apart) in children {
                changes.into_iter().for_each(|change| census.apply(change));
                members[index] = child;
                distance += apart;
            }
            let mean = members.iter().map(|member| self.score(member)).sum::<f64>();
            if mean > top {
                (top, improved_at) = (mean, generation);
            }
            let agree = distance <= members.len() * 4;
            if agree || generation - improved_at > 10 || self.limits.is_reached() {
                break;
            }
        }
    }

    /// Iterated local search under ever stiffer tariffs, which end close to the hard budget.
    pub fn refine(&mut self, member: &Member) {
        self.batch(1, |_, _, trainer, _| {
            trainer.resume(member);
            trainer.try_fitting();
            for _ in 0..3 {
                trainer.train(1, 1.0);
                trainer.stiffness *= 4.0;
            }
            trainer.try_fitting();
        });
    }
}

impl Trainer<'_, '_> {
    fn resume(&mut self, member: &Member) {
        self.walker.load(&member.plan);
        self.purse = member.purse;
    }

    /// Some rounds of so many kicks for each node of the route, each followed by a new price.
    fn train(&mut self, rounds: usize, kicks_per_node: f64) {
        for _ in 0..rounds {
            self.iterate(((self.walker.ring.len() + 10) as f64 * kicks_per_node) as usize, &[]);
            self.reprice();
        }
    }

    fn finish(&mut self) -> Member {
        self.look_for_record();
        if self.walker.limits.is_reached() {
            self.try_fitting();
        }
        Member::new(self.walker.terrain.size(), self.walker.plan(), self.purse)
    }
}
