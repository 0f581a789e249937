//! Puts patterns into words, for messages and documentation.

use super::Checker;
use super::layout::Member;
use super::report::listing;
use super::scope::{Closure, Entity, Meaning, Scope, application};
use super::variable::Kind;
use crate::syntax::ast::{self, Applied, BinaryOp, Dim, ExprKind, Piece, ShapedKind};
use crate::syntax::one_line;

/// How many names are opened before the rest are left as they are.
const MAX_OPENED: usize = 24;
/// Arguments that are used twice double the alternatives with each class.
const MAX_OPTIONS: usize = 1024;

impl<'a> Checker<'a> {
    /// What would match, as it reads after "must be".
    pub(super) fn describe(&mut self, pattern: &'a ast::Expr, scope: &Scope<'a>) -> String {
        self.describe_within(pattern, scope, &mut { MAX_OPENED })
    }

    fn describe_within(
        &mut self,
        pattern: &'a ast::Expr,
        scope: &Scope<'a>,
        budget: &mut usize,
    ) -> String {
        let mut options = Vec::new();
        self.collect_options(pattern, scope, budget, &mut options);
        listing(&options, "or")
    }

    fn collect_options(
        &mut self,
        pattern: &'a ast::Expr,
        scope: &Scope<'a>,
        budget: &mut usize,
        options: &mut Vec<String>,
    ) {
        if options.len() == MAX_OPTIONS {
            return;
        }
        let Closure { expr, scope } = scope.follow(pattern);
        if let Some((opened, called)) = self.open_name(expr, &scope, budget) {
            return match called {
                Some(text) => options.push(self.spell_called(text, &opened.scope, budget)),
                None => self.collect_options(opened.expr, &opened.scope, budget, options),
            };
        }
        let text = match &expr.kind {
            ExprKind::Binary(BinaryOp::BitOr, left, right) => {
                self.collect_options(left, &scope, budget, options);
                return self.collect_options(right, &scope, budget, options);
            }
            ExprKind::Wildcard => "anything".to_owned(),
            ExprKind::Binary(op @ (BinaryOp::Where | BinaryOp::In), first, rest) => {
                let word = if *op == BinaryOp::In { "in" } else { "where" };
                format!(
                    "{} {word} `{}`",
                    self.describe_within(first, &scope, budget),
                    self.spell_filled(rest, &scope)
                )
            }
            ExprKind::Binary(BinaryOp::BitAnd, left, right) => {
                let left = self.describe_within(left, &scope, budget);
                format!("{left} and {}", self.describe_within(right, &scope, budget))
            }
            ExprKind::List(items) if items.len() == 1 => {
                format!(
                    "a list whose items are {}",
                    self.describe_within(&items[0], &scope, budget)
                )
            }
            ExprKind::Applied(Applied::Type, inner) => self.describe_within(inner, &scope, budget),
            _ => format!("`{}`", self.spell_pattern(expr, &scope, budget)),
        };
        options.push(text);
    }

    /// The pattern behind a constraint or a type variable, with the constraint's `called` text.
    fn open_name(
        &mut self,
        expr: &'a ast::Expr,
        scope: &Scope<'a>,
        budget: &mut usize,
    ) -> Option<(Closure<'a>, Option<&'a ast::Text>)> {
        let (callee, args) = application(expr);
        let opened = if let ExprKind::Name(name) = &expr.kind
            && scope.get(&name.text).is_none()
            && let Some((layout, Member::Variable(index))) = self.member(&name.text, scope)
            && let Kind::Type(pattern) = &layout.variables[index].kind
        {
            (pattern.clone(), None)
        } else if let Entity::Constraint(constraint, home) = self.callee(callee, scope)? {
            let inner = self.bind_args(&constraint.params, &home, args, expr.span, scope).ok()?;
            (inner.close(&constraint.pattern), constraint.called.as_ref())
        } else {
            return None;
        };
        *budget = budget.checked_sub(1)?;
        Some(opened)
    }

    fn spell_called(
        &mut self,
        text: &'a ast::Text,
        scope: &Scope<'a>,
        budget: &mut usize,
    ) -> String {
        let mut words = String::new();
        for piece in &text.pieces {
            let is_in_code = words.matches('`').count() % 2 == 1;
            words += &match piece {
                Piece::Text(text) => text.clone(),
                Piece::Hole(expr) if is_in_code || !is_pattern_param(expr, scope) => {
                    self.spell_part(expr, scope, budget)
                }
                Piece::Hole(expr) => self.describe_within(expr, scope, budget),
            };
        }
        words
    }

    /// Like `spell_pattern`, in parentheses if it has alternatives.
    fn spell_part(
        &mut self,
        pattern: &'a ast::Expr,
        scope: &Scope<'a>,
        budget: &mut usize,
    ) -> String {
        match self.spell_pattern(pattern, scope, budget) {
            text if text.contains(" | ") && !text.starts_with('(') => format!("({text})"),
            text => text,
        }
    }

    fn spell_filled(&self, expr: &'a ast::Expr, scope: &Scope<'a>) -> String {
        one_line(&self.quote_expr(expr, scope))
    }

    /// The pattern as source, with arguments in place of parameters.
    fn spell_pattern(
        &mut self,
        pattern: &'a ast::Expr,
        scope: &Scope<'a>,
        budget: &mut usize,
    ) -> String {
        let Closure { expr, scope } = scope.follow(pattern);
        if let Some((opened, None)) = self.open_name(expr, &scope, budget) {
            return self.spell_pattern(opened.expr, &opened.scope, budget);
        }
        match &expr.kind {
            ExprKind::Name(name) => match scope.get(&name.text) {
                Some(Meaning::Argument(given, _)) => {
                    self.spell_pattern(given.expr, &given.scope, budget)
                }
                _ => name.text.clone(),
            },
            ExprKind::Binary(BinaryOp::BitOr, left, right) => {
                let left = self.spell_pattern(left, &scope, budget);
                format!("{left} | {}", self.spell_pattern(right, &scope, budget))
            }
            ExprKind::Shaped { kind, dims, element } => {
                let mut parts = if dims.is_none() { vec!["*".to_owned()] } else { Vec::new() };
                for dim in dims.iter().flatten() {
                    parts.push(match dim {
                        Dim::One(size) => self.spell_part(size, &scope, budget),
                        Dim::Rest(_, span) => self.spell(*span),
                    });
                }
                parts.push(self.spell_part(element, &scope, budget));
                let keyword = match kind {
                    ShapedKind::Vector => "vector",
                    ShapedKind::Tensor => "tensor",
                    ShapedKind::MemRef => "memref",
                };
                format!("{keyword}<{}>", parts.join(" x "))
            }
            _ => self.spell_filled(expr, &scope),
        }
    }
}

fn is_pattern_param(expr: &ast::Expr, scope: &Scope) -> bool {
    matches!(&expr.kind, ExprKind::Name(name) if matches!(scope.get(&name.text), Some(Meaning::Argument(_, None))))
}
