//! What typed builders, constructors and setters do.

use std::mem;

use smallvec::SmallVec;

use super::convert::ToDatum;
use super::fill::{Fill, or_erase};
use super::read::{Fixed, successor};
use super::{TypedOp, direct};
use crate::base::bail;
use crate::context::dialect::field::{AttrDef, Storage};
use crate::context::dialect::parametric::Params;
use crate::context::dialect::{OpShape, ParametricShape};
use crate::hook::{Cx, run_builder};
use crate::ir::Draft;
use crate::primitive::attrs;
use crate::{
    Attr, Block, Builder, Context, Datum, Ir, Location, Name, NamedAttr, Op, OpKind, Region,
    Result, Type, Value,
};

/// How every generated builder ends. The op is not verified until [`Op::verify`] is called.
pub trait Build<'a>: Sized {
    /// The op that is built.
    type Op: TypedOp;

    #[doc(hidden)]
    fn recipe(&mut self) -> &mut Recipe<'a>;

    /// Adds an attribute by name, inherent or discardable.
    #[must_use]
    fn attribute(mut self, name: &'a str, value: impl Into<Attr>) -> Self {
        self.recipe().parts.push(Part(0, Content::Named(name, value.into())));
        self
    }

    /// Adds the entries of a dictionary, such as the discardable attributes of another op.
    #[must_use]
    fn attributes(mut self, dictionary: Attr) -> Self {
        self.recipe().parts.push(Part(0, Content::Entries(dictionary)));
        self
    }

    /// Creates the op at the builder's insertion point, with the builder's location.
    ///
    /// # Errors
    /// If the op's dialect is not registered, a value does not fit its attribute, or a type that was
    /// not given cannot be inferred. If the closure for a region fails, the op is erased again.
    #[inline]
    fn insert(mut self, builder: &mut Builder<'_, '_>) -> Result<Self::Op> {
        let def = const { Self::Op::DEF.expect("only ops of one kind have builders") };
        let op = self.recipe().make(def, builder)?;
        Ok(op.cast(builder.ir()).expect("an op is of the kind that it was built as"))
    }

    /// Like [`Build::insert`], but gives the one result of the op.
    ///
    /// # Errors
    /// As for [`Build::insert`], and if the op has no result or several.
    #[inline]
    fn insert_value(self, builder: &mut Builder<'_, '_>) -> Result<Value> {
        let point = builder.point();
        let op = self.insert(builder)?.as_op();
        or_erase(builder, point, op, |builder| match op.results(builder.ir()) {
            &[result] => Ok(result),
            results => bail!("has {} results, so it cannot stand for one value", results.len()),
        })
    }

    /// Creates the op detached from any block.
    ///
    /// # Errors
    /// As for [`Build::insert`].
    fn build(self, ir: &mut Ir<'_>, location: Location) -> Result<Self::Op> {
        let mut builder = Builder::new(ir);
        builder.set_location(location);
        self.insert(&mut builder)
    }
}

/// What a builder has been told so far. A later part replaces an earlier one.
#[derive(Debug)]
pub struct Recipe<'a> {
    parts: SmallVec<[Part<'a>; 10]>,
    fills: Vec<Fill<'a>>,
}

