//! Compiles shipped definitions for the build scripts of odsl's own crates.
//!
//! Those definitions were checked before they were committed, so examples and rules are not tried.

use std::sync::Arc;

use crate::compile::has_error;
use crate::load::{Input, Loaded, load};
use crate::model::Model;
use crate::output::Generated;
use crate::report::Report;
use crate::source::Sources;
use crate::trace::Trace;
use crate::{emit, front};

/// The Rust that `odsl-dialects` needs for these cargo features and has not committed.
pub fn generate<'a>(features: impl Iterator<Item = &'a str>) -> Result<Generated, Report> {
    let is_on_request = |name: &str| odsl_defs::ON_REQUEST.contains(&name);
    let (sources, model) = compile(features.filter(|it| is_on_request(it)), is_on_request)?;
    let committed = model.modules.iter().map(|it| (it.name.clone(), format!("crate::{}", it.name)));
    let options = emit::Options { externs: committed.collect(), is_extension: false };
    let files = emit::rust(&model, &sources, &options);
    files.map(Generated::new).map_err(|errors| Report::new(Arc::new(sources), errors))
}

/// The model of the modules `names` and all that they import, of which `is_given` picks some.
pub(crate) fn compile<'a>(
    names: impl Iterator<Item = &'a str>,
    is_given: impl Fn(&str) -> bool,
) -> Result<(Sources, Model), Report> {
    let imports: String = names.map(|name| format!("import {name};")).collect();
    let input =
        Input::Text { path: "wanted.odsl".into(), text: format!("library wanted;{imports}") };
    let mut found = Vec::new();
    let Loaded { sources, mut files, .. } = load(&[input], &[], false, &mut found);
    files.iter_mut().for_each(|(file, given)| *given = is_given(&file.header.name.text));
    let model =
        (!has_error(&found)).then(|| front::model(&sources, &files, &Trace::default(), &mut found));
    match model.filter(|_| !has_error(&found)) {
        Some(model) => Ok((sources, model)),
        None => Err(Report::new(Arc::new(sources), found)),
    }
}
