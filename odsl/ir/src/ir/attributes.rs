//! Reading and changing the attributes of an op.
//!
//! Inherent attributes, those of the op's description, sit in slots. The others are discardable and
//! share one dictionary. An unregistered op has one slot, for whatever it was given as properties.

use smallvec::SmallVec;

use super::{Edit, Ir, Op};
use crate::context::dialect::{OpInfo, Presence, Slot};
use crate::{Attr, Context, Name, NamedAttr, Result};

impl Op {
    /// The attribute with this name, inherent or discardable.
    pub fn attr(self, ir: &Ir<'_>, name: &str) -> Option<Attr> {
        let inherent = match self.info(ir) {
            Some(info) => match info.slots.iter().position(|slot| slot.def.name == name) {
                Some(slot) => return self.slot(ir, slot),
                None => None,
            },
            None => self.slot(ir, 0).and_then(|properties| properties.get(ir.ctx, name)),
        };
        inherent.or_else(|| self.discardable_attrs(ir).get(ir.ctx, name))
    }

    /// The inherent attributes that are present, sorted by name. Those of an unregistered op are
    /// its properties, if they are a dictionary.
    pub fn inherent_attrs<'a>(self, ir: &'a Ir<'_>) -> impl Iterator<Item = NamedAttr> + 'a {
        let slots = self.slots(ir);
        let registered = self.info(ir).into_iter().flat_map(move |info| {
            let entry = move |&slot: &usize| {
                Some(NamedAttr { name: info.slots[slot].name, value: slots[slot]? })
            };
            info.sorted_slots.iter().filter_map(entry)
        });
        let properties = self.opaque_properties(ir).and_then(|attr| attr.as_dictionary(ir.ctx));
        registered.chain(properties.unwrap_or_default().iter().copied())
    }

    /// The inherent attributes that a custom form puts in a dictionary, sorted by name: all but
    /// those in `elided`, segment sizes, and those that equal their defaults.
    pub(crate) fn shown_inherent_attrs<'a>(
        self,
        ir: &'a Ir<'_>,
        elided: &'a [&str],
    ) -> impl Iterator<Item = NamedAttr> + 'a {
        let slots = self.slots(ir);
        self.info(ir).into_iter().flat_map(move |info| {
            info.sorted_slots.iter().filter_map(move |&slot| {
                let (value, Slot { name, def, .. }) = (slots[slot]?, &info.slots[slot]);
                let is_hidden = info.holds_sizes(slot)
                    || self.slot_default(ir, slot) == Some(value)
                        && !info.def.shown.contains(&def.name)
                    || elided.contains(&def.name);
                (!is_hidden).then_some(NamedAttr { name: *name, value })
            })
        })
    }

    /// Whether the op has no attributes but defaults and segment sizes, which are never shown.
    #[inline]
    pub(crate) fn has_only_defaults(self, ir: &Ir<'_>) -> bool {
        if self.discardable_attrs(ir) != Attr::EMPTY_DICTIONARY {
            return false;
        }
        let Some(info) = self.info(ir) else { return true };
        let slots = &self.slots_as(ir, info)[..info.def.attrs.len()];
        let is_default = |(value, default): (&Option<Attr>, _)| value.is_none() || value == default;
        slots.is_empty()
            || info.def.shown.is_empty()
                && info.defaults(ir.ctx).is_ok_and(|it| slots.iter().zip(it).all(is_default))
    }

    /// What `attr-dict` prints: [`Op::shown_inherent_attrs`], then the discardable attributes that
    /// are not in `elided`.
    pub(crate) fn shown_attrs<'a>(
        self,
        ir: &'a Ir<'_>,
        elided: &'a [&str],
    ) -> impl Iterator<Item = NamedAttr> + 'a {
        let discardable = self.uncached_attrs(ir).as_dictionary(ir.ctx).unwrap_or_default();
        let is_shown = |entry: &NamedAttr| !elided.contains(&entry.name.as_str(ir.ctx));
        self.shown_inherent_attrs(ir, elided).chain(discardable.iter().copied().filter(is_shown))
    }

    /// [`Op::discardable_attrs`] without those that the op declares to be caches.
    pub(crate) fn uncached_attrs(self, ir: &Ir<'_>) -> Attr {
        let all = self.discardable_attrs(ir);
        let caches = self.info(ir).map_or(&[][..], |info| info.def.caches);
        if caches.is_empty() {
            return all;
        }
        let mut entries = all.as_dictionary(ir.ctx).unwrap_or_default().to_vec();
        entries.retain(|entry| !caches.contains(&entry.name.as_str(ir.ctx)));
        Attr::dictionary(ir.ctx, &entries).expect("the names were distinct")
    }

    /// The dictionary of the attributes that are not inherent.
    #[inline]
    pub fn discardable_attrs(self, ir: &Ir<'_>) -> Attr {
        ir.ops[self].discardable
    }

    /// What an unregistered op has between `<` and `>`, which may be any attribute.
    pub fn opaque_properties(self, ir: &Ir<'_>) -> Option<Attr> {
        if self.kind(ir).is_registered() { None } else { self.slot(ir, 0) }
    }

    /// The inherent attribute at this position of the op's description.
    ///
    /// # Panics
    /// If the description has no such position.
    #[inline]
    #[doc(hidden)]
    pub fn slot(self, ir: &Ir<'_>, slot: usize) -> Option<Attr> {
        self.slots(ir)[slot]
    }

    /// Like [`Op::slot`], but an empty slot reads as its default.
    #[inline]
    pub(crate) fn slot_or_default(self, ir: &Ir<'_>, slot: usize) -> Option<Attr> {
        self.slot(ir, slot).or_else(|| self.slot_default(ir, slot))
    }

    /// The default of the inherent attribute at this position, if it has one.
    #[inline]
    #[doc(hidden)]
    pub fn slot_default(self, ir: &Ir<'_>, slot: usize) -> Option<Attr> {
        // A description whose defaults fail cannot have made this op.
        self.info(ir)?.defaults(ir.ctx).ok()?[slot]
    }

    #[inline(always)]
    pub(crate) fn slots<'a>(self, ir: &'a Ir<'_>) -> &'a [Option<Attr>] {
        &ir.slots.items[ir.ops[self].slots as usize..][..self.kind(ir).slot_count(ir.ctx)]
    }

    /// [`Op::slots`], for a caller that has the op's `info` at hand.
    #[inline]
    pub(crate) fn slots_as<'a>(self, ir: &'a Ir<'_>, info: &OpInfo) -> &'a [Option<Attr>] {
        &ir.slots.items[ir.ops[self].slots as usize..][..info.slots.len()]
    }
}

