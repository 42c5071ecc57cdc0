//! The formulas that turn two points into a travel cost.

/// Coordinates. Planar points have a third coordinate of 0; geographic ones are latitude first.
pub type Point = [f64; 3];

pub(crate) const EARTH_RADIUS_KM: f64 = 6371.0;

/// How the cost between two points is measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    /// The straight line, not rounded.
    Euclidean,
    /// Kilometres along a sphere of radius 6371, from degrees of latitude and longitude.
    Haversine,
    /// TSPLIB's `EUC_2D` and `EUC_3D`: the straight line, with halves rounded up.
    RoundedEuclidean,
    /// TSPLIB's `CEIL_2D`: the straight line, rounded up.
    CeilEuclidean,
    /// TSPLIB's `MAN_2D` and `MAN_3D`.
    RoundedManhattan,
    /// TSPLIB's `MAX_2D` and `MAX_3D`.
    RoundedMaximum,
    /// TSPLIB's pseudo-Euclidean `ATT`.
    Att,
    /// TSPLIB's `GEO`: whole kilometres, from coordinates written as degrees.minutes.
    Geo,
}

impl Metric {
    /// The cost between two different stops at these points.
    #[inline(always)]
    pub fn distance(self, a: Point, b: Point) -> f64 {
        let [x, y, z] = [0, 1, 2].map(|axis| (a[axis] - b[axis]).abs());
        let square = x * x + y * y + z * z;
        match self {
            Self::Euclidean => square.sqrt(),
            Self::RoundedEuclidean => (square.sqrt() + 0.5).floor(),
            Self::CeilEuclidean => square.sqrt().ceil(),
            Self::RoundedManhattan => (x + y + z + 0.5).floor(),
            Self::RoundedMaximum => (x.max(y).max(z) + 0.5).floor(),
            Self::Att => (square / 10.0).sqrt().ceil(),
            Self::Haversine => haversine(a, b),
            Self::Geo => geo(a, b),
        }
    }

    /// Whether the triangle inequality holds, which rounding to the nearest breaks.
    pub(crate) fn has_no_shortcuts(self) -> bool {
        matches!(self, Self::Euclidean | Self::Haversine | Self::CeilEuclidean | Self::Att)
    }

    /// Whether every distance is a whole number.
    pub fn is_integral(self) -> bool {
        !matches!(self, Self::Euclidean | Self::Haversine)
    }

    /// Latitude and longitude in decimal degrees, if this metric's points lie on the globe.
    pub fn degrees(self, point: Point) -> Option<[f64; 2]> {
        match self {
            Self::Haversine => Some([point[0], point[1]]),
            Self::Geo => Some([geo_degrees(point[0]), geo_degrees(point[1])]),
            _ => None,
        }
    }

    /// A place in space where near points are near: on the unit sphere for geographic metrics.
    pub(crate) fn embed(self, point: Point) -> Point {
        let Some([latitude, longitude]) = self.degrees(point) else { return point };
        let (sin_lat, cos_lat) = libm::sincos(latitude.to_radians());
        let (sin_lon, cos_lon) = libm::sincos(longitude.to_radians());
        [cos_lat * cos_lon, cos_lat * sin_lon, sin_lat]
    }

    /// A value that no distance between these points exceeds.
    pub(crate) fn diameter_bound(self, points: &[Point]) -> f64 {
        let farthest = points.iter().map(|&point| self.distance(points[0], point));
        2.0 * farthest.fold(0.0, f64::max) + if self.is_integral() { 2.0 } else { 0.0 }
    }
}

// libm gives the same bits on every machine, which the platform's own functions do not.
#[inline(never)]
fn haversine(a: Point, b: Point) -> f64 {
    let half_sine = |degrees: f64| libm::sin(degrees.to_radians() / 2.0);
    let (north, east) = (half_sine(a[0] - b[0]), half_sine(a[1] - b[1]));
    let shrink = libm::cos(a[0].to_radians()) * libm::cos(b[0].to_radians());
    2.0 * EARTH_RADIUS_KM * libm::asin((north * north + shrink * east * east).sqrt().min(1.0))
}

fn geo_degrees(written: f64) -> f64 {
    let degrees = written.trunc();
    degrees + 5.0 * (written - degrees) / 3.0
}

#[inline(never)]
fn geo(a: Point, b: Point) -> f64 {
    #[expect(clippy::approx_constant, reason = "the published optima depend on this value of pi")]
    let radians = |written: f64| 3.141592 * geo_degrees(written) / 180.0;
    let q1 = libm::cos(radians(a[1]) - radians(b[1]));
    let q2 = libm::cos(radians(a[0]) - radians(b[0]));
    let q3 = libm::cos(radians(a[0]) + radians(b[0]));
    let cosine = 0.5 * ((1.0 + q1) * q2 - (1.0 - q1) * q3);
    (6378.388 * libm::acos(cosine.clamp(-1.0, 1.0)) + 1.0).trunc()
}
