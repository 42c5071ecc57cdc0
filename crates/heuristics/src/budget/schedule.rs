//! How the work is spent: on runs of growing populations, the last sized to what is left.

use std::time::Duration;

use tour_model::Prize;

use super::member::{Member, Purse};
use super::population::Population;
use super::starts::Nursery;
use super::workshop::Workshop;

/// No one stiffness suits all problems, so runs take these in turn. A soft tariff searches most
/// freely, but it can settle on a route that no small change brings to the budget.
const STIFFNESSES: [f64; 4] = [3.0, 12.0, 3.0, 48.0];
/// Fewer members than this gain less by breeding than one would by the same work in kicks.
const LEAST_MEMBERS: usize = 4;
/// The most members times nodes, which bounds the memory.
const MOST_LINKS: usize = 4_000_000;

/// The size of the first population, and of each later one over the one before.
const FIRST_MEMBERS: usize = 8;
const GROWTH: usize = 3;
/// The share of the remaining time that a run is planned to take, since a larger one takes longer
/// for each member.
const MARGIN: f64 = 0.75;

/// The work after which a search of so many nodes stops, if no time limit asks for more.
fn usual_work(size: usize) -> f64 {
    let size = size as f64;
    (50.0 * size * size).min(10_000.0 * size).min(500_000.0 * size.sqrt())
}

pub(super) struct Schedule<'a> {
    pub workshop: Workshop<'a>,
    pub nursery: Nursery,
    pub effort: f64,
    /// The prize of all nodes, at which there is nothing left to seek.
    pub ceiling: Prize,
}

impl Schedule<'_> {
    pub fn run(&mut self) {
        let began = self.workshop.limits.elapsed();
        let Some(first) = self.first_member() else { return };
        let len = first.plan.order.len();
        let most = (MOST_LINKS / self.workshop.terrain.size()).min(16 + len / 4);
        let mut member_work = 150.0 * (len + 20) as f64;
        let mut wanted = FIRST_MEMBERS;
        let mut champions = vec![first];
        for &stiffness in STIFFNESSES.iter().cycle() {
            if self.workshop.limits.is_reached() || self.workshop.best.totals.prize == self.ceiling
            {
                break;
            }
            let (left, before) = (self.work_left(began), self.workshop.work);
            let affordable = (left / member_work) as usize;
            // A run that would leave too little for a larger one takes that as well.
            let size =
                if affordable < GROWTH * wanted { affordable.min(most) } else { wanted.min(most) };
            let stiffness = stiffness.min(STIFFNESSES[0] + 4000.0 / len as f64);
            let mut population =
                Population { workshop: &mut self.workshop, stiffness, members: Vec::new() };
            if size < LEAST_MEMBERS {
                population.members = champions.clone();
                population.cull(1);
                population.refine((left / 80.0 / len as f64).clamp(0.1, 30.0));
                if !self.workshop.limits.fills_time() {
                    break;
                }
                champions[0] = Member::new(
                    self.workshop.terrain.size(),
                    self.workshop.best.clone(),
                    champions[0].purse,
                );
                continue;
            }
            population.sprout(&self.nursery, size);
            population.breed();
            population.cull(2);
            population.refine(0.1 * size as f64);
            population.members.append(&mut champions);
            population.breed();
            population.cull(2);
            champions = population.members;
            member_work = (self.workshop.work - before) as f64 / size as f64;
            wanted = (wanted * GROWTH).min(most);
        }
    }

    /// The best route so far, filled greedily.
    fn first_member(&mut self) -> Option<Member> {
        let start = self.workshop.best.clone();
        let mut first = self.workshop.batch(1, STIFFNESSES[0], |_, trainer, _| {
            trainer.walker.load(&start);
            trainer.walker.wake_all();
            trainer.walker.flesh_out();
            trainer.purse = Purse { price: trainer.walker.guess_price(), credit: 0 };
            trainer.try_fitting();
            trainer.finish()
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
