//! From the stops' coordinates to pixels, with north up and shapes kept.

use tour_model::{Metric, Point};

/// Across and down, in pixels.
pub(super) type Pixel = [f64; 2];

/// Places the points in a box of this width and of the height that they need, which is returned.
pub(super) fn project(metric: Metric, points: &[Point], width: f64) -> (Vec<Pixel>, f64) {
    let degrees: Option<Vec<_>> = points.iter().map(|&point| metric.degrees(point)).collect();
    let mut places = match degrees {
        Some(degrees) => equirectangular(&degrees),
        None => points.iter().map(|&[x, y, _]| [x, y]).collect(),
    };
    let [(left, right), (bottom, top)] = [0, 1].map(|axis| range(&places, axis));
    let span = (right - left).max((top - bottom) / 0.9).max(f64::MIN_POSITIVE);
    let height = ((top - bottom) / span).max(0.25) * width;
    let centre = [left.midpoint(right), bottom.midpoint(top)];
    for place in &mut places {
        let [x, y] = [0, 1].map(|axis| (place[axis] - centre[axis]) / span * width);
        *place = [width / 2.0 + x, height / 2.0 - y];
    }
    (places, height.ceil())
}

fn range(places: &[[f64; 2]], axis: usize) -> (f64, f64) {
    let widen = |(low, high): (f64, f64), at: &[f64; 2]| (low.min(at[axis]), high.max(at[axis]));
    places.iter().fold((f64::INFINITY, f64::NEG_INFINITY), widen)
}

/// True to scale at the middle latitude, and centred on the Pacific if that is much narrower.
fn equirectangular(degrees: &[[f64; 2]]) -> Vec<[f64; 2]> {
    let (south, north) = range(degrees, 0);
    let shrink = libm::cos(south.midpoint(north).to_radians()).max(0.05);
    let cut_at = |seam: f64| -> Vec<[f64; 2]> {
        degrees.iter().map(|&[lat, lon]| [(lon - seam).rem_euclid(360.0) * shrink, lat]).collect()
    };
    let breadth = |places: &[[f64; 2]]| {
        let (west, east) = range(places, 0);
        east - west
    };
    let (usual, pacific) = (cut_at(-180.0), cut_at(0.0));
    if breadth(&pacific) < 0.75 * breadth(&usual) { pacific } else { usual }
}
