//! What a stop may say about itself, and the headings and keys that say it.

use tsplib_parse::excerpt;

use super::sheet::trim;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    Name,
    Id,
    X,
    Y,
    Latitude,
    Longitude,
    Prize,
    Service,
    Required,
    /// A stop's place in a route.
    Order,
}

/// Something for each field.
#[derive(Clone, Default)]
pub(super) struct ByField<T>([T; Field::ALL.len()]);

impl<T> std::ops::Index<Field> for ByField<T> {
    type Output = T;
    fn index(&self, field: Field) -> &T {
        &self.0[field as usize]
    }
}

impl<T> std::ops::IndexMut<Field> for ByField<T> {
    fn index_mut(&mut self, field: Field) -> &mut T {
        &mut self.0[field as usize]
    }
}

impl Field {
    pub const ALL: [Self; 10] = [
        Self::Name,
        Self::Id,
        Self::X,
        Self::Y,
        Self::Latitude,
        Self::Longitude,
        Self::Prize,
        Self::Service,
        Self::Required,
        Self::Order,
    ];

    /// The spellings of the field, the usual one first.
    fn spellings(self) -> &'static [&'static str] {
        match self {
            Self::Name => &["name"],
            Self::Id => &["id"],
            Self::X => &["x"],
            Self::Y => &["y"],
            Self::Latitude => &["lat", "latitude"],
            Self::Longitude => &["lon", "longitude", "lng", "long"],
            Self::Prize => &["prize", "prizes"],
            Self::Service => &["service", "service time", "service_time", "servicetime"],
            Self::Required => &["required"],
            Self::Order => &["order"],
        }
    }

    pub fn label(self) -> &'static str {
        self.spellings()[0]
    }

    /// The field that a heading names, in any case, and with or without a unit in brackets.
    pub fn of(heading: &str) -> Option<Self> {
        let unitless = match heading.ends_with([')', ']']) {
            true => heading.split(['(', '[']).next()?,
            false => heading,
        };
        let word = trim(unitless.trim_start_matches('#').trim_end_matches(['?', ':', '*']));
        let is_spelt =
            |field: &Self| field.spellings().iter().any(|s| s.eq_ignore_ascii_case(word));
        Self::ALL.into_iter().find(is_spelt)
    }
}

/// Warns of each heading that is ignored although it seems meant for a field that the stops lack.
pub(super) fn near_misses(headings: &[&str]) -> impl Iterator<Item = String> {
    const HINTS: [(Field, &[&str]); 3] = [
        (Field::Prize, &["priz", "price", "score", "profit", "reward", "value"]),
        (Field::Service, &["servic", "duration", "visit time", "visit_time", "dwell"]),
        (Field::Required, &["requir", "mandatory", "must"]),
    ];
    HINTS.into_iter().filter_map(move |(field, hints)| {
        let is_hinted = |heading: &&&str| {
            let heading = heading.to_lowercase();
            hints.iter().any(|hint| heading.contains(hint))
        };
        let is_lacking = headings.iter().all(|heading| Field::of(heading) != Some(field));
        let heading = excerpt(headings.iter().find(is_hinted).filter(|_| is_lacking)?);
        Some(format!(
            "{heading:?} is ignored; call it {:?} if that is what it holds",
            field.label()
        ))
    })
}
