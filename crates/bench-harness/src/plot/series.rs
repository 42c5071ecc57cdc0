//! Series drawn as lines with bands, or as bars with whiskers.

use plotters::prelude::*;

use super::axis::{Axis, Frame, frame};
use super::canvas::{Area, Drawn, INK, px};
use super::{Chart, Kind, Series};
use crate::stats::Estimate;

/// Okabe and Ito's colours, which stay apart under colour blindness, then some of Paul Tol's.
const COLOURS: [RGBColor; 12] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(51, 34, 136),
    RGBColor(153, 153, 51),
    RGBColor(136, 34, 85),
    RGBColor(136, 136, 136),
    RGBColor(17, 119, 51),
    RGBColor(102, 17, 0),
];

/// Lines of at most this many points mark each of them.
const FEW_POINTS: usize = 16;

pub(super) fn colour(series: &Series, legend: &[&Series]) -> RGBColor {
    let position = legend.iter().position(|other| other.name == series.name).unwrap_or(0);
    let levels_before = legend[..position].iter().filter(|other| other.is_reference).count();
    match series.is_reference {
        true if levels_before == 0 => INK,
        _ => COLOURS[series.colour.unwrap_or(position) % COLOURS.len()],
    }
}

pub(super) fn draw(chart: &Chart, area: &Area<'_>, legend: &[&Series]) -> Drawn {
    let (x, y) = axes(chart);
    let mut frame = frame(chart, area, &x, &y)?;
    let (levels, data): (Vec<&Series>, Vec<&Series>) =
        chart.series.iter().partition(|series| series.is_reference);
    let bar_width = 0.8 / data.len() as f64;
    for (number, series) in data.iter().enumerate() {
        let colour = colour(series, legend);
        let points =
            series.points.iter().filter(|(at, own)| x.can_show(*at) && y.can_show(own.value));
        let points: Vec<(f64, Estimate)> = points.copied().collect();
        let offset = bar_width * (number as f64 + 0.5) - 0.4;
        let grouped = points.iter().map(|&(at, own)| (at + offset, own));
        let dot = |(at, own): (f64, Estimate)| Circle::new((at, own.value), px(3), colour.filled());
        match chart.kind {
            Kind::Bars { .. } => {
                let half = 0.46 * bar_width;
                let corners =
                    grouped.clone().map(|(at, own)| [(at - half, own.value), (at + half, 0.0)]);
                frame
                    .draw_series(corners.map(|corners| Rectangle::new(corners, colour.filled())))?;
                whiskers(&mut frame, grouped, bar_width / 5.0, INK)?;
            }
            Kind::Ranges { .. } => {
                whiskers(&mut frame, grouped.clone(), bar_width / 5.0, colour)?;
                frame.draw_series(grouped.map(dot))?;
            }
            Kind::Steps => {
                let held = points.windows(2).flat_map(|pair| [pair[0], (pair[1].0, pair[0].1)]);
                line(&mut frame, &held.chain(points.last().copied()).collect::<Vec<_>>(), colour)?;
            }
            _ => {
                line(&mut frame, &points, colour)?;
                if points.len() <= FEW_POINTS {
                    frame.draw_series(points.iter().copied().map(dot))?;
                }
            }
        }
    }
    for level in levels.into_iter().filter(|level| y.can_show(level.points[0].1.value)) {
        let ends = [x.range.start, x.range.end].map(|at| (at, level.points[0].1.value));
        let style = colour(level, legend).stroke_width(px(1) as u32);
        frame.draw_series(DashedLineSeries::new(ends, px(6), px(4), style))?;
    }
    Ok(())
}

fn axes(chart: &Chart) -> (Axis, Axis) {
    let points = || chart.series.iter().flat_map(|series| &series.points);
    let places = || points().map(|(x, _)| *x);
    let x = match &chart.kind {
        Kind::Bars { categories } | Kind::Ranges { categories } => {
            Axis::categories(categories.iter())
        }
        Kind::Steps => Axis::over(places(), chart.log_x, 0.0),
        _ => Axis::over(places(), chart.log_x, 0.02).marking(places()),
    };
    let heights = points().flat_map(|(_, own)| [own.value, own.low, own.high]);
    let y = match chart.y_range {
        Some((low, high)) => Axis::over([low, high].into_iter(), chart.log_y, 0.0),
        None if has_bars(chart) && chart.log_y => Axis::over(heights, true, 0.1),
        None => Axis::over(heights.chain(has_bars(chart).then_some(0.0)), chart.log_y, 0.04),
    };
    (x, y)
}

fn has_bars(chart: &Chart) -> bool {
    matches!(chart.kind, Kind::Bars { .. })
}

fn line(frame: &mut Frame<'_, '_>, points: &[(f64, Estimate)], colour: RGBColor) -> Drawn {
    if points.iter().any(|(_, own)| own.low < own.high) {
        let top = points.iter().map(|&(x, own)| (x, own.high.max(own.value)));
        let bottom = points.iter().rev().map(|&(x, own)| (x, own.low.min(own.value)));
        frame
            .draw_series([Polygon::new(top.chain(bottom).collect::<Vec<_>>(), colour.mix(0.2))])?;
    }
    let path: Vec<(f64, f64)> = points.iter().map(|&(x, own)| (x, own.value)).collect();
    frame.draw_series([PathElement::new(path, colour.stroke_width(px(7) as u32 / 4))])?;
    Ok(())
}

fn whiskers(
    frame: &mut Frame<'_, '_>,
    points: impl Iterator<Item = (f64, Estimate)>,
    half_cap: f64,
    colour: RGBColor,
) -> Drawn {
    let strokes = points.filter(|(_, own)| own.low < own.high).flat_map(|(x, own)| {
        let cap = |y| vec![(x - half_cap, y), (x + half_cap, y)];
        [cap(own.low), vec![(x, own.low), (x, own.high)], cap(own.high)]
    });
    frame.draw_series(
        strokes.map(|stroke| PathElement::new(stroke, colour.stroke_width(px(1) as u32))),
    )?;
    Ok(())
}
