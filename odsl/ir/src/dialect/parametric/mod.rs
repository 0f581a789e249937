//! Types and attributes that dialects define: a description, and an attribute for each parameter.

mod params;

use std::any::Any;
use std::sync::{Arc, OnceLock};

pub use self::params::Params;
use super::field::AttrDef;
use crate::diagnostic::bail;
use crate::intern::FastMap;
use crate::support::cx::Cx;
use crate::text::parse::Parser;
use crate::text::print::Printer;
use crate::{Attr, Context, Name, Result, Type};

/// Parses what follows the mnemonic.
pub type ParseParamsHook = fn(&Cx<'_>, &mut Parser<'_>, &mut Params) -> Result<()>;
/// Prints what follows the mnemonic.
pub type PrintParamsHook = fn(&Cx<'_>, &mut Printer<'_>, &Params) -> Result<()>;
/// Checks parameters that are all present and of the right kinds.
pub type VerifyParamsHook = fn(&Cx<'_>, &Params) -> Result<()>;
/// Sets every parameter that has a default. It runs once in a context.
pub type DefaultParamsHook = fn(&Cx<'_>, &mut Params) -> Result<()>;

/// The description of a dialect's type or attribute.
///
/// The runtime reads these traits:
/// - `Shaped`: the parameters `shape` and `element` answer [`Type::shape`] and [`Type::element`].
/// - `Typed`: the parameter `type` answers [`Attr::ty`], and is written after the attribute as `: type`.
/// - `VectorElement`, `MemRefElement`: vectors or memrefs may hold the type.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ParametricDef {
    /// The dialect and the mnemonic, such as `llvm.ptr`.
    pub name: &'static str,
    /// The parameters.
    pub params: &'static [AttrDef],
    /// The names of its traits.
    pub traits: &'static [&'static str],
    /// The stem of the alias that it is printed as.
    pub alias: Option<&'static str>,
    pub(crate) parse: Option<ParseParamsHook>,
    pub(crate) print: Option<PrintParamsHook>,
    pub(crate) needs_rehearsal: bool,
    verify: Option<VerifyParamsHook>,
    defaults: Option<DefaultParamsHook>,
}

impl ParametricDef {
    /// A description with this full name and nothing else.
    pub const fn new(name: &'static str) -> Self {
        Self {
            name,
            params: &[],
            traits: &[],
            alias: None,
            parse: None,
            print: None,
            needs_rehearsal: false,
            verify: None,
            defaults: None,
        }
    }

    /// Sets the parameters.
    pub const fn params(self, params: &'static [AttrDef]) -> Self {
        Self { params, ..self }
    }

    /// Sets the traits.
    pub const fn traits(self, traits: &'static [&'static str]) -> Self {
        Self { traits, ..self }
    }

    /// Has it printed as an alias with this stem.
    pub const fn alias(self, stem: &'static str) -> Self {
        Self { alias: Some(stem), ..self }
    }

    /// Sets the parser.
    pub const fn parse(self, hook: ParseParamsHook) -> Self {
        Self { parse: Some(hook), ..self }
    }

    /// Sets the printer.
    pub const fn print(self, hook: PrintParamsHook) -> Self {
        Self { print: Some(hook), ..self }
    }

    /// Has its text tried on the parser before it is printed, since it cannot spell every value.
    pub const fn rehearsed(self) -> Self {
        Self { needs_rehearsal: true, ..self }
    }

    /// Sets the verifier.
    pub const fn verify(self, hook: VerifyParamsHook) -> Self {
        Self { verify: Some(hook), ..self }
    }

    /// Sets the source of default values.
    pub const fn defaults(self, hook: DefaultParamsHook) -> Self {
        Self { defaults: Some(hook), ..self }
    }

    /// The slot of the parameter that `trait_name` gives a meaning, if it has that trait.
    fn trait_slot(&self, trait_name: &str, param: &str) -> Option<usize> {
        self.params
            .iter()
            .position(|def| def.name == param)
            .filter(|_| self.traits.contains(&trait_name))
    }
}

/// Whether something is a type or an attribute. The two have separate names.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) enum Sort {
    Type,
    Attr,
}

impl Sort {
    pub(crate) fn sigil(self) -> char {
        match self {
            Self::Type => '!',
            Self::Attr => '#',
        }
    }

    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Type => "type",
            Self::Attr => "attribute",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) struct ParametricId(u32);

/// The registered descriptions of types and attributes.
#[derive(Default)]
pub(crate) struct ParametricTable {
    entries: Vec<Registered>,
    by_name: FastMap<&'static str, [Option<ParametricId>; 2]>,
    /// Whether each registered dialect is partial.
    partial: FastMap<&'static str, bool>,
}

struct Registered {
    def: &'static ParametricDef,
    sort: Sort,
    index: usize,
    payload: Option<Arc<dyn Any + Send + Sync>>,
    defaults: OnceLock<Result<Params>>,
    shape_slot: Option<usize>,
    element_slot: Option<usize>,
    type_slot: Option<usize>,
}