impl<'a> Recipe<'a> {
    /// A recipe with the required parts.
    #[inline]
    pub fn new<const N: usize>(parts: [Part<'a>; N]) -> Self {
        let mut recipe = Self { parts: SmallVec::new(), fills: Vec::new() };
        parts.into_iter().for_each(|part| recipe.parts.push(part));
        recipe
    }

    /// Adds a part.
    #[inline]
    #[must_use]
    pub fn with(mut self, part: Part<'a>) -> Self {
        if matches!(part.1, Content::Regions(_)) {
            self.fills.retain(|fill| fill.group != part.0 as usize);
        }
        self.parts.push(part);
        self
    }

    /// Adds what builds the contents of a region.
    #[must_use]
    pub fn filled(mut self, fill: Fill<'a>) -> Self {
        self.fills.retain(|earlier| earlier.group != fill.group);
        self.fills.push(fill);
        self
    }

    fn make(&mut self, def: &'static OpShape, builder: &mut Builder<'_, '_>) -> Result<Op> {
        if self.fills.is_empty() {
            return self.create(def, builder);
        }
        let (point, fills) = (builder.point(), mem::take(&mut self.fills));
        let op = self.create(def, builder)?;
        or_erase(builder, point, op, |builder| {
            fills.into_iter().try_for_each(|fill| fill.run(builder, op)).map(|()| op)
        })
    }

    fn create(&self, def: &'static OpShape, builder: &mut Builder<'_, '_>) -> Result<Op> {
        let (ctx, location) = (builder.context(), builder.location());
        let info = OpKind::of_shape(ctx, def).and_then(|kind| kind.info(ctx));
        if let Some(op) = info.and_then(|info| direct::create(info, &self.parts, builder)) {
            return Ok(op);
        }
        let mut draft = builder.start_draft(def.name)?;
        let kind = draft.kind();
        let filled = if info.is_some() {
            let cx = Cx::with_ir(builder.ir());
            self.parts.iter().try_for_each(|part| part.add_to(&cx, def, &mut draft))
        } else {
            Err(crate::Diagnostic::error(OTHER_DEFINITION))
        };
        filled
            .and_then(|()| self.add_named(ctx, &mut draft))
            .map_err(|error| kind.blame(ctx, error, location))?;
        builder.finish_draft(draft)
    }

    /// These come last, so that one which contradicts a field is always an error.
    fn add_named(&self, ctx: &Context, draft: &mut Draft) -> Result<()> {
        self.parts.iter().try_for_each(|part| match part.1 {
            Content::Named(name, value) => {
                draft.add_entries(ctx, &[NamedAttr { name: Name::new(ctx, name), value }])
            }
            Content::Entries(dictionary) => match dictionary.as_dictionary(ctx) {
                Some(entries) => draft.add_entries(ctx, entries),
                None => bail!("takes a dictionary of attributes, not {}", dictionary.display(ctx)),
            },
            _ => Ok(()),
        })
    }
}

const OTHER_DEFINITION: &str = "is registered with another definition than its Rust type has";

/// The value of one field, with the position of its group or slot.
#[derive(Clone, Debug)]
pub struct Part<'a>(pub(super) u32, pub(super) Content<'a>);

