//! The state of one generated module: how it spells what it mentions, and what it has yet to emit.

use std::cell::RefCell;
use std::collections::{BTreeSet, VecDeque};
use std::fmt::Display;

use foldhash::{HashMap, HashMapExt, HashSet};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

use super::names::{self, Namer, ident};
use super::snippet::{Snippet, snippet};
use super::{Options, collisions};
use crate::diagnostic::Diagnostic;
use crate::load::is_embedded;
use crate::model::{DefinitionId, DefinitionKind, EnumId, ExternId, FunctionId, Model, ModuleId};
use crate::source::Sources;

/// A private item that is emitted once, when something first mentions it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Private {
    Function(FunctionId),
    /// The function that calls the user's.
    Extern(ExternId),
    /// A `call` hook, by the names and the functions of its methods.
    Methods(Vec<(String, FunctionId)>),
    /// A `build` hook, likewise.
    Builders(Vec<(String, FunctionId)>),
}

pub(super) struct Scope<'a> {
    pub(super) model: &'a Model,
    pub(super) sources: &'a Sources,
    pub(super) module: ModuleId,
    pub(super) options: &'a Options,
    /// The module's own types, which hide any others of their names.
    own_types: HashSet<String>,
    /// What was mentioned of the public API, and of the hidden module.
    imports: RefCell<HashSet<&'static str>>,
    hidden_imports: RefCell<HashSet<&'static str>>,
    /// The modules that were mentioned and have no path.
    unplaced: RefCell<BTreeSet<ModuleId>>,
    descriptions: HashMap<DefinitionId, Ident>,
    private_names: RefCell<(Namer, HashMap<Private, Ident>)>,
    pending: RefCell<VecDeque<(Ident, Private)>>,
}

impl<'a> Scope<'a> {
    pub(super) fn new(
        model: &'a Model,
        sources: &'a Sources,
        options: &'a Options,
        module: ModuleId,
    ) -> Self {
        let mut namer = Namer::reserving(names::OWN_VALUES.iter().copied());
        let kinds = [
            (DefinitionKind::Op, "OP"),
            (DefinitionKind::Type, "TYPE"),
            (DefinitionKind::Attribute, "ATTR"),
        ];
        let mut descriptions = HashMap::new();
        for (kind, suffix) in kinds {
            for id in model.definitions_of(module, kind) {
                descriptions.insert(id, namer.fresh(&names::description(&model[id].name, suffix)));
            }
        }
        Self {
            model,
            sources,
            module,
            options,
            own_types: collisions::item_names(model, module).collect(),
            imports: RefCell::default(),
            hidden_imports: RefCell::default(),
            unplaced: RefCell::default(),
            descriptions,
            private_names: RefCell::new((namer, HashMap::new())),
            pending: RefCell::default(),
        }
    }

    /// A public item of the crate `odsl`.
    pub(super) fn api(&self, name: &'static str) -> Snippet {
        if self.own_types.contains(name) {
            return snippet!("::odsl::{name}");
        }
        self.imports.borrow_mut().insert(name);
        name.into()
    }

    /// The hidden module of the runtime.
    pub(super) fn rt(&self) -> Snippet {
        self.hidden_imports.borrow_mut().insert("self as rt");
        "rt".into()
    }

    /// A type in the hidden module.
    pub(super) fn hidden(&self, name: &'static str) -> Snippet {
        if self.own_types.contains(name) {
            return snippet!("{}::{name}", self.rt());
        }
        self.hidden_imports.borrow_mut().insert(name);
        name.into()
    }

    /// An item of the standard prelude.
    pub(super) fn std(&self, name: &'static str) -> Snippet {
        if self.own_types.contains(name) {
            snippet!("::std::prelude::v1::{name}")
        } else {
            name.into()
        }
    }

    /// `Result<value>`
    pub(super) fn result_of(&self, value: impl Display) -> Snippet {
        snippet!("{}<{value}>", self.api("Result"))
    }

    /// `Option<content>`
    pub(super) fn option_of(&self, content: impl Display) -> Snippet {
        snippet!("{}<{content}>", self.std("Option"))
    }

