//! The keys of resources, and the `{-# ... #-}` section.

use super::Printer;
use super::attrs::{print_attr, print_boolean};
use crate::base::bail;
use crate::base::intern::FastMap;
use crate::ir::resources::{ExternalResources, ExternalValue};
use crate::{Attr, AttrKind, Blob, Context, DYNAMIC, Name, Resource, Result, Type};

/// The resources of one dialect that have been mentioned, each with a key that no other has.
#[derive(Default)]
pub(super) struct ResourceKeys {
    pub(super) in_order: Vec<(Name, Resource)>,
    positions: FastMap<Resource, usize>,
    /// Each key in use, and the last suffix that was tried on it.
    taken: FastMap<Name, u32>,
}

impl ResourceKeys {
    fn position(&mut self, ctx: &Context, resource: Resource) -> usize {
        *self.positions.entry(resource).or_insert_with(|| {
            let wanted = resource.key(ctx);
            let mut key = wanted;
            while self.taken.contains_key(&key) {
                let suffix = self.taken.entry(wanted).or_default();
                *suffix += 1;
                key = Name::new(ctx, &format!("{}_{suffix}", wanted.as_str(ctx)));
            }
            self.taken.insert(key, 0);
            self.in_order.push((key, resource));
            self.in_order.len() - 1
        })
    }
}

#[derive(Clone, Copy)]
enum Value<'a> {
    Blob(&'a Blob),
    External(&'a ExternalValue),
}

/// An owner and its entries.
type Group<'a> = (Name, Vec<(Name, Value<'a>)>);

pub(super) fn print_resource_key(printer: &mut Printer<'_>, dialect: &str, resource: Resource) {
    if !printer.is_collecting() && !printer.give_up_if_aside() {
        let (_, key) = mention_resource(printer, dialect, resource);
        printer.keyword_or_string(key.as_bytes(printer.ctx));
    }
}

/// The position of `resource` among those of `dialect`, and its key.
pub(super) fn mention_resource(
    printer: &mut Printer<'_>,
    dialect: &str,
    resource: Resource,
) -> (usize, Name) {
    let (ctx, groups) = (printer.ctx, &mut printer.resources);
    let group = groups.iter().position(|it| it.0.as_str(ctx) == dialect).unwrap_or_else(|| {
        groups.push((Name::new(ctx, dialect), ResourceKeys::default()));
        groups.len() - 1
    });
    let keys = &mut groups[group].1;
    let position = keys.position(ctx, resource);
    (position, keys.in_order[position].0)
}

impl Printer<'_> {
    /// Writes the key of the resource in `attr`, as one of those of `dialect`.
    pub fn write_resource(&mut self, dialect: &str, attr: Attr) -> Result<()> {
        let bytes = Type::tensor(self.ctx, &[DYNAMIC], Type::I8, None)?;
        match attr.kind(self.ctx) {
            AttrKind::DenseResource { ty, resource } if ty == bytes => {
                if self.is_rehearsing() {
                    print_attr(self, attr)
                } else {
                    print_resource_key(self, dialect, resource)
                }
                Ok(())
            }
            _ => bail!(
                "needs a `dense_resource` of type '{}', not {}",
                bytes.display(self.ctx),
                attr.display(self.ctx)
            ),
        }
    }
}

/// Writes a blank line and the `{-# ... #-}` section, with `external` and the data of every
/// resource that has been mentioned, but for those longer than `max_len`. Writes nothing if there
/// are none.
pub(crate) fn print_metadata(
    printer: &mut Printer<'_>,
    external: &ExternalResources,
    max_len: Option<usize>,
) {
    let ctx = printer.ctx;
    let blob = |&(key, resource): &(Name, Resource)| Some((key, Value::Blob(resource.blob(ctx)?)));
    let dialects = printer
        .resources
        .iter()
        .map(|(dialect, keys)| (*dialect, keys.in_order.iter().filter_map(blob).collect()))
        .collect();
    let mut sections =
        vec![("dialect_resources", dialects), ("external_resources", merge_groups(external))];
    sections.retain_mut(|(_, groups)| {
        groups.retain_mut(|(_, entries): &mut Group<'_>| {
            entries.retain(|&(_, value)| max_len.is_none_or(|max| printed_len(ctx, value) <= max));
            !entries.is_empty()
        });
        !groups.is_empty()
    });
    if sections.is_empty() {
        return;
    }
    printer.write("\n{-#");
    lines(printer, 1, sections, |printer, (section, groups)| {
        printer.write(section);
        printer.write(": ");
        print_keyed(printer, 2, groups, |printer, entries| {
            print_keyed(printer, 3, entries, print_resource_value)
        });
    });
    printer.write("\n#-}\n");
}

/// Writes `{key: value, ...}` with each entry on a line at `depth`.
fn print_keyed<'a, T>(
    printer: &mut Printer<'a>,
    depth: usize,
    entries: Vec<(Name, T)>,
    mut value: impl FnMut(&mut Printer<'a>, T),
) {
    printer.write("{");
    lines(printer, depth, entries, |printer, (key, entry)| {
        printer.keyword_or_string(key.as_bytes(printer.ctx));
        printer.write(": ");
        value(printer, entry);
    });
    line_at(printer, depth - 1);
    printer.write("}");
}

fn lines<'a, T>(
    printer: &mut Printer<'a>,
    depth: usize,
    items: Vec<T>,
    mut print: impl FnMut(&mut Printer<'a>, T),
) {
    for (index, item) in items.into_iter().enumerate() {
        printer.write(if index > 0 { "," } else { "" });
        line_at(printer, depth);
        print(printer, item);
    }
}

fn line_at(printer: &mut Printer<'_>, depth: usize) {
    printer.write("\n");
    printer.out.extend(std::iter::repeat_n(b' ', 2 * depth));
}

fn print_resource_value(printer: &mut Printer<'_>, value: Value<'_>) {
    match value {
        Value::External(&ExternalValue::Bool(value)) => print_boolean(printer, value),
        Value::External(ExternalValue::String(text)) => printer.string(text.as_bytes(printer.ctx)),
        Value::Blob(blob) | Value::External(ExternalValue::Blob(blob)) => {
            printer.write("\"0x");
            printer.hex_digits(&blob.alignment.to_le_bytes());
            printer.hex_digits(&blob.bytes);
            printer.write("\"");
        }
    }
}

fn printed_len(ctx: &Context, value: Value<'_>) -> usize {
    if let Value::Blob(blob) | Value::External(ExternalValue::Blob(blob)) = value {
        return "\"0x\"".len() + 2 * (size_of_val(&blob.alignment) + blob.bytes.len());
    }
    let mut printer = Printer::new(ctx);
    print_resource_value(&mut printer, value);
    printer.written()
}

/// One group for each owner, in the order that they first appear.
fn merge_groups(external: &ExternalResources) -> Vec<Group<'_>> {
    let mut merged: Vec<Group<'_>> = Vec::new();
    let mut positions = FastMap::default();
    for group in &external.groups {
        let position = *positions.entry(group.owner).or_insert_with(|| {
            merged.push((group.owner, Vec::new()));
            merged.len() - 1
        });
        merged[position]
            .1
            .extend(group.entries.iter().map(|(key, value)| (*key, Value::External(value))));
    }
    merged
}
