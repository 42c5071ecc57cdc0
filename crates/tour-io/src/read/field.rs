//! What a column may hold, and the headings that say so.

use crate::Unit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Name,
    Id,
    X,
    Y,
    Z,
    Latitude,
    Longitude,
    /// Both coordinates in one cell, or a shape as well-known text.
    Position,
    Prize,
    Service,
    Required,
    Depot,
    Opens,
    Closes,
    Latest,
    /// `opens` and `closes` in one cell.
    Hours,
    /// `opens` and `latest` in one cell.
    Window,
    From,
    To,
    Cost,
    /// The cost from `to` back to `from`.
    Back,
    Oneway,
    /// The route that visits a stop.
    Route,
    /// A stop's place in its route.
    Order,
}

/// Each field, its usual spellings, and others that may well mean it. The first is its label.
/// A heading is compared in lower case, without its unit and whatever parts its words.
#[rustfmt::skip]
const SPELLINGS: [(Field, &[&str], &[&str]); 24] = [
    (Field::Name, &["name"], &[
        "names", "stop", "site", "city", "town", "place", "label", "title", "customer", "client",
        "store", "shop", "waypoint", "poi", "attraction",
    ]),
    (Field::Id, &["id"], &["osmid", "node", "nodeid", "stopid", "custno"]),
    (Field::X, &["x"], &[
        "easting", "east", "xcoord", "coordx", "xcoordinate", "coordinatex", "xpos", "posx",
        "xposition", "positionx", "pointx", "locx", "locationx", "utmx", "xcor",
    ]),
    (Field::Y, &["y"], &[
        "northing", "north", "ycoord", "coordy", "ycoordinate", "coordinatey", "ypos", "posy",
        "yposition", "positiony", "pointy", "locy", "locationy", "utmy", "ycor",
    ]),
    (Field::Z, &["z"], &[
        "zcoord", "coordz", "zcoordinate", "coordinatez", "zpos", "posz", "zposition", "positionz",
        "pointz", "locz", "locationz", "zcor",
    ]),
    (Field::Latitude, &["lat", "latitude"], &["latitud", "latitudine", "breite", "breitengrad"]),
    (Field::Longitude, &["lon", "longitude", "lng", "long"], &[
        "longitud", "longitudine", "länge", "längengrad",
    ]),
    (Field::Position, &["position"], &[
        "wkt", "geometry", "geom", "thegeom", "coordinates", "coordinate", "coords", "coord",
        "location", "gps", "latlon", "latlng", "latlong", "latitudelongitude", "lonlat", "lnglat",
        "longlat", "longitudelatitude", "xy", "xyz", "pos",
    ]),
    (Field::Prize, &["prize", "prizes"], &[
        "score", "scores", "points", "value", "values", "profit", "profits", "reward", "rewards",
    ]),
    (Field::Service, &["service", "servicetime"], &[
        "services", "servicetimes", "serviceduration", "duration", "visit", "visittime",
        "visitduration", "dwell", "dwelltime", "stay", "stoptime", "stopduration", "onsite",
        "timeonsite", "timeatstop", "timespent", "visitlength", "lengthofvisit", "lengthofstay",
    ]),
    (Field::Required, &["required"], &[
        "isrequired", "mandatory", "must", "mustvisit", "mustsee", "compulsory",
    ]),
    (Field::Depot, &["depot", "isdepot"], &["type", "kind", "role", "stoptype", "nodetype"]),
    (Field::Opens, &["opens"], &[
        "open", "opening", "opentime", "openingtime", "opensat", "openfrom", "earliest",
        "earliesttime", "earliestarrival", "earlieststart", "ready", "readytime", "twstart",
        "twearly", "twopen", "windowstart", "timewindowstart", "starttime", "timefrom", "notbefore",
    ]),
    (Field::Closes, &["closes"], &[
        "close", "closing", "closetime", "closingtime", "closesat", "openuntil", "opento", "until",
        "endtime", "timeto",
    ]),
    (Field::Latest, &["latest"], &[
        "latesttime", "latestarrival", "lateststart", "due", "duetime", "duedate", "deadline",
        "twend", "twlate", "twclose", "windowend", "timewindowend", "lastentry", "notafter",
    ]),
    (Field::Hours, &["hours"], &["openinghours", "openhours", "openingtimes", "businesshours"]),
    (Field::Window, &["window"], &["timewindow", "timewindows", "deliverywindow", "tw"]),
    (Field::From, &["from"], &[
        "source", "origin", "u", "src", "start", "fromid", "fromnode", "sourceid", "originid",
        "inputid", "startnode", "node1", "tail", "fromname", "originname", "fromcity",
    ]),
    (Field::To, &["to"], &[
        "target", "destination", "v", "dst", "dest", "end", "toid", "tonode", "targetid",
        "destinationid", "endnode", "node2", "head", "toname", "destinationname", "tocity",
    ]),
    (Field::Cost, &["cost", "totalcost"], &[
        "costs", "distance", "dist", "length", "weight", "time", "traveltime", "drivetime",
        "totaltime", "totaldistance", "totallength", "mileage",
    ]),
    (Field::Back, &["back", "reversecost"], &[]),
    (Field::Oneway, &["oneway"], &[]),
    (Field::Route, &["route"], &["vehicle", "day"]),
    (Field::Order, &["order"], &[]),
];

