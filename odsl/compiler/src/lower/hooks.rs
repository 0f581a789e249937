//! Lowers the members of a definition to its hooks and builders.

use super::Lowering;
use super::body::{OP, Subject};
use super::defaults::{complete_defaults, lower_defaults};
use super::expr::{Want, lower_exact, lower_expr, lower_for, read_let};
use super::field::{as_list, read_field, write_field, written_ty};
use super::format::{Target, lower_syntax};
use super::function::lower_function;
use super::infer::{complete_attr, complete_types, infer_types};
use super::origin::{Hook, Source};
use super::pattern::test;
use super::stmt::lower_stmts;
use super::verify::lower_verifier;
use crate::diagnostic::Diagnostic;
use crate::model::plan::{Code, Expr, Role, Stmt, Typed};
use crate::model::primitive::Primitive;
use crate::model::{Arity, DefinitionKind, FieldKind, FunctionId, Hooks, Method, Ty};
use crate::stage::{Checked, Stage, Stop};
use crate::syntax::ast::Phase;
use crate::typed::{self, Builder, Definition, Effect, Given, Purpose};

pub(super) fn lower_definition(cx: &mut Lowering, owner: &Definition) {
    lower_methods(cx, owner);
    if cx.model[owner.id].extends.is_some() {
        return lower_extension(cx, owner);
    }
    let defaults = lower_defaults(cx, owner);
    if owner.kind == DefinitionKind::Op {
        lower_op_hooks(cx, owner);
    } else {
        cx.model[owner.id].hooks.complete =
            lower_hook(cx, owner, Hook::Complete, Role::WriteParams, |cx| {
                complete_defaults(cx, owner, |_| Ok(()))
            });
        cx.model[owner.id].hooks.verify =
            lower_hook(cx, owner, Hook::Verify, Role::ReadParams, |cx| lower_verifier(cx, owner));
    }
    cx.model[owner.id].hooks.defaults = defaults;
    // A `let` that nothing uses may still name what it cannot have.
    for member in &owner.members.lets {
        let _ = cx.final_code(Role::Plain, whole_subject(owner), |cx| read_let(cx, member));
    }
    if let Some(format) = owner.members.format.as_ref().filter(|_| !owner.is_damaged) {
        lower_syntax(cx, owner, format);
    }
}

fn lower_methods(cx: &mut Lowering, owner: &Definition) {
    for &(name, ref function) in &owner.members.bytecode {
        let lowered = lower_function(cx, function);
        cx.model[owner.id].bytecode.methods.extend(lowered.map(|function| (name.into(), function)));
    }
    for method in &owner.members.methods {
        if let Ok(function) = lower_function(cx, method) {
            cx.model[owner.id]
                .methods
                .push(Method { signature: method.signature.clone(), function });
        }
    }
}

/// What it is added to is finished by the time that any of this runs.
fn lower_extension(cx: &mut Lowering, owner: &Definition) {
    let applies = owner.members.applies.as_ref().and_then(|pattern| {
        let subject = OP.of(owner.kind.ty());
        let code = cx.final_code(Role::Plain, Subject::Finished(owner.id), |cx| {
            Ok(test(cx, pattern, &subject)?.of(Ty::Bool))
        });
        Some(intern_hook(cx, owner, Hook::Applies, code.ok()?))
    });
    cx.model[owner.id].hooks = Hooks {
        applies,
        verify: lower_hook(cx, owner, Hook::Verify, Role::Plain, |cx| {
            lower_stmts(cx, &owner.members.rules)
        }),
        verify_regions: lower_phase(cx, owner, Phase::Regions),
        verify_symbols: lower_phase(cx, owner, Phase::Symbols),
        ..Hooks::default()
    };
}

fn lower_phase(cx: &mut Lowering, owner: &Definition, wanted: Phase) -> Option<FunctionId> {
    let mut blocks = owner.members.phases.iter().filter(|(phase, _)| *phase == wanted);
    lower_hook(cx, owner, Hook::VerifyIn(wanted), Role::Plain, |cx| {
        blocks.try_for_each(|(_, stmts)| lower_stmts(cx, stmts))
    })
}

