//! Generates Rust from a model: a module for each given dialect or library, with one inside it for
//! each of its files, and a root that declares them.

mod builder;
mod collisions;
mod description;
mod docs;
mod enums;
mod externs;
mod fences;
mod fields;
mod isa;
mod items;
mod methods;
mod module;
mod names;
mod op;
mod parametric;
mod plan;
mod private;
mod root;
mod scope;
#[cfg(feature = "doc")]
pub(crate) mod summary;
mod types;

use proc_macro2::TokenStream;

pub(crate) use self::collisions::{check_names, item_names};
#[cfg(feature = "doc")]
pub(crate) use self::docs::{is_inside_word, visible};
#[cfg(feature = "doc")]
pub(crate) use self::fences::with_legal_fences;
use self::items::Items;
pub(crate) use self::names::item as item_name;
use self::scope::{Output, Scope};
use crate::diagnostic::Diagnostic;
use crate::model::{Model, ModuleId};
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

/// The path and the text of each file.
///
/// Fails if the code mentions an imported module whose Rust path is unknown or malformed.
pub(crate) fn rust(
    model: &Model,
    sources: &Sources,
    options: &Options,
) -> Result<Vec<(String, String)>, Vec<Diagnostic>> {
    let given = given_modules(model);
    let (mut files, mut errors) = (Vec::new(), Vec::new());
    for &module in given.iter().filter(|&&it| !root::is_on_request(model, it)) {
        let scope = Scope::new(model, sources, options, module, Output::Files);
        match stacker::grow(STACK_SIZE, || module::files(scope)) {
            Ok(own) => files.extend(own.into_iter().map(|(name, it)| (name, it.into_text()))),
            Err(found) => errors.extend(found),
        }
    }
    let mut root = Items::file([]);
    root.push(root::root(model, &given, &[]));
    files.push((names::ROOT_FILE.to_owned(), root.into_text()));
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
    let files = module::files(Scope::new(model, sources, options, module, Output::Tokens))?;
    Ok(files.into_iter().map(|(_, items)| items.into_tokens()).collect())
}
