//! An op while it is parsed or built, and how it becomes a real one.

use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use smallvec::SmallVec;

use super::groups::sizes_attr;
use super::{Block, BodyPlan, Construction, Ir, Op, OpParts, Region, Term, Value};
use crate::base::bail;
use crate::base::wording::did_you_mean;
use crate::context::dialect::field::{EnumDef, Storage};
use crate::context::dialect::{Arity, Grouping, OpInfo};
use crate::{Attr, Context, Location, Name, NamedAttr, OpKind, Result, Type};

/// An operand of a draft. In a parser it is a name that has yet to be resolved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Operand(pub(crate) OperandSource);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum OperandSource {
    Value(Value),
    Name(ValueName),
    Term(Term),
}

impl From<Value> for Operand {
    fn from(value: Value) -> Self {
        Self(OperandSource::Value(value))
    }
}

/// `%name#number`, where the name is a range of the text that is being parsed.
#[derive(Clone, Copy, Debug, Eq)]
pub(crate) struct ValueName {
    pub(crate) start: usize,
    pub(crate) end: usize,
    pub(crate) number: u32,
    pub(crate) referent: Referent,
}

/// What a name stood for when it was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Referent {
    /// It was not looked up, since no hook sees it.
    Unasked,
    Value(Value),
    /// Nothing yet. This is its spelling.
    Unbound(Name),
}

/// Two names are equal if they stand for the same value, wherever they are written.
impl PartialEq for ValueName {
    fn eq(&self, other: &Self) -> bool {
        (self.referent, self.number) == (other.referent, other.number)
    }
}

impl Hash for ValueName {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.referent, self.number).hash(state);
    }
}

/// The members of one group of a draft.
#[derive(Debug)]
pub(crate) struct Group<T> {
    pub(crate) items: Vec<T>,
    /// Whether it was set, even to nothing.
    pub(crate) is_set: bool,
}

impl<T> Group<T> {
    #[inline]
    pub(crate) fn set(&mut self, items: impl IntoIterator<Item = T>) {
        self.items.clear();
        self.extend(items);
    }

    #[inline]
    pub(crate) fn extend(&mut self, items: impl IntoIterator<Item = T>) {
        self.items.extend(items);
        self.is_set = true;
    }
}

/// The groups of one sort. Those that an op does not need keep their memory for the next op.
#[derive(Debug)]
pub(crate) struct Groups<T> {
    groups: Vec<Group<T>>,
    count: usize,
}

impl<T: Copy> Groups<T> {
    const fn new() -> Self {
        Self { groups: Vec::new(), count: 0 }
    }

    #[inline]
    fn reset(&mut self, count: usize) {
        if self.groups.len() < count {
            self.grow(count);
        }
        self.count = count;
        for group in &mut self.groups[..count] {
            group.items.clear();
            group.is_set = false;
        }
    }

    #[cold]
    fn grow(&mut self, count: usize) {
        self.groups.resize_with(count, || Group { items: Vec::new(), is_set: false });
    }

    /// The members of all the groups, in order.
    #[inline]
    pub(crate) fn all(&self) -> impl Iterator<Item = T> {
        self.iter().flat_map(|group| &group.items).copied()
    }

    /// The groups end to end, in `buffer` if there are several.
    #[inline]
    fn joined<'a>(&'a self, buffer: &'a mut SmallVec<[T; 4]>) -> &'a [T] {
        match &**self {
            [] => return &[],
            [only] => return &only.items,
            _ => {}
        }
        self.all().for_each(|item| buffer.push(item));
        buffer
    }

    fn sizes(&self) -> impl Iterator<Item = usize> {
        self.iter().map(|group| group.items.len())
    }
}

impl<T> Deref for Groups<T> {
    type Target = [Group<T>];

    #[inline]
    fn deref(&self) -> &[Group<T>] {
        &self.groups[..self.count]
    }
}

