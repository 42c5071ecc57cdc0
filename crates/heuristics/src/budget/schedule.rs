//! How the work is spent: on runs of growing populations, the last sized to what is left.

use std::time::Duration;

use super::cooling::Cooling;
use super::member::{Member, Purse};
use super::population::Population;
use super::starts::Nursery;
use super::workshop::Workshop;

/// No one stiffness suits all problems, so runs take these in turn. A soft tariff searches most
/// freely, but it can settle on a route that no small change brings to the budget.
const STIFFNESSES: [f64; 4] = [12.0, SOFT, 48.0, SOFT];
const SOFT: f64 = 3.0;
/// Fewer members than this gain less by breeding than one would by the same work in kicks.
const LEAST_MEMBERS: usize = 4;
/// The most members times nodes, which bounds the memory.
const MOST_LINKS: usize = 4_000_000;

/// The size of the first population, and of each later one over the one before.
const FIRST_MEMBERS: usize = 8;
const GROWTH: usize = 3;
/// A first guess at a run's work, for each member and each node of its route.
const MEMBER_WORK: f64 = 120.0;
/// Kicks that refine a run's best routes, for each of their nodes and each member of the run.
const REFINING_KICKS: f64 = 0.06;
/// The share of the remaining time that a run is planned to take, since a larger one takes longer
/// for each member.
const MARGIN: f64 = 0.75;

/// The work after which a search of so many nodes stops, if no time limit asks for more.
fn usual_work(size: usize) -> f64 {
    let size = size as f64;
    (25_000.0 + 40.0 * size * size).min(10_000.0 * size).min(500_000.0 * size.sqrt())
}

pub(super) struct Schedule<'a> {
    pub workshop: Workshop<'a>,
    pub nursery: Nursery,
    pub effort: f64,
}

impl Schedule<'_> {
    pub fn run(&mut self) {
        let began = self.workshop.limits.elapsed();
        let Some(mut purse) = self.fill_first_route() else { return };
        let (terrain, limits) = (self.workshop.terrain, self.workshop.limits);
        let mut member_work = MEMBER_WORK * (self.workshop.best.order.len() + 20) as f64;
        let ceiling = terrain.prizes.iter().copied().sum();
        let mut wanted = FIRST_MEMBERS;
        for &stiffness in STIFFNESSES.iter().cycle() {
            if limits.is_reached() || self.workshop.best.totals.prize == ceiling {
                break;
            }
            let (left, before) = (self.work_left(began), self.workshop.work);
            let champion = self.workshop.best.clone();
            let len = champion.order.len();
            // Past some size, more runs serve a short route better than larger ones.
            let most = (MOST_LINKS / terrain.size()).min(8 + len / 4).max(LEAST_MEMBERS);
            let affordable = (left / member_work) as usize;
            // A run that would leave too little for a larger one takes that as well.
            let size = most.min(if affordable < GROWTH * wanted { affordable } else { wanted });
            // A long route has small steps enough to meet the budget under a soft tariff.
            let stiffness = stiffness.min(SOFT + 1500.0 / len as f64);
            let mut population =
                Population { workshop: &mut self.workshop, stiffness, members: Vec::new() };
            if size < LEAST_MEMBERS {
                population.members.push(Member::new(terrain, champion, purse));
                population.refine((left / 80.0 / len as f64).clamp(0.1, 30.0));
                match limits.fills_time() {
                    true => continue,
                    false => break,
                }
            }
            population.sprout(&self.nursery, size);
            population.breed(Cooling::hot());
            population.cull(2);
            population.refine(REFINING_KICKS * size as f64);
            purse = population.members.first().map_or(purse, |member| member.purse);
            population.members.push(Member::new(terrain, champion, purse));
            population.breed(Cooling::cold());
            member_work = (self.workshop.work - before) as f64 / size as f64;
            wanted = (wanted * GROWTH).min(most);
        }
    }

    /// Fills the best route so far greedily, and guesses its price.
    fn fill_first_route(&mut self) -> Option<Purse> {
        let start = self.workshop.best.clone();
        let mut first = self.workshop.batch(1, SOFT, |_, trainer, _| {
            trainer.walker.load(&start);
            trainer.walker.wake_all();
            trainer.walker.flesh_out();
            trainer.purse = Purse { price: trainer.walker.guess_price(), credit: 0 };
            trainer.try_fitting();
            trainer.purse
        });
        first.pop()
    }

    /// The work that the stop rule still allows or, if the time is to be filled, that fits into it.
    fn work_left(&self, began: Duration) -> f64 {
        let (limits, done) = (self.workshop.limits, self.workshop.work as f64);
        match limits.remaining().filter(|_| limits.fills_time()) {
            Some(time) => MARGIN * done * time.div_duration_f64(limits.elapsed() - began),
            None => self.effort * usual_work(self.workshop.terrain.size()) - done,
        }
    }
}
