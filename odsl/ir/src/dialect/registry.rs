//! The dialects that a context knows, and the ids of their ops.

use std::any::Any;
use std::num::NonZeroU32;
use std::sync::Arc;

use super::field::{EnumDef, Storage};
use super::info::OpInfo;
use super::op::OpDef;
use super::parametric::{ParametricDef, Params, Sort};
use super::trait_names::TraitNames;
use crate::diagnostic::bail;
use crate::intern::FastMap;
use crate::wording::did_you_mean;
use crate::{Context, Diagnostic, Location, Name, Result};

/// The description of a dialect.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DialectDef {
    /// The prefix of everything that it defines.
    pub name: &'static str,
    /// Its ops.
    pub ops: &'static [&'static OpDef],
    /// Its types.
    pub types: &'static [&'static ParametricDef],
    /// Its attributes.
    pub attributes: &'static [&'static ParametricDef],
    /// The traits that it or its libraries declare, and that nothing in it has.
    pub unused_traits: &'static [&'static str],
    /// Whether its other ops, types and attributes pass as unregistered ones.
    pub is_partial: bool,
    /// Whether it adds to a dialect, beside any other descriptions with its name.
    pub is_extension: bool,
}

impl DialectDef {
    /// A dialect with this name and nothing in it.
    pub const fn new(name: &'static str) -> Self {
        Self {
            name,
            ops: &[],
            types: &[],
            attributes: &[],
            unused_traits: &[],
            is_partial: false,
            is_extension: false,
        }
    }

    /// Sets the ops.
    pub const fn ops(self, ops: &'static [&'static OpDef]) -> Self {
        Self { ops, ..self }
    }

    /// Sets the types.
    pub const fn types(self, types: &'static [&'static ParametricDef]) -> Self {
        Self { types, ..self }
    }

    /// Sets the attributes.
    pub const fn attributes(self, attributes: &'static [&'static ParametricDef]) -> Self {
        Self { attributes, ..self }
    }

    /// Sets the traits that are declared, and that nothing in it has.
    pub const fn unused_traits(self, unused_traits: &'static [&'static str]) -> Self {
        Self { unused_traits, ..self }
    }

    /// Lets what it does not define pass as unregistered.
    pub const fn partial(self) -> Self {
        Self { is_partial: true, ..self }
    }

    /// Lets it share its name with other extensions and with one description that is none.
    pub const fn extension(self) -> Self {
        Self { is_extension: true, ..self }
    }
}

#[derive(Default)]
pub(crate) struct Registry {
    dialects: Vec<Dialect>,
    ops: Vec<OpInfo>,
    kinds: FastMap<&'static str, OpKind>,
    pub(super) traits: TraitNames,
}

struct Dialect {
    def: &'static DialectDef,
    /// Where its ops start in `Registry::ops`.
    first_op: usize,
    payload: Option<Arc<dyn Any + Send + Sync>>,
}

impl Context {
    /// Makes a dialect known. Doing so twice has no effect.
    ///
    /// # Errors
    /// If another dialect has its name, or two of its ops have one name.
    #[doc(hidden)]
    pub fn register(&mut self, def: &'static DialectDef) -> Result<()> {
        self.add_dialect(def, None)
    }

    /// Like [`Context::register`], with data that the dialect's hooks can fetch.
    #[doc(hidden)]
    pub fn register_with(
        &mut self,
        def: &'static DialectDef,
        payload: Arc<dyn Any + Send + Sync>,
    ) -> Result<()> {
        self.add_dialect(def, Some(payload))
    }