#[derive(Clone, Debug)]
pub(super) enum Content<'a> {
    Operands(Items<'a, Value>),
    Rows(&'a [&'a [Value]]),
    Results(Items<'a, Type>),
    Regions(Items<'a, Region>),
    Successors(Items<'a, Block>),
    Attr(Datum),
    // These two spare the common attributes the allocation of a `Datum`.
    Text(&'a str),
    Ints(&'a [i64]),
    Fixed(Fixed),
    Named(&'a str, Attr),
    Entries(Attr),
    Builder(Box<(&'static str, Vec<Datum>)>),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Items<'a, T> {
    AtMostOne(Option<T>),
    Many(&'a [T]),
}

impl<T> Items<'_, T> {
    #[inline]
    fn as_slice(&self) -> &[T] {
        match self {
            Self::AtMostOne(item) => item.as_slice(),
            Self::Many(items) => items,
        }
    }
}

macro_rules! groups {
    ($($one:ident, $many:ident: $variant:ident($ty:ty),)*) => {$(
        /// The content of a single or an optional group.
        #[inline]
        pub fn $one(group: i64, item: impl Into<Option<$ty>>) -> Self {
            Self(group as u32, Content::$variant(Items::AtMostOne(item.into())))
        }

        /// The contents of a variadic group.
        #[inline]
        pub fn $many(group: i64, items: &'a [$ty]) -> Self {
            Self(group as u32, Content::$variant(Items::Many(items)))
        }
    )*};
}

impl<'a> Part<'a> {
    groups! {
        operand, operands: Operands(Value),
        result, results: Results(Type),
        region, regions: Regions(Region),
        successor, successors: Successors(Block),
    }

    /// The contents of a nested group of operands.
    pub fn rows(group: i64, rows: &'a [&'a [Value]]) -> Self {
        Self(group as u32, Content::Rows(rows))
    }

    /// An attribute or a parameter, to be stored as its description says.
    #[inline]
    pub fn attr(slot: i64, value: impl ToDatum) -> Self {
        Self(slot as u32, Content::Attr(value.to_datum()))
    }

    /// A string or a symbol.
    #[inline]
    pub fn text(slot: i64, text: impl Into<Option<&'a str>>) -> Self {
        Self(slot as u32, text.into().map_or(Content::Attr(Datum::Absent), Content::Text))
    }

    /// A dense array of integers.
    #[inline]
    pub fn ints(slot: i64, values: impl Into<Option<&'a [i64]>>) -> Self {
        Self(slot as u32, values.into().map_or(Content::Attr(Datum::Absent), Content::Ints))
    }

    /// An attribute that a view fixes.
    pub fn fixed(slot: i64, value: Fixed) -> Self {
        Self(slot as u32, Content::Fixed(value))
    }

    /// Whatever a named builder makes of these arguments.
    pub fn builder<const N: usize>(name: &'static str, arguments: [Datum; N]) -> Self {
        Self(0, Content::Builder(Box::new((name, arguments.into()))))
    }

    #[inline]
    fn add_to(&self, cx: &Cx<'_>, def: &OpShape, draft: &mut Draft) -> Result<()> {
        let index = i64::from(self.0);
        match &self.1 {
            Content::Operands(values) => draft.set_values(cx, index, values.as_slice())?,
            Content::Rows(rows) => draft.set_nested_values(cx, index, rows)?,
            // Where one result is a must, none means that it is to be inferred.
            Content::Results(Items::AtMostOne(None))
                if def.results[self.0 as usize].arity == crate::context::dialect::Arity::Single => {
            }
            Content::Results(types) => draft.set_result_types(index, types.as_slice()),
            Content::Regions(regions) => draft.set_regions(index, regions.as_slice()),
            Content::Successors(blocks) => draft.set_successors(index, blocks.as_slice()),
            Content::Builder(call) => run_builder(cx, draft, call.0, &call.1)?,
            Content::Named(..) | Content::Entries(_) => {}
            _ => draft.set_attr(index, self.encode(cx, def.attrs)?),
        }
        Ok(())
    }

    #[inline]
    pub(super) fn encode(&self, cx: &Cx<'_>, slots: &[AttrDef]) -> Result<Option<Attr>> {
        let def = &slots[self.0 as usize];
        let encoded = match (&self.1, def.storage) {
            (Content::Attr(datum), _) => return def.encode(cx, datum),
            (Content::Text(name), Storage::Symbol) => Ok(attrs::symbol_attr(cx, name)),
            (Content::Text(text), _) => Ok(attrs::str_attr(cx, text)),
            (Content::Ints(values), Storage::DenseArray(ty)) => {
                attrs::int_array_attr(cx, values, ty)
            }
            (Content::Fixed(value), _) => value(cx),
            _ => unreachable!("{self:?} is no value for '{}'", def.name),
        };
        encoded.map(Some).map_err(|error| def.rejects(error))
    }
}

/// Changes the one operand of a group.
pub fn set_operand(ir: &mut Ir<'_>, op: Op, group: usize, value: Value) {
    ir.set_operand_group(op, group, &[value]).expect("a single group takes one operand");
}

/// Changes the one successor of a group.
#[track_caller]
pub fn set_successor(ir: &mut Ir<'_>, op: Op, group: usize, block: Block) {
    // It panics as the getter does, if there is none to replace.
    successor(ir, op, group);
    let earlier = (0..group).map(|group| op.successor_group(ir, group).len()).sum();
    ir.set_successor(op, earlier, block);
}

/// Changes an attribute or a group of operands.
pub fn set(ir: &mut Ir<'_>, op: Op, part: Part<'_>) -> Result<()> {
    let index = part.0 as usize;
    match &part.1 {
        Content::Operands(values) => ir.set_operand_group(op, index, values.as_slice())?,
        Content::Rows(rows) => ir.set_operand_rows(op, index, rows),
        _ => {
            let slots = op.info(ir).map_or(&[][..], |info| info.def.attrs);
            let value = part.encode(&Cx::new(ir.context()), slots);
            ir.set_slot(op, index, value.map_err(|error| op.blame(ir, error))?);
        }
    }
    Ok(())
}

/// A dialect's type, verified.
pub fn make_type(ctx: &Context, def: &ParametricShape, parts: &[Part<'_>]) -> Result<Type> {
    fill(ctx, def, Params::for_type(ctx, def.name)?, '!', parts)?.into_type(ctx)
}

/// A dialect's attribute, verified.
pub fn make_attr(ctx: &Context, def: &ParametricShape, parts: &[Part<'_>]) -> Result<Attr> {
    fill(ctx, def, Params::for_attr(ctx, def.name)?, '#', parts)?.into_attr(ctx)
}

fn fill(
    ctx: &Context,
    def: &ParametricShape,
    mut params: Params,
    sigil: char,
    parts: &[Part<'_>],
) -> Result<Params> {
    if !std::ptr::eq(params.def(ctx), def) {
        bail!("'{sigil}{}' {OTHER_DEFINITION}", def.name);
    }
    let cx = Cx::new(ctx);
    for part in parts {
        let value = part.encode(&cx, def.params);
        let value = value.map_err(|error| error.prefixed(&format!("'{sigil}{}' ", def.name)))?;
        params.set(part.0.into(), value);
    }
    Ok(params)
}