impl Ir<'_> {
    /// Sets an attribute, inherent or discardable, or removes it when given `None`.
    ///
    /// # Errors
    /// If `name` is empty.
    pub fn set_attr(&mut self, op: Op, name: &str, value: impl Into<Option<Attr>>) -> Result<()> {
        let (ctx, value) = (self.ctx, value.into());
        let key = Name::new(ctx, name);
        let properties = op.opaque_properties(self).filter(|attr| attr.get(ctx, name).is_some());
        if let Some(slot) = op.info(self).and_then(|info| info.slot_named(key)) {
            self.set_slot(op, slot, value);
        } else if let Some(properties) = properties {
            self.set_slot(op, 0, with_entry(ctx, properties, key, value)?);
        } else {
            self.ops[op].discardable = with_entry(ctx, op.discardable_attrs(self), key, value)?;
            self.notify(Edit::Changed(op));
        }
        Ok(())
    }

    /// Sets or removes the inherent attribute at this position of the op's description. One that
    /// is filled in on creation goes back to its default when removed.
    ///
    /// # Panics
    /// If the description has no such position.
    pub(crate) fn set_slot(&mut self, op: Op, slot: usize, value: impl Into<Option<Attr>>) {
        assert!(slot < op.slots(self).len(), "'{}' has no attribute {slot}", op.name(self));
        let value = value.into().or_else(|| {
            let is_filled = op.info(self)?.slots[slot].def.presence == Presence::Defaulted;
            op.slot_default(self, slot).filter(|_| is_filled)
        });
        self.slots.items[self.ops[op].slots as usize + slot] = value;
        self.notify(Edit::Changed(op));
    }
}

/// `dictionary` with the entry `name` replaced, added or removed.
fn with_entry(ctx: &Context, dictionary: Attr, name: Name, value: Option<Attr>) -> Result<Attr> {
    let others = dictionary.as_dictionary(ctx).unwrap_or_default().iter().copied();
    let entries: SmallVec<[NamedAttr; 8]> = others
        .filter(|entry| entry.name != name)
        .chain(value.map(|value| NamedAttr { name, value }))
        .collect();
    Attr::dictionary(ctx, &entries)
}
