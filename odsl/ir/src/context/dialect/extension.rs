//! What dialects add to things that are described elsewhere: traits, methods and rules.
//!
//! They are found by name, so it does not matter in which order dialects are registered.

use std::any::Any;
use std::sync::Arc;

use super::pass::PassDef;
use crate::base::intern::{FastMap, FastSet};
use crate::base::key::{Key, KeyId};
use crate::{AffineMap, Attr, Context, Result, Type};

/// The hook by which a dialect takes ops that it does not define.
pub(crate) static UNKNOWN_OP: Key = Key::new("verify_unknown_op");

/// What an extension is for.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Extended<Name = &'static str> {
    /// The op with this full name.
    Op(Name),
    /// The type with this full name.
    Type(Name),
    /// The attribute with this full name.
    Attr(Name),
    /// The types that its method `is extended` accepts.
    Types,
    /// The attributes that its method `is extended` accepts.
    Attrs,
    /// The dialect with this name, whose hooks the methods are.
    Dialect(Name),
    /// The ops that have a trait.
    Trait(Name),
    /// The pass with this full name, and all the ops that it meets.
    Pass(Name),
}

impl<Name> Extended<Name> {
    /// The same, with its name in another form.
    pub fn map<Other>(self, convert: impl FnOnce(Name) -> Other) -> Extended<Other> {
        match self {
            Self::Op(name) => Extended::Op(convert(name)),
            Self::Type(name) => Extended::Type(convert(name)),
            Self::Attr(name) => Extended::Attr(convert(name)),
            Self::Trait(name) => Extended::Trait(convert(name)),
            Self::Pass(name) => Extended::Pass(convert(name)),
            Self::Types => Extended::Types,
            Self::Attrs => Extended::Attrs,
            Self::Dialect(name) => Extended::Dialect(convert(name)),
        }
    }
}

/// A registered extension.
pub(crate) struct Extension {
    /// The dialect that gives it.
    pub(crate) dialect: &'static str,
    pub(crate) traits: Box<[KeyId]>,
    /// The names of its methods, in the order of their table.
    pub(crate) methods: Box<[KeyId]>,
    /// The labels of the rules in its decision tree, if that belongs to a pass.
    pub(crate) rules: &'static [&'static str],
    /// Its row in a [table](Context::table).
    pub(crate) row: usize,
    /// What its dialect was registered with, and its position among that dialect's extensions.
    pub(crate) payload: Option<(Arc<dyn Any + Send + Sync>, usize)>,
}

#[derive(Default)]
pub(crate) struct Extensions {
    by_target: FastMap<Extended<KeyId>, Vec<Extension>>,
    /// The dialects that have hooks.
    pub(crate) hooked: FastMap<&'static str, KeyId>,
    count: usize,
    /// In the order of their registration.
    pub(crate) passes: Vec<&'static PassDef>,
    /// The names of the libraries that are registered for the sake of their passes.
    pub(crate) libraries: Vec<&'static str>,
    /// The traits that any gives.
    given: FastSet<KeyId>,
    /// Whether any has rules. Mostly none has, and then nothing need be looked up.
    pub(crate) has_rules: bool,
}

/// The calls that constructors of types and attributes make of methods, which run in a higher layer.
pub(crate) struct Upcalls {
    pub(crate) verify_type: fn(&Context, Type) -> Result<()>,
    pub(crate) verify_attr: fn(&Context, Attr) -> Result<()>,
    /// The map of a `MemRefLayout`, for a memref of some shape.
    pub(crate) layout_map: fn(&Context, Attr, &[i64]) -> Result<AffineMap>,
    /// Asks a `TensorEncoding` about a shape and an element type.
    pub(crate) verify_tensor: fn(&Context, Attr, &[i64], Type) -> Result<()>,
}

impl Extensions {
    #[inline]
    pub(crate) fn of(&self, target: Extended<KeyId>) -> &[Extension] {
        self.by_target.get(&target).map_or(&[], Vec::as_slice)
    }

    /// Those that hold the hooks of a dialect.
    pub(crate) fn of_dialect(&self, name: &str) -> &[Extension] {
        self.hooked.get(name).map_or(&[], |&key| self.of(Extended::Dialect(key)))
    }

    pub(crate) fn has_hook(&self, dialect: &str, hook: &Key) -> bool {
        self.of_dialect(dialect).iter().any(|extension| extension.methods.contains(&hook.id()))
    }

    /// Whether any has this method.
    pub(crate) fn has_any(&self, method: &Key) -> bool {
        self.by_target.values().flatten().any(|it| it.methods.contains(&method.id()))
    }

    /// Whether one of those for `target`, which has a name, gives it a trait.
    pub(crate) fn give(&self, target: Extended<KeyId>, name: KeyId) -> bool {
        self.given.contains(&name)
            && self.of(target).iter().any(|extension| extension.traits.contains(&name))
    }

    /// Those for the ops that have a trait, each after that trait, in no order.
    pub(crate) fn of_traits(&self) -> impl Iterator<Item = (KeyId, &Extension)> {
        self.by_target
            .iter()
            .filter_map(|(target, all)| match *target {
                Extended::Trait(name) => Some(all.iter().map(move |it| (name, it))),
                _ => None,
            })
            .flatten()
    }
}

impl Context {
    pub(crate) fn add_extension(
        &mut self,
        dialect: &'static str,
        target: Extended,
        traits: &[&'static str],
        methods: Box<[KeyId]>,
        rules: &'static [&'static str],
        payload: Option<(Arc<dyn Any + Send + Sync>, usize)>,
    ) {
        self.registry.traits.add(traits.iter().copied());
        let traits: Box<[_]> = traits.iter().map(|name| Key::intern(name).id()).collect();
        let all = &mut self.extensions;
        all.given.extend(&traits);
        if let Extended::Dialect(name) = target {
            all.hooked.insert(name, Key::intern(name).id());
        }
        all.by_target
            .entry(target.map(|name| Key::intern(name).id()))
            .or_default()
            .push(Extension { dialect, traits, methods, rules, row: all.count, payload });
        all.count += 1;
    }
}
