//! The order and the form of an op's inherent attributes, which are those that ODS gives them.

use super::format::version;
use crate::context::dialect::encoding::{Item, Wire};
use crate::context::dialect::{OpInfo, Presence};

/// One slot of an op, as a file has it.
#[derive(Clone, Copy)]
pub(super) enum Property {
    Item(usize, Item),
    /// The sizes of this many groups, as a sparse array.
    Sizes(usize, usize),
}

/// First come the attributes by name, then the native properties, and last the segment sizes.
pub(super) fn layout(info: &OpInfo, file_version: u64) -> Vec<Property> {
    let def = info.def;
    let sizes = [
        ("operandSegmentSizes", "operand_segment_sizes", def.operands.len()),
        ("resultSegmentSizes", "result_segment_sizes", def.results.len()),
    ];
    let (mut attrs, mut last) = (Vec::new(), Vec::new());
    for (slot, attr) in info.slots.iter().map(|it| it.def).enumerate() {
        let declared = def.properties.iter().find(|it| it.slot == Some(slot));
        match (declared, sizes.iter().find(|it| it.0 == attr.name)) {
            _ if def.loose.contains(&attr.name) => {}
            (Some(&item), _) => attrs.extend(item.is_attr().then_some((attr.name, slot, item))),
            (None, Some(&(name, _, groups))) if file_version >= version::NATIVE_SEGMENT_SIZES => {
                last.push((name, Property::Sizes(slot, groups)));
            }
            (None, Some(&(_, old_name, _))) => {
                attrs.push((old_name, slot, Item::slot(slot, Wire::Attr)));
            }
            (None, None) => {
                let is_required = attr.presence == Presence::Required;
                let wire = if is_required { Wire::Attr } else { Wire::OptionalAttr };
                attrs.push((attr.name, slot, Item::slot(slot, wire)));
            }
        }
    }
    attrs.sort_unstable_by_key(|it| it.0);
    last.sort_unstable_by_key(|it| it.0);
    let native = def.properties.iter().filter(|it| !it.is_attr());
    (attrs.into_iter().map(|(_, slot, item)| Property::Item(slot, item)))
        .chain(native.filter_map(|&item| Some(Property::Item(item.slot?, item))))
        .chain(last.into_iter().map(|it| it.1))
        .collect()
}
