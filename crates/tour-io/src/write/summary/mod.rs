//! An answer as a person reads it in a terminal or a notebook.

mod budgets;
mod stops;

use std::fmt;

use anstyle::Style;
use tour_model::{BUDGET_TOLERANCE, Fault, Problem, Report, Status, StopReason};

use super::answer::stop_count;
use super::figures::Figures;
use super::layout::{BAD, BOLD, DOUBTFUL, FAINT, GOOD, field};
use super::text::{counted, rounded, shortened};
use super::{Answer, Provenance};
use crate::Reading;

const MOST_NAME_LETTERS: usize = 36;
const MOST_READING_LETTERS: usize = 600;
const MOST_FAULTS: usize = 10;

/// Text for people, which opens with how the input was read. It displays as plain text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary(String);

impl Summary {
    /// The totals of an answer, its routes stop by stop, and the stops left out.
    pub fn of(answer: &Answer<'_>) -> Self {
        let (problem, reading) = (answer.problem(), answer.reading());
        let mut text = heading(problem, reading, &extent(problem, answer.routes()));
        text += &field("status", status(answer));
        text.extend(explanation(answer).map(|why| field("because", why)));
        if let Some(report) = answer.report() {
            text += &totals(problem, reading, report, answer.figures());
        }
        text.extend(answer.provenance().map(method));
        Self(text + &stops::tables(answer))
    }