impl ParametricTable {
    pub(crate) fn add_dialect(
        &mut self,
        name: &'static str,
        is_partial: bool,
        types: &[&'static ParametricDef],
        attributes: &[&'static ParametricDef],
        payload: Option<&Arc<dyn Any + Send + Sync>>,
    ) {
        self.partial.insert(name, is_partial);
        for (sort, defs) in [(Sort::Type, types), (Sort::Attr, attributes)] {
            for (index, &def) in defs.iter().enumerate() {
                self.by_name.entry(def.name).or_default()[sort as usize] =
                    Some(ParametricId(self.entries.len() as u32));
                self.entries.push(Registered {
                    def,
                    sort,
                    index,
                    payload: payload.cloned(),
                    defaults: OnceLock::new(),
                    shape_slot: def.trait_slot("Shaped", "shape"),
                    element_slot: def.trait_slot("Shaped", "element"),
                    type_slot: def.trait_slot("Typed", "type"),
                });
            }
        }
    }

    /// `None` if the dialect is not registered.
    pub(crate) fn is_partial(&self, dialect: &str) -> Option<bool> {
        self.partial.get(dialect).copied()
    }
}

impl ParametricId {
    fn entry(self, ctx: &Context) -> &Registered {
        &ctx.parametrics.entries[self.0 as usize]
    }

    /// The default of `slot`, if it has one.
    fn default(self, ctx: &Context, slot: usize) -> Result<Option<Attr>> {
        let entry = self.entry(ctx);
        let defaults = entry.defaults.get_or_init(|| {
            let mut defaults = Params::empty(ctx, self);
            entry.def.defaults.map_or(Ok(()), |hook| hook(&Cx::new(ctx), &mut defaults))?;
            Ok(defaults)
        });
        defaults.as_ref().map(|defaults| defaults.slots[slot]).map_err(Clone::clone)
    }
}

/// A type or attribute of a registered dialect.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Parametric<'ctx> {
    pub(crate) id: ParametricId,
    pub(crate) params: &'ctx [Option<Attr>],
}

impl<'ctx> Parametric<'ctx> {
    /// The dialect and the mnemonic, such as `llvm.ptr`.
    pub fn name(self, ctx: &Context) -> &'static str {
        self.def(ctx).name
    }

    /// The parameters, in the order of their declaration.
    pub fn params(self) -> &'ctx [Option<Attr>] {
        self.params
    }

    /// The parameter with this name, if it is present.
    pub fn param(self, ctx: &Context, name: &str) -> Option<Attr> {
        self.params[self.def(ctx).params.iter().position(|param| param.name == name)?]
    }

    /// Whether it was declared with this trait.
    ///
    /// # Panics
    /// Unless the context [declares](Context::declares_trait) such a trait.
    #[track_caller]
    pub fn has_trait(self, ctx: &Context, name: &str) -> bool {
        ctx.lists_trait(self.def(ctx).traits, name)
    }

    /// Its description.
    #[doc(hidden)]
    pub fn def(self, ctx: &Context) -> &'static ParametricDef {
        self.id.entry(ctx).def
    }

    pub(crate) fn shape(self, ctx: &Context) -> Option<&[i64]> {
        self.params[self.id.entry(ctx).shape_slot?]?.as_ints(ctx)
    }

    pub(crate) fn element(self, ctx: &Context) -> Option<Type> {
        self.params[self.id.entry(ctx).element_slot?]?.as_type(ctx)
    }

    pub(crate) fn ty(self, ctx: &Context) -> Option<Type> {
        self.params[self.id.entry(ctx).type_slot?]?.as_type(ctx)
    }

    pub(crate) fn with_element(self, ctx: &Context, element: Type) -> Result<Type> {
        self.with(ctx, self.id.entry(ctx).element_slot, Attr::from_type(ctx, element))
    }

    pub(crate) fn with_shape(self, ctx: &Context, shape: &[i64]) -> Result<Type> {
        self.with(ctx, self.id.entry(ctx).shape_slot, Attr::int_array(ctx, Type::I64, shape))
    }

    fn with(self, ctx: &Context, slot: Option<usize>, value: Attr) -> Result<Type> {
        let Some(slot) = slot else {
            bail!("'!{}' lacks a shape or an element type", self.name(ctx))
        };
        let mut params = Params::from(self);
        params.slots[slot] = Some(value);
        params.into_type(ctx)
    }

    pub(crate) fn slot_or_default(self, ctx: &Context, slot: usize) -> Option<Attr> {
        self.params.get(slot)?.or_else(|| self.id.default(ctx, slot).ok()?)
    }
}

/// A type or attribute that nothing defines, kept as it was written.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub struct Opaque {
    /// The name of its dialect.
    pub dialect: Name,
    /// What follows the dialect in `!dialect.body`, or is inside `!dialect<body>`.
    pub body: Name,
    /// A dictionary from each mention in the body to what it meant where it was read.
    pub(crate) mentioned: Attr,
}

impl Opaque {
    pub(crate) fn has_mentions(self) -> bool {
        self.mentioned != Attr::EMPTY_DICTIONARY
    }

    pub(crate) fn is_of_partial_dialect(self, ctx: &Context) -> bool {
        ctx.parametrics.is_partial(self.dialect.as_str(ctx)) == Some(true)
    }
}
