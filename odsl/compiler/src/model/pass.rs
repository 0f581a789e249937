//! Declared passes: their options, and what they say of types and ops. Their rules are with the others.

use odsl_ir::__private::Duty;

use super::{Docs, FunctionId, Known, ModuleId, PassId, Ty};
use crate::model::DefinitionId;
use crate::source::Span;

#[derive(Debug)]
pub(crate) struct Pass {
    pub(crate) module: ModuleId,
    /// Its flag.
    pub(crate) name: String,
    /// With its module.
    pub(crate) full_name: String,
    pub(crate) docs: Docs,
    pub(crate) span: Span,
    /// It comes with odsl, and so gives way to any other pass of its name.
    pub(crate) is_shipped: bool,
    pub(crate) options: Vec<PassOption>,
    /// The ops that hold its constants.
    pub(crate) constants: Vec<DefinitionId>,
}

#[derive(Debug)]
pub(crate) struct PassOption {
    pub(crate) name: String,
    #[cfg_attr(not(any(feature = "doc", feature = "export")), allow(dead_code))]
    pub(crate) docs: Docs,
    pub(crate) span: Span,
    pub(crate) ty: Ty,
    /// As a command line would give it.
    pub(crate) default: Option<String>,
}

/// A `convert`, a `require`, or what an `illegal` or its kin says of one thing that it names.
#[derive(Debug)]
pub(crate) struct Clause {
    pub(crate) module: ModuleId,
    pub(crate) pass: PassId,
    pub(crate) docs: Docs,
    pub(crate) span: Span,
    /// The whole item, in its author's words.
    #[cfg_attr(not(any(feature = "doc", feature = "export")), allow(dead_code))]
    pub(crate) source: String,
    pub(crate) duty: Duty,
    pub(crate) ops: Ops,
    /// Absent until it is lowered.
    pub(crate) function: Option<FunctionId>,
}

/// The ops that a clause is about.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Ops {
    All,
    Dialect(ModuleId),
    Known(Known),
}

impl Pass {
    /// The first paragraph of its description, and its options, on one line.
    pub(crate) fn summary(&self) -> String {
        let lines =
            self.docs.0.iter().map(|line| line.0.trim()).take_while(|line| !line.is_empty());
        let text = Vec::from_iter(lines).join(" ");
        let option = |it: &PassOption| match &it.default {
            Some(default) => format!("{}={default}", it.flag()),
            None => it.flag(),
        };
        match (text.trim_end_matches('.'), Vec::from_iter(self.options.iter().map(option))) {
            (text, options) if options.is_empty() => text.to_owned(),
            (text, options) => format!("{text} (options: {})", options.join(", ")),
        }
    }
}

impl PassOption {
    /// What a command line calls it.
    pub(crate) fn flag(&self) -> String {
        self.name.replace('_', "-")
    }
}
