//! Statements: bindings, loops, rules and tables.

use super::body::LONGEST_CHAIN;
use super::expr::binding_name;
use super::report::{Checked, Stop, counted, listing, recover};
use super::scope::{Meaning, Scope};
use super::{Checker, Typed};
use crate::model::Ty;
use crate::model::plan::{Expr, Stmt};
use crate::model::primitive::Primitive;
use crate::syntax::ast::{self, BinaryOp, Binding, ExprKind, StmtKind};

impl<'a> Checker<'a> {
    /// Emits the statements, and gives the scope after them.
    pub(super) fn lower_stmts(
        &mut self,
        stmts: &'a [ast::Stmt],
        scope: &Scope<'a>,
    ) -> Checked<Scope<'a>> {
        let mut scope = scope.clone();
        for stmt in stmts {
            match (recover(self.lower_stmt(stmt, &scope))?, &stmt.kind) {
                (Some(after), _) => scope = after,
                (None, StmtKind::Let { binding, .. }) => {
                    for name in binding_names(binding) {
                        scope = scope.with(&name.text, Meaning::Poisoned);
                    }
                }
                (None, _) => {}
            }
        }
        Ok(scope)
    }

    pub(super) fn lower_block(
        &mut self,
        stmts: &'a [ast::Stmt],
        tail: Option<&'a ast::Expr>,
        scope: &Scope<'a>,
        hint: Option<&Ty>,
    ) -> Checked<Typed> {
        let scope = self.lower_stmts(stmts, scope)?;
        tail.map_or(Ok(Expr::Unit.of(Ty::Unit)), |tail| self.lower(tail, &scope, hint))
    }

    pub(super) fn lower_stmt(
        &mut self,
        stmt: &'a ast::Stmt,
        scope: &Scope<'a>,
    ) -> Checked<Scope<'a>> {
        self.nested(stmt.span, |this| {
            match &stmt.kind {
                StmtKind::Let { binding, ty, value } => {
                    let value = this.lower_let(ty.as_ref(), value, scope)?;
                    let local = this.body.bind(binding_name(binding), value);
                    return this.bind_value(binding, this.body.read(local), scope);
                }
                StmtKind::Require(require) => this.lower_require(require, scope)?,
                StmtKind::For { binding, list, body } => {
                    let list = this.lower_list(list, scope)?;
                    this.emit_for(binding, list, scope, |this, scope| {
                        this.lower_stmts(body, scope).map(drop)
                    })?;
                }
                StmtKind::Table(table) => this.lower_table(table, scope)?,
                StmtKind::Expr(expr) => {
                    let value = this.lower(expr, scope, None)?;
                    if !matches!(value.ty.item(), Ty::Unit | Ty::Term) {
                        let message = format!("this {} is not used", this.show(&value.ty));
                        let mut diagnostic =
                            crate::diagnostic::Diagnostic::error("unused", expr.span, message);
                        if value.ty == Ty::Bool {
                            diagnostic =
                                diagnostic.help("put `require` before it to make it a rule");
                        }
                        return Err(this.report(diagnostic));
                    }
                    this.body.run(value.expr);
                }
            }
            Ok(scope.clone())
        })
    }

    pub(super) fn lower_let(
        &mut self,
        ty: Option<&ast::Ty>,
        value: &'a ast::Expr,
        scope: &Scope<'a>,
    ) -> Checked<Typed> {
        match ty {
            Some(ty) => {
                let ty = self.resolve_ty(ty, scope)?;
                Ok(self.lower_as(value, scope, &ty)?.of(ty))
            }
            None => self.lower_settled(value, scope, None),
        }
    }

    pub(super) fn emit_for(
        &mut self,
        binding: &'a Binding,
        list: Typed,
        scope: &Scope<'a>,
        body: impl FnOnce(&mut Self, &Scope<'a>) -> Checked<()>,
    ) -> Checked<()> {
        let item = self.body.local(binding_name(binding), list.ty.item().clone());
        let turn = |this: &mut Self| {
            let scope = this.bind_value(binding, this.body.read(item), scope)?;
            body(this, &scope)
        };
        let stmts = self.in_loop(|this| this.block(turn))?;
        self.body.emit(Stmt::For(item, list.expr, stmts));
        Ok(())
    }

    /// Names a local's value, or its parts.
    pub(super) fn bind_value(
        &mut self,
        binding: &'a Binding,
        value: Typed,
        scope: &Scope<'a>,
    ) -> Checked<Scope<'a>> {
        self.bind_parts(binding, value, scope, &mut |this, name, part| {
            let part = match part.expr {
                Expr::Local(_) => part,
                _ if name == "_" => part,
                _ => {
                    let local = this.body.bind(name, part);
                    this.body.read(local)
                }
            };
            Meaning::Local(this.body.serial, part)
        })
    }

    pub(super) fn bind_parts(
        &mut self,
        binding: &'a Binding,
        value: Typed,
        scope: &Scope<'a>,
        meaning: &mut impl FnMut(&mut Self, &'a str, Typed) -> Meaning<'a>,
    ) -> Checked<Scope<'a>> {
        match (binding, &value.ty) {
            (Binding::Name(name), _) => {
                Ok(scope.with(&name.text, meaning(self, &name.text, value)))
            }
            (Binding::Tuple(_, span), Ty::Optional(_)) => {
                self.bind_parts(binding, self.unwrapped(value, *span), scope, meaning)
            }
            (Binding::Tuple(names, _), Ty::Tuple(types)) if names.len() == types.len() => {
                let mut scope = scope.clone();
                for (position, (name, ty)) in names.iter().zip(types).enumerate() {
                    let part = value.expr.clone().project(position).of(ty.clone());
                    scope = self.bind_parts(name, part, &scope, meaning)?;
                }
                Ok(scope)
            }
            (Binding::Tuple(names, span), ty) => {
                let message =
                    format!("expected a tuple of {}, found {}", names.len(), self.show(ty));
                Err(self.error("type-mismatch", *span, message))
            }
        }
    }

    /// Fails with what `message` gives unless `holds`.
    pub(super) fn insist(
        &mut self,
        holds: Expr,
        message: impl FnOnce(&mut Self) -> Checked<(Expr, Option<Expr>)>,
    ) -> Checked<()> {
        let failure = self.block(|this| {
            let (message, at) = message(this)?;
            this.body.emit(Stmt::Fail(message, at));
            Ok(())
        })?;
        self.body.branch(holds.negated(), failure, Vec::new());
        Ok(())
    }

    /// It needs no message, since the op is then printed in generic form.
    pub(super) fn insist_in_replay(&mut self, holds: Expr) -> Checked<()> {
        if holds != Expr::Bool(true) {
            self.body.run(Primitive::Insist.on([holds]));
        }
        Ok(())
    }

    pub(super) fn lower_require(
        &mut self,
        rule: &'a ast::Require,
        scope: &Scope<'a>,
    ) -> Checked<()> {
        let holds = self.lower_as(&rule.condition, scope, &Ty::Bool)?;
        let message = |this: &mut Self| {
            let text = match &rule.message {
                Some(text) => this.lower_text(text, scope)?,
                None => this.explain(&rule.condition, scope)?,
            };
            Ok(this.trace.of_rule(rule.condition.span, text))
        };
        let at = rule.at.as_ref().map(|at| &at.kind);
        if self.body.is_replay && self.body.is_parser {
            return self.insist_in_replay(holds);
        }
        if self.body.is_parser && matches!(at, Some(ExprKind::Name(name)) if name.text == "next") {
            let failure = self.block(|this| {
                let message = message(this)?;
                this.body.run(Primitive::FailAtNext.on([message]));
                Ok(())
            })?;
            self.body.branch(holds.negated(), failure, Vec::new());
            return Ok(());
        }
        self.insist(holds, |this| {
            let message = message(this)?;
            let at = rule.at.as_ref().map(|op| this.lower_as(op, scope, &Ty::Op)).transpose()?;
            Ok((message, at))
        })
    }

    /// Quotes a rule that failed, with the values that made it fail.
    fn explain(&mut self, condition: &'a ast::Expr, scope: &Scope<'a>) -> Checked<Expr> {
        let mut pieces = vec![Expr::text(format!("requires `{}`", self.spell(condition.span)))];
        let mut operands = Vec::new();
        deciding_operands(condition, &mut operands);
        let mut shown = Vec::new();
        for operand in operands {
            let text = self.spell(operand.span);
            let is_constant = matches!(&operand.kind, ExprKind::Name(name)
                if scope.get(&name.text).is_none() && self.member(&name.text, scope).is_none());
            if is_constant || shown.contains(&text) {
                continue;
            }
            let value = self.lower(operand, scope, None)?;
            if !value.expr.is_literal() || matches!(operand.kind, ExprKind::Name(_)) {
                let joint = if shown.is_empty() { ", but" } else { " and" };
                pieces.extend([Expr::text(format!("{joint} `{text}` is ")), self.shown(value)]);
                shown.push(text);
            }
        }
        Ok(Expr::joined(pieces))
    }

    fn lower_table(&mut self, table: &'a ast::Table, scope: &Scope<'a>) -> Checked<()> {
        let ast::Table { head, rows } = table;
        self.charge_chain(head.span, rows.len().min(LONGEST_CHAIN))?;
        let mut keys = Vec::new();
        for key in &head.keys {
            let value = self.lower_subject(key, scope)?;
            keys.push(self.body.keep("key", value));
        }
        let mut given = Vec::new();
        for (key, value) in head.keys.iter().zip(&keys) {
            let joint = if given.is_empty() { "" } else { " and " };
            let text = Expr::text(format!("{joint}`{}` is ", self.spell(key.span)));
            given.extend([text, self.shown(value.clone())]);
        }
        let mut arms = Vec::new();
        for row in rows {
            arms.extend(recover(self.lower_row(head, row, &keys, &given, scope))?);
        }
        let message = match (head.keys.as_slice(), keys.pop()) {
            ([key], Some(value)) if arms.len() == rows.len() && rows.len() <= LONGEST_CHAIN => {
                let fits: Vec<_> =
                    rows.iter().map(|row| self.describe(&row.keys[0], scope)).collect();
                let (key, fits) = (self.spell(key.span), listing(&fits, "or"));
                vec![Expr::text(format!("`{key}` must be {fits}, but is ")), self.shown(value)]
            }
            _ => [vec![Expr::text("is not supported when ")], given].concat(),
        };
        let message = self.trace.of_rule(head.span, Expr::joined(message));
        self.body.first_of(arms, vec![Stmt::Fail(message, None)]);
        Ok(())
    }

    /// Whether a row applies, and what it then checks.
    fn lower_row(
        &mut self,
        head: &'a ast::Row,
        row: &'a ast::Row,
        keys: &[Typed],
        given: &[Expr],
        scope: &Scope<'a>,
    ) -> Checked<(Expr, Vec<Stmt>)> {
        if (row.keys.len(), row.values.len()) != (head.keys.len(), head.values.len()) {
            let (left, right) = (counted(head.keys.len(), "column"), head.values.len());
            let message = format!("each row needs {left} before `=>` and {right} after it");
            return Err(self.error("bad-table", row.span, message));
        }
        let mut matches = Expr::Bool(true);
        for (pattern, key) in row.keys.iter().zip(keys) {
            matches = matches.and(self.lazy_test(|this| this.test(pattern, scope, key))?);
        }
        let checks = self.block(|this| {
            for (column, pattern) in head.values.iter().zip(&row.values) {
                let value = this.lower_subject(column, scope)?;
                let value = this.body.keep("found", value);
                let holds = this.test(pattern, scope, &value)?;
                let (column, fits) = (this.spell(column.span), this.describe(pattern, scope));
                let mut message = vec![Expr::text(format!("`{column}` must be {fits} when "))];
                message.extend(given.iter().cloned());
                message.extend([Expr::text(", but is "), this.shown(value)]);
                let message = this.trace.of_rule(head.span, Expr::joined(message));
                this.insist(holds, |_| Ok((message, None)))?;
            }
            Ok::<_, Stop>(())
        })?;
        Ok((matches, checks))
    }
}

