//! Reference values, such as known optima, from the config's own table or from a CSV file.

use std::collections::HashMap;

use super::Config;
use super::cases::Cases;
use super::grids::no_such_instance;
use crate::design::PlannedCase;
use crate::{Case, Error};

/// Values by case. A budget or a start of `None` stands for any.
type References = HashMap<Case, f64>;

/// Each case with the most specific reference that fits it.
pub(super) fn attach(config: &Config, cases: &Cases) -> Result<Vec<PlannedCase>, Error> {
    let mut references = References::new();
    if let Some(name) = &config.keys.reference_file {
        let path = config.folder().join(name.get_ref());
        let text = std::fs::read_to_string(&path).map_err(|error| error.to_string());
        references = text
            .and_then(|text| parse(&text))
            .map_err(|cause| config.fault(name.span(), format!("{}: {cause}", path.display())))?;
        if cases.list.iter().all(|entry| find(&references, &entry.case).is_none()) {
            let cause = format!("no row of {} fits an instance of this sweep", path.display());
            return Err(config.fault(name.span(), cause));
        }
    }
    for (name, value) in &config.keys.references {
        let instance = name.get_ref().clone();
        if !cases.instances.contains_key(&instance) {
            return Err(config.fault(name.span(), no_such_instance(&instance, cases)));
        } else if !is_amount(value.get_ref()) {
            return Err(config.fault(value.span(), "a reference must be a number from 0"));
        }
        references.insert(Case { instance, budget: None, start: None }, *value.get_ref());
    }

    // An optimum at one budget says nothing of another, so one value cannot serve several.
    let mut budgets: HashMap<&str, Option<f64>> = HashMap::new();
    let mut planned = Vec::new();
    for case in cases.list.iter().map(|entry| &entry.case) {
        let found = find(&references, case);
        if found.is_some_and(|(fit, _)| fit.budget.is_none())
            && *budgets.entry(&case.instance).or_insert(case.budget) != case.budget
        {
            let own = config.keys.references.get(case.instance.as_str()).map(toml::Spanned::span);
            let place = own.or(config.keys.reference_file.as_ref().map(toml::Spanned::span));
            let cause = format!(
                "{} has several budgets; give its references in a `reference-file` with a budget column",
                case.instance
            );
            return Err(config.fault(place.unwrap_or(0..0), cause));
        }
        planned.push(PlannedCase { case: case.clone(), reference: found.map(|(_, &value)| value) });
    }
    Ok(planned)
}

fn find<'a>(references: &'a References, case: &Case) -> Option<(&'a Case, &'a f64)> {
    [(true, true), (true, false), (false, true), (false, false)].into_iter().find_map(
        |(by_budget, by_start)| {
            references.get_key_value(&Case {
                instance: case.instance.clone(),
                budget: case.budget.filter(|_| by_budget),
                start: case.start.clone().filter(|_| by_start),
            })
        },
    )
}

fn is_amount(value: &f64) -> bool {
    (0.0..f64::INFINITY).contains(value)
}

fn parse(text: &str) -> Result<References, String> {
    let separator = text.bytes().find(|byte| b",;\t".contains(byte)).unwrap_or(b',');
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .trim(csv::Trim::All)
        .from_reader(text.as_bytes());
    let header = reader.headers().map_err(|error| error.to_string())?.clone();
    let column = |name: &str| header.iter().position(|own| own.eq_ignore_ascii_case(name));
    let (Some(instance), Some(reference)) = (column("instance"), column("reference")) else {
        return Err("the first row must name the columns instance and reference".to_owned());
    };
    let mut references = References::new();
    for row in reader.records() {
        let row = row.map_err(|error| error.to_string())?;
        let line = row.position().map_or(0, csv::Position::line);
        let cell = |at: Option<usize>| row.get(at?).filter(|text| !text.is_empty());
        let amount = |text: &str| {
            let refuse = || format!("line {line}: expected a number from 0, not {text:?}");
            text.parse().ok().filter(is_amount).ok_or_else(refuse)
        };
        let Some(value) = cell(Some(reference)).map(amount).transpose()? else { continue };
        let case = Case {
            instance: row[instance].to_owned(),
            budget: cell(column("budget")).map(amount).transpose()?,
            start: cell(column("start")).map(str::to_owned),
        };
        if references.insert(case.clone(), value).is_some_and(|other| other != value) {
            return Err(format!("line {line}: {case} has another reference above"));
        }
    }
    Ok(references)
}