fn lower_op_hooks(cx: &mut Lowering, owner: &Definition) {
    cx.model[owner.id].hooks = Hooks {
        verify: lower_hook(cx, owner, Hook::Verify, Role::Plain, |cx| lower_verifier(cx, owner)),
        verify_regions: lower_phase(cx, owner, Phase::Regions),
        verify_symbols: lower_phase(cx, owner, Phase::Symbols),
        names: lower_hook(cx, owner, Hook::Names, Role::Names, |cx| lower_names(cx, owner)),
        effects: lower_hook(cx, owner, Hook::Effects, Role::Effects, |cx| lower_effects(cx, owner)),
        means: lower_hook(cx, owner, Hook::Means, Role::Plain, |cx| {
            cx.body.is_rewriting = true;
            owner
                .members
                .meaning
                .iter()
                .try_for_each(|it| lower_expr(cx, it).map(|it| cx.body.run(it.expr)))
        }),
        bodies: lower_bodies(cx, owner),
        terminator_operands: lower_terminator_operands(cx, owner),
        ..Hooks::default()
    };
    cx.model[owner.id].hooks.complete =
        lower_hook(cx, owner, Hook::Complete, Role::Draft, |cx| lower_complete(cx, owner));
    for builder in &owner.members.builders {
        if let Ok(function) = lower_builder(cx, owner, builder) {
            cx.model[owner.id]
                .builders
                .push(Method { signature: builder.signature.clone(), function });
        }
    }
}

/// A function for one of the runtime's hooks; none if it has nothing to do or has an error.
pub(super) fn lower_hook(
    cx: &mut Lowering,
    owner: &Definition,
    hook: Hook,
    role: Role,
    fill: impl FnOnce(&mut Lowering) -> Checked<()>,
) -> Option<FunctionId> {
    let subject = match role {
        Role::ParseOp => Subject::Parsed,
        Role::Draft => Subject::Built,
        Role::Plain => Subject::Finished(owner.id),
        _ => whole_subject(owner),
    };
    let code =
        cx.final_code(role, subject, |cx| fill(cx).map(|()| Expr::Unit.of(Ty::Unit))).ok()?;
    let is_syntax =
        matches!(role, Role::ParseOp | Role::PrintOp | Role::ParseParams | Role::PrintParams);
    let does_nothing =
        code.stmts.iter().all(|stmt| matches!(stmt, Stmt::Let(_, value) if value.is_literal()));
    (is_syntax || !does_nothing).then(|| intern_hook(cx, owner, hook, code))
}

pub(super) fn intern_hook(
    cx: &mut Lowering,
    owner: &Definition,
    hook: Hook,
    code: Code,
) -> FunctionId {
    cx.intern(Source::of_hook(cx.model, owner, hook), code)
}

fn lower_terminator_operands(cx: &mut Lowering, owner: &Definition) -> Option<FunctionId> {
    let Given { it, value } = owner.members.terminator_operands.as_ref()?;
    let code = cx.final_code(Role::Draft, Subject::Detached, |cx| {
        cx.body.take_param(it, Ty::Op.list());
        lower_expr(cx, value)
    });
    Some(intern_hook(cx, owner, Hook::TerminatorOperands, code.ok()?))
}

fn lower_complete(cx: &mut Lowering, owner: &Definition) -> Checked<()> {
    for index in owner.indices(FieldKind::Operand) {
        cx.body.learn(Target::Field(index));
        cx.body.learn(Target::Types(index));
    }
    for index in owner.indices(FieldKind::Attr) {
        complete_attr(cx, owner, index)?;
    }
    let results: Vec<_> = owner.indices(FieldKind::Result).collect();
    cx.body.possible.extend(results.iter().map(|&index| Target::Types(index)));
    let mut take = |cx: &mut Lowering, index: usize, inferred| {
        cx.model[owner.id].fields[index].is_inferred = true;
        complete_types(cx, owner, index, inferred)
    };
    // A result that nothing gives is an argument of the builder, and may give later ones.
    complete_defaults(cx, owner, |cx| {
        results.into_iter().try_for_each(|index| {
            infer_types(cx, owner, &mut take)?;
            cx.body.learn(Target::Types(index));
            Ok(())
        })
    })?;
    for index in owner.default_bodies() {
        cx.model[owner.id].fields[index].is_inferred = true;
    }
    if cx.model[owner.id].hooks.bodies.is_some() {
        cx.body.run(Primitive::AddDefaultBodies.on([]));
        return Ok(());
    }
    write_missing_bodies(cx, owner)
}

/// Default bodies that need only types and attributes are a hook, so that parsers and builders
/// which differ in nothing else are one function.
fn lower_bodies(cx: &mut Lowering, owner: &Definition) -> Option<FunctionId> {
    owner.default_bodies().next()?;
    let code = cx.code(Role::Draft, Subject::Built, |cx| {
        for index in owner.indices(FieldKind::Operand).chain(owner.indices(FieldKind::Result)) {
            cx.body.learn(Target::Types(index));
        }
        write_missing_bodies(cx, owner).map(|()| Expr::Unit.of(Ty::Unit))
    });
    Some(intern_hook(cx, owner, Hook::Bodies, code.ok()?))
}