/// Collects the operands that were surely evaluated if `condition` came out false.
fn deciding_operands<'a>(condition: &'a ast::Expr, operands: &mut Vec<&'a ast::Expr>) {
    match &condition.kind {
        ExprKind::Binary(BinaryOp::Or, left, right) => {
            deciding_operands(left, operands);
            deciding_operands(right, operands);
        }
        ExprKind::Binary(BinaryOp::Implies, _, only) | ExprKind::Binary(BinaryOp::And, only, _) => {
            deciding_operands(only, operands);
        }
        ExprKind::Not(inner) => match &inner.kind {
            ExprKind::Binary(BinaryOp::Is | BinaryOp::In, left, _) => operands.push(left),
            ExprKind::Call(..) => deciding_operands(inner, operands),
            _ => {}
        },
        ExprKind::Binary(BinaryOp::Is | BinaryOp::In, left, _) => operands.push(left),
        ExprKind::Binary(_, left, right) => {
            operands.push(left);
            // The right side may lean on the left for the enum of its cases.
            if !matches!(right.kind, ExprKind::List(_) | ExprKind::Binary(BinaryOp::BitOr, ..)) {
                operands.push(right);
            }
        }
        ExprKind::Call(_, args) => {
            let values = args.iter().map(|arg| &arg.value);
            operands.extend(values.filter(|value| {
                matches!(value.kind, ExprKind::Name(_) | ExprKind::Call(..) | ExprKind::Index(..))
            }));
        }
        _ => {}
    }
}

pub(super) fn binding_names(binding: &Binding) -> Vec<&ast::Ident> {
    match binding {
        Binding::Name(name) => vec![name],
        Binding::Tuple(parts, _) => parts.iter().flat_map(binding_names).collect(),
    }
}
