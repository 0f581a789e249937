//! One instruction, from its flattened members.

use super::bits::{check_bit_field, check_coverage, check_width};
use super::members::{Flat, flatten_entry, misplaced, operand_name};
use super::operand::{bad_operand, check_operand, check_operand_pairs, operand_syntax};
use super::{DeclaredEntry, assembly_word, entry_name};
use crate::check::Checker;
use crate::check::constant::{constant_str, docs_of};
use crate::check::expr::check_as;
use crate::check::member::add_features;
use crate::check::scope::Scope;
use crate::check::stmt::{binding_names, check_stmts};
use crate::diagnostic::Diagnostic;
use crate::model::isa::{Instruction, Operand, OperandRole};
use crate::model::{FieldKind, InstructionId, Ty};
use crate::stage::{Checked, Stage};
use crate::syntax::ast::{self, IsaMember, MemberKind, StmtKind};
use crate::typed::InstructionRules;

pub(super) fn check_instruction<'a>(
    cx: &mut Checker<'a>,
    entry: &DeclaredEntry<'a>,
) -> Checked<Instruction> {
    let (name, span, flat) =
        (entry_name(cx, entry)?, entry.ast.name.span, flatten_entry(cx, entry)?);
    let Some(encoding) = flat.encoding else {
        let message = format!("`{name}` has no encoding");
        let help = format!("name one among its classes, as in `instruction {name}: Encoding`");
        return Err(cx.report(Diagnostic::error("bad-bits", span, message).help(help)));
    };
    let mut instruction = Instruction {
        module: entry.scope.module,
        mnemonics: vec![name.clone()],
        name,
        docs: docs_of(cx, entry.docs, &entry.scope),
        span,
        encoding,
        features: Vec::new(),
        operands: Vec::new(),
        syntax: Vec::new(),
        width: 0,
        fields: Vec::new(),
        verify: None,
        rules: Vec::new(),
        outline: Default::default(),
    };
    let mut format = None;
    for (member, scope) in &flat.members {
        match &member.kind {
            MemberKind::Syntax(elements) => format = Some((elements.as_slice(), member.span)),
            _ => add_to_instruction(cx, &mut instruction, member, scope, entry)?,
        }
    }
    check_operand_pairs(cx, &instruction.operands)?;
    instruction.syntax = operand_syntax(cx, &instruction.operands, format)?;
    let rules = check_rules(cx, &instruction, &flat);
    lay_out(cx, &mut instruction, &flat)?;
    cx.isa.members.push(flat.members);
    cx.program.instructions.extend(rules);
    Ok(instruction)
}

fn add_to_instruction<'a>(
    cx: &mut Checker<'a>,
    instruction: &mut Instruction,
    member: &'a ast::Member,
    scope: &Scope<'a>,
    entry: &DeclaredEntry<'a>,
) -> Checked<()> {
    match &member.kind {
        MemberKind::Field(field)
            if matches!(field.kind, FieldKind::Operand | FieldKind::Result) =>
        {
            instruction.operands.push(plain_operand(cx, field, member, scope)?);
        }
        MemberKind::Isa(IsaMember::Modifier { name, kind, default, is_shown }) => {
            let (named, role) = ((name, &member.docs), OperandRole::Modifier);
            let default = default.as_ref().map(|value| (value, *is_shown));
            instruction.operands.push(check_operand(cx, named, role, kind, default, scope)?);
        }
        MemberKind::Isa(IsaMember::Mnemonics(names)) => {
            let mnemonics = names.iter().map(|name| {
                let text =
                    check_as(cx, name, scope, &Ty::Str).and_then(|it| constant_str(cx, it))?;
                assembly_word(cx, text, name.span)
            });
            instruction.mnemonics = mnemonics.collect::<Checked<_>>()?;
        }
        MemberKind::Isa(IsaMember::Width(width)) => {
            instruction.width = check_width(cx, width, scope)?;
        }
        MemberKind::Available(names) => add_features(cx, &mut instruction.features, names, scope)?,
        MemberKind::Stmt(stmt) => instruction.rules.push(stmt.span),
        // These name operands, and so wait for all of them.
        MemberKind::Isa(IsaMember::Bits { .. }) => {}
        _ => return Err(misplaced(cx, member, "an instruction", entry)),
    }
    Ok(())
}

fn plain_operand<'a>(
    cx: &mut Checker<'a>,
    field: &'a ast::Field,
    member: &ast::Member,
    scope: &Scope<'a>,
) -> Checked<Operand> {
    let ast::Field { pattern: Some(kind), optional: false, segments: None, default: None, .. } =
        field
    else {
        let message = "an instruction's operand has a kind, and is always written";
        return Err(bad_operand(cx, member.span, message));
    };
    let role = match field.kind {
        FieldKind::Result => OperandRole::Destination,
        _ => OperandRole::Source,
    };
    check_operand(cx, (&field.name, &member.docs), role, kind, None, scope)
}

fn lay_out<'a>(
    cx: &mut Checker<'a>,
    instruction: &mut Instruction,
    flat: &Flat<'a>,
) -> Checked<()> {
    if instruction.width == 0 {
        let encoding = &cx.model[instruction.encoding];
        let message = format!("`{}` does not say its `width`", encoding.name);
        return Err(cx.error("bad-bits", encoding.span, message));
    }
    for (member, scope) in &flat.members {
        if let MemberKind::Isa(IsaMember::Bits { name, range, value }) = &member.kind {
            let named = (name, &member.docs);
            let field = check_bit_field(cx, named, range, value.as_ref(), instruction, scope)?;
            instruction.fields.push(field);
        }
    }
    instruction.fields.sort_by_key(|field| field.at);
    check_coverage(cx, instruction)
}

/// The rules of the instruction that is added to the model next. Each statement sees the codes of
/// the operands, and the `let`s before it.
fn check_rules<'a>(
    cx: &mut Checker<'a>,
    instruction: &Instruction,
    flat: &Flat<'a>,
) -> Option<InstructionRules> {
    if instruction.rules.is_empty() {
        return None;
    }
    let mut rules = InstructionRules {
        id: InstructionId(cx.model.instructions.len()),
        operands: Vec::new(),
        stmts: Vec::new(),
    };
    let (mut own, mut names) = (Scope::of(instruction.module), Vec::new());
    for name in flat.members.iter().filter_map(|(member, _)| operand_name(member)) {
        let (local, scope) = cx.local(&name.text, Ty::Int, &own);
        rules.operands.push(local);
        names.push(name.text.as_str());
        own = scope;
    }
    for (member, scope) in &flat.members {
        let MemberKind::Stmt(stmt) = &member.kind else { continue };
        let (checked, after) =
            check_stmts(cx, std::slice::from_ref(stmt), &copy(&names, &own, scope));
        rules.stmts.extend(checked);
        if let StmtKind::Let { binding, .. } = &stmt.kind {
            let bound: Vec<_> = binding_names(binding).iter().map(|it| it.text.as_str()).collect();
            own = copy(&bound, &after, &own);
            names.extend(bound);
        }
    }
    Some(rules)
}

/// `into`, with what `names` mean in `from`.
fn copy<'a>(names: &[&'a str], from: &Scope<'a>, into: &Scope<'a>) -> Scope<'a> {
    let meanings = names.iter().filter_map(|name| Some((name, from.get(name)?.clone())));
    meanings.fold(into.clone(), |scope, (name, meaning)| scope.with(name, meaning))
}