impl<T> DerefMut for Groups<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Group<T>] {
        &mut self.groups[..self.count]
    }
}

/// How the lists of a draft are divided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// Into the groups of the op's description, from which segment sizes follow.
    Grouped,
    /// Not at all: there is one group of each sort, and segment sizes are given as attributes.
    Generic,
}

/// An op that does not exist yet. Groups and slots are numbered as in its description.
///
/// Drafts are recycled, so filling one in allocates nothing once the first few ops are made.
#[derive(Debug)]
pub struct Draft {
    pub(crate) kind: OpKind,
    pub(crate) location: Location,
    /// The description that the groups follow, unless the form is generic.
    pub(crate) layout: Option<Layout>,
    pub(crate) operands: Groups<Operand>,
    pub(crate) operand_types: Groups<Type>,
    /// For each group of operands, the type that they all have, if it was given that way.
    pub(crate) uniform_types: Vec<Option<Type>>,
    /// The group and the length of each row of the nested groups.
    pub(crate) rows: Vec<(usize, usize)>,
    pub(crate) result_types: Groups<Type>,
    pub(crate) regions: Groups<Region>,
    /// The groups of regions that are to be built from a description.
    pub(crate) bodies: Vec<(usize, Arc<BodyPlan>)>,
    pub(crate) successors: Groups<Block>,
    pub(crate) slots: Vec<Option<Attr>>,
    pub(crate) discardable: Attr,
    /// Where the operands are laid end to end when the op is made.
    values: Vec<Value>,
}

/// What a draft needs to divide a list of operands or results without a context at hand.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub(crate) operands: Grouping,
    pub(crate) results: Grouping,
}

impl Draft {
    pub(crate) fn new(ctx: &Context, kind: OpKind, location: Location, form: Form) -> Self {
        let mut draft = Self {
            kind,
            location,
            layout: None,
            operands: Groups::new(),
            operand_types: Groups::new(),
            uniform_types: Vec::new(),
            rows: Vec::new(),
            result_types: Groups::new(),
            regions: Groups::new(),
            bodies: Vec::new(),
            successors: Groups::new(),
            slots: Vec::new(),
            discardable: Attr::EMPTY_DICTIONARY,
            values: Vec::new(),
        };
        draft.reset(ctx, kind, location, form);
        draft
    }

    #[inline]
    pub(crate) fn reset(&mut self, ctx: &Context, kind: OpKind, location: Location, form: Form) {
        let info = kind.info(ctx).filter(|_| form == Form::Grouped);
        let [operands, results, regions, successors] =
            info.map_or([1; 4], |OpInfo { def, .. }| {
                [def.operands.len(), def.results.len(), def.regions.len(), def.successors.len()]
            });
        (self.kind, self.location) = (kind, location);
        self.layout = info.map(|info| Layout { operands: info.operands, results: info.results });
        self.operands.reset(operands);
        self.operand_types.reset(operands);
        self.uniform_types.clear();
        self.uniform_types.resize(operands, None);
        self.rows.clear();
        self.result_types.reset(results);
        self.regions.reset(regions);
        self.bodies.clear();
        self.successors.reset(successors);
        self.slots.clear();
        self.slots.resize(kind.slot_count(ctx), None);
        self.discardable = Attr::EMPTY_DICTIONARY;
    }

    /// Which op this will be.
    #[inline]
    pub fn kind(&self) -> OpKind {
        self.kind
    }

    /// Where the op comes from.
    #[inline]
    pub fn location(&self) -> Location {
        self.location
    }

    /// Adds the entries of a dictionary. Inherent ones go to their slots.
    ///
    /// # Errors
    /// If one of them is already set, or does not fit its slot.
    pub(crate) fn add_attrs(&mut self, ctx: &Context, dictionary: Attr) -> Result<()> {
        match dictionary.as_dictionary(ctx) {
            Some(entries) => self.add_entries(ctx, entries),
            None => bail!("takes a dictionary of attributes, not {}", dictionary.display(ctx)),
        }
    }