    /// The names of the registered dialects, in the order of their registration.
    pub fn dialects(&self) -> impl Iterator<Item = &'static str> {
        let defs = self.registry.dialects.iter().map(|dialect| dialect.def);
        defs.filter(|&def| self.dialect(def.name).is_some_and(|main| std::ptr::eq(main, def)))
            .map(|def| def.name)
    }

    /// Every registered op.
    pub fn op_kinds(&self) -> impl Iterator<Item = OpKind> {
        self.registry.ops.iter().map(|info| info.kind)
    }

    /// The description with this name, which is an extension only if there is no other kind.
    pub(crate) fn dialect(&self, name: &str) -> Option<&'static DialectDef> {
        let defs = self.registry.dialects.iter().map(|dialect| dialect.def);
        defs.filter(|def| def.name == name).min_by_key(|def| def.is_extension)
    }

    fn add_dialect(
        &mut self,
        def: &'static DialectDef,
        payload: Option<Arc<dyn Any + Send + Sync>>,
    ) -> Result<()> {
        if self.registry.dialects.iter().any(|known| std::ptr::eq(known.def, def)) {
            return Ok(());
        }
        let main = self.dialect(def.name).filter(|known| !known.is_extension);
        if main.is_some() && !def.is_extension {
            bail!("another dialect is already registered as '{}'", def.name);
        }
        for (sort, defs) in [(Sort::Type, def.types), (Sort::Attr, def.attributes)] {
            if let Some(taken) = defs.iter().find(|it| Params::find(self, sort, it.name).is_some())
            {
                bail!("the {} '{}' is defined twice", sort.noun(), taken.name);
            }
        }
        let first_op = self.registry.ops.len();
        let mut kinds = FastMap::default();
        kinds.reserve(def.ops.len());
        for (index, op) in (first_op..).zip(def.ops) {
            if dialect_of(op.name) != def.name {
                bail!("the op '{}' does not belong to the dialect '{}'", op.name, def.name);
            }
            if kinds.insert(op.name, OpKind::registered(index)).is_some()
                || self.registry.kinds.contains_key(op.name)
            {
                bail!("the op '{}' is defined twice", op.name);
            }
        }
        self.registry.kinds.extend(kinds);
        self.registry.traits.add(def);
        for (index, op) in (first_op..).zip(def.ops) {
            let info =
                OpInfo::new(self, OpKind::registered(index), self.registry.dialects.len(), op);
            self.registry.ops.push(info);
        }
        let DialectDef { name, types, attributes, .. } = *def;
        let is_partial = main.unwrap_or(def).is_partial;
        self.parametrics.add_dialect(name, is_partial, types, attributes, payload.as_ref());
        self.registry.dialects.push(Dialect { def, first_op, payload });
        Ok(())
    }
}

pub(crate) fn dialect_of(op_name: &str) -> &str {
    op_name.split_once('.').map_or(op_name, |(dialect, _)| dialect)
}

/// The name of an op, registered or not, as an id that is cheap to compare.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct OpKind(NonZeroU32);

/// Marks the index of a [`Name`]. Other kinds count the registered ops from 1.
const UNREGISTERED: NonZeroU32 = NonZeroU32::new(1 << 31).unwrap();

impl OpKind {
    /// The kind with this full name.
    ///
    /// # Errors
    /// If it is not registered, and neither the context nor its dialect allows that.
    #[inline]
    pub fn new(ctx: &Context, name: &str) -> Result<Self> {
        Self::find(ctx, name).map_or_else(|| Self::unregistered(ctx, Name::new(ctx, name)), Ok)
    }

    /// The registered kind with this full name.
    #[inline]
    pub fn find(ctx: &Context, name: &str) -> Option<Self> {
        ctx.registry.kinds.get(name).copied()
    }

