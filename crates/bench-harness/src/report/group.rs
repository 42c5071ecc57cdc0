//! Cases on which the same variants run equally often, so that their pooled gaps compare fairly.

use std::collections::HashMap;

use rayon::prelude::*;

use super::results::{CaseResults, Results, Sample, Variant};
use super::stages::Stages;
use crate::run::{ANSWER, label};
use crate::stats::{self, Bootstrap, Estimate, group_by};

/// Up to this many variants are all compared with each other.
const FEW_VARIANTS: usize = 8;
/// Of more, each method enters its best, or its best few if that would make fewer than this.
const FEW_CONTENDERS: usize = 4;

pub(super) struct Group<'a> {
    /// Such as `tours` or `budgets-2`; its files start with this.
    pub name: String,
    pub cases: Vec<&'a CaseResults<'a>>,
    /// The places in `cases` of each instance's cases.
    pub instances: Vec<Vec<usize>>,
    /// Each variant that has a record, the best first.
    pub entries: Vec<Entry<'a>>,
    /// Each method's parameters.
    pub methods: Vec<(&'a str, Vec<Parameter<'a>>)>,
    pub bootstrap: Bootstrap,
}

/// One variant's results on a group's cases.
pub(super) struct Entry<'a> {
    pub variant: &'a Variant<'a>,
    /// The method, with the settings that tell this variant from its others.
    pub label: String,
    /// For each case.
    pub samples: Vec<&'a Sample>,
    pub stages: Stages<'a>,
    pub gaps: Gaps,
    /// Those of the learned policy's route, if it is shown beside the stage that is scored.
    pub policy: Option<Gaps>,
}

/// The gaps of one of a variant's stages, in percent.
pub(super) struct Gaps {
    pub by_case: Vec<Vec<f64>>,
    /// The mean, the median and the interquartile mean of all of them.
    pub summary: [Estimate; 3],
}

/// A parameter with the values that it takes in a group, numbers in rising order.
pub(super) struct Parameter<'a> {
    pub name: &'a str,
    pub values: Vec<&'a str>,
}

impl<'a> Group<'a> {
    pub fn all(results: &'a Results<'a>, bootstrap: Bootstrap) -> Vec<Self> {
        let rated = results.cases.iter().filter(|case| case.reference().is_some());
        let alike = group_by(rated, |case| {
            let repeats = |own: &Sample| own.slots.iter().map(|s| s.end - s.start).sum::<u64>();
            let planned = case.samples.iter().map(|(&variant, own)| (variant, repeats(own)));
            (case.kind.name, planned.collect::<Vec<_>>())
        });
        let mut counts: HashMap<&str, usize> = HashMap::new();
        let group = |((kind, _), cases): ((&'static str, _), _)| {
            let count = counts.entry(kind).and_modify(|count| *count += 1).or_insert(1);
            let name = if *count == 1 { kind.to_owned() } else { format!("{kind}-{count}") };
            Self::new(name, cases, results, bootstrap)
        };
        alike.into_iter().map(group).filter(|group| !group.entries.is_empty()).collect()
    }

    fn new(
        name: String,
        cases: Vec<&'a CaseResults<'a>>,
        Results { variants, choice, .. }: &'a Results<'a>,
        bootstrap: Bootstrap,
    ) -> Self {
        let instances = group_by(0..cases.len(), |&at| &cases[at].case.instance);
        let instances: Vec<_> = instances.into_iter().map(|(_, places)| places).collect();
        let numbers: Vec<usize> = cases[0].samples.keys().copied().collect();
        let by_method = group_by(numbers.iter().map(|&n| &variants[n]), |variant| variant.method);
        let methods: Vec<_> =
            by_method.into_iter().map(|(method, own)| (method, parameters(&own))).collect();
        let entry = |&number: &usize| {
            let variant = &variants[number];
            let samples: Vec<&Sample> = cases.iter().map(|case| &case.samples[&number]).collect();
            let gaps = |of: fn(&Sample) -> &[Option<f64>]| {
                let by_case = cases.iter().zip(&samples).map(|(case, own)| case.gaps(of(own)));
                Gaps::new(by_case.collect(), &instances, bootstrap)
            };
            let stages = choice.of(variant.method, cases[0].case.budget.is_some());
            let policy = stages.policy.map(|_| gaps(|own| &own.policy_objectives));
            let gaps = gaps(|own| &own.objectives);
            let own = methods.iter().filter(|(method, _)| *method == variant.method);
            let varied = own.flat_map(|(_, own)| own).filter(|own| own.is_varied());
            let settings = varied.filter_map(|own| Some((own.name, variant.setting(own.name)?)));
            Entry { variant, label: label(variant.method, settings), samples, stages, gaps, policy }
        };
        let mut entries: Vec<_> = numbers.par_iter().map(entry).filter(|e| e.runs() > 0).collect();
        entries.sort_by(|one, other| {
            let by =
                |at: usize| one.gaps.summary[at].value.total_cmp(&other.gaps.summary[at].value);
            other.cases().cmp(&one.cases()).then(by(2)).then(by(0))
        });
        Self { name, cases, instances, entries, methods, bootstrap }
    }

    /// The variants that are compared with each other, the best first.
    pub fn contenders(&self) -> Vec<&Entry<'a>> {
        let each = match self.entries.len() {
            ..=FEW_VARIANTS => FEW_VARIANTS,
            _ => (FEW_CONTENDERS / self.methods.len()).max(1),
        };
        let mut entered = HashMap::new();
        let has_room = |entry: &&Entry<'a>| {
            *entered.entry(entry.variant.method).and_modify(|count| *count += 1).or_insert(1)
                <= each
        };
        self.entries.iter().filter(has_room).collect()
    }

    pub fn has_budgets(&self) -> bool {
        self.cases[0].case.budget.is_some()
    }

    /// Whether a learned policy's route is shown beside any entry's score.
    pub fn has_policies(&self) -> bool {
        self.entries.iter().any(|entry| entry.policy.is_some())
    }

    /// The name of one of this group's tables or figures.
    pub fn file(&self, topic: &str) -> String {
        format!("{}-{topic}", self.name)
    }
}

