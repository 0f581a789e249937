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

use self::kind::Leaf;
use super::declare::is_word;
use super::report::Checked;
use super::scope::{Closure, Entity, Scope};
use super::{Checker, Lazy};
use crate::diagnostic::Diagnostic;
use crate::model::{DataTypeId, OperandKindId, isa};
use crate::source::Span;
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

impl<'a> Checker<'a> {
    /// Gives the item's name and meaning, if other items can mention it.
    pub(super) fn declare_isa(
        &mut self,
        item: &'a IsaItem,
        docs: &'a ast::Docs,
        scope: &Scope<'a>,
    ) -> Option<(&'a Ident, Entity<'a>)> {
        let entry = |ast| DeclaredEntry { ast, docs, scope: scope.clone() };
        match item {
            IsaItem::Target(ast) => self.isa.targets.push(entry(ast)),
            IsaItem::Instruction(ast) => self.isa.instructions.push(entry(ast)),
            IsaItem::Kind(ast) => {
                let (Ident { text: name, span }, family) = (ast.name.clone(), ast.family);
                let (module, docs, forms) = (scope.module, self.docs(docs, scope), Vec::new());
                let id = OperandKindId(self.isa.kinds.len());
                let kind = isa::OperandKind { module, family, name, docs, span, forms };
                self.model.operand_kinds.push(kind);
                self.isa.kinds.push(DeclaredKind {
                    ast,
                    scope: scope.clone(),
                    leaves: Lazy::Waiting,
                });
                return Some((&ast.name, Entity::OperandKind(id)));
            }
            IsaItem::DataType { name, floats } => {
                let floats = floats.as_ref().and_then(|floats| self.float_format(floats).ok());
                let (id, docs) = (DataTypeId(self.model.data_types.len()), self.docs(docs, scope));
                self.model.data_types.push(isa::DataType { name: name.text.clone(), docs, floats });
                return Some((name, Entity::DataType(id)));
            }
            IsaItem::Encoding(template) => {
                let (Ident { text: name, span }, docs) =
                    (template.name.clone(), self.docs(docs, scope));
                self.model.encodings.push(isa::Encoding { name, docs, span });
                return Some((&template.name, Entity::Template(template, scope.clone(), None)));
            }
        }
        None
    }

    pub(super) fn check_instruction_sets(&mut self) {
        for id in (0..self.isa.kinds.len()).map(OperandKindId) {
            let _ = self.metered(|this| this.leaves(id, this.model[id].span));
        }
        let (targets, instructions) =
            (std::mem::take(&mut self.isa.targets), std::mem::take(&mut self.isa.instructions));
        if let Some(excess) = instructions.get(MAX_INSTRUCTIONS) {
            let message = format!("there are more than {MAX_INSTRUCTIONS} instructions");
            self.error("limit", excess.ast.name.span, message);
            return;
        }
        for entry in &targets {
            let target = self.metered(|this| this.check_target(entry)).0;
            self.model.targets.extend(target);
        }
        for entry in &instructions {
            let instruction = self.metered(|this| this.check_instruction(entry)).0;
            self.model.instructions.extend(instruction);
        }
        self.check_entry_names();
        // With a target missing, every instruction would be blamed.
        if self.model.targets.len() == targets.len() {
            self.check_clashes();
        }
    }

    fn float_format(&mut self, name: &Ident) -> Checked<FloatKind> {
        let formats = [FloatKind::F16, FloatKind::BF16, FloatKind::F32];
        formats.into_iter().find(|format| format.keyword() == name.text).ok_or_else(|| {
            let message = "the floats of a data type are `f16`, `bf16` or `f32`";
            self.error("bad-operand", name.span, message.into())
        })
    }

    fn check_target(&mut self, entry: &DeclaredEntry<'a>) -> Checked<isa::Target> {
        let name = self.entry_name(entry)?;
        let (mut features, mut comment) = (Vec::new(), DEFAULT_COMMENT);
        for (member, scope) in &self.flatten(entry)?.members {
            match &member.kind {
                MemberKind::Available(names) => self.add_features(&mut features, names, scope)?,
                MemberKind::Isa(IsaMember::Comment(marker)) => {
                    comment = &marker.text;
                    if comment.is_empty() || !comment.chars().all(|c| c.is_ascii_punctuation()) {
                        let message = "a comment starts with punctuation, such as `;`";
                        return Err(self.error("bad-syntax", marker.span, message.into()));
                    }
                }
                _ => return Err(self.misplaced(member, "a target", entry)),
            }
        }
        Ok(isa::Target {
            module: entry.scope.module,
            name,
            docs: self.docs(entry.docs, &entry.scope),
            span: entry.ast.name.span,
            features,
            comment: comment.to_owned(),
        })
    }

    fn entry_name(&mut self, entry: &DeclaredEntry<'a>) -> Checked<String> {
        let name = self.constant_text(&entry.ast.name, &entry.scope)?;
        self.assembly_word(name, entry.ast.name.span)
    }

    /// Refuses a name that assembly would not read as one word.
    fn assembly_word(&mut self, name: String, span: Span) -> Checked<String> {
        if name.split('.').all(is_word) && !name.starts_with(|c: char| c.is_ascii_digit()) {
            return Ok(name);
        }
        let message = format!("{name:?} cannot be a name in assembly");
        let note = "a name is letters, digits and `_`, with dots between its parts";
        Err(self.report(Diagnostic::error("bad-name", span, message).note(note)))
    }

    fn check_entry_names(&mut self) {
        let targets = self.model.targets.iter().map(|it| (true, it.module, &it.name, it.span));
        let instructions =
            self.model.instructions.iter().map(|it| (false, it.module, &it.name, it.span));
        let (mut seen, mut repeated) = (HashMap::new(), Vec::new());
        for (is_target, module, name, span) in targets.chain(instructions) {
            let first = seen.insert((is_target, module, name), span);
            repeated.extend(first.map(|first| (name.clone(), span, first)));
        }
        for (name, span, first) in repeated {
            self.duplicate(&name, span, first);
        }
    }

    fn add_features(
        &mut self,
        features: &mut Vec<String>,
        names: &'a [ast::Expr],
        scope: &Scope<'a>,
    ) -> Checked<()> {
        for name in names {
            let Some(Entity::Feature(feature)) = self.callee(name, scope) else {
                return Err(self.expected_item("a feature", name, scope));
            };
            if !features.iter().any(|other| other == feature) {
                features.push(feature.to_owned());
            }
        }
        Ok(())
    }

    /// What was written for `expr`, looking through arguments and a constant.
    fn written(&mut self, expr: &'a ast::Expr, scope: &Scope<'a>) -> Closure<'a> {
        match self.entity(expr, scope) {
            Some(Entity::Const(_, None, value)) => value,
            _ => scope.follow(expr),
        }
    }

    /// The first and the last of a range, or twice a single number. No list is made of it.
    fn bounds(&mut self, expr: &'a ast::Expr, scope: &Scope<'a>) -> Checked<(i64, i64)> {
        let Closure { expr, scope } = self.written(expr, scope);
        let ExprKind::Binary(op @ (BinaryOp::Range | BinaryOp::RangeInclusive), from, to) =
            &expr.kind
        else {
            return self.constant_int(expr, &scope).map(|only| (only, only));
        };
        let (first, end) = (self.constant_int(from, &scope)?, self.constant_int(to, &scope)?);
        let last = end.checked_sub(i64::from(*op == BinaryOp::Range)).filter(|&last| first <= last);
        let last =
            last.ok_or_else(|| self.error("bad-range", expr.span, "this is empty".into()))?;
        Ok((first, last))
    }
}