impl Field {
    pub fn all() -> impl Iterator<Item = Self> {
        SPELLINGS.iter().map(|&(field, ..)| field)
    }

    pub fn label(self) -> &'static str {
        SPELLINGS[self as usize].1[0]
    }

    /// The field of which a heading is a usual spelling.
    pub fn of(heading: &str) -> Option<Self> {
        Heading::of(heading).usual()
    }

    /// Whether the field belongs to a list of costs, and not to one of stops.
    pub fn is_of_pairs(self) -> bool {
        matches!(self, Self::From | Self::To | Self::Cost | Self::Back | Self::Oneway)
    }
}

/// Something for each field.
#[derive(Clone, Default)]
pub(crate) struct ByField<T>([T; SPELLINGS.len()]);

impl<T> ByField<T> {
    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.0.iter()
    }
}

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

/// What a heading says by itself.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Heading {
    pub field: Option<Field>,
    /// Whether the spelling leaves no doubt about the field.
    is_usual: bool,
    pub unit: Option<Unit>,
}

impl Heading {
    pub fn of(heading: &str) -> Self {
        const LONGEST: usize = 80;
        if heading.len() > LONGEST || !heading.contains(char::is_alphabetic) {
            return Self::default();
        }
        let (title, remark) = match heading.find(['(', '[']) {
            Some(bracket @ 1..) => heading.split_at(bracket),
            _ => (heading, ""),
        };
        let mut words = words(title);
        let mut unit = self::words(remark).iter().find_map(|word| Unit::named(word));
        // "service_s" is in seconds, and no plural.
        if let Some(spelt) =
            spelt(&words.concat()).filter(|_| words.last().is_none_or(|w| w != "s"))
        {
            return Self { unit, ..spelt };
        }
        // As in "distance_m", "service in minutes" and "minutes on site".
        let last = words.len().saturating_sub(1);
        let is_unit = |&at: &usize| words.get(at).is_some_and(|word| Unit::named(word).is_some());
        if let Some(at) = [last, 0].into_iter().find(is_unit).filter(|_| last > 0 || unit.is_none())
            // "Min price" is no time.
            && (at == last || words[at].len() > 3)
        {
            unit = Unit::named(&words.remove(at));
            words.retain(|word| word != "in" && word != "of");
        }
        let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(&word.as_str()));
        let field = match (has(&["lat", "latitude"]), has(&["lon", "lng", "long", "longitude"])) {
            (true, true) => Some(Field::Position),
            (true, false) => Some(Field::Latitude),
            (false, true) => Some(Field::Longitude),
            _ => words.last().filter(|word| *word == "name").map(|_| Field::Name),
        };
        let this =
            Self { unit, ..spelt(&words.concat()).unwrap_or(Self { field, ..Self::default() }) };
        // "lat_min" is a part of an angle, or the edge of a box.
        let is_axis =
            matches!(this.field, Some(Field::Latitude | Field::Longitude | Field::X | Field::Y));
        Self { is_usual: this.is_usual && !(is_axis && unit.is_some_and(Unit::is_time)), ..this }
    }

    /// The field, if the spelling leaves no doubt.
    pub fn usual(self) -> Option<Field> {
        self.field.filter(|_| self.is_usual)
    }
}

fn spelt(key: &str) -> Option<Heading> {
    SPELLINGS.iter().find_map(|&(field, usual, others)| {
        let is_usual = usual.contains(&key);
        (is_usual || others.contains(&key)).then_some(Heading {
            field: Some(field),
            is_usual,
            unit: None,
        })
    })
}

/// A heading's words in lower case. A capital after a small letter begins one too.
pub(crate) fn words(heading: &str) -> Vec<String> {
    let (mut words, mut before) = (Vec::<String>::new(), ' ');
    for letter in heading.chars() {
        if letter.is_alphanumeric() {
            if !before.is_alphanumeric() || (before.is_lowercase() && letter.is_uppercase()) {
                words.push(String::new());
            }
            words.last_mut().into_iter().for_each(|word| word.extend(letter.to_lowercase()));
        }
        before = letter;
    }
    words
}

/// Whether a heading has one of some words.
pub(crate) fn mentions(heading: &str, wanted: &[&str]) -> bool {
    words(heading).iter().any(|word| wanted.contains(&word.as_str()))
}
