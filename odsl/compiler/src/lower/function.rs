//! The plans that other plans call, and those of views and instructions.

use std::hash::BuildHasher;
use std::mem;
use std::rc::Rc;

use super::Lowering;
use super::body::Subject;
use super::coerce::coerce;
use super::expr::{Want, lower_as};
use super::origin::Source;
use super::pattern::{subject_name, test};
use super::stmt::lower_block;
use super::verify::checked_constant;
use crate::model::plan::{self, Code, Expr, Role, Typed};
use crate::model::{FunctionId, Model, Signature, Ty};
use crate::stage::{Checked, Stage, Stop};
use crate::typed::{Constraint, Function, InstructionRules, Kind, Purpose, View};

/// The model's functions, so that none is made twice.
#[derive(Default)]
pub(super) struct Functions {
    /// By the hash of their source and their code.
    interned: foldhash::HashMap<u64, Vec<(Source, FunctionId)>>,
    lowered: foldhash::HashMap<*const Function, Checked<FunctionId>>,
    /// Those that are being lowered, each with the id that it was given if it has been called.
    under_way: foldhash::HashMap<*const Function, Option<FunctionId>>,
    /// `None` for a constraint whose arguments need the function that it is used in.
    tests: foldhash::HashMap<*const Constraint, Option<FunctionId>>,
}

impl Functions {
    /// Whether some function had an error, which others of its cycle may not have noticed.
    pub(super) fn has_unfinished(&self) -> bool {
        self.lowered.values().any(Result::is_err)
    }

    /// Functions are one if they have the same code and come from the same text.
    pub(super) fn intern(
        &mut self,
        model: &mut Model,
        source: Source,
        mut code: Code,
    ) -> FunctionId {
        code.tabulate();
        let hash = self.interned.hasher().hash_one((&source.key, &code));
        let alike = self.interned.entry(hash).or_default();
        let is_same = |(other, id): &&(Source, FunctionId)| {
            other.key == source.key
                && other.origin.is_variant == source.origin.is_variant
                && model[*id].code == code
        };
        if let Some(&(_, id)) = alike.iter().find(is_same) {
            return id;
        }
        let id = FunctionId(model.functions.len());
        code.stmts.shrink_to_fit();
        code.locals.shrink_to_fit();
        alike.reserve_exact(1);
        model.functions.push(plan::Function {
            origin: source.origin.clone(),
            code,
            is_recursive: false,
        });
        alike.push((source, id));
        id
    }
}

pub(super) fn lower_function(cx: &mut Lowering, function: &Rc<Function>) -> Checked<FunctionId> {
    let key = Rc::as_ptr(function);
    if let Some(known) = cx.functions.lowered.get(&key) {
        return known.clone();
    }
    if let Some(&reserved) = cx.functions.under_way.get(&key) {
        let id = reserved.unwrap_or_else(|| reserve(cx, function));
        cx.functions.under_way.insert(key, Some(id));
        return Ok(id);
    }
    cx.functions.under_way.insert(key, None);
    let subject = function.owner.map_or(Subject::Detached, Subject::Finished);
    let (code, _) = cx.metered(|cx| {
        cx.final_code(Role::Plain, subject, |cx| {
            cx.body.is_rewriting = function.is_rewriting;
            cx.body.take_params(&function.params, &function.signature);
            lower_body(cx, function)
        })
    });
    let reserved = cx.functions.under_way.remove(&key).flatten();
    let id = code.map(|mut code| {
        let Some(id) = reserved else { return cx.intern(source_of(cx, function), code) };
        code.tabulate();
        cx.model[id].code = code;
        id
    });
    cx.functions.lowered.insert(key, id.clone());
    id
}

fn source_of(cx: &Lowering, function: &Function) -> Source {
    let Signature { name, span, .. } = &function.signature;
    match function.owner {
        Some(owner) => Source::of_members(cx.model, &cx.program[owner], name, |it| {
            it == Purpose::Function(*span)
        }),
        None => Source::item(*span, name.clone(), false),
    }
}

/// An id for a function whose code is yet to come.
fn reserve(cx: &mut Lowering, function: &Function) -> FunctionId {
    let result = function.signature.result.clone();
    let code = Code {
        role: Role::Plain,
        params: 0,
        locals: Vec::new(),
        result,
        stmts: Vec::new(),
        value: Expr::Unit,
    };
    let origin = source_of(cx, function).origin;
    cx.model.functions.push(plan::Function { origin, code, is_recursive: true });
    FunctionId(cx.model.functions.len() - 1)
}

/// Lowers a function's body straight into the current block.
pub(super) fn lower_body(
    cx: &mut Lowering,
    Function { body, signature, .. }: &Function,
) -> Checked<Typed> {
    let result = &signature.result;
    let mut value = match &body.kind {
        Kind::Block(stmts, tail) => {
            let value = lower_block(cx, stmts, tail.as_deref(), Want::of(result))?;
            coerce(cx, value, result, tail.as_ref().map_or(body.span, |tail| tail.span))?
        }
        _ => lower_as(cx, body, result)?,
    };
    if *result == Ty::Unit {
        cx.body.run(mem::replace(&mut value, Expr::Unit));
    }
    Ok(value.of(result.clone()))
}

/// The function that tests for a constraint, unless its arguments need the one that we are in.
pub(super) fn lower_constraint(
    cx: &mut Lowering,
    constraint: &Rc<Constraint>,
) -> Checked<Option<FunctionId>> {
    if let Some(&known) = cx.functions.tests.get(&Rc::as_ptr(constraint)) {
        return Ok(known);
    }
    let Constraint { name, words, param_count, subject, pattern } = &**constraint;
    let (code, _) = cx.metered(|cx| {
        cx.code(Role::Plain, Subject::Detached, |cx| {
            let param = cx.body.param(subject_name(subject), subject.clone());
            Ok(test(cx, pattern, &cx.body.read(param))?.of(Ty::Bool))
        })
    });
    let id = match code {
        Err(Stop::Unavailable(_)) => None,
        code => {
            let all_words =
                words.iter().fold(format!("is {}", name.text), |all, word| all + " " + word);
            Some(cx.intern(Source::item(name.span, all_words, words.len() < *param_count), code?))
        }
    };
    cx.functions.tests.insert(Rc::as_ptr(constraint), id);
    Ok(id)
}

pub(super) fn lower_view(cx: &mut Lowering, View { id, fixed }: &View) -> Checked<()> {
    let base = &cx.program[cx.model[*id].base];
    for (index, value) in fixed {
        let field = &base.fields[*index].model;
        let code = cx.final_code(Role::Plain, Subject::Detached, |cx| {
            checked_constant(cx, base, *index, value)
        })?;
        let view = &cx.model[*id];
        let function = cx
            .intern(Source::item(view.span, format!("{} {}", view.name, field.name), false), code);
        cx.model[*id].fixed.push((*index, function));
    }
    Ok(())
}

pub(super) fn lower_instruction(
    cx: &mut Lowering,
    rules: &InstructionRules,
) -> Checked<FunctionId> {
    let code = cx.final_code(Role::Plain, Subject::Detached, |cx| {
        rules.operands.iter().for_each(|operand| cx.body.take_param(operand, Ty::Int));
        lower_block(cx, &rules.stmts, None, Want::Types)
    })?;
    let instruction = &cx.model[rules.id];
    Ok(cx.intern(
        Source::item(instruction.span, format!("verify {}", instruction.name), false),
        code,
    ))
}
