//! Collecting stops one by one, by the same rules whichever format lists them.

use std::borrow::Cow;

use tour_model::{Costs, MAX_MAGNITUDE, MAX_STOPS, Metric, Names, Point, Problem};
use tour_model::{ProblemBuilder, ProblemError};
use tsplib_parse::{excerpt, line_at};

use super::cost_table::CostTable;
use super::error::{Cause, Fault};
use super::field::{ByField, Field, near_misses};
use super::number::{Numbers, Quantity};

/// One stop's fields as trimmed text, and where the stop is in its file.
#[derive(Clone, Default)]
pub(super) struct Record<'a> {
    pub cells: ByField<Option<Cow<'a, str>>>,
    pub offset: usize,
}

impl Record<'_> {
    /// A field's text; empty if the field is absent.
    pub fn text(&self, field: Field) -> &str {
        self.cells[field].as_deref().unwrap_or_default()
    }

    /// The stop's name, or else its id.
    pub fn name(&self) -> &str {
        Some(self.text(Field::Name)).filter(|name| !name.is_empty()).unwrap_or(self.text(Field::Id))
    }

    pub fn expected(&self, field: Field, expected: &'static str) -> Fault {
        Fault::expected(self.offset, expected, self.text(field)).in_column(field.label())
    }

    pub fn number(&self, field: Field, numbers: &mut Numbers) -> Result<f64, Fault> {
        let (quantity, least, most, expected) = match field {
            Field::Latitude => (Quantity::Angle, f64::MIN, f64::MAX, "decimal degrees"),
            Field::Longitude => (Quantity::Angle, -360.0, 360.0, "decimal degrees, up to 360"),
            Field::X | Field::Y => {
                (Quantity::Coordinate, -MAX_MAGNITUDE, MAX_MAGNITUDE, "a number")
            }
            _ if self.text(field).is_empty() => return Ok(0.0),
            _ => (Quantity::Amount, 0.0, MAX_MAGNITUDE, "a number from 0 to 1e100"),
        };
        let value = numbers.parse(self.text(field), quantity, self.offset);
        match value.filter(|value| (least..=most).contains(value)) {
            Some(value) if field == Field::Latitude && value.abs() > 90.0 => {
                Err(Fault::at(self.offset, Cause::Latitude(value)).in_column(field.label()))
            }
            // Adding 0 turns -0 into 0.
            value => value.map(|value| value + 0.0).ok_or_else(|| self.expected(field, expected)),
        }
    }

    fn is_required(&self) -> Result<bool, Fault> {
        const YES: [&str; 9] = ["1", "yes", "true", "y", "x", "1.0", "1,0", "wahr", "vrai"];
        const NO: [&str; 9] = ["0", "no", "false", "n", "", "0.0", "0,0", "falsch", "faux"];
        let text = self.text(Field::Required);
        let is_among = |words: [&str; 9]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
        match is_among(NO) {
            true => Ok(false),
            false if is_among(YES) => Ok(true),
            false => Err(self.expected(Field::Required, "yes or no, 1 or 0, or true or false")),
        }
    }
}

/// Checks that a name survived decoding.
pub(super) fn legible(name: &str, offset: usize) -> Result<&str, Fault> {
    match !name.is_ascii() && name.contains(char::REPLACEMENT_CHARACTER) {
        true => Err(Fault::at(offset, Cause::Encoding(excerpt(name)))),
        false => Ok(name),
    }
}

/// Names stops, and reports a repeated name at the offsets of the two stops in a text.
pub(super) fn distinct_names<S: AsRef<str>>(
    names: impl IntoIterator<Item = S>,
    text: &str,
    offset_of: impl Fn(usize) -> usize,
) -> Result<Names, Fault> {
    Names::new(names).map_err(|error| match error {
        ProblemError::RepeatedName { name, first, second } => {
            let (name, line) = (excerpt(&name), line_at(text, offset_of(first)));
            Fault::at(offset_of(second), Cause::RepeatedName { name, line })
        }
        other => other.into(),
    })
}

/// One way to give coordinates, and the points given that way.
struct Axes {
    fields: [Field; 2],
    metric: Metric,
    points: Vec<Point>,
    /// Whether some stop has something in both fields.
    is_used: bool,
    /// Why the points are incomplete, which matters only if they are needed.
    fault: Option<Fault>,
}

impl Axes {
    fn new(fields: [Field; 2], metric: Metric) -> Self {
        Self { fields, metric, points: Vec::new(), is_used: false, fault: None }
    }

    fn push(&mut self, record: &Record, mut number: impl FnMut(Field) -> Result<f64, Fault>) {
        let [first, second] = self.fields;
        self.is_used |= !record.text(first).is_empty() && !record.text(second).is_empty();
        if self.fault.is_none() {
            match number(first).and_then(|first| Ok([first, number(second)?, 0.0])) {
                Ok(point) => self.points.push(point),
                Err(fault) => self.fault = Some(fault),
            }
        }
    }
}

/// The stops of a file so far.
pub(super) struct Stops<'a> {
    text: &'a str,
    offsets: Vec<usize>,
    /// All names, end to end, and where each ends. A stop without one has an empty name.
    names: String,
    name_ends: Vec<usize>,
    /// Geographic first, since those make the better map.
    axes: [Axes; 2],
    prizes: Vec<f64>,
    services: Vec<f64>,
    required: Vec<bool>,
    is_given: ByField<bool>,
    /// The sum of each numeric field, by which a row of totals is known.
    pub sums: ByField<Option<f64>>,
    /// The first heading that names no field.
    spare_heading: Option<String>,
    pub warnings: Vec<String>,
}

