//! From inputs and options to a problem.

use std::path::Path;

use tour_model::{Problem, ProblemBuilder, Window};

use super::conversion::Conversion;
use super::costs::Given;
use super::error::{Cause, Fault, ReadError};
use super::field::Field;
use super::formats::{self, Contents, End, STOPS};
use super::source::{Family, Source};
use super::stops::times::Times;
use super::stops::{CostsFrom, Stops};
use super::travel::Travel;
use super::{Context, ProblemOptions, Role, ends};
use crate::{Input, Reading};

/// A problem, and how it was read.
#[derive(Clone, Debug)]
pub struct Loaded {
    /// The problem, at the smallest of its budgets.
    pub problem: Problem,
    /// Every budget in the problem's unit, in the order given.
    pub budgets: Vec<f64>,
    /// Which column is what, the unit, and what went unused.
    pub reading: Reading,
    /// What is odd about the inputs, for their user to see.
    pub warnings: Vec<String>,
}

/// Reads a problem from a file of any format, or from standard input if the path is `-`.
///
/// # Errors
/// The first fault found, with its place.
pub fn read_problem(path: impl AsRef<Path>) -> Result<Input, ReadError> {
    parse_problem(&Source::open(path)?, None)
}

/// As [`load`] with no options, for a problem that the caller goes on to change.
///
/// # Errors
/// The first fault found, with its input and place.
pub fn parse_problem(source: &Source, matrix: Option<&Source>) -> Result<Input, ReadError> {
    let Loaded { problem, warnings, .. } = load(source, matrix, &ProblemOptions::default())?;
    Ok(Input { builder: problem.to_builder(), warnings })
}

/// Reads a problem of any format. With a `matrix`, or else the one that the options name, the costs
/// come from there. The title is the one in the input, or else its file's stem.
///
/// Whatever could change the answer is used, or refused with the flag that settles it. Shortest
/// paths are worked out on the current rayon pool.
///
/// # Errors
/// The first fault found, with its input and place.
pub fn load(
    source: &Source,
    matrix: Option<&Source>,
    options: &ProblemOptions,
) -> Result<Loaded, ReadError> {
    let columns =
        options.columns().map_err(|fault| ReadError::in_flag("--column", *fault.cause))?;
    let opened =
        options.matrix.as_ref().filter(|_| matrix.is_none()).map(Source::open).transpose()?;
    let matrix = matrix.or(opened.as_ref());
    let mut context = Context { options: options.clone(), ..Context::default() };
    let context = &mut context;

    let role = if matrix.is_some() { Role::Stops } else { Role::Problem };
    let document = source.document(role, options.sheet.as_deref(), context)?;
    let here = |fault: Fault| document.error(fault);
    let (contents, format) = formats::read(&document, role, None, context).map_err(here)?;
    let Contents { stops, costs, whole, title, start, end } = contents;
    context.reading.format = format;

    let costs_from = match (&costs, matrix) {
        (Some(Given::Matrix(table)), None) => CostsFrom::Table(Some(table.matrix.size())),
        (None, None) => CostsFrom::Places,
        _ => CostsFrom::Table(None),
    };
    let is_of_stops = |&(field, wanted): &(Field, &str)| !field.is_of_pairs() && wanted != "none";
    if stops.is_none() && columns.iter().any(is_of_stops) {
        return Err(here(
            Cause::Conflict("it has no table of stops for --column to choose from").into(),
        ));
    }
    let stops = match &whole {
        Some(problem) => Some(stops_of(problem)),
        None => {
            stops.map(|table| Stops::read(table, costs_from, context)).transpose().map_err(here)?
        }
    };
    // With a workbook only for the matrix, --sheet can only mean that one's.
    let is_workbook = matches!(document.family, Family::Cells(Some(_)));
    let sheet =
        options.matrix_sheet.as_deref().or(options.sheet.as_deref().filter(|_| !is_workbook));
    let cost_document =
        matrix.map(|matrix| matrix.document(Role::Costs, sheet, context)).transpose()?;
    let mut travel = match (&cost_document, &stops) {
        (Some(document), Some(stops)) => {
            Travel::beside(document, stops.size, context).map_err(|f| document.error(f))?
        }
        (Some(_), None) => return Err(here(Cause::Unrecognised(STOPS).into())),
        (None, _) => Travel::of(costs, whole.as_ref(), context).map_err(here)?,
    };
    if let Some(path) = &options.junctions {
        travel.place_junctions(&Source::open(path)?)?;
    }
    let is_listed = stops.is_some();
    let mut stops = stops.unwrap_or_else(|| travel.stops());

    let stated = |end: Option<usize>| end.map_or(End::Free, End::Stop);
    let ends = whole
        .as_ref()
        .map_or([start, end], |whole| [whole.start(), whole.end()].map(|end| Some(stated(end))));
    let may_add = travel.admits_positions(&mut stops, &context.options);
    let [start, end] = ends::resolve(ends, &mut stops, may_add, &context.options, &document)?;
    let there = |fault: Fault| cost_document.as_ref().unwrap_or(&document).error(fault);
    let (builder, measure) =
        travel.into_builder(&mut stops, whole.as_ref(), is_listed, context).map_err(there)?;

    let title = title
        .or(whole.as_ref().map(|whole| whole.title().to_owned()))
        .filter(|title| !title.is_empty());
    let builder = builder.title(title.as_deref().unwrap_or(source.stem())).start(start).end(end);
    let conversion = Conversion::new(measure, &stops, context)?;
    let builder = builder.scale(conversion.scale * whole.as_ref().map_or(1.0, Problem::scale));
    let (builder, mut budgets) =
        with_terms(builder, &mut stops, [start, end], &conversion, &context.options)?;
    let problem = builder.build().map_err(|error| here(error.into()))?;
    if context.options.depart.is_none() && context.reading.clock && leaves_at_night(&problem) {
        let warning = "routes leave at 00:00, long before the stops open; give a time such as \
                       --depart 08:00";
        context.warnings.push(warning.to_owned());
    }
    if budgets.is_empty() {
        budgets.extend(problem.budget());
    }
    context.reading.other_columns = stops.other;
    let Context { reading, warnings, .. } = std::mem::take(context);
    Ok(Loaded { problem, budgets, reading, warnings })
}