    fn registered(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    /// The kind for a name that no dialect defines.
    pub(crate) fn unregistered(ctx: &Context, name: Name) -> Result<Self> {
        let text = name.as_str(ctx);
        if text.is_empty() || text.contains('\0') {
            bail!("the name of an op cannot be empty or hold a null character");
        }
        match ctx.dialect(dialect_of(text)) {
            Some(dialect) if !dialect.is_partial => {
                let hint = did_you_mean(text, dialect.ops.iter().map(|op| op.name));
                bail!("the dialect '{}' has no op '{text}'{hint}", dialect.name)
            }
            None if !ctx.allows_unregistered() => bail!(
                "the dialect of '{text}' is not registered; \
                 to accept it anyway, pass --allow-unregistered-dialect"
            ),
            _ => Ok(Self(UNREGISTERED | name.index())),
        }
    }

    /// The full name, such as `builtin.module`.
    #[inline]
    pub fn name(self, ctx: &Context) -> &str {
        self.info(ctx).map_or_else(|| self.unregistered_name().as_str(ctx), |info| info.def.name)
    }

    /// The exact name, which for an unregistered op need not be UTF-8.
    #[inline]
    pub(crate) fn name_bytes(self, ctx: &Context) -> &[u8] {
        match self.info(ctx) {
            Some(info) => info.def.name.as_bytes(),
            None => self.unregistered_name().as_bytes(ctx),
        }
    }

    /// The part of the name before its first dot.
    pub fn dialect(self, ctx: &Context) -> &str {
        dialect_of(self.name(ctx))
    }

    /// Whether a dialect defines it.
    #[inline]
    pub fn is_registered(self) -> bool {
        self.0 < UNREGISTERED
    }

    /// The description, if it is registered.
    #[inline]
    #[doc(hidden)]
    pub fn def(self, ctx: &Context) -> Option<&'static OpDef> {
        self.info(ctx).map(|info| info.def)
    }

    /// Whether its description lists the trait or interface `name`.
    ///
    /// # Panics
    /// Unless the context [declares](Context::declares_trait) such a trait.
    #[track_caller]
    pub fn has_trait(self, ctx: &Context, name: &str) -> bool {
        ctx.lists_trait(self.def(ctx).map_or(&[], |def| def.traits), name)
    }

    /// What the dialect was registered with, and the position of the description among its ops.
    #[doc(hidden)]
    #[inline]
    pub fn payload(self, ctx: &Context) -> Option<(&(dyn Any + Send + Sync), usize)> {
        let index = self.0.get() as usize - 1;
        let dialect = &ctx.registry.dialects[self.info(ctx)?.dialect];
        Some((dialect.payload.as_deref()?, index - dialect.first_op))
    }

    /// The attribute and the enum in it that the slot called `name` holds, if it holds such.
    pub(crate) fn slot_enum(
        self,
        ctx: &Context,
        name: Name,
    ) -> Option<(&'static str, &'static EnumDef)> {
        let name = name.as_bytes(ctx);
        match self.def(ctx)?.attrs.iter().find(|slot| slot.name.as_bytes() == name)?.storage {
            Storage::DialectEnum(wrapper, def) => Some((wrapper, def)),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn info(self, ctx: &Context) -> Option<&OpInfo> {
        ctx.registry.ops.get(self.0.get() as usize - 1)
    }

    #[inline]
    pub(crate) fn registered_info(self, ctx: &Context) -> Result<&OpInfo> {
        match self.info(ctx) {
            Some(info) => Ok(info),
            None => bail!("the op '{}' is not registered, so it has no fields", self.name(ctx)),
        }
    }

    /// An unregistered op has one slot, for its properties.
    #[inline]
    pub(crate) fn slot_count(self, ctx: &Context) -> usize {
        self.info(ctx).map_or(1, |info| info.slots.len())
    }

    /// Makes `error` read `'dialect.name' op ...` at `location`, unless it has a location.
    #[cold]
    pub(crate) fn blame(self, ctx: &Context, error: Diagnostic, location: Location) -> Diagnostic {
        match error.location() {
            Some(_) => error,
            None => error.prefixed(&format!("'{}' op ", self.name(ctx))).at(location),
        }
    }

    fn unregistered_name(self) -> Name {
        assert!(!self.is_registered(), "{self:?} belongs to another context");
        Name::from_index(self.0.get() - UNREGISTERED.get())
    }
}
