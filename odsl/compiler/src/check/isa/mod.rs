//! Instruction sets: operand kinds, encodings, instructions and targets.
//!
//! Everything but an instruction's rules is constant, and is worked out here into tables.

mod bits;
mod clash;
mod codes;
mod form;
mod instruction;
mod kind;
mod members;
mod operand;

use std::collections::HashMap;
use std::rc::Rc;

use odsl_ir::FloatKind;

use self::clash::check_clashes;
use self::instruction::check_instruction;
use self::kind::{Leaf, kind_leaves};
use self::members::{flatten_entry, misplaced};
use super::constant::{constant_int, constant_text, docs_of};
use super::declare::is_word;
use super::member::add_features;
use super::scope::{Closure, Entity, Scope};
use super::{Checker, Lazy};
use crate::diagnostic::Diagnostic;
use crate::model::{DataTypeId, OperandKindId, isa};
use crate::source::Span;
use crate::stage::{Checked, Stage};
use crate::syntax::ast::{self, BinaryOp, ExprKind, Ident, IsaItem, IsaMember, MemberKind};

/// Instructions are compared in pairs.
const MAX_INSTRUCTIONS: usize = 20_000;

const DEFAULT_COMMENT: &str = "#";

/// What has been declared and is yet to be checked.
#[derive(Default)]
pub(super) struct Declared<'a> {
    /// By `OperandKindId`.
    kinds: Vec<DeclaredKind<'a>>,
    targets: Vec<DeclaredEntry<'a>>,
    instructions: Vec<DeclaredEntry<'a>>,
    /// By `InstructionId`, inherited ones included.
    pub(super) members: Vec<Vec<(&'a ast::Member, Scope<'a>)>>,
}

struct DeclaredKind<'a> {
    ast: &'a ast::OperandKind,
    scope: Scope<'a>,
    leaves: Lazy<Rc<[Leaf]>>,
}

struct DeclaredEntry<'a> {
    ast: &'a ast::Entry,
    docs: &'a ast::Docs,
    scope: Scope<'a>,
}

/// Gives the item's name and meaning, if other items can mention it.
pub(super) fn declare_isa<'a>(
    cx: &mut Checker<'a>,
    item: &'a IsaItem,
    docs: &'a ast::Docs,
    scope: &Scope<'a>,
) -> Option<(&'a Ident, Entity<'a>)> {
    let entry = |ast| DeclaredEntry { ast, docs, scope: scope.clone() };
    match item {
        IsaItem::Target(ast) => cx.isa.targets.push(entry(ast)),
        IsaItem::Instruction(ast) => cx.isa.instructions.push(entry(ast)),
        IsaItem::Kind(ast) => {
            let (Ident { text: name, span }, family) = (ast.name.clone(), ast.family);
            let (module, docs, forms) = (scope.module, docs_of(cx, docs, scope), Vec::new());
            let id = OperandKindId(cx.isa.kinds.len());
            let kind = isa::OperandKind { module, family, name, docs, span, forms };
            cx.model.operand_kinds.push(kind);
            cx.isa.kinds.push(DeclaredKind { ast, scope: scope.clone(), leaves: Lazy::Waiting });
            return Some((&ast.name, Entity::OperandKind(id)));
        }
        IsaItem::DataType { name, floats } => {
            let floats = floats.as_ref().and_then(|floats| float_format(cx, floats).ok());
            let (id, docs) = (DataTypeId(cx.model.data_types.len()), docs_of(cx, docs, scope));
            cx.model.data_types.push(isa::DataType { name: name.text.clone(), docs, floats });
            return Some((name, Entity::DataType(id)));
        }
        IsaItem::Encoding(template) => {
            let (Ident { text: name, span }, docs) =
                (template.name.clone(), docs_of(cx, docs, scope));
            cx.model.encodings.push(isa::Encoding { name, docs, span });
            return Some((&template.name, Entity::Template(template, scope.clone(), None)));
        }
    }
    None
}

pub(super) fn check_instruction_sets(cx: &mut Checker) {
    for id in (0..cx.isa.kinds.len()).map(OperandKindId) {
        let _ = cx.metered(|cx| kind_leaves(cx, id, cx.model[id].span));
    }
    let (targets, instructions) =
        (std::mem::take(&mut cx.isa.targets), std::mem::take(&mut cx.isa.instructions));
    if let Some(excess) = instructions.get(MAX_INSTRUCTIONS) {
        let message = format!("there are more than {MAX_INSTRUCTIONS} instructions");
        cx.error("limit", excess.ast.name.span, message);
        return;
    }
    for entry in &targets {
        let target = cx.metered(|cx| check_target(cx, entry)).0;
        cx.model.targets.extend(target);
    }
    for entry in &instructions {
        let instruction = cx.metered(|cx| check_instruction(cx, entry)).0;
        cx.model.instructions.extend(instruction);
    }
    check_entry_names(cx);
    // With a target missing, every instruction would be blamed.
    if cx.model.targets.len() == targets.len() {
        check_clashes(cx);
    }
}

