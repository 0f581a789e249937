//! What the registry works out once from the description of an op.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

use super::OpShape;
use super::extension::Extended;
use super::field::{Arity, AttrDef, FieldDef, Presence, Storage};
use super::registry::{DefaultsCallback, OpEntry};
use crate::base::bail;
use crate::base::key::{Key, KeyId};
use crate::base::wording::counted;
use crate::{Attr, Context, Name, OpKind, Result, Type};

/// A set of the traits that the runtime itself reads.
#[derive(Clone, Copy, Default)]
pub(crate) struct Traits(u16);

impl Traits {
    pub(crate) const TERMINATOR: Self = Self(1);
    pub(crate) const NO_TERMINATOR: Self = Self(1 << 1);
    pub(crate) const SINGLE_BLOCK: Self = Self(1 << 2);
    pub(crate) const NO_REGION_ARGUMENTS: Self = Self(1 << 3);
    pub(crate) const ISOLATED: Self = Self(1 << 4);
    pub(crate) const GRAPH_REGIONS: Self = Self(1 << 5);
    pub(crate) const SYMBOL: Self = Self(1 << 6);
    pub(crate) const SYMBOL_TABLE: Self = Self(1 << 7);
    pub(crate) const NO_MEMORY_EFFECT: Self = Self(1 << 8);
    pub(crate) const RECURSIVE_EFFECTS: Self = Self(1 << 9);
    pub(crate) const CONSTANT_LIKE: Self = Self(1 << 10);
    pub(crate) const COMMUTATIVE: Self = Self(1 << 11);
    pub(crate) const DEPENDS_ON_PARENT: Self = Self(1 << 12);
    pub(crate) const POISON_LIKE: Self = Self(1 << 13);

    fn of(def: &OpShape) -> Self {
        let implied = def.terminator.map(|_| Self::SINGLE_BLOCK);
        let listed = def.traits.iter().filter_map(|name| Self::named(name));
        Self(listed.chain(implied).fold(0, |bits, each| bits | each.0))
    }

    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "Terminator" => Self::TERMINATOR,
            "NoTerminator" => Self::NO_TERMINATOR,
            "SingleBlock" => Self::SINGLE_BLOCK,
            "NoRegionArguments" => Self::NO_REGION_ARGUMENTS,
            "IsolatedFromAbove" => Self::ISOLATED,
            "GraphRegions" => Self::GRAPH_REGIONS,
            "Symbol" => Self::SYMBOL,
            "SymbolTable" => Self::SYMBOL_TABLE,
            "Pure" | "NoMemoryEffect" => Self::NO_MEMORY_EFFECT,
            "RecursiveEffects" => Self::RECURSIVE_EFFECTS,
            "ConstantLike" => Self::CONSTANT_LIKE,
            "PoisonLike" => Self::POISON_LIKE,
            "Commutative" => Self::COMMUTATIVE,
            "DependsOnParent" => Self::DEPENDS_ON_PARENT,
            _ => return None,
        })
    }

    #[inline]
    pub(crate) fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// How one flat list of an op divides into the groups of its description.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grouping {
    pub(crate) fields: &'static [FieldDef],
    /// How many of the groups are not single.
    pub(crate) variable: usize,
    /// That group, if there is just one.
    lone: Option<usize>,
    /// The slot that holds the size of each group. Without one, those that vary are of one size.
    pub(crate) sizes_slot: Option<usize>,
}

impl Grouping {
    fn new(fields: &'static [FieldDef]) -> Self {
        let variable = fields.iter().filter(|field| field.arity != Arity::Single).count();
        let lone = fields.iter().position(|it| it.arity != Arity::Single).filter(|_| variable == 1);
        Self { fields, variable, lone, sizes_slot: None }
    }

    /// Where `group` lies in a list of `len`. For a malformed op it is cut to fit.
    #[inline]
    pub(crate) fn range(
        &self,
        ctx: &Context,
        slots: &[Option<Attr>],
        len: usize,
        group: usize,
    ) -> Range<usize> {
        let Some(slot) = self.sizes_slot else { return self.even_range(len, group) };
        let sizes = slots[slot].and_then(|sizes| sizes.as_ints(ctx)).unwrap_or_default();
        let size = |&size: &i64| usize::try_from(size).unwrap_or(0).min(len);
        let start: usize = sizes.iter().take(group).map(size).sum();
        start.min(len)..(start + sizes.get(group).map_or(0, size)).min(len)
    }