    /// A row for each of the answers for several budgets, with a bar for its prize.
    pub fn of_budgets(answers: &[Answer<'_>]) -> Self {
        Self(budgets::summary(answers))
    }

    /// What the checker found in some routes.
    pub fn of_check(
        problem: &Problem,
        routes: &[impl AsRef<[usize]>],
        report: &Report,
        reading: &Reading,
    ) -> Self {
        let routes: Vec<&[usize]> = routes.iter().map(AsRef::as_ref).collect();
        let figures = Figures::new(reading, Some(report), stop_count(problem, &routes));
        let (style, verdict) = if report.is_valid() { (GOOD, "valid") } else { (BAD, "not valid") };
        let mut text = heading(problem, reading, &extent(problem, &routes));
        let subject = if routes.len() > 1 { "routes" } else { "route" };
        text += &field(subject, format_args!("{style}{verdict}{style:#}"));
        text += &totals(problem, reading, report, figures);
        let faults = report.faults.iter().take(MOST_FAULTS);
        text.extend(faults.map(|fault| field("fault", worded(fault, figures))));
        if let Some(others @ 1..) = report.faults.len().checked_sub(MOST_FAULTS) {
            text += &field("", format_args!("and {others} more, which --json lists"));
        }
        Self(text)
    }

    /// The text with the escape codes of a terminal's colours.
    pub fn styled(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        anstream::adapter::strip_str(&self.0).fmt(out)
    }
}

fn heading(problem: &Problem, reading: &Reading, subject: &str) -> String {
    let mut text = shortened(&reading.to_string(), MOST_READING_LETTERS);
    if !text.is_empty() {
        text = format!("{FAINT}read as{FAINT:#} {text}\n");
    }
    match shortened(problem.title(), 60).as_str() {
        "" => format!("{text}{subject}\n"),
        title => format!("{text}{BOLD}{title}{BOLD:#}: {subject}\n"),
    }
}

fn name(problem: &Problem, stop: usize) -> String {
    shortened(&problem.names().get(stop), MOST_NAME_LETTERS)
}

/// How many stops the routes have, and where they run.
fn extent(problem: &Problem, routes: &[&[usize]]) -> String {
    let mut text = counted(problem.size(), "stop");
    let Some([first, .., last] | [first @ last]) = routes.first() else {
        return text + ", no route";
    };
    let count = stop_count(problem, routes);
    if count != problem.size() {
        text = format!("{count} of {text}");
    }
    if problem.routes() > 1 || routes.len() > 1 {
        text += &format!(" on {}", counted(routes.len(), "route"));
    }
    // Free ends differ from route to route.
    let place = |stop: usize, fixed: Option<usize>| match fixed {
        None if routes.len() > 1 => "anywhere".to_owned(),
        _ => name(problem, stop),
    };
    let from = place(*first, problem.start());
    match problem.is_closed() {
        true => format!("{text}, from {from} and back"),
        false => format!("{text}, from {from} to {}", place(*last, problem.end())),
    }
}

fn status(answer: &Answer<'_>) -> String {
    const UNPROVED: &str = "not proved to be the best";
    let (run, has_budget) = (answer.provenance(), answer.problem().budget().is_some());
    let (style, meaning) = match (answer.status(), run.and_then(|run| run.bound.zip(run.gap))) {
        (Status::Optimal, _) => {
            let claim = match (answer.allows_several(), has_budget) {
                (false, true) => "no route collects more",
                (false, false) => "no route is shorter",
                (true, true) => "no routes collect more",
                (true, false) => "the longest route cannot be shorter",
            };
            (GOOD, claim.to_owned())
        }
        (Status::Feasible, Some((bound, gap))) => {
            let bound = if has_budget { rounded(bound) } else { answer.figures().amount(bound) };
            // With several routes or windows the gap is mostly the bound's, and would be misread.
            let meaning = match (answer.problem().is_fleet(), has_budget) {
                (false, _) => format!("bound {bound}, gap {}%", rounded(100.0 * gap)),
                (true, true) => format!("{UNPROVED}; a rough bound on the prize is {bound}"),
                (true, false) => format!("{UNPROVED}; a rough bound on the longest is {bound}"),
            };
            (DOUBTFUL, meaning)
        }
        (Status::Feasible, None) => (DOUBTFUL, UNPROVED.to_owned()),
        (Status::Infeasible, _) => (BAD, "no valid route exists".to_owned()),
        (Status::Unknown, _) => (BAD, "no route was found, but one may exist".to_owned()),
    };
    format!("{style}{}{style:#} ({meaning})", answer.status().name())
}

/// Why there is no route. The solvers that say so know no units.
fn explanation(answer: &Answer<'_>) -> Option<String> {
    let run = answer.provenance()?;
    let unit = run.least_budget.and(answer.reading().unit).map(|unit| format!(" (in {unit})"));
    Some(run.explanation.clone()? + &unit.unwrap_or_default())
}

/// The lines for what the routes measure. What is optimised is bold.
fn totals(problem: &Problem, reading: &Reading, report: &Report, figures: Figures) -> String {
    let (is_several, longest) = (problem.routes() > 1, report.longest());
    let stressed = |is_objective: bool, text: String| {
        let style = if is_objective { BOLD } else { Style::new() };
        format!("{style}{text}{style:#}")
    };
    let mut text = String::new();
    if let Some(prize) = report.prize {
        let all: f64 = (0..problem.size()).map(|stop| problem.prize(stop)).sum();
        text += &field("prize", stressed(true, rounded(prize)) + " of " + &rounded(all));
    }
    let mut length = stressed(report.prize.is_none() && !is_several, figures.amount(report.length));
    if let Some(speed) = reading.speed.filter(|_| report.length.is_finite()) {
        length += &format!(" ({} {})", rounded(speed.distance_in(report.length)), speed.distance);
    }
    text += &field("length", length);
    if report.service > 0.0 {
        text += &field("service", figures.amount(report.service));
    }
    if report.waiting() > 0.0 {
        text += &field("waiting", figures.amount(report.waiting()));
    }
    if is_several {
        text += &field("longest", stressed(report.prize.is_none(), figures.amount(longest)));
    }
    if let Some(budget) = problem.budget().filter(|_| longest.is_finite()) {
        let balance = match budget - longest {
            left if left.abs() <= budget * BUDGET_TOLERANCE => figures.amount(0.0) + " left",
            left @ 0.0.. => figures.amount(left) + " left",
            left => figures.amount(-left) + " over",
        };
        let budget = figures.amount(budget);
        text += &match is_several {
            true => field("budget", format_args!("{budget} each, with {balance} on the longest")),
            false => field("budget", format_args!("{budget}, with {balance}")),
        };
    }
    text
}

/// A fault with its figures in the user's units. The checker knows none.
fn worded(fault: &Fault, figures: Figures) -> String {
    let over = |what: &str, spent: f64, budget: f64| {
        let [spent, budget] = apart(spent, budget, |value| figures.amount(value));
        format!("{what} take {spent}, over the budget of {budget}")
    };
    let times = |time: f64, limit: f64| apart(time, limit, |value| figures.moment(value));
    match *fault {
        Fault::OnRoute { route, ref fault } => {
            format!("route {}: {}", route + 1, worded(fault, figures))
        }
        _ if figures.unit().is_none() => fault.to_string(),
        Fault::OverBudget { spent, budget } => over("travel and service", spent, budget),
        Fault::OverBudgetWithWaiting { spent, budget } => {
            over("travel, waiting and service", spent, budget)
        }
        Fault::BeginsLate { ref stop, begins, latest } => {
            let [begins, latest] = times(begins, latest);
            format!("the visit to {stop:?} begins at {begins}, after its latest start of {latest}")
        }
        Fault::EndsLate { ref stop, ends, closes } => {
            let [ends, closes] = times(ends, closes);
            format!("the visit to {stop:?} ends at {ends}, after it closes at {closes}")
        }
        _ => fault.to_string(),
    }
}

/// A value and the limit that it passes, in words that differ even if they round alike.
fn apart(value: f64, limit: f64, show: impl Fn(f64) -> String) -> [String; 2] {
    let [value, limit] = [value, limit].map(show);
    [if value == limit { format!("just over {value}") } else { value }, limit]
}

fn method(run: &Provenance) -> String {
    let ending = match run.stop_reason {
        StopReason::Finished => "",
        StopReason::TimeLimit => ", stopped by the time limit",
        StopReason::Target => ", stopped at the target",
        StopReason::Interrupted => ", interrupted",
    };
    field("method", format_args!("{}, seed {}, {:.2} s{ending}", run.method, run.seed, run.seconds))
}
