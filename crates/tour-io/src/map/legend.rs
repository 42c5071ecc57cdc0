//! The lines below a map that explain its marks.

use std::fmt::{self, Write};

use super::labels::text_width;
use super::marks::{FAINT_INK, Mark, ROUTE, arrowhead, shade};
use super::projection::Pixel;

const FONT_SIZE: f64 = 12.0;
const ROW_HEIGHT: f64 = 22.0;

/// One thing explained.
#[derive(Clone, Copy)]
pub(super) enum Key {
    Mark(Mark),
    Arrows,
    Shades,
    Prizes,
}

impl Key {
    fn meaning(self) -> &'static str {
        match self {
            Self::Mark(mark) => mark.meaning(),
            Self::Arrows => "direction",
            Self::Shades => "from first to last",
            Self::Prizes => "prize, by size",
        }
    }

    fn width(self) -> f64 {
        match self {
            Self::Mark(_) => 12.0,
            Self::Arrows | Self::Prizes => 26.0,
            Self::Shades => 64.0,
        }
    }

    fn write(self, svg: &mut String, [x, y]: Pixel) -> fmt::Result {
        let mut dots = |mark: Mark, dots: &[(f64, f64)]| {
            mark.open_group(svg, 1.0)?;
            dots.iter().try_for_each(|&(at, radius)| mark.write(svg, [x + at, y], radius, None))?;
            writeln!(svg, "</g>")
        };
        match self {
            Self::Mark(mark) => dots(mark, &[(6.0, 5.5)]),
            Self::Prizes => dots(Mark::Visited, &[(4.0, 3.5), (18.0, 7.5)]),
            Self::Arrows => {
                writeln!(svg, r#"<path d="M{x:.1} {y}h26" stroke="{ROUTE}" stroke-width="2"/>"#)?;
                arrowhead(svg, [x + 13.0, y], [1.0, 0.0], 6.0)
            }
            Self::Shades => (0..16).map(f64::from).try_for_each(|step| {
                let (x, colour) = (x + 4.0 * step, shade(step / 15.0));
                writeln!(svg, r#"<path d="M{x:.1} {y}h4.5" stroke="{colour}" stroke-width="5"/>"#)
            }),
        }
    }
}

/// Keys, filled into rows like words.
pub(super) struct Legend(Vec<(Key, Pixel)>);

impl Legend {
    pub fn new(keys: impl IntoIterator<Item = Key>, width: f64) -> Self {
        let (mut x, mut y) = (0.0, ROW_HEIGHT / 2.0);
        let place = |key: Key| {
            let needed = key.width() + 6.0 + text_width(key.meaning(), FONT_SIZE);
            if x > 0.0 && x + needed > width {
                (x, y) = (0.0, y + ROW_HEIGHT);
            }
            let left = x;
            x += needed + 18.0;
            (key, [left, y])
        };
        Self(keys.into_iter().map(place).collect())
    }

    pub fn height(&self) -> f64 {
        self.0.last().map_or(0.0, |(_, [_, y])| y + ROW_HEIGHT)
    }

    pub fn write(&self, svg: &mut String, [left, top]: Pixel) -> fmt::Result {
        self.0.iter().try_for_each(|&(key, [x, y])| {
            key.write(svg, [left + x, top + y])?;
            let (x, y, text) = (left + x + key.width() + 6.0, top + y + 4.0, key.meaning());
            writeln!(
                svg,
                r#"<text x="{x:.1}" y="{y}" font-size="{FONT_SIZE}" fill="{FAINT_INK}">{text}</text>"#
            )
        })
    }
}
