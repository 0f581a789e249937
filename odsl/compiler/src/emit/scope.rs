//! The state of one generated module: how it spells what it mentions.

use std::cell::RefCell;
use std::collections::BTreeSet;

use foldhash::{HashMap, HashMapExt, HashSet};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, TokenStreamExt, quote};

use super::items::Items;
use super::names::{self, ident};
use super::private::Private;
use super::{Options, collisions};
use crate::diagnostic::Diagnostic;
use crate::model::{DefinitionId, DefinitionKind, EnumId, Model, ModuleId};
use crate::source::{Sources, is_embedded};

/// What every module imports from `odsl`, so that no edit changes its imports.
#[rustfmt::skip]
const API: &[&str] = &[
    "AffineExpr", "AffineMap", "Attr", "Block", "Context", "DYNAMIC", "DirectiveParser",
    "DirectivePrinter", "Enum", "FloatKind", "Ir", "Op", "Region", "Result", "Type", "TypedOp",
    "Value", "isa",
];

/// Likewise from its hidden module, beside the [topics](names::TOPICS).
#[rustfmt::skip]
const HIDDEN: &[&str] = &[
    "ApFloat", "BigInt", "Body", "Check", "Cx", "Draft", "Effects", "Field", "Label", "Names", "OpParser",
    "OpPrinter", "Operand", "Params", "Parser", "Printer", "Storage", "Term",
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Output {
    Files,
    Tokens,
    /// Only types, for readers who stand outside the module.
    #[cfg(feature = "doc")]
    Documents,
}

pub(super) struct Scope<'a> {
    pub(super) model: &'a Model,
    pub(super) sources: &'a Sources,
    pub(super) module: ModuleId,
    pub(super) options: &'a Options,
    pub(super) output: Output,
    /// Whether each of its files gets a module.
    pub(super) is_split: bool,
    pub(super) private: RefCell<Private>,
    /// The module's own types, which hide any others of their names.
    own_types: HashSet<String>,
    /// The other modules that were mentioned.
    neighbours: RefCell<BTreeSet<ModuleId>>,
    descriptions: HashMap<DefinitionId, Ident>,
}

/// An imported name, with the path that it needs where one of the module's own types hides it.
#[derive(Clone, Copy)]
pub(super) struct Name(&'static str, Option<fn() -> TokenStream>);

impl ToTokens for Name {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(self.1.map(|path| path()));
        tokens.append(Ident::new(self.0, Span::call_site()));
    }
}

impl<'a> Scope<'a> {
    pub(super) fn new(
        model: &'a Model,
        sources: &'a Sources,
        options: &'a Options,
        module: ModuleId,
        output: Output,
    ) -> Self {
        let own_types: HashSet<_> = collisions::item_names(model, module).collect();
        let mut private = Private::default();
        let taken = names::OWN_VALUES.iter().copied().chain(own_types.iter().map(String::as_str));
        private.namer = names::Namer::reserving(taken);
        let kinds = [
            (DefinitionKind::Op, "OP"),
            (DefinitionKind::Type, "TYPE"),
            (DefinitionKind::Attribute, "ATTR"),
        ];
        let mut descriptions = HashMap::new();
        for (kind, suffix) in kinds {
            for id in model.definitions_of(module, kind) {
                let name = names::description(&model[id].name, suffix);
                descriptions.insert(id, private.namer.fresh(&name));
            }
        }
        let paths: HashSet<_> = model[module].files.iter().map(|&it| sources.path(it)).collect();
        Self {
            model,
            sources,
            module,
            options,
            output,
            is_split: output == Output::Files && paths.len() > 1,
            private: RefCell::new(private),
            own_types,
            neighbours: RefCell::default(),
            descriptions,
        }
    }

    pub(super) fn no_items(&self) -> Items {
        match self.output {
            Output::Tokens => Items::Tokens(TokenStream::new()),
            _ => Items::Text(String::new()),
        }
    }

    /// What a private item needs for the modules of other files to see it.
    pub(super) fn visibility(&self) -> Option<TokenStream> {
        self.is_split.then(|| quote!(pub(super)))
    }

    /// A public item of the crate `odsl`.
    pub(super) fn api(&self, name: &'static str) -> Name {
        debug_assert!(API.contains(&name), "{name} is not imported");
        self.imported(name, || quote!(::odsl::))
    }

