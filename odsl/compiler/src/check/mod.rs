//! From syntax trees to the model. Everything that can be wrong with definitions is found here.
//!
//! Items are declared first. Each definition is then flattened with its classes into a
//! [`Layout`], and its members are lowered to plans. One member may be lowered several times, since
//! a field is read differently from a finished op and from one that is still being parsed.

mod body;
mod builtin;
#[cfg(test)]
mod builtins_page;
mod call;
mod coerce;
mod constant;
mod declare;
mod declared;
mod definition;
mod describe;
mod expr;
mod field;
mod format;
mod function;
mod hooks;
mod infer;
mod isa;
mod layout;
mod lint;
mod operator;
mod origin;
mod outline;
mod pattern;
mod quote;
mod report;
mod scope;
mod sketch;
mod stmt;
mod storage;
mod trace;
mod types;
mod unused;
mod variable;
mod verify;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use odsl_ir::Context;

use self::body::{Body, Cost, Meter};
use self::function::Callable;
use self::layout::Layout;
use self::origin::Functions;
use self::report::Checked;
use self::scope::{Namespace, Scope};
#[cfg(feature = "__variants")]
pub(crate) use self::trace::unmark_rules;
pub(crate) use self::trace::{Fact, Trace};
#[cfg(feature = "__analysis")]
pub(crate) use self::{
    builtin::SPECIAL,
    format::read::DIRECTIVES,
    storage::{KINDS, built_in_kind},
    types::{NAMED, UNTYPED},
};
use crate::diagnostic::{Diagnostic, Severity};
use crate::model::plan::Typed;
use crate::model::{DefinitionId, FunctionId, Model, ModuleId};
use crate::source::{Sources, Span};
use crate::syntax::ast;

/// Checks the files, each marked as given or merely imported. The model is whole only if no error
/// was added to `diagnostics`.
pub(crate) fn check(
    sources: &Sources,
    files: &[(ast::File, bool)],
    trace: &Trace,
    diagnostics: &mut Vec<Diagnostic>,
) -> Model {
    let mut checker = Checker::new(sources, trace, diagnostics);
    let pending = checker.declare(files);
    for (item, scope) in &pending {
        checker.check_item(item, scope);
    }
    let mut spellings = Vec::new();
    for id in (0..checker.declarations.len()).map(DefinitionId) {
        spellings.extend(checker.check_definition(id));
    }
    checker.lint_spellings(&spellings);
    checker.check_instruction_sets();
    if checker.diagnostics.iter().all(|found| found.severity != Severity::Error) {
        checker.check_unused(&pending);
        checker.outline(&pending);
    }
    checker.diagnostics.sort_by_key(|diagnostic| diagnostic.span);
    checker.model
}

struct Checker<'a> {
    sources: &'a Sources,
    trace: &'a Trace,
    diagnostics: &'a mut Vec<Diagnostic>,
    /// A class is checked once for each use, and should be blamed once.
    reported: HashSet<(Span, String)>,
    /// For literals and constants.
    ctx: Context,
    model: Model,
    /// By `ModuleId`.
    namespaces: Vec<Namespace<'a>>,
    prelude: Option<ModuleId>,
    /// By `DefinitionId`.
    declarations: Vec<Declaration<'a>>,
    callables: Vec<Callable<'a>>,
    functions: Functions,
    /// The tests of constraints without parameters, by the span of their names.
    constraints: HashMap<Span, (FunctionId, Cost)>,
    /// The classes, constants and so on that are being expanded, outermost first.
    expanding: Vec<&'a ast::Ident>,
    /// The names of all that were ever expanded.
    expanded: HashSet<Span>,
    /// The places that the current format adds to the fields.
    slots: Vec<format::Slot<'a>>,
    isa: isa::Declared<'a>,
    body: Body,
    meter: Meter,
}

struct Declaration<'a> {
    ast: &'a ast::Definition,
    scope: Scope<'a>,
    layout: Lazy<Rc<Layout<'a>>>,
}

/// Something that is worked out at its first use, since items may come in any order.
#[derive(Clone)]
enum Lazy<T> {
    Waiting,
    Running,
    Done(Checked<T>),
}

impl<'a> Checker<'a> {
    fn new(sources: &'a Sources, trace: &'a Trace, diagnostics: &'a mut Vec<Diagnostic>) -> Self {
        Checker {
            sources,
            trace,
            diagnostics,
            reported: HashSet::new(),
            ctx: Context::new(),
            model: Model::default(),
            namespaces: Vec::new(),
            prelude: None,
            declarations: Vec::new(),
            callables: Vec::new(),
            functions: Functions::default(),
            constraints: HashMap::new(),
            expanding: Vec::new(),
            expanded: HashSet::new(),
            slots: Vec::new(),
            isa: isa::Declared::default(),
            body: Body::default(),
            meter: Meter::default(),
        }
    }
}