/// Whether routes leave at midnight, although the stops that have hours open in the day.
fn leaves_at_night(problem: &Problem) -> bool {
    const DAWN: f64 = 5.0 * 60.0;
    let opens = (0..problem.size()).filter_map(|stop| problem.window(stop).opens);
    problem.departure() == 0.0 && opens.reduce(f64::min).is_some_and(|first| first >= DAWN)
}

/// What options need to know of a whole problem's stops. The problem itself keeps the rest.
fn stops_of(problem: &Problem) -> Stops {
    let each = || 0..problem.size();
    let services = each().map(|stop| Some(problem.service(stop)).filter(|&service| service > 0.0));
    let has_services = services.clone().any(|service| service.is_some());
    let has_required = each().any(|stop| problem.is_required(stop));
    Stops {
        services: has_services.then(|| Times { values: services.collect(), are_minutes: false }),
        required: has_required.then(|| each().map(|stop| problem.is_required(stop)).collect()),
        ..Stops::bare(problem.size(), Some(problem.names().clone()))
    }
}

/// Adds what the stops and the options say besides costs and ends. Returns the budgets too.
fn with_terms(
    mut builder: ProblemBuilder,
    stops: &mut Stops,
    ends: [Option<usize>; 2],
    conversion: &Conversion,
    options: &ProblemOptions,
) -> Result<(ProblemBuilder, Vec<f64>), ReadError> {
    for name in &options.required {
        let stop = stops.find(name).map_err(|unknown| ReadError::in_flag("--required", unknown))?;
        stops.required.get_or_insert_with(|| vec![false; stops.size])[stop] = true;
    }
    let time = |amount: Option<crate::Amount>, flag| {
        amount.map(|amount| conversion.convert(amount.as_time(), flag)).transpose()
    };
    let (usual_service, departure) =
        (time(options.service, "--service")?, time(options.depart, "--depart")?);
    let of =
        |times: &Option<Times>, stop: usize| times.as_ref().and_then(|times| times.values[stop]);
    let has_service = stops.services.is_some() || usual_service.is_some();
    if has_service {
        let usual = |stop| usual_service.filter(|_| !ends.contains(&Some(stop))).unwrap_or(0.0);
        let services =
            (0..stops.size).map(|stop| of(&stops.services, stop).unwrap_or_else(|| usual(stop)));
        builder = builder.services(services.collect::<Vec<_>>());
    }
    let has_windows = stops.windows.iter().any(Option::is_some);
    if has_windows {
        let window = |stop| {
            let [opens, closes, latest] = stops.windows.each_ref().map(|times| of(times, stop));
            Window { opens, closes, latest }
        };
        builder = builder.windows((0..stops.size).map(window).collect::<Vec<_>>());
    }
    if let Some(prizes) = stops.prizes.take() {
        builder = builder.prizes(prizes);
    }
    if let Some(required) = stops.required.take() {
        builder = builder.required(required);
    }
    if let Some(routes) = options.routes {
        builder = builder.routes(routes);
    }
    if departure.is_some() {
        builder = builder.departure(departure);
    }
    let budgets = options
        .budget
        .iter()
        .map(|&budget| conversion.budget(budget, !has_service && !has_windows));
    let budgets: Vec<f64> = budgets.collect::<Result<_, _>>()?;
    if let Some(smallest) = budgets.iter().copied().reduce(f64::min) {
        builder = builder.budget(Some(smallest));
    }
    Ok((builder, budgets))
}
