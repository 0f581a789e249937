//! The keys of resources, and the `{-# ... #-}` section.

use super::Printer;
use crate::intern::FastMap;
use crate::text::resources::{ExternalResources, ExternalValue};
use crate::{Blob, Context, Name, Resource};

/// The resources that have been mentioned, each with a key that no other has.
#[derive(Default)]
pub(super) struct ResourceKeys {
    in_order: Vec<(Name, Resource)>,
    by_resource: FastMap<Resource, Name>,
    /// Each key in use, and the last suffix that was tried on it.
    taken: FastMap<Name, u32>,
}

impl ResourceKeys {
    fn key(&mut self, ctx: &Context, resource: Resource) -> Name {
        *self.by_resource.entry(resource).or_insert_with(|| {
            let wanted = resource.key(ctx);
            let mut key = wanted;
            while self.taken.contains_key(&key) {
                let suffix = self.taken.entry(wanted).or_default();
                *suffix += 1;
                key = Name::new(ctx, &format!("{}_{suffix}", wanted.as_str(ctx)));
            }
            self.taken.insert(key, 0);
            self.in_order.push((key, resource));
            key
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

impl Printer<'_> {
    pub(super) fn resource_key(&mut self, resource: Resource) {
        if !self.is_collecting() && !self.give_up_if_aside() {
            let key = self.resources.key(self.ctx, resource);
            self.keyword_or_string(key.as_bytes(self.ctx));
        }
    }

    /// Writes a blank line and the `{-# ... #-}` section, with `external` and the data of every
    /// resource that has been mentioned. Writes nothing if there are none.
    pub(crate) fn metadata(&mut self, external: &ExternalResources) {
        let ctx = self.ctx;
        let blobs = self
            .resources
            .in_order
            .iter()
            .filter_map(|&(key, resource)| Some((key, Value::Blob(resource.blob(ctx)?))));
        let dialects = vec![(Name::new(ctx, "builtin"), blobs.collect())];
        let mut sections =
            vec![("dialect_resources", dialects), ("external_resources", merge_groups(external))];
        sections.retain_mut(|(_, groups)| {
            groups.retain(|(_, entries): &Group<'_>| !entries.is_empty());
            !groups.is_empty()
        });
        if sections.is_empty() {
            return;
        }
        self.write("\n{-#");
        self.lines(1, sections, |printer, (section, groups)| {
            printer.write(section);
            printer.write(": ");
            printer.keyed(2, groups, |printer, entries| {
                printer.keyed(3, entries, Self::resource_value)
            });
        });
        self.write("\n#-}\n");
    }

    /// Writes `{key: value, ...}` with each entry on a line at `depth`.
    fn keyed<T>(
        &mut self,
        depth: usize,
        entries: Vec<(Name, T)>,
        mut value: impl FnMut(&mut Self, T),
    ) {
        self.write("{");
        self.lines(depth, entries, |printer, (key, entry)| {
            printer.keyword_or_string(key.as_bytes(printer.ctx));
            printer.write(": ");
            value(printer, entry);
        });
        self.line_at(depth - 1);
        self.write("}");
    }

    fn lines<T>(&mut self, depth: usize, items: Vec<T>, mut print: impl FnMut(&mut Self, T)) {
        for (index, item) in items.into_iter().enumerate() {
            self.write(if index > 0 { "," } else { "" });
            self.line_at(depth);
            print(self, item);
        }
    }

    fn line_at(&mut self, depth: usize) {
        self.write("\n");
        self.out.extend(std::iter::repeat_n(b' ', 2 * depth));
    }

    fn resource_value(&mut self, value: Value<'_>) {
        match value {
            Value::External(&ExternalValue::Bool(value)) => self.boolean(value),
            Value::External(ExternalValue::String(text)) => self.string(text.as_bytes(self.ctx)),
            Value::Blob(blob) | Value::External(ExternalValue::Blob(blob)) => {
                self.write("\"0x");
                self.hex_digits(&blob.alignment.to_le_bytes());
                self.hex_digits(&blob.bytes);
                self.write("\"");
            }
        }
    }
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
