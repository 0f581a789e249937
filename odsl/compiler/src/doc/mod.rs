//! Documentation: the model becomes plain [`data`], and templates turn that into pages.

mod assets;
mod builders;
mod collect;
mod data;
mod filters;
mod isa;
mod markup;
mod places;
mod rewrites;
mod rules;
mod templates;

use std::path::Path;
use std::sync::Arc;

use tera::{Context, Value};

use self::builders::Paths;
pub use self::templates::TemplateError;
use self::templates::Templates;
use crate::emit;
use crate::model::Model;
use crate::source::Sources;

/// A format of documentation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DocFormat {
    /// CommonMark, with GitHub's tables.
    Markdown,
    /// reStructuredText, for Sphinx.
    Rst,
    /// A static site that needs no server and no network.
    Html,
}

impl DocFormat {
    /// What the names of its pages and templates end in.
    fn extension(self) -> &'static str {
        match self {
            Self::Markdown => "md",
            Self::Rst => "rst",
            Self::Html => "html",
        }
    }
}

/// The name and the text of each file that documents the given modules.
pub(crate) fn render(
    model: &Model,
    sources: &Sources,
    rust_options: &emit::Options,
    format: DocFormat,
    overrides: Option<&Path>,
) -> Result<Vec<(String, String)>, TemplateError> {
    let (site, places) = collect::site(model, &Paths::new(model, sources, rust_options));
    let extension = format.extension();

    let mut common = Context::new();
    common.insert("dialects", &site.dialects);
    common.insert("instruction_sets", &site.instruction_sets);
    let templates = Templates::load(format, overrides, &Arc::new(places.into_names()), &common)?;
    let mut files = Vec::new();
    for name in templates.single_files() {
        files.push((name.clone(), templates.render(&name, &common)?));
    }
    let mut add_page = |page: &str, template: &str, variable: &'static str, subject: Value| {
        let mut context = common.clone();
        context.insert_value(variable, subject);
        let text = templates.render(&format!("{template}.{extension}"), &context)?;
        files.push((format!("{page}.{extension}"), text));
        Ok(())
    };
    for dialect in &site.dialects {
        add_page(&dialect.page, "dialect", "dialect", Value::from_serializable(dialect))?;
    }
    for set in &site.instruction_sets {
        let subject = Value::from_serializable(set);
        add_page(&set.page, "isa", "set", subject.clone())?;
        add_page(&set.instructions_page, "isa-instructions", "set", subject.clone())?;
        add_page(&set.operands_page, "isa-operands", "set", subject)?;
    }
    Ok(files)
}
