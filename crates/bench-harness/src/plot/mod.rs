//! The one plotter: lines with bands, bars and heat maps, alone or in panels, as SVG.
//!
//! ```
//! use bench_harness::plot::{Chart, Figure};
//!
//! let chart = Chart::lines("Episode", "Length").series("sarsa", [(1.0, 9.0), (2.0, 7.5)]);
//! assert!(Figure::new("Learning", [chart]).svg().starts_with("<svg"));
//! ```

mod axis;
mod canvas;
mod heat_map;
mod series;

use plotters::prelude::*;

use self::canvas::{Area, Drawn, Text, px, text_width};
use crate::stats::{Estimate, group_by};

/// One panel of a [`Figure`]. Values that are not finite are left out.
#[derive(Clone, Debug)]
#[must_use]
pub struct Chart {
    kind: Kind,
    title: String,
    x_label: String,
    y_label: String,
    series: Vec<Series>,
    log_x: bool,
    log_y: bool,
    y_range: Option<(f64, f64)>,
}

#[derive(Clone, Debug)]
enum Kind {
    Lines,
    Steps,
    Bars { categories: Vec<String> },
    Ranges { categories: Vec<String> },
    HeatMap { columns: Vec<String>, decimals: usize },
}

#[derive(Clone, Debug)]
struct Series {
    name: String,
    points: Vec<(f64, Estimate)>,
    is_reference: bool,
    /// Its place among the colours, if not its place in the legend.
    colour: Option<usize>,
}

impl Chart {
    /// Lines, with a band wherever a value has an interval. Add each with [`Self::series`].
    pub fn lines(x_label: &str, y_label: &str) -> Self {
        Self::new(Kind::Lines, x_label, y_label)
    }

    /// Like [`Self::lines`], but each value holds until the next, as in a performance profile.
    pub fn steps(x_label: &str, y_label: &str) -> Self {
        Self::new(Kind::Steps, x_label, y_label)
    }

    /// Groups of bars, with whiskers for intervals. Add a bar to each with [`Self::values`].
    pub fn bars(
        x_label: &str,
        y_label: &str,
        categories: impl IntoIterator<Item: ToString>,
    ) -> Self {
        Self::new(Kind::Bars { categories: strings(categories) }, x_label, y_label)
    }

    /// Like [`Self::bars`], but with a dot on each whisker and an axis that need not reach 0.
    pub fn ranges(
        x_label: &str,
        y_label: &str,
        categories: impl IntoIterator<Item: ToString>,
    ) -> Self {
        Self::new(Kind::Ranges { categories: strings(categories) }, x_label, y_label)
    }

    /// Cells that show a value to so many decimals, darker where it is larger. Add each row,
    /// from the top, with [`Self::values`].
    pub fn heat_map(
        x_label: &str,
        y_label: &str,
        columns: impl IntoIterator<Item: ToString>,
        decimals: usize,
    ) -> Self {
        Self::new(Kind::HeatMap { columns: strings(columns), decimals }, x_label, y_label)
    }

    fn new(kind: Kind, x_label: &str, y_label: &str) -> Self {
        let (x_label, y_label) = (x_label.to_owned(), y_label.to_owned());
        let (title, series) = (String::new(), Vec::new());
        Self { kind, title, x_label, y_label, series, log_x: false, log_y: false, y_range: None }
    }

    /// Sets the panel's heading.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Adds a line through pairs of x and a number or an [`Estimate`].
    pub fn series<Y: Into<Estimate>>(
        mut self,
        name: impl Into<String>,
        points: impl IntoIterator<Item = (f64, Y)>,
    ) -> Self {
        let points = points.into_iter().map(|(x, y)| (x, y.into())).collect();
        self.series.push(Series { name: name.into(), points, is_reference: false, colour: None });
        self
    }

    /// Adds a number or an [`Estimate`] for each category of bars or each column of a heat map.
    pub fn values(
        self,
        name: impl Into<String>,
        values: impl IntoIterator<Item: Into<Estimate>>,
    ) -> Self {
        self.series(name, values.into_iter().enumerate().map(|(at, value)| (at as f64, value)))
    }

    /// Gives the last series the colour that it has in a figure where it stands at this place.
    pub(crate) fn coloured(mut self, place: usize) -> Self {
        if let Some(series) = self.series.last_mut() {
            series.colour = Some(place);
        }
        self
    }

    /// Adds a dashed line across lines or bars, such as at the optimum.
    pub fn level(mut self, name: impl Into<String>, y: f64) -> Self {
        let points = vec![(f64::NAN, y.into())];
        self.series.push(Series { name: name.into(), points, is_reference: true, colour: None });
        self
    }

