//! Questions about a model that both back ends ask.

use super::{Definition, DefinitionId, DefinitionKind, Method, Model, ModuleId, Signature, Ty};

impl Model {
    /// The ops, the types or the attributes of a module, in the order of their declaration.
    pub(crate) fn definitions_of(
        &self,
        module: ModuleId,
        kind: DefinitionKind,
    ) -> impl Iterator<Item = DefinitionId> {
        let ids = (0..self.definitions.len()).map(DefinitionId);
        ids.filter(move |&id| self[id].module == module && self[id].kind == kind)
    }
}

impl Definition {
    /// The methods that the `call` hook answers.
    pub(crate) fn callable_methods(&self) -> impl Iterator<Item = &Method> {
        self.methods.iter().filter(|method| method.signature.is_callable())
    }

    /// The named builders that the `build` hook answers.
    pub(crate) fn callable_builders(&self) -> impl Iterator<Item = &Method> {
        self.builders.iter().filter(|builder| builder.signature.is_callable())
    }
}

impl Signature {
    /// Whether it can be called from outside its definition. A term, a body or an unresolved
    /// operand means nothing there.
    pub(crate) fn is_callable(&self) -> bool {
        let is_hook_bound = |ty: &Ty| matches!(ty, Ty::Operand | Ty::Term | Ty::Body);
        let mut tys = self.params.iter().map(|(_, ty)| ty).chain([&self.result]);
        !tys.any(|ty| ty.has_part(&is_hook_bound))
    }
}

impl Ty {
    /// Whether this type, or one inside it, passes `test`.
    pub(crate) fn has_part(&self, test: &impl Fn(&Ty) -> bool) -> bool {
        test(self)
            || match self {
                Ty::Known(part, _) | Ty::List(part) | Ty::Optional(part) => part.has_part(test),
                Ty::Tuple(members) => members.iter().any(|member| member.has_part(test)),
                _ => false,
            }
    }
}
