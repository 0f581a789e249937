//! One instruction, from its flattened members.

use super::DeclaredEntry;
use super::members::{Flat, operand_name};
use crate::check::Checker;
use crate::check::body::Subject;
use crate::check::origin::Source;
use crate::check::report::Checked;
use crate::check::scope::Scope;
use crate::check::stmt::binding_names;
use crate::diagnostic::Diagnostic;
use crate::model::isa::{Instruction, Operand, OperandRole};
use crate::model::plan::{Expr, Role};
use crate::model::{FunctionId, Ty};
use crate::syntax::ast::{self, FieldKind, IsaMember, MemberKind, StmtKind};

impl<'a> Checker<'a> {
    pub(super) fn check_instruction(&mut self, entry: &DeclaredEntry<'a>) -> Checked<Instruction> {
        let (name, span, flat) =
            (self.entry_name(entry)?, entry.ast.name.span, self.flatten(entry)?);
        let Some(encoding) = flat.encoding else {
            let message = format!("`{name}` has no encoding");
            let help = format!("name one among its classes, as in `instruction {name}: Encoding`");
            return Err(self.report(Diagnostic::error("bad-bits", span, message).help(help)));
        };
        let mut instruction = Instruction {
            module: entry.scope.module,
            mnemonics: vec![name.clone()],
            name,
            docs: self.docs(entry.docs, &entry.scope),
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
                _ => self.add_to_instruction(&mut instruction, member, scope, entry)?,
            }
        }
        self.check_operand_pairs(&instruction.operands)?;
        instruction.syntax = self.operand_syntax(&instruction.operands, format)?;
        instruction.verify = self.lower_rules(&instruction, &flat)?;
        self.lay_out(&mut instruction, &flat)?;
        self.isa.members.push(flat.members);
        Ok(instruction)
    }

    fn add_to_instruction(
        &mut self,
        instruction: &mut Instruction,
        member: &'a ast::Member,
        scope: &Scope<'a>,
        entry: &DeclaredEntry<'a>,
    ) -> Checked<()> {
        match &member.kind {
            MemberKind::Field(field)
                if matches!(field.kind, FieldKind::Operand | FieldKind::Result) =>
            {
                instruction.operands.push(self.plain_operand(field, member, scope)?);
            }
            MemberKind::Isa(IsaMember::Modifier { name, kind, default, is_shown }) => {
                let (named, role) = ((name, &member.docs), OperandRole::Modifier);
                let default = default.as_ref().map(|value| (value, *is_shown));
                instruction.operands.push(self.check_operand(named, role, kind, default, scope)?);
            }
            MemberKind::Isa(IsaMember::Mnemonics(names)) => {
                let mnemonics = names.iter().map(|name| {
                    let text =
                        self.constant_str(name.span, |this| this.lower_as(name, scope, &Ty::Str))?;
                    self.assembly_word(text, name.span)
                });
                instruction.mnemonics = mnemonics.collect::<Checked<_>>()?;
            }
            MemberKind::Isa(IsaMember::Width(width)) => {
                instruction.width = self.check_width(width, scope)?;
            }
            MemberKind::Available(names) => {
                self.add_features(&mut instruction.features, names, scope)?
            }
            MemberKind::Stmt(stmt) => instruction.rules.push(stmt.span),
            // These name operands, and so wait for all of them.
            MemberKind::Isa(IsaMember::Bits { .. }) => {}
            _ => return Err(self.misplaced(member, "an instruction", entry)),
        }
        Ok(())
    }

    fn plain_operand(
        &mut self,
        field: &'a ast::Field,
        member: &ast::Member,
        scope: &Scope<'a>,
    ) -> Checked<Operand> {
        let ast::Field {
            pattern: Some(kind), optional: false, segments: None, default: None, ..
        } = field
        else {
            let message = "an instruction's operand has a kind, and is always written";
            return Err(self.bad_operand(member.span, message));
        };
        let role = match field.kind {
            FieldKind::Result => OperandRole::Destination,
            _ => OperandRole::Source,
        };
        self.check_operand((&field.name, &member.docs), role, kind, None, scope)
    }

    fn lay_out(&mut self, instruction: &mut Instruction, flat: &Flat<'a>) -> Checked<()> {
        if instruction.width == 0 {
            let encoding = &self.model[instruction.encoding];
            let message = format!("`{}` does not say its `width`", encoding.name);
            return Err(self.error("bad-bits", encoding.span, message));
        }
        for (member, scope) in &flat.members {
            if let MemberKind::Isa(IsaMember::Bits { name, range, value }) = &member.kind {
                let named = (name, &member.docs);
                let field = self.check_field(named, range, value.as_ref(), instruction, scope)?;
                instruction.fields.push(field);
            }
        }
        instruction.fields.sort_by_key(|field| field.at);
        self.check_coverage(instruction)
    }

    /// A function of the operands' codes. Each statement sees those and the `let`s before it.
    fn lower_rules(
        &mut self,
        instruction: &Instruction,
        flat: &Flat<'a>,
    ) -> Checked<Option<FunctionId>> {
        if instruction.rules.is_empty() {
            return Ok(None);
        }
        let code = self.final_code(Role::Plain, Subject::Detached, |this| {
            let mut own = Scope::of(instruction.module);
            let mut names = Vec::new();
            for name in flat.members.iter().filter_map(|(member, _)| operand_name(member)) {
                let local = this.body.param(&name.text, Ty::Int);
                own = this.with_local(&own, &name.text, local);
                names.push(name.text.as_str());
            }
            for (member, scope) in &flat.members {
                let MemberKind::Stmt(stmt) = &member.kind else { continue };
                let after =
                    this.lower_stmts(std::slice::from_ref(stmt), &copy(&names, &own, scope))?;
                if let StmtKind::Let { binding, .. } = &stmt.kind {
                    let bound: Vec<_> =
                        binding_names(binding).iter().map(|it| it.text.as_str()).collect();
                    own = copy(&bound, &after, &own);
                    names.extend(bound);
                }
            }
            Ok(Expr::Unit.of(Ty::Unit))
        })?;
        let source = Source::item(instruction.span, format!("verify {}", instruction.name), false);
        Ok(Some(self.intern(source, code)))
    }
}

/// `into`, with what `names` mean in `from`.
fn copy<'a>(names: &[&'a str], from: &Scope<'a>, into: &Scope<'a>) -> Scope<'a> {
    let meanings = names.iter().filter_map(|name| Some((name, from.get(name)?.clone())));
    meanings.fold(into.clone(), |scope, (name, meaning)| scope.with(name, meaning))
}
