//! Generates Rust from a model: a file for each given module, and a root that declares them.

mod accessors;
mod builder;
mod collisions;
mod description;
mod docs;
mod enums;
mod externs;
mod fences;
mod isa;
mod layout;
mod methods;
mod names;
mod op;
mod parametric;
mod plan;
mod root;
mod scope;
mod snippet;
#[cfg(feature = "doc")]
pub(crate) mod summary;
mod tighten;
mod types;
mod writer;

use proc_macro2::TokenStream;
use quote::quote;

pub(crate) use self::collisions::{check_names, item_names};
use self::docs::Doc;
#[cfg(feature = "doc")]
pub(crate) use self::docs::{is_inside_word, visible};
#[cfg(feature = "doc")]
pub(crate) use self::fences::with_legal_fences;
pub(crate) use self::names::item as item_name;
use self::scope::Scope;
use self::writer::Writer;
use crate::diagnostic::Diagnostic;
use crate::model::{DefinitionKind, EnumId, Model, ModuleId, TraitId};
use crate::source::Sources;

/// Plans nest deeply, and syn and prettyplease recurse over them. Untouched pages cost nothing.
const STACK_SIZE: usize = 256 << 20;

#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    /// The name of an imported module, and the Rust path of its generated code. The last one wins.
    pub(crate) externs: Vec<(String, String)>,
    /// The definitions add to a dialect that others may add to as well.
    pub(crate) is_extension: bool,
}

/// The name and the text of each file.
///
/// Fails if the code mentions an imported module whose Rust path is unknown or malformed.
pub(crate) fn rust(
    model: &Model,
    sources: &Sources,
    options: &Options,
) -> Result<Vec<(String, String)>, Vec<Diagnostic>> {
    let given = given_modules(model);
    let (mut files, mut errors) = (Vec::new(), Vec::new());
    for &module in &given {
        stacker::grow(STACK_SIZE, || match module_items(model, sources, options, module) {
            Ok((start, items)) => {
                let paths = model[module].files.iter().map(|&file| sources.path(file));
                let mut text = layout::header(paths);
                layout::items(start, &mut text);
                items.print(&mut text);
                files.push((names::file(&model[module]), text));
            }
            Err(found) => errors.extend(found),
        });
    }
    let mut text = layout::header([]);
    layout::items(root::root(model, &given, &[]), &mut text);
    files.push((names::ROOT_FILE.to_owned(), text));
    errors.sort_by_key(|error: &Diagnostic| error.span);
    errors.dedup();
    if errors.is_empty() { Ok(files) } else { Err(errors) }
}

/// What [`rust`] puts in its root file, with the modules inline.
pub(crate) fn inline(
    model: &Model,
    sources: &Sources,
    options: &Options,
) -> Result<TokenStream, Vec<Diagnostic>> {
    let given = given_modules(model);
    let bodies = given.iter().map(|&module| module_body(model, sources, options, module));
    Ok(root::root(model, &given, &bodies.collect::<Result<Vec<_>, _>>()?))
}

fn given_modules(model: &Model) -> Vec<ModuleId> {
    let mut given: Vec<_> = (0..model.modules.len()).map(ModuleId).collect();
    given.retain(|&module| model[module].is_given);
    given.sort_by_key(|&module| &model[module].name);
    given
}

/// What stands between the braces of the Rust module for `module`, inner attributes included.
/// The other given modules must be its siblings.
pub(crate) fn module_body(
    model: &Model,
    sources: &Sources,
    options: &Options,
    module: ModuleId,
) -> Result<TokenStream, Vec<Diagnostic>> {
    let (mut start, items) = module_items(model, sources, options, module)?;
    start.extend(items.into_tokens());
    Ok(start)
}

/// The inner attributes and the imports of a module, and then its items.
fn module_items(
    model: &Model,
    sources: &Sources,
    options: &Options,
    module: ModuleId,
) -> Result<(TokenStream, Writer), Vec<Diagnostic>> {
    let (scope, mut out) = (Scope::new(model, sources, options, module), Writer::default());
    if !model[module].is_library {
        description::dialect(&scope, &mut out);
    }
    let enums = (0..model.enums.len()).map(EnumId).filter(|&id| model[id].module == module);
    enums.for_each(|id| out.tokens(enums::item(&scope, id)));
    let traits = (0..model.traits.len()).map(TraitId).filter(|&id| model[id].module == module);
    let interfaces = traits.filter(|&id| model[id].is_interface);
    interfaces.for_each(|id| methods::interface(&scope, &mut out, id));
    // The functions that a definition is the first to need come right after it.
    for kind in [DefinitionKind::Type, DefinitionKind::Attribute] {
        for id in model.definitions_of(module, kind) {
            parametric::item(&scope, &mut out, id);
            plan::pending_functions(&scope, &mut out);
        }
    }
    for id in model.definitions_of(module, DefinitionKind::Op) {
        op::item(&scope, &mut out, id);
        plan::pending_functions(&scope, &mut out);
    }
    for view in model.views.iter().filter(|view| view.module == module) {
        op::view(&scope, &mut out, view);
        plan::pending_functions(&scope, &mut out);
    }
    isa::items(&scope, &mut out);

    let what = if model[module].is_library { "library" } else { "dialect" };
    let doc = Doc::of(&model[module].docs).text(&format!("The {what} `{}`.", model[module].name));
    let (doc, imports) = (doc.inner(), scope.finish()?);
    // Users choose the names and write the rules, so style is theirs, and plans may hold dead code.
    let start = quote! {
        #doc
        #![allow(dead_code, unreachable_code, unreachable_pub, unused_assignments)]
        #![allow(clippy::all, clippy::pedantic, rustdoc::bare_urls)]
        #imports
    };
    Ok((start, out))
}