fn float_format(cx: &mut Checker, name: &Ident) -> Checked<FloatKind> {
    let formats = [FloatKind::F16, FloatKind::BF16, FloatKind::F32];
    formats.into_iter().find(|format| format.keyword() == name.text).ok_or_else(|| {
        let message = "the floats of a data type are `f16`, `bf16` or `f32`";
        cx.error("bad-operand", name.span, message.into())
    })
}

fn check_target<'a>(cx: &mut Checker<'a>, entry: &DeclaredEntry<'a>) -> Checked<isa::Target> {
    let name = entry_name(cx, entry)?;
    let (mut features, mut comment) = (Vec::new(), DEFAULT_COMMENT);
    for (member, scope) in &flatten_entry(cx, entry)?.members {
        match &member.kind {
            MemberKind::Available(names) => add_features(cx, &mut features, names, scope)?,
            MemberKind::Isa(IsaMember::Comment(marker)) => {
                comment = &marker.text;
                if comment.is_empty() || !comment.chars().all(|c| c.is_ascii_punctuation()) {
                    let message = "a comment starts with punctuation, such as `;`";
                    return Err(cx.error("bad-syntax", marker.span, message.into()));
                }
            }
            _ => return Err(misplaced(cx, member, "a target", entry)),
        }
    }
    Ok(isa::Target {
        module: entry.scope.module,
        name,
        docs: docs_of(cx, entry.docs, &entry.scope),
        span: entry.ast.name.span,
        features,
        comment: comment.to_owned(),
    })
}

fn entry_name<'a>(cx: &mut Checker<'a>, entry: &DeclaredEntry<'a>) -> Checked<String> {
    let name = constant_text(cx, &entry.ast.name, &entry.scope)?;
    assembly_word(cx, name, entry.ast.name.span)
}

/// Refuses a name that assembly would not read as one word.
fn assembly_word(cx: &mut Checker, name: String, span: Span) -> Checked<String> {
    if name.split('.').all(is_word) && !name.starts_with(|c: char| c.is_ascii_digit()) {
        return Ok(name);
    }
    let message = format!("{name:?} cannot be a name in assembly");
    let note = "a name is letters, digits and `_`, with dots between its parts";
    Err(cx.report(Diagnostic::error("bad-name", span, message).note(note)))
}

fn check_entry_names(cx: &mut Checker) {
    let targets = cx.model.targets.iter().map(|it| (true, it.module, &it.name, it.span));
    let instructions = cx.model.instructions.iter().map(|it| (false, it.module, &it.name, it.span));
    let (mut seen, mut repeated) = (HashMap::new(), Vec::new());
    for (is_target, module, name, span) in targets.chain(instructions) {
        let first = seen.insert((is_target, module, name), span);
        repeated.extend(first.map(|first| (name.clone(), span, first)));
    }
    for (name, span, first) in repeated {
        cx.reporter.duplicate(&name, span, first);
    }
}

/// What was written for `expr`, looking through arguments and a constant.
fn written_for<'a>(cx: &mut Checker<'a>, expr: &'a ast::Expr, scope: &Scope<'a>) -> Closure<'a> {
    match cx.entity(expr, scope) {
        Some(Entity::Const(_, None, value)) => value,
        _ => scope.follow(expr),
    }
}

/// The first and the last of a range, or twice a single number. No list is made of it.
fn check_bounds<'a>(
    cx: &mut Checker<'a>,
    expr: &'a ast::Expr,
    scope: &Scope<'a>,
) -> Checked<(i64, i64)> {
    let Closure { expr, scope } = written_for(cx, expr, scope);
    let ExprKind::Binary(op @ (BinaryOp::Range | BinaryOp::RangeInclusive), from, to) = &expr.kind
    else {
        return constant_int(cx, expr, &scope).map(|only| (only, only));
    };
    let (first, end) = (constant_int(cx, from, &scope)?, constant_int(cx, to, &scope)?);
    let last = end.checked_sub(i64::from(*op == BinaryOp::Range)).filter(|&last| first <= last);
    let last = last.ok_or_else(|| cx.error("bad-range", expr.span, "this is empty".into()))?;
    Ok((first, last))
}
