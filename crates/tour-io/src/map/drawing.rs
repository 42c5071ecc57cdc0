//! One map laid out, and written layer by layer with as much detail as its density allows.

use std::collections::HashSet;
use std::fmt::{self, Write};

use super::Map;
use super::labels::{FONT_SIZE, Room, text_width};
use super::legend::{Key, Legend};
use super::marks::{FAINT_INK, INK, Mark, ROUTE, arrowhead, shade};
use super::projection::{Pixel, project};
use crate::write::text::{Xml, shortened};

const MARGIN: f64 = 20.0;
/// Up to this many stops, each has its name as a tooltip and may have it as a label.
const MOST_NAMED: usize = 1000;
/// With fewer pixels than this between stops, colour shows the direction instead of arrows.
const LEAST_SPACING_FOR_ARROWS: f64 = 18.0;
/// With fewer pixels than this between stops, the line alone shows those visited.
const LEAST_SPACING_FOR_DOTS: f64 = 10.0;

pub(super) struct Drawing<'a> {
    map: &'a Map<'a>,
    places: Vec<Pixel>,
    marks: Vec<Mark>,
    /// The distance between neighbouring stops, were they spread evenly.
    spacing: f64,
    /// The largest prize, if prizes count and differ.
    top_prize: Option<f64>,
    /// Where the heading ends, and where the legend begins.
    field: [f64; 2],
    legend: Legend,
}

impl<'a> Drawing<'a> {
    pub fn new(map: &'a Map<'a>) -> Self {
        let problem = map.problem;
        let (metric, points) = problem.positions().expect("a map's problem has positions");
        let lines = [(&map.title, 30.0), (&map.caption, 20.0)];
        let top: f64 = lines.iter().filter(|(text, _)| !text.is_empty()).map(|line| line.1).sum();
        let inset = if map.has_labels { 0.06 * map.width } else { MARGIN };
        let width = map.width - 2.0 * inset;
        let (mut places, height) = project(metric, points, width);
        places.iter_mut().for_each(|[x, y]| (*x, *y) = (*x + inset, *y + top + 1.25 * MARGIN));

        let prizes = (0..problem.size()).map(|stop| problem.prize(stop));
        let top_prize = prizes.clone().fold(0.0, f64::max);
        let prizes_differ = prizes.clone().any(|prize| prize < top_prize);
        let mut drawing = Self {
            map,
            places,
            marks: marks(map),
            spacing: (width * height / problem.size() as f64).sqrt(),
            top_prize: problem.budget().filter(|_| prizes_differ).map(|_| top_prize),
            field: [top, top + height + 2.5 * MARGIN],
            legend: Legend::new([], 0.0),
        };
        if map.has_legend {
            drawing.legend = Legend::new(drawing.keys(), map.width - 2.0 * MARGIN);
        }
        drawing
    }

    pub fn width(&self) -> f64 {
        self.map.width
    }

    pub fn height(&self) -> f64 {
        self.field[1] + self.legend.height()
    }

    pub fn write(&self, svg: &mut String) -> fmt::Result {
        self.write_heading(svg)?;
        self.write_stops(svg, Mark::LeftOut)?;
        self.write_route(svg)?;
        if self.has_arrows() {
            self.write_arrows(svg)?;
        }
        Mark::ALL[1..].iter().try_for_each(|&mark| self.write_stops(svg, mark))?;
        if self.map.has_labels && self.places.len() <= MOST_NAMED {
            self.write_labels(svg)?;
        }
        self.legend.write(svg, [MARGIN, self.field[1]])
    }

    fn has_arrows(&self) -> bool {
        self.spacing >= LEAST_SPACING_FOR_ARROWS
    }

    fn shows(&self, mark: Mark) -> bool {
        let is_implied = mark == Mark::Visited
            && self.spacing < LEAST_SPACING_FOR_DOTS
            && !self.map.route.is_empty();
        !is_implied && self.marks.contains(&mark)
    }

    fn keys(&self) -> Vec<Key> {
        let marks = Mark::ALL.into_iter().rev().filter(|&mark| self.shows(mark));
        let direction = if self.has_arrows() { Key::Arrows } else { Key::Shades };
        marks
            .filter(|&mark| mark != Mark::Visited || self.shows(Mark::LeftOut))
            .map(Key::Mark)
            .chain((self.map.route.len() > 1).then_some(direction))
            .chain(self.top_prize.map(|_| Key::Prizes))
            .collect()
    }

    fn radius(&self, stop: usize) -> f64 {
        let usual = (self.spacing / 14.0).clamp(0.9, 5.0);
        let by_prize = |top: f64| 0.5 + 1.2 * (self.map.problem.prize(stop) / top).sqrt();
        let radius = usual * self.top_prize.map_or(1.0, by_prize);
        match self.marks[stop] {
            Mark::Start | Mark::End => (self.map.width / 130.0).clamp(4.5, 7.5).max(radius),
            Mark::Required => radius.max(3.0),
            Mark::Visited | Mark::LeftOut => radius,
        }
    }

    fn line_width(&self) -> f64 {
        (self.spacing / 25.0).clamp(1.0, 2.2).min(self.spacing / 2.5)
    }

    fn legs(&self) -> impl Iterator<Item = [Pixel; 2]> {
        self.map.problem.legs(self.map.route).map(|(from, to)| [self.places[from], self.places[to]])
    }