impl<'a> Stops<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            offsets: Vec::new(),
            names: String::new(),
            name_ends: Vec::new(),
            axes: [
                Axes::new([Field::Latitude, Field::Longitude], Metric::Haversine),
                Axes::new([Field::X, Field::Y], Metric::Euclidean),
            ],
            prizes: Vec::new(),
            services: Vec::new(),
            required: Vec::new(),
            is_given: ByField::default(),
            sums: ByField::default(),
            spare_heading: None,
            warnings: Vec::new(),
        }
    }

    pub fn size(&self) -> usize {
        self.offsets.len()
    }

    /// Takes note of the headings or keys that are ignored.
    pub fn note_headings(&mut self, headings: &[&str]) {
        self.warnings.extend(near_misses(headings));
        let spare = headings.iter().find(|heading| Field::of(heading).is_none());
        self.spare_heading = spare.map(|heading| excerpt(heading));
    }

    pub fn push(&mut self, record: &Record, numbers: &mut Numbers) -> Result<(), Fault> {
        if self.size() == MAX_STOPS {
            return Err(Fault::at(record.offset, ProblemError::TooManyStops));
        }
        self.offsets.push(record.offset);
        self.names += legible(record.name(), record.offset)?;
        self.name_ends.push(self.names.len());
        let mut number = |field| {
            let value = record.number(field, numbers)?;
            *self.sums[field].get_or_insert(0.0) += value;
            Ok(value)
        };
        self.axes.iter_mut().for_each(|axes| axes.push(record, &mut number));
        self.prizes.push(number(Field::Prize)?);
        self.services.push(number(Field::Service)?);
        self.required.push(record.is_required()?);
        for field in [Field::Prize, Field::Service, Field::Required] {
            self.is_given[field] |= !record.text(field).is_empty();
        }
        Ok(())
    }

    /// The stops' names, if any has one. The others are named by their place, from 1.
    fn names(&self) -> Result<Option<Names>, Fault> {
        let starts = std::iter::once(&0).chain(&self.name_ends);
        let names =
            starts.zip(&self.name_ends).zip(1..).map(|((&start, &end), place): (_, usize)| {
                if start < end {
                    Cow::from(&self.names[start..end])
                } else {
                    place.to_string().into()
                }
            });
        let offset_of = |stop| self.offsets[stop];
        (!self.names.is_empty()).then(|| distinct_names(names, self.text, offset_of)).transpose()
    }

    /// Ends the list.
    pub fn finish(self) -> Result<StopList, Fault> {
        if self.size() == 0 {
            return Err(ProblemError::NoStops.into());
        }
        let (size, names) = (self.size(), self.names()?);
        let mut used = self.axes.into_iter().filter(|axes| axes.is_used);
        let places = used
            .next()
            .ok_or_else(|| Cause::NoCoordinates.into())
            .and_then(|axes| axes.fault.map_or(Ok((axes.metric, axes.points)), Err));
        Ok(StopList {
            size,
            names,
            places,
            spare_heading: self.spare_heading,
            has_second_pair: used.next().is_some(),
            prizes: self.is_given[Field::Prize].then_some(self.prizes),
            services: self.is_given[Field::Service].then_some(self.services),
            required: self.is_given[Field::Required].then_some(self.required),
            warnings: self.warnings,
        })
    }
}

/// Stops that have yet to meet their costs.
pub(super) struct StopList {
    pub size: usize,
    pub names: Option<Names>,
    places: Result<(Metric, Vec<Point>), Fault>,
    spare_heading: Option<String>,
    has_second_pair: bool,
    prizes: Option<Vec<f64>>,
    services: Option<Vec<f64>>,
    required: Option<Vec<bool>>,
    pub warnings: Vec<String>,
}

impl StopList {
    /// Makes the problem: with the costs of a table that is in the stops' order, or else with those
    /// of the coordinates.
    pub fn into_input(mut self, table: Option<CostTable>) -> Result<crate::Input, Fault> {
        let mut builder = match (table, self.places) {
            (None, _) if self.has_second_pair => return Err(Cause::TwoCoordinatePairs.into()),
            (None, places) => {
                let (metric, points) = places?;
                Problem::builder(Costs::Points { metric, points: points.into() })
            }
            (Some(table), places) => {
                // The ignored column may hold the matrix's names, in another order.
                if let (None, Some(_), Some(spare)) =
                    (&self.names, &table.names, self.spare_heading)
                {
                    return Err(Cause::Unnamed(spare).into());
                }
                let input = table.into_input();
                self.warnings.extend(input.warnings);
                match places {
                    Ok((metric, points)) => input.builder.display(metric, points),
                    Err(fault) => without_places(input.builder, fault, &mut self.warnings)?,
                }
            }
        };
        if let Some(names) = self.names {
            builder = builder.names(names);
        }
        if let Some(prizes) = self.prizes {
            builder = builder.prizes(prizes);
        }
        if let Some(services) = self.services {
            builder = builder.services(services);
        }
        if let Some(required) = self.required {
            builder = builder.required(required);
        }
        Ok(crate::Input { builder, warnings: self.warnings })
    }
}

/// Beside a matrix, coordinates may be absent or have gaps, but those given must be right.
fn without_places(
    builder: ProblemBuilder,
    fault: Fault,
    warnings: &mut Vec<String>,
) -> Result<ProblemBuilder, Fault> {
    match &*fault.cause {
        Cause::NoCoordinates => {}
        Cause::Expected { found, .. } if found.is_empty() => {
            warnings.push("some stops have no coordinates, so none are used for maps".to_owned());
        }
        _ => return Err(fault),
    }
    Ok(builder)
}
