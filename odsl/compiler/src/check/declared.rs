//! What a field's pattern says of its type, so that `x.param` needs no `as`.

use std::rc::Rc;

use super::layout::{Layout, Member};
use super::report::Checked;
use super::scope::{Closure, Scope, application};
use super::{Checker, Typed};
use crate::model::plan::Expr;
use crate::model::{Arity, DefinitionId, DefinitionKind, FieldKind, Known, Ty};
use crate::syntax::ast::{self, Applied, ExprKind};

impl<'a> Checker<'a> {
    /// The type of a dialect that all matches of `pattern` have, if the pattern names one.
    pub(super) fn named_type(&mut self, pattern: Closure<'a>) -> Checked<Option<DefinitionId>> {
        for part in self.conjuncts(pattern)? {
            if let ExprKind::Defined(kind @ DefinitionKind::Type, name) =
                &application(part.expr).0.kind
            {
                return self.defined(*kind, name, &part.scope).map(Some);
            }
        }
        Ok(None)
    }

    /// What stands before the dot of a field or a method.
    pub(super) fn lower_receiver(
        &mut self,
        expr: &'a ast::Expr,
        scope: &Scope<'a>,
    ) -> Checked<Typed> {
        let value = match self.lower_declared(expr, scope)? {
            Some(declared) => declared,
            None => self.lower(expr, scope, None)?,
        };
        Ok(self.unwrapped(value, expr.span))
    }

    /// `expr` as the type of a dialect, if it is a field or a field's type that is declared as one.
    pub(super) fn lower_declared(
        &mut self,
        expr: &'a ast::Expr,
        scope: &Scope<'a>,
    ) -> Checked<Option<Typed>> {
        let Some(id) = self.declared_type(&scope.close(expr), &mut Vec::new())? else {
            return Ok(None);
        };
        // Parsers and builders get here before the verifier has looked at the field.
        let narrowed = self.lazily(|this| {
            let ty = this.lower_subject(expr, scope)?;
            let ty = this.coerce(ty, &Ty::Type, expr.span)?.of(Ty::Type);
            let ty = this.body.keep("candidate", ty);
            let (holds, known) = (this.test_known(&ty, Known::Definition(id)), this.ty_of(id));
            let what = format!("{} as !{}", this.spell(expr.span), this.model[id].full_name);
            let narrowed = holds.choose(ty.expr.present(), Expr::Absent(known.clone()));
            Ok(narrowed.required(&what).of(known))
        });
        narrowed.map(Some)
    }

    /// `seen` has the fields on the way here, whose patterns may refer to each other.
    fn declared_type(
        &mut self,
        expr: &Closure<'a>,
        seen: &mut Vec<usize>,
    ) -> Checked<Option<DefinitionId>> {
        let Some((layout, index)) = self.typed_field(expr) else { return Ok(None) };
        let field = &layout.fields[index];
        let is_one = matches!(field.model.arity, Arity::Single | Arity::Optional);
        let Some(pattern) = field.item.clone().filter(|_| is_one && !seen.contains(&index)) else {
            return Ok(None);
        };
        seen.push(index);
        for part in self.conjuncts(pattern)? {
            let found = match (&part.expr.kind, field.model.kind) {
                (ExprKind::Applied(Applied::Type, inner), _) => {
                    self.named_type(part.scope.close(inner))?
                }
                (_, FieldKind::Attr) => None,
                _ => match self.named_type(part.clone())? {
                    None => self.nested(part.expr.span, |this| this.declared_type(&part, seen))?,
                    found => found,
                },
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// The field that `expr` is, as `x` or as `type(x)`.
    fn typed_field(&self, expr: &Closure<'a>) -> Option<(Rc<Layout<'a>>, usize)> {
        let Closure { expr, scope } = expr.scope.follow(expr.expr);
        match &expr.kind {
            ExprKind::Call(callee, args) => {
                let is_builtin = matches!(&callee.kind, ExprKind::Name(name) if name.text == "type")
                    && self.callee(callee, &scope).is_none()
                    && self.method("type", &scope).is_none();
                let [arg] = &args[..] else { return None };
                self.value_field(&arg.value, &scope).filter(|_| is_builtin)
            }
            ExprKind::Name(name) if scope.get(&name.text).is_none() => {
                match self.member(&name.text, &scope)? {
                    (layout, Member::Field(index)) => Some((layout, index)),
                    _ => None,
                }
            }
            _ => self.value_field(expr, &scope),
        }
    }
}
