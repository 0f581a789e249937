//! Lays out the Rust of one dialect or library.
//!
//! If it has several files, each gets a module, whose items are re-exported. A definition is followed
//! by its own functions. Those of classes, constraints and the like come last in their file's module,
//! and those from other dialects in the dialect's, sorted by name.

use std::path::Path;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::docs::Doc;
use super::items::Items;
use super::names::{self, Namer};
use super::scope::{Output, Scope};
use super::{description, enums, isa, methods, op, parametric};
use crate::diagnostic::Diagnostic;
use crate::model::{DefinitionId, DefinitionKind, EnumId, TraitId};
use crate::source::FileId;

/// The items for one thing that a module declares.
pub(super) struct Section {
    /// Where that thing is written, if in one place.
    file: Option<FileId>,
    definition: Option<DefinitionId>,
    items: Items,
}

impl Section {
    pub(super) fn new(scope: &Scope, file: Option<FileId>, fill: impl FnOnce(&mut Items)) -> Self {
        let mut items = scope.no_items();
        fill(&mut items);
        Self { file, definition: None, items }
    }
}

/// The path and the items of each file; the module's own comes first.
pub(super) fn files(scope: Scope) -> Result<Vec<(String, Items)>, Vec<Diagnostic>> {
    let sections = sections(&scope);
    let (owner, mut private) = (&scope.model[scope.module], scope.private.take());
    let paths: Vec<_> = owner.files.iter().map(|&file| scope.sources.path(file)).collect();
    let mut parts = if scope.is_split { parts(&scope, &paths) } else { Vec::new() };
    let mut own = scope.no_items();
    let mut place = |file: Option<FileId>, items| {
        let path = file.filter(|it| owner.files.contains(it)).map(|it| scope.sources.path(it));
        let part = parts.iter_mut().find(|part| Some(part.source) == path);
        part.map_or(&mut own, |part| &mut part.items).append(items);
    };
    for Section { file, definition, items } in sections {
        place(file, items);
        if let Some(items) = definition.and_then(|id| private.own.remove(&id)) {
            place(file, items);
        }
    }
    private.shared.into_values().for_each(|(file, items)| place(file, items));
    own.push_together(private.constants.into_values().collect());
    parts.retain(|part| !part.items.is_empty());

    let mut root = match scope.output {
        Output::Tokens => scope.no_items(),
        _ => Items::file(paths.iter().copied()),
    };
    root.push_together(preamble(&scope));
    if !(own.is_empty() && parts.is_empty()) {
        root.push_together(scope.imports()?);
    }
    root.push_together(parts.iter().map(Part::declaration).collect());
    root.append(own);
    let parts = parts.into_iter().map(Part::into_file);
    Ok([(names::file(owner), root)].into_iter().chain(parts).collect())
}

fn sections(scope: &Scope) -> Vec<Section> {
    let (model, module, mut sections) = (scope.model, scope.module, Vec::new());
    if model[module].is_registered() {
        sections.push(Section::new(scope, None, |out| description::dialect(scope, out)));
    }
    for id in (0..model.enums.len()).map(EnumId).filter(|&id| model[id].module == module) {
        let fill = |out: &mut Items| out.push(enums::item(scope, id));
        sections.push(Section::new(scope, Some(model[id].span.file), fill));
    }
    let traits = (0..model.traits.len()).map(TraitId).filter(|&id| model[id].module == module);
    for id in traits.filter(|&id| model[id].is_interface) {
        let fill = |out: &mut Items| methods::interface(scope, out, id);
        sections.push(Section::new(scope, Some(model[id].span.file), fill));
    }
    for kind in [DefinitionKind::Type, DefinitionKind::Attribute, DefinitionKind::Op] {
        let item = if kind == DefinitionKind::Op { op::item } else { parametric::item };
        for id in model.definitions_of(module, kind) {
            let section =
                Section::new(scope, Some(model[id].span.file), |out| item(scope, out, id));
            sections.push(Section { definition: Some(id), ..section });
        }
    }
    for view in model.views.iter().filter(|view| view.module == module) {
        sections.push(Section::new(scope, Some(view.span.file), |out| op::view(scope, out, view)));
    }
    sections.extend(isa::sections(scope));
    sections
}

fn preamble(scope: &Scope) -> TokenStream {
    let owner = &scope.model[scope.module];
    let what = if owner.is_library { "library" } else { "dialect" };
    let doc = Doc::of(&owner.docs).text(&format!("The {what} `{}`.", owner.name)).inner();
    // Users choose the names and write the rules, so style is theirs, and plans may hold dead code.
    quote! {
        #doc
        #![allow(dead_code, unreachable_code, unreachable_pub)]
        #![allow(unused_assignments, unused_imports, unused_variables)]
        #![allow(clippy::all, clippy::pedantic, rustdoc::bare_urls)]
    }
}

/// The module for one source file.
struct Part<'a> {
    source: &'a Path,
    stem: String,
    path: String,
    items: Items,
}

fn parts<'a>(scope: &Scope, paths: &[&'a Path]) -> Vec<Part<'a>> {
    let (mut namer, mut parts) = (Namer::default(), Vec::<Part>::new());
    let file = names::file(&scope.model[scope.module]);
    for &source in paths {
        if parts.iter().all(|part| part.source != source) {
            let stem = source.file_stem().unwrap_or_default().to_string_lossy();
            let stem = namer.fresh_name(&names::value(&stem));
            let path = format!("{}/{stem}.rs", file.trim_end_matches(".rs"));
            parts.push(Part { source, stem, path, items: scope.no_items() });
        }
    }
    parts
}

impl Part<'_> {
    fn declaration(&self) -> TokenStream {
        let (name, path) = (format_ident!("{}{}", self.stem, names::PART_SUFFIX), &self.path);
        quote!(#[path = #path] mod #name; pub use self::#name::*;)
    }

    fn into_file(self) -> (String, Items) {
        let mut file = Items::file([self.source]);
        file.push(quote!(
            use super::*;
        ));
        file.append(self.items);
        (self.path, file)
    }
}