    fn write_heading(&self, svg: &mut String) -> fmt::Result {
        let lines = [
            (&self.map.title, 26.0, 16.0, INK, "bold"),
            (&self.map.caption, self.field[0] - 4.0, 12.0, FAINT_INK, "normal"),
        ];
        for (text, y, size, fill, weight) in lines.into_iter().filter(|line| !line.0.is_empty()) {
            let room = (self.map.width - 2.0 * MARGIN) / text_width(text, size);
            let text = shortened(text, (room * text.chars().count() as f64) as usize);
            writeln!(
                svg,
                r#"<text x="{MARGIN}" y="{y}" font-size="{size}" font-weight="{weight}" fill="{fill}">{}</text>"#,
                Xml(&text)
            )?;
        }
        Ok(())
    }

    /// Steps in whole tenths of a pixel keep the file of a million stops to a few megabytes.
    fn write_route(&self, svg: &mut String) -> fmt::Result {
        const SHADES: usize = 48;
        let tenths = |place: Pixel| place.map(|part| (part * 10.0).round() as i64);
        let legs: Vec<_> = self.legs().map(|leg| leg.map(tenths)).collect();
        writeln!(
            svg,
            r#"<g transform="scale(0.1)" fill="none" stroke-width="{:.1}" stroke-linejoin="round" stroke-linecap="round">"#,
            10.0 * self.line_width()
        )?;
        let stretch = if self.has_arrows() { legs.len() } else { legs.len().div_ceil(SHADES) };
        for (at, part) in legs.chunks(stretch.max(1)).enumerate() {
            let fraction = (at * stretch) as f64 / legs.len() as f64;
            let colour = if self.has_arrows() { ROUTE.to_owned() } else { shade(fraction) };
            let [x, y] = part[0][0];
            write!(svg, r#"<path stroke="{colour}" d="M{x} {y}l"#)?;
            for [from, to] in part {
                write!(svg, " {} {}", to[0] - from[0], to[1] - from[1])?;
            }
            writeln!(svg, r#""/>"#)?;
        }
        writeln!(svg, "</g>")
    }

    /// Arrowheads go on legs that have room for one, and not too often.
    fn write_arrows(&self, svg: &mut String) -> fmt::Result {
        let size = 2.0 + 2.0 * self.line_width();
        let mut since_last = f64::INFINITY;
        for [from, to] in self.legs() {
            let step = [0, 1].map(|axis| to[axis] - from[axis]);
            let length = (step[0] * step[0] + step[1] * step[1]).sqrt();
            since_last += length;
            if length >= 5.0 * size && since_last >= 16.0 * size {
                // Short of the middle, or there and back would meet in one blot.
                let centre = [0, 1].map(|axis| from[axis] + 0.45 * step[axis]);
                arrowhead(svg, centre, step.map(|part| part / length), size)?;
                since_last = 0.0;
            }
        }
        Ok(())
    }

    fn write_stops(&self, svg: &mut String, mark: Mark) -> fmt::Result {
        if !self.shows(mark) {
            return Ok(());
        }
        let is_end = matches!(mark, Mark::Start | Mark::End);
        mark.open_group(svg, if is_end { 1.5 } else { (self.spacing / 50.0).clamp(0.3, 1.0) })?;
        let is_named = self.places.len() <= MOST_NAMED;
        let mut covered = HashSet::new();
        for stop in (0..self.places.len()).filter(|&stop| self.marks[stop] == mark) {
            let place = self.places[stop];
            // In a crowd, one dot stands for all within two pixels.
            if is_named || covered.insert(place.map(|part| part as u16 / 2)) {
                let name = (is_named || is_end).then(|| self.map.problem.names().get(stop));
                mark.write(svg, place, self.radius(stop), name.as_deref())?;
            }
        }
        writeln!(svg, "</g>")
    }

    fn write_labels(&self, svg: &mut String) -> fmt::Result {
        let stops = 0..self.places.len();
        let dots = stops.clone().map(|stop| (self.places[stop], self.radius(stop)));
        let page = [2.0, self.field[0] + 2.0, self.map.width - 2.0, self.field[1]];
        let mut room = Room::new(page, dots, self.legs().collect());
        writeln!(
            svg,
            r#"<g font-size="{FONT_SIZE}" stroke="white" stroke-width="2.5" stroke-linejoin="round" paint-order="stroke">"#
        )?;
        // The stops that matter most choose first.
        for mark in Mark::ALL.into_iter().rev() {
            let fill = if mark == Mark::LeftOut { "#8893a0" } else { INK };
            for stop in stops.clone().filter(|&stop| self.marks[stop] == mark) {
                let name = self.map.problem.names().get(stop);
                let name = shortened(&name, 24);
                if let Some(([x, y], anchor)) =
                    room.claim(self.places[stop], self.radius(stop), &name)
                {
                    let name = Xml(&name);
                    writeln!(
                        svg,
                        r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}" fill="{fill}">{name}</text>"#
                    )?;
                }
            }
        }
        writeln!(svg, "</g>")
    }
}

fn marks(&Map { problem, route, .. }: &Map<'_>) -> Vec<Mark> {
    let unvisited = if route.is_empty() { Mark::Visited } else { Mark::LeftOut };
    let mut marks = vec![unvisited; problem.size()];
    for &stop in route {
        let is_required = problem.budget().is_some() && problem.is_required(stop);
        marks[stop] = if is_required { Mark::Required } else { Mark::Visited };
    }
    if let (Some(&first), Some(&last)) = (route.first(), route.last()) {
        if !problem.is_closed() {
            marks[last] = Mark::End;
        }
        marks[first] = Mark::Start;
    }
    marks
}
