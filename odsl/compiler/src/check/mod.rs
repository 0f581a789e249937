//! From syntax trees to the [typed tree](crate::typed), and to all of the model that needs no plan.
//!
//! Items are declared first. Each definition is then flattened with its classes into a
//! [`Layout`](layout::Layout), which says what its members are called and what types its fields
//! have. Last, its members are type-checked. Names are resolved in `names` and nowhere else.

mod arithmetic;
mod builtin;
#[cfg(test)]
mod builtins_page;
mod bytecode;
mod call;
mod constant;
mod construct;
mod declare;
mod declared;
mod definition;
mod describe;
mod enums;
mod expr;
mod extension;
mod field;
mod format;
mod function;
mod hook;
mod inherit;
mod isa;
mod item;
mod layout;
mod lint;
mod meaning;
mod member;
mod name;
mod names;
mod operator;
mod outline;
mod overlay;
mod pass;
mod pattern;
mod quote;
mod rule;
mod scope;
mod sketch;
mod stmt;
mod storage;
mod types;
mod unused;

use std::collections::HashSet;

use self::declare::declare;
use self::definition::check_definition;
use self::function::Callables;
use self::isa::check_instruction_sets;
use self::item::check_item;
use self::layout::Layouts;
use self::lint::lint_spellings;
use self::names::Names;
use self::outline::outline;
use self::overlay::{Overlays, blame_entries};
use self::pass::check_options;
use self::pattern::Constraints;
use self::rule::check_rules;
use self::scope::{Meaning, Scope};
use self::unused::check_unused;
#[cfg(feature = "__analysis")]
pub(crate) use self::{
    builtin::SPECIAL,
    format::directives,
    storage::{KINDS, built_in_kind},
    types::UNTYPED,
};
use crate::diagnostic::Diagnostic;
use crate::model::{DefinitionId, Model, Ty};
use crate::source::{Sources, Span};
use crate::stage::{Checked, Env, Meter, Reporter, Stage, Stop};
use crate::syntax::ast::{self, Ident};
use crate::typed::{Local, Program};

/// Checks the files, each marked as given or merely imported.
pub(crate) fn check<'a>(
    env: Env<'a>,
    files: &'a [(ast::File, bool)],
) -> (Program, Model, Reporter) {
    let mut checker = Checker::new(env);
    let cx = &mut checker;
    let items = declare(cx, files);
    check_options(cx, &items);
    for (item, scope) in &items {
        let _ = cx.metered(|cx| check_item(cx, item, scope));
    }
    for id in (0..cx.model.definitions.len()).map(DefinitionId) {
        let _ = cx.metered(|cx| check_definition(cx, id));
    }
    check_rules(cx, &items);
    blame_entries(cx);
    lint_spellings(&cx.program, &cx.model, &mut cx.reporter);
    check_instruction_sets(cx);
    if !cx.reporter.has_error() {
        check_unused(cx, &items);
        outline(cx, &items);
    }
    (checker.program, checker.model, checker.reporter)
}

/// What the functions of this stage are handed. Each table keeps its contents to its own module.
struct Checker<'a> {
    env: Env<'a>,
    reporter: Reporter,
    meter: Meter,
    model: Model,
    program: Program,
    names: Names<'a>,
    layouts: Layouts<'a>,
    callables: Callables<'a>,
    constraints: Constraints,
    overlays: Overlays<'a>,
    isa: isa::Declared<'a>,
    /// The classes, constants and so on that are being expanded, outermost first.
    expanding: Vec<&'a Ident>,
    /// The names of all that were ever expanded.
    expanded: HashSet<Span>,
    locals: usize,
}

/// Something that is worked out at its first use, since items may come in any order.
#[derive(Clone, Default)]
enum Lazy<T> {
    #[default]
    Waiting,
    Running,
    Done(Checked<T>),
}

impl<'a> Checker<'a> {
    fn new(env: Env<'a>) -> Self {
        Checker {
            env,
            reporter: Reporter::default(),
            meter: Meter::default(),
            model: Model::default(),
            program: Program::default(),
            names: Names::default(),
            layouts: Layouts::default(),
            callables: Callables::default(),
            constraints: Constraints::default(),
            overlays: Overlays::default(),
            isa: isa::Declared::default(),
            expanding: Vec::new(),
            expanded: HashSet::new(),
            locals: 0,
        }
    }

    /// A new local, and `scope` with it.
    fn local(&mut self, name: &'a str, ty: Ty, scope: &Scope<'a>) -> (Local, Scope<'a>) {
        self.locals += 1;
        (
            Local { id: self.locals, name: name.to_owned() },
            scope.with(name, Meaning::Local(self.locals, ty)),
        )
    }

    fn mismatch(&mut self, found: &Ty, expected: &Ty, span: Span) -> Stop {
        self.reporter.mismatch(&self.model, found, expected, span)
    }

    /// Expands the item called `name` for its use at `span`, unless that is under way already.
    fn expand<T>(
        &mut self,
        name: &'a Ident,
        span: Span,
        inner: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<T> {
        self.enter(name, span)?;
        let result = self.nested(span, inner);
        self.leave();
        result
    }

    fn enter(&mut self, name: &'a Ident, span: Span) -> Checked<()> {
        let Some(start) = self.expanding.iter().position(|other| other.span == name.span) else {
            self.expanding.push(name);
            self.expanded.insert(name.span);
            return Ok(());
        };
        // Each member of a cycle finds it anew.
        let first = self.expanding[start..].iter().map(|name| name.span).min().unwrap_or(span);
        if !self.reporter.is_new(first, "cycle") {
            return Err(Stop::Reported);
        }
        let path = self.expanding[start..].iter().chain([&name]);
        let path: Vec<_> = path.map(|name| format!("`{}`", name.text)).collect();
        let message = format!("`{}` is defined in terms of itself", name.text);
        let note = format!("the cycle is {}", path.join(" -> "));
        Err(self.report(Diagnostic::error("cycle", span, message).note(note)))
    }

    fn leave(&mut self) {
        self.expanding.pop();
    }
}

impl Stage for Checker<'_> {
    fn sources(&self) -> &Sources {
        self.env.sources
    }

    fn reporter(&mut self) -> &mut Reporter {
        &mut self.reporter
    }

    fn meter(&mut self) -> &mut Meter {
        &mut self.meter
    }
}