    pub(crate) fn add_entries(&mut self, ctx: &Context, entries: &[NamedAttr]) -> Result<()> {
        let info = self.kind.info(ctx);
        let earlier = self.discardable.as_dictionary(ctx).unwrap_or_default();
        let mut discardable = SmallVec::<[NamedAttr; 8]>::from_slice(earlier);
        for &entry in entries {
            match info.and_then(|info| Some((info, slot_for(ctx, info, entry)?))) {
                Some((info, slot)) => self.fill_slot(ctx, info, slot, entry.value)?,
                None => discardable.push(entry),
            }
        }
        self.discardable = Attr::dictionary(ctx, &discardable)?;
        Ok(())
    }

    /// Adds what the generic form has between `<` and `>`. For a registered op, that must be a
    /// dictionary of its inherent attributes.
    pub(crate) fn add_properties(&mut self, ctx: &Context, properties: Attr) -> Result<()> {
        if !self.kind.is_registered() {
            self.slots[0] = Some(properties);
            return Ok(());
        }
        match properties.as_dictionary(ctx) {
            Some(entries) => self.add_inherent(ctx, entries),
            None => bail!("takes a dictionary of properties, not {}", properties.display(ctx)),
        }
    }

    pub(crate) fn add_inherent(&mut self, ctx: &Context, entries: &[NamedAttr]) -> Result<()> {
        let info = self.kind.registered_info(ctx)?;
        if info.slots.is_empty() {
            bail!("has no properties");
        }
        for &entry in entries {
            let Some(slot) = slot_for(ctx, info, entry) else {
                let name = entry.name.as_str(ctx);
                let hint = did_you_mean(name, info.slots.iter().map(|slot| slot.def.name));
                bail!("has no property '{name}'{hint}");
            };
            let value = match info.slots[slot].def.storage {
                Storage::Enum(def) => unwrapped_case(ctx, def, entry.value),
                _ => None,
            };
            self.fill_slot(ctx, info, slot, value.unwrap_or(entry.value))?;
        }
        Ok(())
    }

    fn fill_slot(&mut self, ctx: &Context, info: &OpInfo, slot: usize, value: Attr) -> Result<()> {
        info.slots[slot].check(ctx, value)?;
        if self.slots[slot].replace(value).is_some() {
            bail!("is given the attribute `{}` twice", info.slots[slot].def.name);
        }
        Ok(())
    }

    /// Fails if a dictionary gave segment sizes that are not those of the groups.
    #[inline]
    pub(crate) fn check_given_sizes(&self, ctx: &Context) -> Result<()> {
        let Some(info) = self.kind.info(ctx) else { return Ok(()) };
        let check = |slot: Option<usize>, sizes: &mut dyn Iterator<Item = usize>| {
            let Some(given) = slot.and_then(|slot| self.slots[slot]) else { return Ok(()) };
            match sizes_attr(ctx, sizes) {
                found if found == given => Ok(()),
                found => bail!(
                    "has the segment sizes {}, but is given {}",
                    found.display(ctx),
                    given.display(ctx)
                ),
            }
        };
        check(info.operands.sizes_slot, &mut self.operands.sizes())?;
        check(info.results.sizes_slot, &mut self.result_types.sizes())
    }

    /// Fills in the attributes that follow from the rest: defaults and segment sizes.
    #[inline]
    pub(crate) fn derive_attrs(&mut self, ctx: &Context) -> Result<()> {
        let Some(info) = self.kind.info(ctx) else { return Ok(()) };
        if self.layout.is_none() {
            return complete_generic(ctx, info, &mut self.slots);
        }
        info.fill_defaults(ctx, &mut self.slots)?;
        if let Some(slot) = info.operands.sizes_slot {
            self.slots[slot] = Some(sizes_attr(ctx, self.operands.sizes()));
        }
        if let Some(slot) = info.results.sizes_slot {
            self.slots[slot] = Some(sizes_attr(ctx, self.result_types.sizes()));
        }
        for &(group, slot) in &info.row_slots {
            let lengths = self.rows.iter().filter(|row| row.0 == group).map(|row| row.1);
            self.slots[slot] = Some(sizes_attr(ctx, lengths));
        }
        Ok(())
    }
}

