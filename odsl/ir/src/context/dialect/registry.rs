//! The dialects that a context knows.

use std::any::Any;
use std::sync::Arc;

use super::parametric::{ParametricEntry, Params, Sort};
use super::trait_names::TraitNames;
use super::{DialectShape, OpInfo, OpShape};
use crate::base::bail;
use crate::base::intern::FastMap;
use crate::base::key::KeyId;
use crate::{Attr, Context, OpKind, Result};

/// Gives the default of each slot of an op.
pub(crate) type DefaultsCallback =
    Box<dyn Fn(&Context, OpKind) -> Result<Box<[Option<Attr>]>> + Send + Sync>;

/// An op to register.
pub(crate) struct OpEntry {
    pub(crate) shape: &'static OpShape,
    pub(crate) methods: Box<[KeyId]>,
    pub(crate) defaults: Option<DefaultsCallback>,
}

#[derive(Default)]
pub(crate) struct Registry {
    pub(super) dialects: Vec<Dialect>,
    pub(super) ops: Vec<OpInfo>,
    pub(super) kinds: FastMap<&'static str, OpKind>,
    pub(super) by_key: FastMap<KeyId, OpKind>,
    /// By the address of the description.
    pub(super) by_address: FastMap<usize, OpKind>,
    pub(super) traits: TraitNames,
}

pub(super) struct Dialect {
    def: &'static DialectShape,
    /// Where its ops start in `Registry::ops`.
    pub(super) first_op: usize,
    pub(super) payload: Option<Arc<dyn Any + Send + Sync>>,
}

impl Context {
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
    pub(crate) fn dialect(&self, name: &str) -> Option<&'static DialectShape> {
        let defs = self.registry.dialects.iter().map(|dialect| dialect.def);
        defs.filter(|def| def.name == name).min_by_key(|def| def.is_extension)
    }

    pub(super) fn op_names(&self, dialect: &str) -> impl Iterator<Item = &'static str> {
        let names = self.registry.ops.iter().map(|info| info.def.name);
        names.filter(move |name| dialect_of(name) == dialect)
    }

    /// The names of the ops that hold the constants of a dialect.
    pub(crate) fn constant_ops(&self, dialect: &str) -> impl Iterator<Item = &'static str> {
        let defs = self.registry.dialects.iter().filter(move |it| it.def.name == dialect);
        defs.flat_map(|it| it.def.constants).copied()
    }

    /// Whether this very description is registered.
    pub(crate) fn has_dialect(&self, def: &DialectShape) -> bool {
        self.registry.dialects.iter().any(|known| std::ptr::eq(known.def, def))
    }

    /// Adds a dialect with its ops, and its types and attributes. If it fails, it adds nothing.
    pub(crate) fn add_dialect(
        &mut self,
        def: &'static DialectShape,
        ops: Vec<OpEntry>,
        parametrics: [Vec<ParametricEntry>; 2],
        payload: Option<Arc<dyn Any + Send + Sync>>,
    ) -> Result<()> {
        let main = self.dialect(def.name).filter(|known| !known.is_extension);
        if main.is_some() && !def.is_extension {
            bail!("another dialect is already registered as '{}'", def.name);
        }
        for (sort, entries) in [Sort::Type, Sort::Attr].into_iter().zip(&parametrics) {
            let mut names = entries.iter().map(|entry| entry.shape.name);
            if let Some(taken) = names.find(|name| Params::find(self, sort, name).is_some()) {
                bail!("the {} '{taken}' is defined twice", sort.noun());
            }
        }
        let first_op = self.registry.ops.len();
        let mut kinds = FastMap::default();
        kinds.reserve(ops.len());
        for (index, name) in (first_op..).zip(ops.iter().map(|op| op.shape.name)) {
            if dialect_of(name) != def.name {
                bail!("the op '{name}' does not belong to the dialect '{}'", def.name);
            }
            if kinds.insert(name, OpKind::registered(index)).is_some()
                || self.registry.kinds.contains_key(name)
            {
                bail!("the op '{name}' is defined twice");
            }
        }

        self.registry.kinds.extend(kinds);
        let of_ops = ops.iter().flat_map(|op| op.shape.traits);
        let of_others = parametrics.iter().flatten().flat_map(|it| it.shape.traits);
        self.registry.traits.add(of_ops.chain(of_others).chain(def.unused_traits).copied());
        for (kind, op) in (first_op..).map(OpKind::registered).zip(ops) {
            let info = OpInfo::new(self, kind, self.registry.dialects.len(), op);
            self.registry.by_key.insert(info.key, kind);
            self.registry.by_address.insert(std::ptr::from_ref(info.def).addr(), kind);
            self.registry.ops.push(info);
        }
        let is_partial = main.unwrap_or(def).is_partial;
        self.parametrics.add_dialect(def.name, is_partial, parametrics, payload.as_ref());
        self.registry.dialects.push(Dialect { def, first_op, payload });
        Ok(())
    }
}

pub(crate) fn dialect_of(op_name: &str) -> &str {
    op_name.split_once('.').map_or(op_name, |(dialect, _)| dialect)
}
