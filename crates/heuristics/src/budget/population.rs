//! One run of the genetic search: grow a population, breed it until it agrees, refine its best.

use rand::seq::SliceRandom;

use super::cooling::Cooling;
use super::crossover::{Mating, Season};
use super::member::Member;
use super::starts::Nursery;
use super::tariff::Tariff;
use super::workshop::Workshop;
use crate::tour::crossover::EdgeCounts;

/// Starts grown for each member that is kept.
const STARTS: usize = 2;
/// How many times stiffer the tariff is for a cold population than for a hot one.
const HARDENING: f64 = 4.0;
/// A child gets so many kicks where it differs from its parent, and one more for so many nodes.
const CHILD_KICKS: usize = 3;
const NODES_PER_KICK: usize = 200;
/// Generations between two changes of a member's price.
const PRICE_PERIOD: usize = 8;
/// The heat at which refining begins.
const HEAT: f64 = 0.3;

pub(super) struct Population<'w, 'a> {
    pub workshop: &'w mut Workshop<'a>,
    pub stiffness: f64,
    pub members: Vec<Member>,
}

impl Population<'_, '_> {
    fn score(&self, member: &Member) -> f64 {
        let tariff = Tariff::new(self.workshop.terrain.budget, member.purse.price, self.stiffness);
        tariff.score(member.plan.totals)
    }

    /// Keeps the `count` members that score most, best first.
    pub fn cull(&mut self, count: usize) {
        let mut members = std::mem::take(&mut self.members);
        members.sort_by(|a, b| self.score(b).total_cmp(&self.score(a)));
        members.truncate(count);
        self.members = members;
    }

    /// Grows more starts than `size`, and goes on with the better ones.
    pub fn sprout(&mut self, nursery: &Nursery, size: usize) {
        let (usual_len, is_late) = (self.workshop.best.order.len(), self.lateness(0.5));
        let starts = self.workshop.batch(STARTS * size, self.stiffness, |at, trainer, _| {
            (at < 2 || !is_late()).then(|| {
                nursery.grow(trainer.walker, usual_len, &mut trainer.random);
                trainer.purse.price = trainer.walker.guess_price();
                trainer.descend();
                trainer.reprice();
                trainer.finish()
            })
        });
        self.members = starts.into_iter().flatten().collect();
        self.cull(size);
    }

    /// Tells whether a share of the time that is now left has passed, where time is to be filled.
    fn lateness(&self, share: f64) -> impl Fn() -> bool + Sync + use<> {
        let limits = self.workshop.limits.share(share);
        move || limits.fills_time() && limits.is_reached()
    }

    /// Breeds until the population is frozen.
    pub fn breed(&mut self, mut cooling: Cooling) {
        let (terrain, limits) = (self.workshop.terrain, self.workshop.limits);
        let is_late = self.lateness(0.6);
        let mut counts =
            EdgeCounts::new(terrain.size(), terrain.graph.is_symmetric(), self.members.len());
        let timely = self.members.iter().take_while(|_| !limits.is_reached());
        timely.flat_map(Member::edges).for_each(|edge| counts.add(edge));
        let mut random = self.workshop.random();
        let soft = self.stiffness;
        for generation in 1.. {
            if cooling.is_frozen() || limits.is_reached() {
                break;
            }
            self.members.shuffle(&mut random);
            self.stiffness = soft * libm::pow(HARDENING, cooling.progress());
            let share = self.renew(generation, cooling.temperature, &mut counts);
            let sum: f64 = self.members.iter().map(|member| self.score(member)).sum();
            cooling.observe(share, sum / self.members.len() as f64, is_late());
        }
        self.stiffness = soft;
    }

    /// Replaces each member by its child with the next; returns the share of trades made.
    fn renew(&mut self, generation: usize, temperature: f64, counts: &mut EdgeCounts) -> f64 {
        let parents = &self.members;
        let births =
            self.workshop.batch(parents.len(), self.stiffness, |at, trainer, crossover| {
                let (parent, mate) = (&parents[at], &parents[(at + 1) % parents.len()]);
                trainer.purse = parent.purse;
                let temperature = temperature * trainer.mean_charge(parent.plan.order.len());
                let season = Season { tariff: trainer.tariff(), counts, temperature };
                let Mating { child, cycles, adopted } =
                    crossover.breed([parent, mate], &season, &mut trainer.random);
                let (plan, changed) = child
                    .as_ref()
                    .map_or((&parent.plan, &[][..]), |(plan, changed)| (plan, changed));
                trainer.walker.load(plan);
                changed.iter().for_each(|&node| trainer.walker.wake(node));
                trainer.descend();
                trainer.iterate(CHILD_KICKS + plan.order.len() / NODES_PER_KICK, changed, 0.0);
                if (generation + at).is_multiple_of(PRICE_PERIOD) {
                    trainer.reprice();
                }
                let child = trainer.finish();
                (at, parent.differences(&child), child, [cycles, adopted])
            });
        let (mut all_cycles, mut all_adopted) = (1, 0);
        for (at, [lost, gained], child, [cycles, adopted]) in births {
            lost.into_iter().for_each(|edge| counts.remove(edge));
            gained.into_iter().for_each(|edge| counts.add(edge));
            self.members[at] = child;
            (all_cycles, all_adopted) = (all_cycles + cycles, all_adopted + adopted);
        }
        all_adopted as f64 / all_cycles as f64
    }

    /// Kicks each member under ever stiffer tariffs, which end close to the hard budget.
    pub fn refine(&mut self, kicks_per_node: f64) {
        self.members = self.workshop.batch(self.members.len(), self.stiffness, |at, trainer, _| {
            trainer.resume(&self.members[at]);
            trainer.try_fitting();
            for heat in [1.0, 0.5, 0.0] {
                trainer.train(kicks_per_node / 3.0, heat * HEAT);
                trainer.stiffness *= 4.0;
            }
            trainer.try_fitting();
            trainer.finish()
        });
    }
}