    /// A type in the hidden module, which is imported as `rt`.
    pub(super) fn hidden(&self, name: &'static str) -> Name {
        debug_assert!(HIDDEN.contains(&name), "{name} is not imported");
        self.imported(name, || quote!(rt::))
    }

    /// An item of the standard prelude.
    pub(super) fn std(&self, name: &'static str) -> Name {
        self.imported(name, || quote!(::std::prelude::v1::))
    }

    fn imported(&self, name: &'static str, path: fn() -> TokenStream) -> Name {
        Name(name, self.own_types.contains(name).then_some(path))
    }

    /// `Result<value>`
    pub(super) fn result_of(&self, value: impl ToTokens) -> TokenStream {
        let result = self.api("Result");
        quote!(#result<#value>)
    }

    /// `Option<content>`
    pub(super) fn option_of(&self, content: impl ToTokens) -> TokenStream {
        let option = self.std("Option");
        quote!(#option<#content>)
    }

    /// The item `name` in the Rust of `module`.
    pub(super) fn item(&self, module: ModuleId, name: &str) -> TokenStream {
        let name = ident(name);
        if module == self.module {
            return name.into_token_stream();
        }
        #[cfg(feature = "doc")]
        if self.output == Output::Documents {
            let path = self.path_of(module).into_iter();
            return quote!(#(#path::)* #name);
        }
        self.neighbours.borrow_mut().insert(module);
        let alias = ident(&names::alias(&self.model[module]));
        quote!(#alias::#name)
    }

    pub(super) fn definition(&self, id: DefinitionId) -> TokenStream {
        self.item(self.model[id].module, &names::definition(&self.model[id]))
    }

    pub(super) fn enum_type(&self, id: EnumId) -> TokenStream {
        self.item(self.model[id].module, &names::item(&self.model[id].name))
    }

    /// The `&'static EnumDef` of an enum.
    pub(super) fn enum_def(&self, id: EnumId) -> TokenStream {
        let (owner, enum_trait) = (self.enum_type(id), self.api("Enum"));
        match enum_trait.1 {
            Some(_) => quote!(<#owner as #enum_trait>::DEF),
            None => quote!(#owner::DEF),
        }
    }

    /// The static that describes one of the module's own definitions.
    pub(super) fn description(&self, id: DefinitionId) -> &Ident {
        &self.descriptions[&id]
    }

    /// The `use` items. Fails if it is not known where a module that was mentioned lives.
    pub(super) fn imports(&self) -> Result<TokenStream, Vec<Diagnostic>> {
        let (mut neighbours, mut errors) = (Vec::new(), Vec::new());
        for &module in self.neighbours.borrow().iter() {
            match self.path_of(module) {
                Some(path) => neighbours.push((names::alias(&self.model[module]), path)),
                None => errors.push(self.no_path(module)),
            }
        }
        if !errors.is_empty() {
            return Err(errors);
        }
        neighbours.sort_by(|a, b| a.0.cmp(&b.0));
        let neighbours = neighbours.into_iter().map(|(alias, path)| {
            let alias = ident(&alias);
            let is_same = path.segments.last().is_some_and(|last| last.ident == alias);
            if is_same { quote!(use #path;) } else { quote!(use #path as #alias;) }
        });
        let visible = |names: &'static [&str]| {
            names.iter().filter(|&&name| !self.own_types.contains(name)).map(|name| ident(name))
        };
        let (api, hidden, topics) = (visible(API), visible(HIDDEN), visible(names::TOPICS));
        Ok(quote! {
            use ::odsl::__private::{self as rt #(, #hidden)* #(, #topics)*};
            use ::odsl::{#(#api),*};
            #(#neighbours)*
        })
    }

    fn extern_path(&self, module: ModuleId) -> Option<&str> {
        let entry = self.options.externs.iter().rfind(|(name, _)| *name == self.model[module].name);
        entry.map(|(_, path)| path.as_str())
    }

    fn path_of(&self, module: ModuleId) -> Option<syn::Path> {
        let (owner, name) = (&self.model[module], names::module(&self.model[module]));
        match self.extern_path(module) {
            _ if owner.is_given => names::path(&format!("super::{name}")),
            Some(path) => names::path(path),
            None if is_embedded(self.sources.path(owner.span.file)) => {
                names::path(&format!("::odsl_dialects::{name}"))
            }
            None => None,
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