/// Fills in the attributes that the generic form may leave out.
#[inline]
pub(crate) fn complete_generic(
    ctx: &Context,
    info: &OpInfo,
    slots: &mut [Option<Attr>],
) -> Result<()> {
    // As in MLIR, an op with nothing to divide need not say so.
    for groups in [&info.operands, &info.results] {
        if let Some(slot) = groups.sizes_slot.filter(|&slot| slots[slot].is_none()) {
            slots[slot] = Some(sizes_attr(ctx, groups.fields.iter().map(|_| 0)));
        }
    }
    info.fill_defaults(ctx, slots)
}

/// The slot of an entry. Older text spells the segment sizes in snake case.
#[inline]
fn slot_for(ctx: &Context, info: &OpInfo, entry: NamedAttr) -> Option<usize> {
    info.slot_named(entry.name).or_else(|| match entry.name.as_str(ctx) {
        "operand_segment_sizes" => info.operands.sizes_slot,
        "result_segment_sizes" => info.results.sizes_slot,
        _ => None,
    })
}

impl Ir<'_> {
    /// An empty draft.
    #[inline]
    pub(crate) fn start_draft(&mut self, kind: OpKind, at: Location, form: Form) -> Box<Draft> {
        let Some(mut draft) = self.spare_drafts.pop() else {
            return Box::new(Draft::new(self.ctx, kind, at, form));
        };
        draft.reset(self.ctx, kind, at, form);
        draft
    }

    /// Turns a draft whose operands are all values into a detached op.
    pub(crate) fn finish_draft(&mut self, mut draft: Box<Draft>) -> Result<Op> {
        draft.derive_attrs(self.ctx)?;
        if draft.layout.is_some() && !draft.regions.is_empty() {
            self.add_missing_regions(&mut draft)?;
        }
        draft.values.clear();
        for group in draft.operands.iter() {
            for operand in &group.items {
                let OperandSource::Value(value) = operand.0 else {
                    bail!("was given an operand that is not a value");
                };
                draft.values.push(value);
            }
        }
        let op = self.create_op(&OpParts {
            kind: draft.kind,
            location: draft.location,
            operands: &draft.values,
            result_types: draft.result_types.joined(&mut SmallVec::new()),
            slots: &draft.slots,
            discardable: draft.discardable,
            regions: draft.regions.joined(&mut SmallVec::new()),
            successors: draft.successors.joined(&mut SmallVec::new()),
        });
        self.spare_drafts.push(draft);
        Ok(op)
    }

    /// Builds the regions that were described, and creates empty the single ones that were left out.
    fn add_missing_regions(&mut self, draft: &mut Draft) -> Result<()> {
        for (group, body) in &draft.bodies {
            draft.regions[*group].set([Construction::new(self, draft.location).region(body)?]);
        }
        let fields = draft.kind.def(self.ctx).map_or(&[][..], |def| def.regions);
        for (regions, field) in draft.regions.iter_mut().zip(fields) {
            if regions.items.is_empty() && field.arity == Arity::Single {
                regions.set([self.create_region()]);
            }
        }
        Ok(())
    }
}

/// The case in an attribute that holds nothing but a value of the enum `def`.
fn unwrapped_case(ctx: &Context, def: &EnumDef, attr: Attr) -> Option<Attr> {
    let wrapper = attr.as_parametric(ctx)?;
    let [param] = wrapper.def(ctx).params else { return None };
    wrapper.params()[0].filter(|_| matches!(param.storage, Storage::Enum(held) if held.name == def.name && held.cases == def.cases))
}
