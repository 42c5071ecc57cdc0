//! GeoJSON's points, with a stop's fields among their properties.

use tsplib_parse::excerpt;

use super::error::{Cause, Fault};
use super::field::Field;
use super::json::Json;
use super::stops::Record;

/// Refuses a `crs` member that puts coordinates in anything but degrees.
pub(super) fn expect_degrees(crs: Option<Json>) -> Result<(), Fault> {
    let Some(crs) = crs.filter(|crs| crs.is_object()) else { return Ok(()) };
    // WGS 84, and the European and North American datums that lie within metres of it.
    if ["CRS84", "4326", "4258", "4269"].iter().any(|code| crs.raw.contains(code)) {
        return Ok(());
    }
    let [properties] = crs.members(["properties"])?;
    let [name] = properties.unwrap_or(crs).members(["name"])?;
    Err(crs.error(Cause::Projection(excerpt(&name.unwrap_or(crs).text()))))
}

/// Gives a record the position `[longitude, latitude]`.
pub(super) fn locate<'a>(record: &mut Record<'a>, position: Json<'a>) -> Result<(), Fault> {
    let mut fields = [Field::Longitude, Field::Latitude].into_iter();
    position.each_cell(|value| {
        fields.next().into_iter().for_each(|field| record.cells[field] = Some(value.text()));
        Ok(())
    })?;
    fields.next().map_or(Ok(()), |_| Err(position.expected("[longitude, latitude]")))
}

/// Visits each point of a feature or a geometry, with the properties it came with. Returns whether
/// it was made of points, and not of lines or areas.
pub(super) fn each_point<'a>(
    feature: Json<'a>,
    visit: &mut impl FnMut(&Record<'a>, Option<Json<'a>>) -> Result<(), Fault>,
) -> Result<bool, Fault> {
    let [geometry, properties, id] = feature.members(["geometry", "properties", "id"])?;
    let properties = properties.filter(|properties| properties.is_object());
    let mut record = properties.map(Json::record).transpose()?.unwrap_or_default();
    record.offset = feature.offset();
    if record.name().is_empty() {
        record.cells[Field::Id] = id.map(Json::text);
    }
    for field in [Field::X, Field::Y, Field::Latitude, Field::Longitude] {
        record.cells[field] = None;
    }
    let geometry = geometry.unwrap_or(feature);
    if geometry.raw == "null" {
        return visit(&record, properties).map(|()| true);
    }
    let [kind, coordinates] = geometry.members(["type", "coordinates"])?;
    let mut visit_at = |position| {
        locate(&mut record, position)?;
        visit(&record, properties)
    };
    match (kind.map(|kind| kind.text()).as_deref(), coordinates) {
        (Some("Point"), Some(position)) => visit_at(position)?,
        (Some("MultiPoint"), Some(positions)) => positions.each_item(visit_at)?,
        (Some("LineString" | "MultiLineString" | "Polygon" | "MultiPolygon"), _) => {
            return Ok(false);
        }
        _ => return Err(geometry.expected("a Point with its coordinates")),
    }
    Ok(true)
}
