//! One route of a population with its own price of length, and how a walker improves it.

use rand::seq::IndexedRandom;
use tour_model::{Distance, Random};

use super::tariff::{Tariff, Totals};
use super::terrain::Terrain;
use super::walker::{Plan, Walker};
use crate::tour::Cycle;

/// Each node's successor and predecessor. A node that is off the route is both of its own.
pub(super) type Links = [u32; 2];

#[derive(Clone, Debug)]
pub(super) struct Member {
    pub plan: Plan,
    pub links: Vec<Links>,
    pub purse: Purse,
}

/// What a route keeps from one generation to the next, besides its nodes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Purse {
    pub price: f64,
    /// Work done since the route was last fitted to the budget.
    pub credit: u64,
}

impl Purse {
    pub fn tariff(self, terrain: &Terrain<'_>, stiffness: f64) -> Tariff {
        Tariff::new(terrain.budget, self.price, stiffness)
    }
}

impl Member {
    pub fn new(size: usize, plan: Plan, purse: Purse) -> Self {
        let mut links: Vec<Links> = (0..size as u32).map(|node| [node; 2]).collect();
        let mut previous = plan.order[plan.order.len() - 1];
        for &node in &plan.order {
            (links[previous][0], links[node][1]) = (node as u32, previous as u32);
            previous = node;
        }
        Self { plan, links, purse }
    }
}

/// A walker at work on one member, on the lookout for a route that beats the record.
pub(super) struct Trainer<'w, 'a> {
    pub walker: &'w mut Walker<'a>,
    pub random: Random,
    pub purse: Purse,
    pub stiffness: f64,
    pub record: Totals,
    pub found: Option<Plan>,
    /// The walker's work when the credit was last brought up to date.
    pub counted: u64,
}

impl Trainer<'_, '_> {
    pub fn tariff(&self) -> Tariff {
        self.purse.tariff(self.walker.terrain, self.stiffness)
    }

    /// Moves the price toward the one at which the route meets its budget, and adds or drops
    /// nodes all along the route to suit.
    pub fn reprice(&mut self) {
        self.purse.price = self.tariff().corrected_price(self.walker.totals.length);
        self.walker.reconsider_all();
        self.descend();
    }

    pub fn descend(&mut self) {
        self.walker.descend(&self.tariff());
        self.walker.ring.forget();
    }

    /// Kicks the route `count` times, around `centres` if there are any, and keeps what gains.
    pub fn iterate(&mut self, count: usize, centres: &[usize]) {
        let tariff = self.tariff();
        for done in 0..count {
            if done % 16 == 15 && self.walker.limits.is_reached() {
                break;
            }
            let centre = centres.choose(&mut self.random).copied();
            let centre = centre.filter(|&node| self.walker.ring.contains(node));
            let centre = centre.unwrap_or_else(|| self.walker.insider(&mut self.random));
            let mark = self.walker.mark();
            self.walker.kick(centre, &tariff, &mut self.random);
            self.walker.descend(&tariff);
            if self.walker.totals != mark.totals && self.walker.ring.len() < 1000 {
                self.look_for_record();
            }
            if tariff.score(self.walker.totals) < tariff.score(mark.totals) {
                self.walker.undo(mark);
            }
            self.walker.ring.forget();
        }
    }

    /// Notes the route if it beats the record. If it looks as if it might once fitted to the
    /// budget, tries that too, as often as a small share of the work allows.
    pub fn look_for_record(&mut self) {
        self.note_record();
        self.purse.credit += self.walker.work - self.counted;
        let is_promising =
            self.tariff().promise(self.walker.totals) > self.record.prize.0 as f64 + 0.5;
        let is_due = self.purse.credit as f64 >= 8.0 * self.walker.terrain.size() as f64;
        if is_promising && is_due {
            self.try_fitting();
        }
        self.counted = self.walker.work;
    }

    pub fn try_fitting(&mut self) {
        let mark = self.walker.mark();
        self.walker.fit();
        self.note_record();
        self.walker.undo(mark);
        self.purse.credit = 0;
    }

    fn note_record(&mut self) {
        if self.walker.slack() >= Distance::ZERO && self.walker.totals.beats(self.record) {
            (self.record, self.found) = (self.walker.totals, Some(self.walker.plan()));
        }
    }
}
