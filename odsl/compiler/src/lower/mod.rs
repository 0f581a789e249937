//! From the [typed tree](crate::typed) to [plans](crate::model::plan). No name is looked up here.
//!
//! One piece of the tree may be lowered several times, since a field is read differently from a
//! finished op and from a draft. What a function cannot see is [no error](Stop::Unavailable) at
//! once: that is how a pattern is split into a field's own constraint and its relations, and how
//! inference finds an order.

mod attr;
mod body;
mod call;
mod coerce;
mod control;
mod defaults;
mod expr;
mod field;
mod format;
mod function;
mod hooks;
mod infer;
mod origin;
mod pattern;
mod rule;
mod stmt;
mod variable;
mod verify;

use odsl_ir::Datum;

use self::body::{Body, Subject};
use self::expr::lower_expr;
use self::function::{Functions, lower_constraint, lower_function, lower_instruction, lower_view};
use self::hooks::lower_definition;
use self::rule::{lower_clause, lower_rules};
use crate::model::plan::Role;
use crate::model::{Method, Model};
use crate::source::Sources;
use crate::stage::{Checked, Env, Meter, Reporter, Stage, Stop};
use crate::typed::{self, Program};

/// Adds the plans of all of `program` to `model`.
pub(crate) fn lower(env: Env, program: &Program, model: &mut Model, reporter: &mut Reporter) {
    let cx = &mut Lowering::new(env, program, model, reporter);
    for function in &program.functions {
        let _ = lower_function(cx, function);
    }
    for (dialect, hook) in &program.hooks {
        let method = |function| Method { signature: hook.signature.clone(), function };
        let lowered = lower_function(cx, hook).map(method);
        cx.model[*dialect].hooks.extend(lowered);
    }
    for constant in &program.constants {
        let _ = cx.metered(|cx| {
            cx.final_code(Role::Plain, Subject::Detached, |cx| lower_expr(cx, constant))
        });
    }
    for constraint in &program.constraints {
        let _ = cx.metered(|cx| lower_constraint(cx, constraint));
    }
    for view in &program.views {
        let _ = cx.metered(|cx| lower_view(cx, view));
    }
    for owner in program.definitions.iter().flatten() {
        cx.metered(|cx| lower_definition(cx, owner));
    }
    lower_rules(cx);
    for clause in &program.clauses {
        cx.model[clause.id].function = cx.metered(|cx| lower_clause(cx, clause)).0.ok();
    }
    for rules in &program.instructions {
        cx.model[rules.id].verify = cx.metered(|cx| lower_instruction(cx, rules)).0.ok();
    }
}

/// Works out `value`, while `program` is still being made. It leaves no plan behind.
pub(crate) fn constant(
    env: Env,
    program: &Program,
    model: &mut Model,
    reporter: &mut Reporter,
    value: &typed::Expr,
) -> Checked<Datum> {
    let functions = model.functions.len();
    let cx = &mut Lowering::new(env, program, model, reporter);
    let result = cx
        .final_code(Role::Plain, Subject::Detached, |cx| lower_expr(cx, value))
        .and_then(|code| {
            if cx.functions.has_unfinished() {
                return Err(Stop::Reported);
            }
            crate::eval::constant(cx.model, env.ctx, &code).map_err(|error| {
                cx.error(
                    "evaluation",
                    value.span,
                    format!("cannot evaluate this: {}", error.message()),
                )
            })
        });
    model.functions.truncate(functions);
    result
}

/// What the functions of this stage are handed.
struct Lowering<'p> {
    env: Env<'p>,
    program: &'p Program,
    model: &'p mut Model,
    reporter: &'p mut Reporter,
    meter: Meter,
    functions: Functions,
    body: Body,
}

impl<'p> Lowering<'p> {
    fn new(
        env: Env<'p>,
        program: &'p Program,
        model: &'p mut Model,
        reporter: &'p mut Reporter,
    ) -> Self {
        Lowering {
            env,
            program,
            model,
            reporter,
            meter: Meter::default(),
            functions: Functions::default(),
            body: Body::default(),
        }
    }
}

impl Stage for Lowering<'_> {
    fn sources(&self) -> &Sources {
        self.env.sources
    }

    fn reporter(&mut self) -> &mut Reporter {
        self.reporter
    }

    fn meter(&mut self) -> &mut Meter {
        &mut self.meter
    }
}