impl Entry<'_> {
    /// Its label in figures, which names the stage where the method has a choice of routes.
    pub fn legend(&self) -> String {
        match self.stages.label() {
            stage if stage == ANSWER => self.label.clone(),
            stage => format!("{}: {stage}", self.label),
        }
    }

    pub fn runs(&self) -> usize {
        self.gaps.by_case.iter().map(Vec::len).sum()
    }

    /// The cases on which it has a record.
    pub fn cases(&self) -> usize {
        self.gaps.by_case.iter().filter(|gaps| !gaps.is_empty()).count()
    }

    pub fn without_route(&self) -> usize {
        self.samples.iter().flat_map(|own| &own.objectives).filter(|own| own.is_none()).count()
    }
}

impl Parameter<'_> {
    pub fn is_varied(&self) -> bool {
        self.values.len() > 1
    }
}

/// What stands for a setting that only some of a method's variants have, such as a time limit.
pub(super) const UNSET: &str = "none";

fn parameters<'a>(variants: &[&'a Variant<'a>]) -> Vec<Parameter<'a>> {
    let names = variants.iter().flat_map(|variant| &variant.settings).map(|(name, _)| *name);
    let parameter = |name| {
        let mut values = distinct(variants.iter().map(|own| own.setting(name).unwrap_or(UNSET)));
        let number = |text: &str| text.parse().unwrap_or(f64::INFINITY);
        values.sort_by(|one, other| number(one).total_cmp(&number(other)));
        Parameter { name, values }
    };
    distinct(names).into_iter().map(parameter).collect()
}

/// Each text once, in the order in which they first appear.
pub(super) fn distinct<'a>(texts: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = std::collections::HashSet::new();
    texts.filter(|text| seen.insert(*text)).collect()
}

impl Gaps {
    fn new(by_case: Vec<Vec<f64>>, instances: &[Vec<usize>], bootstrap: Bootstrap) -> Self {
        let estimates =
            bootstrap.over_instances(&by_instance(&by_case, instances), stats::averages);
        Self { by_case, summary: [0, 1, 2].map(|at| estimates[at]) }
    }
}

/// The samples of each instance's cases, without the instances that have no record.
pub(super) fn by_instance<'g>(
    by_case: &'g [Vec<f64>],
    instances: &[Vec<usize>],
) -> Vec<Vec<&'g [f64]>> {
    let strata =
        |places: &Vec<usize>| places.iter().map(|&at| &by_case[at][..]).collect::<Vec<_>>();
    instances.iter().map(strata).filter(|own| own.iter().any(|gaps| !gaps.is_empty())).collect()
}