    /// Like [`Grouping::range`], when the groups that vary are all of one size.
    #[inline]
    pub(crate) fn even_range(&self, len: usize, group: usize) -> Range<usize> {
        if self.variable == 0 {
            return group.min(len)..(group + 1).min(len);
        }
        if let Some(lone) = self.lone {
            let extra = (len + 1).saturating_sub(self.fields.len());
            let start = |group| len.min(if group > lone { group + extra - 1 } else { group });
            return start(group)..start(group + 1);
        }
        let shared = len.saturating_sub(self.fields.len() - self.variable) / self.variable;
        let size = |field: &FieldDef| if field.arity == Arity::Single { 1 } else { shared };
        let start: usize = self.fields[..group].iter().map(size).sum();
        start.min(len)..(start + size(&self.fields[group])).min(len)
    }

    /// Checks that a list of `count` divides, when the groups that vary are all of one size.
    pub(crate) fn check_count(&self, noun: &str, count: usize) -> Result<()> {
        let Self { fields, variable, .. } = *self;
        let singles = fields.len() - variable;
        let has_optional = fields.iter().any(|field| field.arity == Arity::Optional);
        let expected = match count.checked_sub(singles) {
            Some(0) => return Ok(()),
            _ if variable == 0 => counted(singles, noun),
            Some(rest) if has_optional && rest == variable => return Ok(()),
            _ if has_optional => format!("{singles} or {}", counted(fields.len(), noun)),
            Some(rest) if rest % variable == 0 => return Ok(()),
            Some(_) => format!("{} and {variable} groups of one size", counted(singles, noun)),
            None => format!("at least {}", counted(singles, noun)),
        };
        bail!("needs {expected}, but has {count}")
    }
}

/// An inherent attribute: one that the description lists, or one that holds segment sizes.
pub(crate) struct Slot {
    pub(crate) name: Name,
    pub(crate) def: AttrDef,
    /// The bits of the last attribute that was found to fit. The next op often has the same.
    accepted: AtomicU32,
}

impl Slot {
    /// Checks that the slot can hold `value`.
    #[inline]
    pub(crate) fn check(&self, ctx: &Context, value: Attr) -> Result<()> {
        let bits = value.0.bits().get();
        if self.accepted.load(Ordering::Relaxed) != bits {
            self.def.check(ctx, value)?;
            self.accepted.store(bits, Ordering::Relaxed);
        }
        Ok(())
    }
}

/// Whether `word` is read as the name of an op without its dialect, whatever op stands before it.
fn can_start_op(word: &str) -> bool {
    let is_inner = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '$');
    word.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && word.chars().all(is_inner)
        && !matches!(word, "loc" | "attributes")
}

/// A registered op.
pub(crate) struct OpInfo {
    pub(crate) kind: OpKind,
    /// The position of its dialect in the registry.
    pub(super) dialect: usize,
    pub(crate) def: &'static OpShape,
    /// Its dialect and the rest of its name, if the rest alone can stand for it.
    pub(crate) short_name: Option<(&'static str, &'static str)>,
    /// The id of its full name.
    pub(crate) key: KeyId,
    pub(crate) traits: Traits,
    /// All its traits and interfaces, those that the runtime reads included.
    pub(crate) trait_ids: Box<[KeyId]>,
    /// The names of its methods, in the order of their table.
    pub(crate) methods: Box<[KeyId]>,
    pub(crate) operands: Grouping,
    pub(crate) results: Grouping,
    pub(crate) regions: Grouping,
    pub(crate) successors: Grouping,
    /// The numbers of operands and results, if they are fixed and the op has no other groups.
    pub(crate) plain_counts: Option<(usize, usize)>,
    pub(crate) slots: Box<[Slot]>,
    /// The indices of the slots, in the order of their names.
    pub(crate) sorted_slots: Box<[usize]>,
    /// Each nested group of operands, and the slot that holds the lengths of its rows.
    pub(crate) row_slots: Box<[(usize, usize)]>,
    make_defaults: Option<DefaultsCallback>,
    defaults: OnceLock<Result<Box<[Option<Attr>]>>>,
}

