//! One run of the genetic search: grow a population, breed it until it agrees, refine its best.

use rand::seq::SliceRandom;

use super::census::{Census, Relink, are_alike};
use super::member::Member;
use super::starts::Nursery;
use super::tariff::Tariff;
use super::workshop::Workshop;
use crate::tour::Cycle;

/// Kicks for each node of a route, twice over: for every start, and again for those that are kept.
const FIRST_KICKS: f64 = 0.05;
const SECOND_KICKS: f64 = 0.1;
/// A child gets so many kicks where it differs from its parent, and one more for so many nodes.
const CHILD_KICKS: usize = 2;
const NODES_PER_KICK: usize = 200;
/// Generations between two changes of a member's price.
const PRICE_PERIOD: usize = 8;
/// Generations without progress after which breeding ends.
const PATIENCE: usize = 10;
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
        let usual_len = self.workshop.best.order.len();
        self.members = self.workshop.batch(2 * size, self.stiffness, |_, trainer, _| {
            nursery.grow(trainer.walker, usual_len, &mut trainer.random);
            trainer.purse.price = trainer.walker.guess_price();
            trainer.descend();
            (0..2).for_each(|_| trainer.train(FIRST_KICKS, 0.0));
            trainer.finish()
        });
        self.cull(size);
        self.members = self.workshop.batch(self.members.len(), self.stiffness, |at, trainer, _| {
            trainer.resume(&self.members[at]);
            (0..2).for_each(|_| trainer.train(SECOND_KICKS, 0.0));
            trainer.finish()
        });
    }

    /// Breeds until the mean score stops rising.
    pub fn breed(&mut self) {
        let links = self.members.iter().map(|member| &member.links[..]);
        let mut census = Census::new(self.workshop.terrain.size(), links);
        let mut random = self.workshop.random();
        let (mut top, mut improved_at) = (f64::MIN, 0);
        for generation in 1.. {
            self.members.shuffle(&mut random);
            self.renew(generation, &mut census);
            let sum: f64 = self.members.iter().map(|member| self.score(member)).sum();
            if sum > top + top.abs() * 1e-6 {
                (top, improved_at) = (sum, generation);
            }
            if generation - improved_at > PATIENCE || self.workshop.limits.is_reached() {
                break;
            }
        }
    }

    /// Replaces each member by its best child with the next.
    fn renew(&mut self, generation: usize, census: &mut Census) {
        let parents = &self.members;
        let children =
            self.workshop.batch(parents.len(), self.stiffness, |at, trainer, crossover| {
                let (parent, mate) = (&parents[at], &parents[(at + 1) % parents.len()]);
                trainer.purse = parent.purse;
                let child =
                    crossover.breed([parent, mate], &trainer.tariff(), census, &mut trainer.random);
                let (plan, changed) = child
                    .as_ref()
                    .map_or((&parent.plan, &[][..]), |(plan, changed)| (plan, changed));
                trainer.walker.load(plan);
                for &node in changed {
                    if trainer.walker.ring.contains(node) {
                        trainer.walker.wake(node);
                    }
                }
                trainer.descend();
                trainer.iterate(CHILD_KICKS + plan.order.len() / NODES_PER_KICK, changed, 0.0);
                if (generation + at).is_multiple_of(PRICE_PERIOD) {
                    trainer.reprice();
                }
                let child = trainer.finish();
                let pairs = parent.links.iter().zip(&child.links).enumerate();
                let changes = pairs.filter(|&(_, (&old, &new))| !are_alike(old, new));
                let changes = changes.map(|(node, (&old, &new))| Relink { node, old, new });
                (at, changes.collect::<Vec<_>>(), child)
            });
        for (at, changes, child) in children {
            changes.into_iter().for_each(|change| census.apply(change));
            self.members[at] = child;
        }
    }

    /// Kicks each member under ever stiffer tariffs, which end close to the hard budget.
    pub fn refine(&mut self, kicks_per_node: f64) {
        self.workshop.batch(self.members.len(), self.stiffness, |at, trainer, _| {
            trainer.resume(&self.members[at]);
            trainer.try_fitting();
            for heat in [1.0, 0.5, 0.0] {
                trainer.train(kicks_per_node / 3.0, heat * HEAT);
                trainer.stiffness *= 4.0;
            }
            trainer.try_fitting();
        });
    }
}