    /// Makes the x axis of lines logarithmic.
    pub fn log_x(self) -> Self {
        Self { log_x: true, ..self }
    }

    /// Makes the y axis of lines or bars logarithmic.
    pub fn log_y(self) -> Self {
        Self { log_y: true, ..self }
    }

    /// Fixes the range of the y axis, or of a heat map's colours.
    pub fn y_range(self, low: f64, high: f64) -> Self {
        Self { y_range: Some((low, high)), ..self }
    }

    /// This chart as a figure of its own.
    pub fn svg(self) -> String {
        Figure::new("", [self]).svg()
    }

    fn draw(&self, area: &Area<'_>, legend: &[&Series]) -> Drawn {
        match &self.kind {
            Kind::HeatMap { columns, decimals } => heat_map::draw(self, area, columns, *decimals),
            _ => series::draw(self, area, legend),
        }
    }
}

fn strings(items: impl IntoIterator<Item: ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

/// Charts in rows over one legend. Series of one name have one colour in all of them.
#[derive(Clone, Debug)]
#[must_use]
pub struct Figure {
    title: String,
    charts: Vec<Chart>,
    columns: usize,
}

impl Figure {
    /// Charts under a title, which may be empty: two to a row, or three if they come out even.
    pub fn new(title: impl Into<String>, charts: impl IntoIterator<Item = Chart>) -> Self {
        let charts: Vec<Chart> = charts.into_iter().collect();
        let columns = if charts.len().is_multiple_of(3) { 3 } else { charts.len().min(2) };
        Self { title: title.into(), charts, columns }
    }

    /// Sets how many charts stand in a row.
    pub fn columns(self, columns: usize) -> Self {
        Self { columns: columns.max(1), ..self }
    }

    /// The figure as a whole SVG document, on white.
    pub fn svg(&self) -> String {
        const LEGEND_ROW: i32 = 20;
        let (panel_width, panel_height) = match self.columns {
            1 => (720, 400),
            2 => (460, 320),
            _ => (350, 280),
        };
        let rows = self.charts.len().div_ceil(self.columns).max(1);
        let width = panel_width * self.columns as i32;
        let legend = self.legend();
        let places = flow(&legend, width);
        let top = if self.title.is_empty() { 0 } else { 34 };
        let panels_height = panel_height * rows as i32;
        let legend_height = places.last().map_or(0, |(_, row)| LEGEND_ROW * (row + 1) + 8);

        canvas::render((width, top + panels_height + legend_height), |page| {
            Text::new(16).bold().draw(page, &self.title, (px(width / 2), px(18)))?;
            let panels = page.margin(px(top), px(legend_height), 0, 0);
            for (chart, area) in self.charts.iter().zip(panels.split_evenly((rows, self.columns))) {
                chart.draw(&area, &legend)?;
            }
            for (series, &(x, row)) in legend.iter().zip(&places) {
                let (x, y) = (px(x), px(top + panels_height + LEGEND_ROW * row + 10));
                let half = if series.is_reference { px(1) / 2 } else { px(3) };
                let swatch = [(x, y - half), (x + px(18), y + half)];
                page.draw(&Rectangle::new(swatch, series::colour(series, &legend).filled()))?;
                Text::new(12).starting().draw(page, &series.name, (x + px(24), y))?;
            }
            Ok(())
        })
    }

    /// One series of each name, with the dashed levels last.
    fn legend(&self) -> Vec<&Series> {
        let charts = self.charts.iter().filter(|chart| !matches!(chart.kind, Kind::HeatMap { .. }));
        let named = charts.flat_map(|chart| &chart.series).filter(|series| !series.name.is_empty());
        let groups = group_by(named, |series| series.name.as_str());
        let mut legend: Vec<&Series> = groups.into_iter().map(|(_, same)| same[0]).collect();
        legend.sort_by_key(|series| series.is_reference);
        legend
    }
}

/// The x and the row of each entry of a legend, filled like lines of text.
fn flow(legend: &[&Series], width: i32) -> Vec<(i32, i32)> {
    const MARGIN: i32 = 30;
    let (mut x, mut row) = (MARGIN, 0);
    let place = |series: &&Series| {
        let needed = text_width(&series.name, 12) + 44;
        if x > MARGIN && x + needed > width {
            (x, row) = (MARGIN, row + 1);
        }
        x += needed;
        (x - needed, row)
    };
    legend.iter().map(place).collect()
}