    /// The item `name` in the Rust of `module`.
    pub(super) fn item(&self, module: ModuleId, name: &str) -> Snippet {
        let name = ident(name);
        if module == self.module {
            return snippet!("{name}");
        }
        let path = self.path_of(module);
        if path.is_none() {
            self.unplaced.borrow_mut().insert(module);
        }
        snippet!("{}::{name}", path.unwrap_or_default())
    }

    pub(super) fn definition(&self, id: DefinitionId) -> Snippet {
        self.item(self.model[id].module, &names::definition(&self.model[id]))
    }

    pub(super) fn enum_type(&self, id: EnumId) -> Snippet {
        self.item(self.model[id].module, &names::item(&self.model[id].name))
    }

    /// The `&'static EnumDef` of an enum.
    pub(super) fn enum_def(&self, id: EnumId) -> Snippet {
        let (owner, enum_trait) = (self.enum_type(id), self.api("Enum"));
        if self.own_types.contains("Enum") {
            snippet!("<{owner} as {enum_trait}>::DEF")
        } else {
            snippet!("{owner}::DEF")
        }
    }

    /// The static that describes one of the module's own definitions.
    pub(super) fn description(&self, id: DefinitionId) -> &Ident {
        &self.descriptions[&id]
    }

    pub(super) fn function(&self, id: FunctionId) -> Ident {
        self.private(Private::Function(id), || self.model[id].name.clone())
    }

    pub(super) fn extern_shim(&self, id: ExternId) -> Ident {
        let name = || format!("extern {}", self.model[id].path.rsplit("::").next().unwrap_or(""));
        self.private(Private::Extern(id), name)
    }

    /// The name of `item`, which is queued if it is new. `words` say what it does.
    pub(super) fn private(&self, item: Private, words: impl FnOnce() -> String) -> Ident {
        let (namer, known) = &mut *self.private_names.borrow_mut();
        let name = known.entry(item).or_insert_with_key(|item| {
            let name = namer.fresh(&names::value(&words()));
            self.pending.borrow_mut().push_back((name.clone(), item.clone()));
            name
        });
        name.clone()
    }

    pub(super) fn next_pending(&self) -> Option<(Ident, Private)> {
        self.pending.borrow_mut().pop_front()
    }

    /// The `use` items for all that was mentioned.
    pub(super) fn finish(self) -> Result<TokenStream, Vec<Diagnostic>> {
        let errors: Vec<_> = self.unplaced.borrow().iter().map(|&it| self.no_path(it)).collect();
        if !errors.is_empty() {
            return Err(errors);
        }
        let import = |module: TokenStream, names: HashSet<&'static str>| {
            let mut names: Vec<_> = names.into_iter().collect();
            names.sort_by_key(|&name| (name != "self as rt", name));
            let names = names.into_iter().map(Snippet::from);
            (names.len() > 0).then(|| quote!(use #module::{#(#names),*};))
        };
        let hidden = import(quote!(::odsl::__private::v1), self.hidden_imports.take());
        let api = import(quote!(::odsl), self.imports.take());
        Ok(quote!(#hidden #api))
    }

    fn extern_path(&self, module: ModuleId) -> Option<&str> {
        let entry = self.options.externs.iter().rfind(|(name, _)| *name == self.model[module].name);
        entry.map(|(_, path)| path.as_str())
    }

    fn path_of(&self, module: ModuleId) -> Option<String> {
        let (owner, name) = (&self.model[module], ident(&names::module(&self.model[module])));
        if owner.is_given {
            return Some(format!("super::{name}"));
        }
        match self.extern_path(module) {
            Some(path) => {
                names::path(path).map(|it| it.to_token_stream().to_string().replace(' ', ""))
            }
            None => is_embedded(self.sources.path(owner.span.file))
                .then(|| format!("::odsl_dialects::{name}")),
        }
    }

    fn no_path(&self, module: ModuleId) -> Diagnostic {
        let (name, span) = (&self.model[module].name, self.model[module].span);
        let message = match self.extern_path(module) {
            Some(path) => format!("`{path}`, which is given for `{name}`, is no Rust path"),
            None => format!("it is not known where the Rust of `{name}` lives"),
        };
        Diagnostic::error("rust-path", span, message)
            .help(format!("generate it too, or pass `--extern {name}=::its_crate::{name}`"))
    }
}
