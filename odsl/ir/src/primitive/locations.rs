//! Locations, which hooks see as attributes.

use super::attrs;
use crate::hook::Cx;
use crate::{Attr, Location, LocationKind, Op, Result, Value};

/// Whether it is a location.
pub fn is_location(cx: &Cx<'_>, attr: Attr) -> bool {
    Location::from_attr(cx.context(), attr).is_some()
}

/// Whether it is a fused location.
pub fn is_fused(cx: &Cx<'_>, attr: Attr) -> bool {
    matches!(kind(cx, attr), Ok(LocationKind::Fused { .. }))
}

/// Where an op came from.
pub fn of_op(cx: &Cx<'_>, op: Op) -> Result<Attr> {
    Ok(op.location(cx.ir()?).to_attr(cx.context()))
}

/// Where a value came from.
pub fn of_value(cx: &Cx<'_>, value: Value) -> Result<Attr> {
    Ok(value.location(cx.ir()?).to_attr(cx.context()))
}

/// The locations that one holds.
pub fn parts<'c>(cx: &'c Cx<'_>, location: Attr) -> Result<&'c [Attr]> {
    let list = |parts: &[Location]| cx.collect(parts.iter().map(|part| part.to_attr(cx.context())));
    match kind(cx, location)? {
        LocationKind::Name { child, .. } => list(&[child]),
        LocationKind::CallSite { callee, caller } => list(&[callee, caller]),
        LocationKind::Fused { locations, .. } => list(locations),
        _ => Ok(&[]),
    }
}

/// The attribute that a fused location carries.
pub fn metadata(cx: &Cx<'_>, location: Attr) -> Result<Option<Attr>> {
    Ok(match kind(cx, location)? {
        LocationKind::Fused { metadata, .. } => metadata,
        _ => None,
    })
}

fn kind<'a>(cx: &Cx<'a>, attr: Attr) -> Result<LocationKind<'a>> {
    let location = Location::from_attr(cx.context(), attr);
    Ok(location.ok_or_else(|| attrs::wrong_attr(cx, "a location", attr))?.kind(cx.context()))
}
