//! Types and attributes that dialects define: a description, and an attribute for each parameter.

mod params;

use std::any::Any;
use std::sync::{Arc, OnceLock};

pub use self::params::Params;
use super::ParametricShape;
use super::encoding::Encoding;
use super::extension::Extended;
use crate::base::bail;
use crate::base::intern::FastMap;
use crate::base::key::{Key, KeyId};
use crate::{Attr, Context, Name, Result, Type};

/// Code that a dialect runs on the parameters of one of its types or attributes.
pub(crate) type ParamsCallback = Box<dyn Fn(&Context, &mut Params) -> Result<()> + Send + Sync>;

/// A type or an attribute to register.
pub(crate) struct ParametricEntry {
    pub(crate) shape: &'static ParametricShape,
    pub(crate) verify: Option<ParamsCallback>,
    pub(crate) defaults: Option<ParamsCallback>,
    /// Fills in the defaults that depend on other parameters.
    pub(crate) complete: Option<ParamsCallback>,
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

/// What tells a named type from all others: its definition, and its name.
pub(crate) type Identity = (ParametricId, Attr);

/// The registered descriptions of types and attributes.
#[derive(Default)]
pub(crate) struct ParametricTable {
    entries: Vec<Registered>,
    by_name: FastMap<&'static str, [Option<ParametricId>; 2]>,
    by_key: FastMap<(KeyId, Sort), ParametricId>,
    /// By the dialect and the code.
    by_code: FastMap<(&'static str, Sort, u64), (ParametricId, &'static Encoding)>,
    /// Whether each registered dialect is partial.
    partial: FastMap<&'static str, bool>,
}

struct Registered {
    def: &'static ParametricShape,
    key: KeyId,
    traits: Box<[KeyId]>,
    verify: Option<ParamsCallback>,
    fill_defaults: Option<ParamsCallback>,
    complete: Option<ParamsCallback>,
    sort: Sort,
    index: usize,
    payload: Option<Arc<dyn Any + Send + Sync>>,
    defaults: OnceLock<Result<Params>>,
    shape_slot: Option<usize>,
    element_slot: Option<usize>,
    type_slot: Option<usize>,
    name_slot: Option<usize>,
}

impl ParametricTable {
    pub(crate) fn add_dialect(
        &mut self,
        name: &'static str,
        is_partial: bool,
        [types, attributes]: [Vec<ParametricEntry>; 2],
        payload: Option<&Arc<dyn Any + Send + Sync>>,
    ) {
        self.partial.insert(name, is_partial);
        for (sort, defs) in [(Sort::Type, types), (Sort::Attr, attributes)] {
            for (index, ParametricEntry { shape: def, verify, defaults, complete }) in
                defs.into_iter().enumerate()
            {
                let (id, key) =
                    (ParametricId(self.entries.len() as u32), Key::intern(def.name).id());
                self.by_name.entry(def.name).or_default()[sort as usize] = Some(id);
                self.by_key.insert((key, sort), id);
                self.by_code
                    .extend(def.encodings.iter().map(|it| ((name, sort, it.code), (id, it))));
                self.entries.push(Registered {
                    def,
                    key,
                    traits: def.traits.iter().map(|name| Key::intern(name).id()).collect(),
                    verify,
                    fill_defaults: defaults,
                    complete,
                    sort,
                    index,
                    payload: payload.cloned(),
                    defaults: OnceLock::new(),
                    shape_slot: def.trait_slot("Shaped", "shape"),
                    element_slot: def.trait_slot("Shaped", "element"),
                    type_slot: def.trait_slot("Typed", "type"),
                    name_slot: def.trait_slot("Named", "name").filter(|_| sort == Sort::Type),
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
    /// Its row in a [table](Context::table).
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    fn entry(self, ctx: &Context) -> &Registered {
        &ctx.parametrics.entries[self.0 as usize]
    }

    /// Whether its types are told apart by their names, where they have one.
    pub(crate) fn is_named(self, ctx: &Context) -> bool {
        self.entry(ctx).name_slot.is_some()
    }

    /// The default of `slot`, if it has one.
    fn default(self, ctx: &Context, slot: usize) -> Result<Option<Attr>> {
        let entry = self.entry(ctx);
        let defaults = entry.defaults.get_or_init(|| {
            let mut defaults = Params::empty(ctx, self);
            entry.fill_defaults.as_ref().map_or(Ok(()), |fill| fill(ctx, &mut defaults))?;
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
        self.lists_id(ctx, ctx.trait_id(name))
    }

    #[inline]
    pub(crate) fn is(self, ctx: &Context, name: &Key) -> bool {
        self.id.entry(ctx).key == name.id()
    }

    /// Like [`Parametric::has_trait`], for one whose dialect need not be registered.
    #[inline]
    pub(crate) fn lists(self, ctx: &Context, name: &Key) -> bool {
        self.lists_id(ctx, name.id())
    }

    fn lists_id(self, ctx: &Context, name: KeyId) -> bool {
        self.id.entry(ctx).traits.contains(&name)
            || ctx.extensions.give(self.as_extended(ctx), name)
    }

    pub(crate) fn as_extended(self, ctx: &Context) -> Extended<KeyId> {
        let entry = self.id.entry(ctx);
        match entry.sort {
            Sort::Type => Extended::Type(entry.key),
            Sort::Attr => Extended::Attr(entry.key),
        }
    }

    /// Its description.
    #[doc(hidden)]
    pub fn def(self, ctx: &Context) -> &'static ParametricShape {
        self.id.entry(ctx).def
    }

    pub(crate) fn identity(self, ctx: &Context) -> Option<Identity> {
        Some((self.id, self.params[self.id.entry(ctx).name_slot?]?))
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
    /// Whether its text starts with the full `name`.
    pub(crate) fn is_called(self, ctx: &Context, name: &str) -> bool {
        let (dialect, mnemonic) = name.split_once('.').unwrap_or((name, ""));
        let goes_on =
            |rest: &str| rest.starts_with(|c: char| c.is_alphanumeric() || "_.$".contains(c));
        self.dialect.as_str(ctx) == dialect
            && self.body.as_str(ctx).strip_prefix(mnemonic).is_some_and(|rest| !goes_on(rest))
    }

    pub(crate) fn has_mentions(self) -> bool {
        self.mentioned != Attr::EMPTY_DICTIONARY
    }

    pub(crate) fn is_of_partial_dialect(self, ctx: &Context) -> bool {
        ctx.parametrics.is_partial(self.dialect.as_str(ctx)) == Some(true)
    }
}
