//! Finding room for the stops' names, so that none covers another name or a stop.

use super::projection::Pixel;

pub(super) const FONT_SIZE: f64 = 11.0;

/// Left, top, right and bottom.
type Bounds = [f64; 4];

/// Roughly how wide a text is drawn. The viewer picks the font, so this errs on the wide side.
pub(super) fn text_width(text: &str, font_size: f64) -> f64 {
    let ems = |letter: char| match letter {
        ' ' | 'f' | 'i' | 'j' | 'l' | 'r' | 't' | 'I' | '.' | ',' | '\'' => 0.33,
        'm' | 'w' | 'M' | 'W' => 0.9,
        'A'..='Z' => 0.72,
        '\u{2e80}'.. => 1.0,
        _ => 0.58,
    };
    text.chars().map(ems).sum::<f64>() * font_size
}

/// The parts of a page that are still free.
pub(super) struct Room {
    page: Bounds,
    taken: Vec<Bounds>,
    legs: Vec<[Pixel; 2]>,
}

impl Room {
    /// A page with dots, each a centre and a radius, and the legs of a route.
    pub fn new(
        page: Bounds,
        dots: impl Iterator<Item = (Pixel, f64)>,
        legs: Vec<[Pixel; 2]>,
    ) -> Self {
        let taken = dots.map(|([x, y], r)| [x - r, y - r, x + r, y + r]).collect();
        Self { page, taken, legs }
    }

    /// Takes a place beside a dot, clear of the route if it can. Returns the point of the text's
    /// baseline that is nearest the dot, so that any font keeps its distance, and its SVG anchor.
    pub fn claim(&mut self, [x, y]: Pixel, radius: f64, text: &str) -> Option<(Pixel, &str)> {
        const SIDES: [(f64, f64); 8] = [
            (1.0, 0.0),
            (-1.0, 0.0),
            (0.0, -1.0),
            (0.0, 1.0),
            (1.0, -0.8),
            (-1.0, -0.8),
            (1.0, 0.8),
            (-1.0, 0.8),
        ];
        let (half_width, half_height) = (text_width(text, FONT_SIZE) / 2.0, FONT_SIZE / 2.0);
        let gap = radius + 2.5;
        let places = SIDES.map(|(across, down)| {
            let (x, y) = (x + across * (gap + half_width), y + down * (gap + half_height));
            [x - half_width, y - half_height, x + half_width, y + half_height]
        });
        let crossings = |place: &Bounds| self.legs.iter().filter(|leg| crosses(leg, place)).count();
        let place = places.into_iter().filter(|place| self.is_free(place)).min_by_key(crossings)?;
        self.taken.push(place);
        let [left, _, right, bottom] = place;
        let anchor = if x < left {
            "start"
        } else if x > right {
            "end"
        } else {
            "middle"
        };
        Some(([x.clamp(left, right), bottom - 0.15 * FONT_SIZE], anchor))
    }

    fn is_free(&self, place: &Bounds) -> bool {
        (0..2).all(|axis| self.page[axis] <= place[axis] && place[axis + 2] <= self.page[axis + 2])
            && !self.taken.iter().any(|other| overlap(place, other))
    }
}

fn overlap(a: &Bounds, b: &Bounds) -> bool {
    (0..2).all(|axis| a[axis] < b[axis + 2] && b[axis] < a[axis + 2])
}

/// A leg crosses a box if their bounds overlap and the box has corners on both of its sides.
fn crosses(&[[ax, ay], [bx, by]]: &[Pixel; 2], place: &Bounds) -> bool {
    let &[left, top, right, bottom] = place;
    let is_left_of_leg = |(x, y): (f64, f64)| (bx - ax) * (y - ay) > (by - ay) * (x - ax);
    let sides = [(left, top), (right, top), (left, bottom), (right, bottom)].map(is_left_of_leg);
    overlap(place, &[ax.min(bx), ay.min(by), ax.max(bx), ay.max(by)])
        && sides.contains(&true)
        && sides.contains(&false)
}