fn write_missing_bodies(cx: &mut Lowering, owner: &Definition) -> Checked<()> {
    for index in owner.default_bodies() {
        let build = cx.block(|cx| write_default_body(cx, owner, index))?;
        let has_region = Primitive::HasRegion.on([Expr::field(&owner.fields[index].model)]);
        cx.body.branch(has_region.negated(), build, Vec::new());
    }
    Ok(())
}

pub(super) fn write_default_body(
    cx: &mut Lowering,
    owner: &Definition,
    index: usize,
) -> Checked<()> {
    write_value(cx, owner, index, owner.fields[index].default.as_ref().ok_or(Stop::Reported)?)
}

pub(super) fn write_value(
    cx: &mut Lowering,
    owner: &Definition,
    index: usize,
    value: &typed::Expr,
) -> Checked<()> {
    let lowered = lower_for(cx, value, Want::of(&written_ty(cx, &owner.fields[index].model)))?;
    write_field(cx, owner, index, lowered, value.span)
}

fn lower_builder(
    cx: &mut Lowering,
    owner: &Definition,
    Builder { signature, params, values }: &Builder,
) -> Checked<FunctionId> {
    let code = cx.final_code(Role::Draft, Subject::Built, |cx| {
        cx.body.take_params(params, signature);
        values.iter().try_for_each(|(index, value)| write_value(cx, owner, *index, value))?;
        Ok(Expr::Unit.of(Ty::Unit))
    })?;
    let missing = cx.model[owner.id].fields.iter().enumerate().find(|(index, field)| {
        let is_needed =
            field.arity == Arity::Single && field.default.is_none() && !field.is_inferred;
        is_needed && field.kind != FieldKind::Region && values.iter().all(|value| value.0 != *index)
    });
    if let Some((_, field)) = missing.filter(|_| !owner.is_damaged) {
        let message = format!("this builder does not set `{}`", field.name);
        let diagnostic = Diagnostic::error("arguments", signature.span, message);
        return Err(cx.report(diagnostic.label(field.span, "declared here")));
    }
    let verb = format!("build {}", signature.name);
    let source =
        Source::of_members(cx.model, owner, &verb, |it| it == Purpose::Function(signature.span));
    Ok(cx.intern(source, code))
}

fn lower_names(cx: &mut Lowering, owner: &Definition) -> Checked<()> {
    for (index, hint) in &owner.members.names {
        let mut values = read_field(cx, owner, *index, Want::Values, hint.span)?;
        if values.ty == Ty::Region {
            values = Primitive::EntryArguments.on([values.expr]).of(Ty::Value.list());
        }
        let name = match (lower_exact(cx, hint)?, &hint.ty) {
            (names, Ty::List(_)) => {
                let pairs = Primitive::Zip.on([as_list(values), names]);
                let pair = cx.body.local("pair", Ty::Tuple(vec![Ty::Value, Ty::Str]));
                let name =
                    Primitive::NameValue.on([0, 1].map(|part| Expr::Local(pair).project(part)));
                cx.body.emit(Stmt::For(pair, pairs, vec![Stmt::Do(name)]));
                continue;
            }
            // The empty hint is none.
            (name, Ty::Optional(_)) => Expr::OrElse(Box::new(name), Box::new(Expr::text(""))),
            (name, _) => name,
        };
        for_each_value(cx, values, |value| Primitive::NameValue.on([value, name]));
    }
    Ok(())
}

fn for_each_value(cx: &mut Lowering, values: Typed, action: impl FnOnce(Expr) -> Expr) {
    if values.ty == Ty::Value {
        return cx.body.run(action(values.expr));
    }
    let value = cx.body.local("value", Ty::Value);
    cx.body.emit(Stmt::For(value, as_list(values), vec![Stmt::Do(action(Expr::Local(value)))]));
}

fn lower_effects(cx: &mut Lowering, owner: &Definition) -> Checked<()> {
    for Effect { kind, target, resource, condition } in &owner.members.effects {
        let condition =
            condition.as_ref().map_or(Ok(Expr::Bool(true)), |it| lower_exact(cx, it))?;
        let resource =
            || resource.as_ref().map_or(Expr::Absent(Ty::Str), |it| Expr::text(it).present());
        let add = |value| Primitive::AddEffect.on([Expr::text(kind), value, resource()]);
        let stmts = cx.block(|cx| {
            match target.as_ref().map(|it| lower_expr(cx, it)).transpose()? {
                Some(values) => for_each_value(cx, values, |value| add(value.present())),
                None => cx.body.run(add(Expr::Absent(Ty::Value))),
            }
            Ok(())
        })?;
        cx.body.branch(condition, stmts, Vec::new());
    }
    Ok(())
}

/// Where the fields of a finished op, type or attribute are read from.
fn whole_subject(owner: &Definition) -> Subject {
    if owner.kind == DefinitionKind::Op { Subject::Finished(owner.id) } else { Subject::Params }
}
