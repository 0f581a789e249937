//! Questions about a model that both back ends ask.

use std::collections::BTreeSet;

use super::pass::Pass;
use super::{
    Arity, Definition, DefinitionId, DefinitionKind, Field, FieldKind, Method, Model, Module,
    ModuleId, PassId, Signature, Ty,
};

impl Model {
    /// For each module, whether it is a root or one imports it, however indirectly.
    pub(crate) fn reached_from(&self, is_root: impl Fn(ModuleId) -> bool) -> Vec<bool> {
        let mut is_reached = vec![false; self.modules.len()];
        let mut pending: Vec<_> =
            (0..self.modules.len()).map(ModuleId).filter(|&id| is_root(id)).collect();
        while let Some(id) = pending.pop() {
            if !std::mem::replace(&mut is_reached[id.0], true) {
                pending.extend(&self[id].imports);
            }
        }
        is_reached
    }

    /// A module and those that it imports, itself or through libraries.
    pub(crate) fn in_sight(&self, module: ModuleId) -> BTreeSet<ModuleId> {
        let (mut seen, mut pending) = (BTreeSet::from([module]), self[module].imports.clone());
        while let Some(import) = pending.pop() {
            if seen.insert(import) && self[import].is_library {
                pending.extend(&self[import].imports);
            }
        }
        seen
    }

    /// The full names of the traits that a dialect or its libraries declare and that nothing in it
    /// has. Those of the prelude, which have no dot, are left out: the runtime knows them.
    pub(crate) fn unused_traits(&self, dialect: ModuleId) -> impl Iterator<Item = &str> {
        let mut modules = self.in_sight(dialect);
        modules.retain(|&it| it == dialect || self[it].is_library);
        let own = self.definitions.iter().filter(|it| it.module == dialect);
        let used: BTreeSet<_> = own.flat_map(|it| &it.traits).map(|id| id.0).collect();
        let unused = self.traits.iter().enumerate().filter(move |(id, it)| {
            modules.contains(&it.module) && it.full_name.contains('.') && !used.contains(id)
        });
        unused.map(|(_, it)| it.full_name.as_str())
    }

    /// The pass that a name means in a module: its own or one that it imports, and a shipped one last.
    pub(crate) fn pass_seen_from(&self, module: ModuleId, name: &str) -> Option<PassId> {
        let is_in_sight =
            |pass: &Pass| pass.module == module || self[module].imports.contains(&pass.module);
        let named =
            self.passes.iter().enumerate().filter(|it| it.1.name == name && is_in_sight(it.1));
        named.min_by_key(|it| it.1.is_shipped).map(|it| PassId(it.0))
    }

    /// Those that a module declares.
    pub(crate) fn passes_of(&self, module: ModuleId) -> impl Iterator<Item = &Pass> {
        self.passes.iter().filter(move |pass| pass.module == module)
    }

    /// The ops, the types or the attributes of a module, in the order of their declaration.
    pub(crate) fn definitions_of(
        &self,
        module: ModuleId,
        kind: DefinitionKind,
    ) -> impl Iterator<Item = DefinitionId> {
        let ids = (0..self.definitions.len()).map(DefinitionId);
        ids.filter(move |&id| {
            self[id].module == module && self[id].kind == kind && self[id].extends.is_none()
        })
    }
}

impl Module {
    /// Whether a context needs to be told of it.
    pub(crate) fn is_registered(&self) -> bool {
        !self.is_library || self.has_passes
    }
}

impl Definition {
    /// Whether it is an op, and not an extension of one.
    pub(crate) fn is_own_op(&self) -> bool {
        self.kind == DefinitionKind::Op && self.extends.is_none()
    }

    /// The names of the attributes that the generic form has in its dictionary.
    pub(crate) fn loose_attrs(&self) -> impl Iterator<Item = &String> {
        self.fields.iter().filter(|field| field.is_loose).map(|field| &field.name)
    }

    /// The names of the attributes that are printed even at their defaults.
    pub(crate) fn shown_attrs(&self) -> impl Iterator<Item = &String> {
        self.fields.iter().filter(|field| field.is_shown).map(|field| &field.name)
    }

    /// The methods in the runtime's table.
    pub(crate) fn callable_methods(&self) -> impl Iterator<Item = &Method> {
        self.methods.iter().filter(|method| method.signature.is_callable())
    }

    /// The named builders in the runtime's table.
    pub(crate) fn callable_builders(&self) -> impl Iterator<Item = &Method> {
        self.builders.iter().filter(|builder| builder.signature.is_callable())
    }
}

impl Field {
    /// Whether its default depends on other fields. Hooks then fill it in, and the runtime requires it.
    pub(crate) fn has_computed_default(&self) -> bool {
        self.kind == FieldKind::Attr && self.arity == Arity::Single && self.is_inferred
    }

    /// Whether the runtime knows its default.
    pub(crate) fn has_constant_default(&self) -> bool {
        self.default.is_some() && !self.has_computed_default()
    }

    /// Whether an attribute need not be given.
    pub(crate) fn may_be_left_out(&self) -> bool {
        self.arity == Arity::Optional || self.default.is_some()
    }
}

impl Signature {
    /// Whether it can be called from outside its definition. A term, a body or an unresolved
    /// operand means nothing there.
    pub(crate) fn is_callable(&self) -> bool {
        let is_hook_bound = |ty: &Ty| {
            matches!(ty, Ty::Operand | Ty::Term | Ty::Body | Ty::Label | Ty::BigInt | Ty::ApFloat)
        };
        let mut tys = self.params.iter().map(|(_, ty)| ty).chain([&self.result]);
        !tys.any(|ty| ty.has_part(&is_hook_bound))
    }
}