impl OpInfo {
    pub(super) fn new(ctx: &Context, kind: OpKind, dialect: usize, entry: OpEntry) -> Self {
        let OpEntry { shape: def, methods, defaults: make_defaults } = entry;
        let slot = |def: AttrDef| Slot { name: Name::new(ctx, def.name), def, accepted: 0.into() };
        let mut slots: Vec<Slot> = def.attrs.iter().copied().map(slot).collect();
        let mut sizes_slot = |name: &'static str| {
            slots.iter().position(|slot| slot.def.name == name).unwrap_or_else(|| {
                slots.push(slot(AttrDef::required(name, Storage::DenseArray(Type::I32))));
                slots.len() - 1
            })
        };
        let mut segmented = |fields, same_size_trait, name| {
            let grouping = Grouping::new(fields);
            let needs_sizes = grouping.variable > 1 && !def.traits.contains(&same_size_trait);
            Grouping { sizes_slot: needs_sizes.then(|| sizes_slot(name)), ..grouping }
        };
        let operands = segmented(def.operands, "SameVariadicOperandSize", "operandSegmentSizes");
        let results = segmented(def.results, "SameVariadicResultSize", "resultSegmentSizes");
        let rows = |(group, field): (usize, &FieldDef)| match field.arity {
            Arity::Nested(name) => Some((group, sizes_slot(name))),
            _ => None,
        };
        let row_slots = def.operands.iter().enumerate().filter_map(rows).collect();
        let mut sorted_slots: Box<[usize]> = (0..slots.len()).collect();
        sorted_slots.sort_unstable_by_key(|&slot| slots[slot].def.name);
        let is_plain = operands.variable + results.variable == 0
            && def.regions.is_empty()
            && def.successors.is_empty();
        Self {
            kind,
            dialect,
            def,
            short_name: def.name.split_once('.').filter(|(_, rest)| can_start_op(rest)),
            key: Key::intern(def.name).id(),
            traits: Traits::of(def),
            trait_ids: def.traits.iter().map(|name| ctx.trait_id(name)).collect(),
            methods,
            make_defaults,
            operands,
            results,
            regions: Grouping::new(def.regions),
            successors: Grouping::new(def.successors),
            plain_counts: is_plain.then_some((def.operands.len(), def.results.len())),
            slots: slots.into(),
            sorted_slots,
            row_slots,
            defaults: OnceLock::new(),
        }
    }

    /// Whether it has a trait, of its own or from an extension.
    #[inline]
    pub(crate) fn lists(&self, ctx: &Context, name: KeyId) -> bool {
        self.trait_ids.contains(&name) || ctx.extensions.give(Extended::Op(self.key), name)
    }

    #[inline]
    pub(crate) fn slot_named(&self, name: Name) -> Option<usize> {
        self.slots.iter().position(|slot| slot.name == name)
    }

    pub(crate) fn row_slot(&self, group: usize) -> Option<usize> {
        self.row_slots.iter().find(|entry| entry.0 == group).map(|entry| entry.1)
    }

    /// Whether `slot` holds segment sizes, which custom forms work out and never print.
    #[inline]
    pub(crate) fn holds_sizes(&self, slot: usize) -> bool {
        slot >= self.def.attrs.len()
    }

    /// What `slot` holds, which must be of the kind that its description says.
    #[inline]
    pub(crate) fn checked_attr(
        &self,
        ctx: &Context,
        slots: &[Option<Attr>],
        slot: usize,
    ) -> Result<Option<Attr>> {
        slots[slot].map(|value| self.slots[slot].check(ctx, value).map(|()| value)).transpose()
    }

    /// Like [`OpInfo::checked_attr`], but an empty slot must have a default.
    #[inline]
    pub(crate) fn attr_or_default(
        &self,
        ctx: &Context,
        slots: &[Option<Attr>],
        slot: usize,
    ) -> Result<Attr> {
        if let Some(value) = self.checked_attr(ctx, slots, slot)? {
            return Ok(value);
        }
        match self.defaults(ctx)?[slot] {
            Some(default) => Ok(default),
            None => bail!("needs the attribute `{}`", self.slots[slot].def.name),
        }
    }

    /// Fills the empty slots of a new op that get their default on creation.
    #[inline]
    pub(crate) fn fill_defaults(&self, ctx: &Context, slots: &mut [Option<Attr>]) -> Result<()> {
        if self.make_defaults.is_some() {
            for ((value, def), default) in
                slots.iter_mut().zip(self.def.attrs).zip(self.defaults(ctx)?)
            {
                if def.presence == Presence::Defaulted {
                    *value = value.or(*default);
                }
            }
        }
        Ok(())
    }

    /// The default of each slot that has one.
    #[inline]
    pub(crate) fn defaults(&self, ctx: &Context) -> Result<&[Option<Attr>]> {
        match self.defaults.get() {
            Some(Ok(defaults)) => Ok(defaults),
            _ => self.work_out_defaults(ctx),
        }
    }

    #[cold]
    fn work_out_defaults(&self, ctx: &Context) -> Result<&[Option<Attr>]> {
        let defaults = self.defaults.get_or_init(|| match &self.make_defaults {
            Some(make) => make(ctx, self.kind),
            None => Ok(vec![None; self.slots.len()].into()),
        });
        defaults.as_deref().map_err(Clone::clone)
    }
}
