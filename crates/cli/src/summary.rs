//! An answer as a person reads it in the terminal.

use tourlab::io::write::text::{rounded, shortened};
use tourlab::io::write::{Answer, Provenance, Visit};
use tourlab::model::{Reason, Report};
use tourlab::{Problem, Status, StopReason};

use crate::terminal::{BAD, BOLD, DOUBTFUL, FAINT, GOOD, field, table};

/// A route of more visits than this is shown by its two ends.
const MOST_VISITS: usize = 40;
const VISITS_AT_EACH_END: usize = 8;
const MOST_NAME_LETTERS: usize = 36;
/// About how many letters the names of the stops left out for one reason may take.
const MOST_LIST_LETTERS: usize = 60;

pub fn of(answer: &Answer<'_>) -> String {
    let (problem, run) = (answer.problem(), answer.provenance());
    let mut text = heading(problem, &extent(problem, answer.route()));
    text += &field("status", status(answer));
    text.extend(run.and_then(|run| run.explanation.as_ref()).map(|why| field("because", why)));
    text.extend(answer.report().map(|report| totals(problem, report)));
    text.extend(run.map(method));
    if answer.route().is_some() {
        text += "\n";
        text += &visits(answer);
    }
    text + &left_out(answer)
}

pub fn heading(problem: &Problem, subject: &str) -> String {
    format!("{BOLD}{}{BOLD:#}: {subject}\n", shortened(problem.title(), 60))
}

fn name(problem: &Problem, stop: usize) -> String {
    shortened(&problem.names().get(stop), MOST_NAME_LETTERS)
}

/// How many stops a route has, and where it runs.
pub fn extent(problem: &Problem, route: Option<&[usize]>) -> String {
    let size = problem.size();
    let stops = if size == 1 { "1 stop".to_owned() } else { format!("{size} stops") };
    let Some(route @ ([first, .., last] | [first @ last])) = route else {
        return format!("{stops}, no route");
    };
    let part = if route.len() == size { String::new() } else { format!("{} of ", route.len()) };
    let end = if problem.is_closed() {
        "and back".to_owned()
    } else {
        format!("to {}", name(problem, *last))
    };
    format!("{part}{stops}, from {} {end}", name(problem, *first))
}

fn status(answer: &Answer<'_>) -> String {
    let run = answer.provenance();
    let (style, meaning) = match (answer.status(), run.and_then(|run| run.bound.zip(run.gap))) {
        (Status::Optimal, _) if answer.problem().budget().is_some() => {
            (GOOD, "no route collects more".to_owned())
        }
        (Status::Optimal, _) => (GOOD, "no route is shorter".to_owned()),
        (Status::Feasible, Some((bound, gap))) => {
            (DOUBTFUL, format!("bound {}, gap {}%", rounded(bound), rounded(100.0 * gap)))
        }
        (Status::Feasible, None) => (DOUBTFUL, "not proved to be the best".to_owned()),
        (Status::Infeasible, _) => (BAD, "no valid route exists".to_owned()),
        (Status::Unknown, _) => (BAD, "no route was found, but one may exist".to_owned()),
    };
    format!("{style}{}{style:#} ({meaning})", answer.status().name())
}

/// The lines for what a route measures.
pub fn totals(problem: &Problem, report: &Report) -> String {
    let mut text = String::new();
    if let Some(prize) = report.prize {
        let all: f64 = (0..problem.size()).map(|stop| problem.prize(stop)).sum();
        text +=
            &field("prize", format_args!("{BOLD}{}{BOLD:#} of {}", rounded(prize), rounded(all)));
    }
    let style = if report.prize.is_some() { anstyle::Style::new() } else { BOLD };
    text += &field("length", format_args!("{style}{}{style:#}", rounded(report.length)));
    if report.service > 0.0 {
        text += &field("service", rounded(report.service));
    }
    if let Some(budget) = problem.budget().filter(|_| report.length.is_finite()) {
        let left = budget - (report.length + report.service);
        let balance = match left {
            _ if left.abs() <= budget * tourlab::model::BUDGET_TOLERANCE => "0 left".to_owned(),
            0.0.. => format!("{} left", rounded(left)),
            _ => format!("{} over", rounded(-left)),
        };
        text += &field("budget", format_args!("{}, with {balance}", rounded(budget)));
    }
    text
}

pub fn method(run: &Provenance) -> String {
    let ending = match run.stop_reason {
        StopReason::Finished => "",
        StopReason::TimeLimit => ", stopped by the time limit",
        StopReason::Target => ", stopped at the target",
        StopReason::Interrupted => ", interrupted",
    };
    field("method", format_args!("{}, seed {}, {:.2} s{ending}", run.method, run.seed, run.seconds))
}

fn visits(answer: &Answer<'_>) -> String {
    let (problem, count) = (answer.problem(), answer.route().map_or(0, <[usize]>::len));
    let has_service = answer.report().is_some_and(|report| report.service > 0.0);
    let has_prizes = problem.budget().is_some() && problem.has_prizes();
    let mut header = vec!["#", "stop", "leg", "arrival"];
    header
        .extend(has_service.then_some("service").into_iter().chain(has_prizes.then_some("prize")));
    let row = |visit: Visit| {
        let mut cells = vec![visit.order.to_string(), name(problem, visit.stop)];
        cells.extend([visit.leg, visit.arrival].map(rounded));
        if visit.order <= count {
            cells.extend(has_service.then(|| rounded(visit.service)));
            cells.extend(has_prizes.then(|| rounded(visit.prize)));
        }
        cells
    };
    let is_long = count > MOST_VISITS;
    let is_shown = |visit: &Visit| {
        !is_long || visit.order <= VISITS_AT_EACH_END || visit.order > count - VISITS_AT_EACH_END
    };
    let mut rows: Vec<_> = answer.visits().filter(is_shown).map(row).collect();
    if is_long {
        let hidden = format!("{} more", count - 2 * VISITS_AT_EACH_END);
        rows.insert(VISITS_AT_EACH_END, vec!["…".to_owned(), hidden]);
    }
    let text = table(&header, &["stop"], &rows);
    if is_long && count == problem.size() { text + &hint("every stop") } else { text }
}

fn left_out(answer: &Answer<'_>) -> String {
    let mut is_shortened = answer.route().is_some_and(|route| route.len() > MOST_VISITS);
    let mut rows = Vec::new();
    for reason in Reason::ALL {
        let stops = answer.left_out().iter().filter(|stop| stop.reason == reason);
        let (count, mut letters) = (stops.clone().count(), 0);
        let names = stops.map(|stop| name(answer.problem(), stop.stop));
        let has_room = |name: &String| {
            letters += name.chars().count() + 2;
            letters <= MOST_LIST_LETTERS
        };
        let mut names: Vec<String> = names.take_while(has_room).collect();
        if names.len() < count {
            is_shortened = true;
            names.push("…".to_owned());
        }
        rows.extend(
            (count > 0).then(|| vec![count.to_string(), reason.name().into(), names.join(", ")]),
        );
    }
    if rows.is_empty() {
        return String::new();
    }
    let text = format!("\n{}", table(&["left out", "why", "stops"], &["why", "stops"], &rows));
    if is_shortened { text + &hint("every stop, and the reason for each left out") } else { text }
}

fn hint(contents: &str) -> String {
    format!("\n  {FAINT}--output FILE.csv lists {contents}.{FAINT:#}\n")
}
