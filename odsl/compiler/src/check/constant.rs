//! What is worked out while items are declared: loops, constants, and text with values in it.

use odsl_ir::Datum;

use super::body::Subject;
use super::report::{Checked, Stop};
use super::scope::{Closure, Entity, Meaning, Scope};
use super::{Checker, Typed};
use crate::diagnostic::Diagnostic;
use crate::model::plan::{Expr, Role};
use crate::model::{Docs, Ty};
use crate::source::Span;
use crate::syntax::ast::{self, Binding, ExprKind, Ident};

/// How many turns all loops over items may take together.
const MAX_TURNS: usize = 100_000;

impl<'a> Checker<'a> {
    /// One scope for each turn of a loop.
    pub(super) fn loop_scopes(
        &mut self,
        binding: &'a Binding,
        list: &'a ast::Expr,
        scope: &Scope<'a>,
        turns: &mut usize,
    ) -> Checked<Vec<Scope<'a>>> {
        let mut count = |this: &mut Self, more: usize| {
            if *turns > MAX_TURNS {
                return Err(Stop::Reported);
            }
            *turns += more;
            let message = || format!("loops go past the limit of {MAX_TURNS} turns");
            (*turns <= MAX_TURNS)
                .then_some(())
                .ok_or_else(|| this.error("limit", list.span, message()))
        };
        // The items of a written list stay expressions, so they can be patterns and names too.
        let mut written = scope.follow(list);
        if let Some(Entity::Const(_, None, value)) = self.entity(written.expr, &written.scope) {
            written = value;
        }
        if let ExprKind::List(items) = &written.expr.kind {
            count(self, items.len())?;
            let items = items.iter().map(|item| written.scope.follow(item));
            return items.map(|item| self.bind_written(binding, item, scope)).collect();
        }
        let (value, ty) = self.constant(list.span, |this| this.lower_list(list, scope))?;
        let Datum::List(items) = value else { return Ok(Vec::new()) };
        count(self, items.len())?;
        let bind = |item| {
            let value = self.literal(item, ty.item(), list.span)?;
            self.bind_parts(binding, value, scope, &mut |_, _, part| Meaning::Constant(part))
        };
        items.iter().map(bind).collect()
    }

    fn bind_written(
        &mut self,
        binding: &'a Binding,
        item: Closure<'a>,
        scope: &Scope<'a>,
    ) -> Checked<Scope<'a>> {
        match (binding, &item.expr.kind) {
            (Binding::Name(name), _) => Ok(scope.with(&name.text, Meaning::Argument(item, None))),
            (Binding::Tuple(names, _), ExprKind::Tuple(parts)) if names.len() == parts.len() => {
                names.iter().zip(parts).try_fold(scope.clone(), |scope, (name, part)| {
                    self.bind_written(name, item.scope.follow(part), &scope)
                })
            }
            (Binding::Tuple(names, _), _) => {
                let message = format!("expected a tuple of {}", names.len());
                Err(self.error("type-mismatch", item.expr.span, message))
            }
        }
    }

    /// Evaluates what `lower` gives, now.
    pub(super) fn constant(
        &mut self,
        span: Span,
        lower: impl FnOnce(&mut Self) -> Checked<Typed>,
    ) -> Checked<(Datum, Ty)> {
        let code = self.final_code(Role::Plain, Subject::Detached, lower)?;
        match crate::eval::constant(&self.model, &self.ctx, &code) {
            Ok(value) => Ok((value, code.result)),
            Err(error) => {
                let message = format!("cannot evaluate this: {}", error.message());
                Err(self.error("evaluation", span, message))
            }
        }
    }

    pub(super) fn constant_int(&mut self, expr: &'a ast::Expr, scope: &Scope<'a>) -> Checked<i64> {
        let lower = |this: &mut Self| Ok(this.lower_as(expr, scope, &Ty::Int)?.of(Ty::Int));
        match self.constant(expr.span, lower)?.0 {
            Datum::Int(value) => Ok(value),
            _ => unreachable!("the plan has type `int`"),
        }
    }

    pub(super) fn constant_str(
        &mut self,
        span: Span,
        lower: impl FnOnce(&mut Self) -> Checked<Expr>,
    ) -> Checked<String> {
        match self.constant(span, |this| Ok(lower(this)?.of(Ty::Str)))?.0 {
            Datum::Str(text) => Ok(text.to_string()),
            _ => unreachable!("the plan has type `str`"),
        }
    }

    pub(super) fn constant_text(
        &mut self,
        text: &'a ast::Text,
        scope: &Scope<'a>,
    ) -> Checked<String> {
        match text.pieces.as_slice() {
            [ast::Piece::Text(plain)] => Ok(plain.clone()),
            _ => self.constant_str(text.span, |this| this.lower_text(text, scope)),
        }
    }

    /// The expression that gives `value`.
    fn literal(&mut self, value: &Datum, ty: &Ty, span: Span) -> Checked<Typed> {
        let expr = match (value, ty) {
            (Datum::Bool(value), _) => Expr::Bool(*value),
            (Datum::Int(value), Ty::Int | Ty::Enum(_)) => Expr::Int(*value),
            (Datum::Str(text), Ty::Str) => Expr::text(text.to_string()),
            (Datum::Type(it), Ty::Type) if it.is_int_or_index() || it.is_float() => {
                Expr::Scalar(*it)
            }
            (Datum::List(items), Ty::List(ty)) => {
                let items = items.iter().map(|item| Ok(self.literal(item, ty, span)?.expr));
                Expr::List((**ty).clone(), items.collect::<Checked<_>>()?)
            }
            (Datum::List(items), Ty::Tuple(types)) => {
                let items = items.iter().zip(types);
                let items = items.map(|(item, ty)| Ok(self.literal(item, ty, span)?.expr));
                Expr::Tuple(items.collect::<Checked<_>>()?)
            }
            _ => {
                let message = format!("a loop cannot compute items of type {}", self.show(ty));
                let help = "write the list out";
                return Err(self.report(Diagnostic::error("evaluation", span, message).help(help)));
            }
        };
        Ok(expr.of(ty.clone()))
    }

    /// A doc comment, with each `${name}` of a loop or a class filled in.
    pub(super) fn docs(&mut self, lines: &ast::Docs, scope: &Scope<'a>) -> Docs {
        let fill = |line: &Ident| {
            let mut parts = line.text.split("${");
            let mut text = parts.next().unwrap_or_default().to_owned();
            for part in parts {
                match part.split_once('}') {
                    Some((name, rest)) if scope.get(name).is_some() => {
                        text += &self.spell_binding(name, line.span, scope);
                        text += rest;
                    }
                    _ => text.extend(["${", part]),
                }
            }
            (text, line.span)
        };
        Docs(lines.iter().map(fill).collect())
    }

    fn spell_binding(&mut self, name: &str, span: Span, scope: &Scope<'a>) -> String {
        match scope.get(name).cloned() {
            Some(Meaning::Argument(given, _)) => {
                let Closure { expr, scope } = given.scope.follow(given.expr);
                match &expr.kind {
                    ExprKind::Text(text) => self.constant_text(text, &scope).unwrap_or_default(),
                    ExprKind::Name(name) if scope.get(&name.text).is_some() => {
                        self.spell_binding(&name.text, span, &scope)
                    }
                    _ => self.spell(expr.span),
                }
            }
            Some(Meaning::Constant(value)) => {
                let text = |this: &mut Self| Ok(Expr::joined([this.shown(value)]));
                self.constant_str(span, text).unwrap_or_default()
            }
            _ => name.to_owned(),
        }
    }
}
