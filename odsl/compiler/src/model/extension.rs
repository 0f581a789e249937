//! What a dialect registers as extensions, in the form that both back ends need.

use odsl_ir::__private::{Duty, Extended};

use super::pass::Ops;
use super::rule::Tree;
use super::{Definition, DefinitionKind, Extends, FunctionId, Known, Method, Model, ModuleId};

pub(crate) struct Extension<'m> {
    pub(crate) target: Extended<&'m str>,
    pub(crate) traits: Vec<&'m str>,
    /// Each function takes what it is called on first.
    pub(crate) methods: Vec<(&'m str, FunctionId)>,
    /// The labels of the rules in its tree, if that belongs to a pass.
    pub(crate) rules: Vec<&'m str>,
}

impl Model {
    /// The hooks of a dialect, the methods of its types and attributes, its `extend`s, its rules and its clauses.
    pub(crate) fn extensions_of(&self, dialect: ModuleId) -> Vec<Extension<'_>> {
        let module = &self[dialect];
        let hooks = Extension {
            target: Extended::Dialect(&*module.name),
            traits: Vec::new(),
            methods: module.hooks.iter().map(row).collect(),
            rules: Vec::new(),
        };
        let definitions =
            self.definitions.iter().filter(|it| it.module == dialect && !it.is_own_op());
        let trees = module.trees.iter().map(|tree| self.tree(dialect, tree));
        let clauses = self.clauses.iter().filter(|it| it.module == dialect).map(|clause| {
            let pass = &*self[clause.pass].full_name;
            let target = match clause.ops {
                Ops::All => Extended::Pass(pass),
                Ops::Dialect(id) => Extended::Dialect(&*self[id].name),
                Ops::Known(known) => self.target(known),
            };
            let method =
                clause.function.map(|function| (clause.duty.method(pass).text(), function));
            Extension {
                target,
                traits: Vec::new(),
                methods: Vec::from_iter(method),
                rules: Vec::new(),
            }
        });
        let all = [hooks]
            .into_iter()
            .chain(definitions.map(|it| self.extension(it)))
            .chain(trees)
            .chain(clauses);
        all.filter(|it| !(it.traits.is_empty() && it.methods.is_empty())).collect()
    }

    fn target(&self, known: Known) -> Extended<&str> {
        match known {
            Known::Definition(id) => Extended::Op(&self[id].full_name),
            Known::Trait(id) => Extended::Trait(&self[id].full_name),
        }
    }

    fn tree(&self, module: ModuleId, &Tree { pass, root, function }: &Tree) -> Extension<'_> {
        let method = pass
            .map_or("rewrite canonically", |it| Duty::Rewrite.method(&self[it].full_name).text());
        let rules = pass.iter().flat_map(|_| &self.rules);
        let rules = rules.filter(|it| (it.module, it.pass, it.left.known) == (module, pass, root));
        Extension {
            target: self.target(root),
            traits: Vec::new(),
            methods: vec![(method, function)],
            rules: rules.map(|it| &*it.label).collect(),
        }
    }

    fn extension<'m>(&'m self, definition: &'m Definition) -> Extension<'m> {
        let (name, hooks) = (&*definition.full_name, &definition.hooks);
        let target = match (definition.kind, definition.extends == Some(Extends::Matches)) {
            (DefinitionKind::Op, _) => Extended::Op(name),
            (DefinitionKind::Type, false) => Extended::Type(name),
            (DefinitionKind::Attribute, false) => Extended::Attr(name),
            (DefinitionKind::Type, true) => Extended::Types,
            (DefinitionKind::Attribute, true) => Extended::Attrs,
        };
        let mut extension = Extension {
            target,
            traits: Vec::new(),
            methods: definition
                .callable_methods()
                .map(row)
                .chain(definition.bytecode.methods.iter().map(|(name, id)| (&**name, *id)))
                .collect(),
            rules: Vec::new(),
        };
        if definition.extends.is_some() {
            let known = [
                ("is extended", hooks.applies),
                ("verify fields", hooks.verify),
                ("verify regions", hooks.verify_regions),
                ("verify symbols", hooks.verify_symbols),
            ];
            extension
                .methods
                .extend(known.into_iter().filter_map(|(name, function)| Some((name, function?))));
            extension.traits.extend(definition.traits.iter().map(|&id| &*self[id].full_name));
        }
        extension
    }
}

fn row(method: &Method) -> (&str, FunctionId) {
    (&method.signature.name, method.function)
}
