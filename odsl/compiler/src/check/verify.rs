//! Lowers verifiers: each field's own constraint, the patterns that relate fields, then the rules.

use super::body::Subject;
use super::layout::{Field, Layout};
use super::origin::{self, Source};
use super::pattern::subject_name;
use super::report::{Checked, recover};
use super::scope::{Closure, application};
use super::{Checker, Typed};
use crate::model::plan::{Code, Comparison, Expr, LocalId, Role};
use crate::model::primitive::Primitive;
use crate::model::{Arity, DefinitionKind, FieldKind, FunctionId, Ty};
use crate::syntax::ast::{self, ExprKind, MemberKind, Phase};

/// A field's constraint as far as it does not depend on the other fields.
pub(super) struct OwnTest {
    /// From a type or an attribute to whether it fits; none if all do.
    pub(super) function: Option<FunctionId>,
    is_whole: bool,
}

impl<'a> Checker<'a> {
    pub(super) fn lower_verifier(&mut self, layout: &Layout<'a>) -> Checked<()> {
        let mut related = Vec::new();
        let order = [
            FieldKind::Attr,
            FieldKind::Operand,
            FieldKind::Result,
            FieldKind::Region,
            FieldKind::Successor,
        ];
        for index in order.into_iter().flat_map(|kind| layout.indices(kind)) {
            if recover(self.check_own(layout, index))? == Some(false) {
                related.push(index);
            }
        }
        for index in related {
            recover(self.check_related(layout, index))?;
        }
        for (member, scope) in &layout.members {
            if let MemberKind::Stmt(stmt) = &member.kind {
                recover(self.lower_stmt(stmt, scope))?;
            }
        }
        Ok(())
    }

    pub(super) fn lower_phase(&mut self, layout: &Layout<'a>, wanted: Phase) -> Checked<()> {
        for (member, scope) in &layout.members {
            if let MemberKind::Verify { phase, stmts } = &member.kind
                && *phase == wanted
            {
                self.lower_stmts(stmts, scope)?;
            }
        }
        Ok(())
    }

    pub(super) fn own_test(&mut self, layout: &Layout<'a>, field: &Field<'a>) -> Checked<OwnTest> {
        let Some(Closure { expr, scope }) = &field.item else {
            return Ok(OwnTest { function: None, is_whole: true });
        };
        let ty = match field.model.kind {
            FieldKind::Attr => Ty::Attr,
            FieldKind::Operand | FieldKind::Result => Ty::Type,
            FieldKind::Region | FieldKind::Successor => {
                return Ok(OwnTest { function: None, is_whole: false });
            }
        };
        let mut is_whole = true;
        let code = self.code(Role::Plain, Subject::Detached, |this| {
            this.body.is_loose = true;
            let param = this.body.param(subject_name(&ty), ty.clone());
            let holds = match ty {
                Ty::Attr => {
                    this.test_encoded(expr, scope, &field.model.storage, Expr::Local(param))?
                }
                _ => this.test(expr, scope, &this.body.read(param))?,
            };
            is_whole = !this.body.was_loosened;
            Ok(holds.of(Ty::Bool))
        })?;
        let function = match &code {
            Code { value: Expr::Bool(true), .. } => None,
            Code { value: Expr::Call(id, args), stmts, .. }
                if stmts.is_empty()
                    && *args == [Expr::Local(LocalId(0))]
                    && self.model[*id].code.locals[0].ty == ty =>
            {
                Some(*id)
            }
            Code { value: Expr::Compare(Comparison::Equal, _, named), .. }
                if let (true, Expr::Scalar(scalar)) = (is_about_itself(&code), &**named) =>
            {
                let words = format!("is {}", scalar.display(&self.ctx));
                Some(self.intern(Source::anywhere(words), code))
            }
            Code { value: Expr::Primitive(Primitive::TypeIs, args), .. }
                if let (true, [_, Expr::Key(name)]) = (is_about_itself(&code), &args[..]) =>
            {
                Some(self.intern(Source::anywhere(format!("is {}", name.text())), code))
            }
            _ => {
                let declares = |member: &ast::Member| matches!(&member.kind, MemberKind::Field(it) if std::ptr::eq(it, field.ast));
                let verb = format!("fits {}", field.model.name);
                Some(self.intern(origin::of_members(&self.model, layout, &verb, declares), code))
            }
        };
        Ok(OwnTest { function, is_whole })
    }

    /// Checks a field by itself, and says whether that was all that its pattern asks.
    fn check_own(&mut self, layout: &Layout<'a>, index: usize) -> Checked<bool> {
        let field = &layout.fields[index];
        let OwnTest { function, is_whole } = self.own_test(layout, field)?;
        let is_list = matches!(field.model.arity, Arity::Variadic | Arity::Nested(_));
        let pattern = field.ast.pattern.as_ref().map(|pattern| field.scope.follow(pattern).expr);
        let asks_of_list =
            is_list && pattern.is_some_and(|it| !matches!(it.kind, ExprKind::List(_)));
        if let (Some(function), Some(item)) = (function, &field.item) {
            let (slot, fits) = (Expr::field(&field.model), self.describe(item.expr, &item.scope));
            let primitive = match field.model.kind {
                _ if layout.kind != DefinitionKind::Op => {
                    self.check_param(field, function, &fits)?;
                    return Ok(is_whole);
                }
                FieldKind::Operand => Primitive::CheckOperand,
                FieldKind::Result => Primitive::CheckResult,
                _ => Primitive::CheckAttr,
            };
            self.body.run(primitive.on([
                Expr::Local(LocalId(0)),
                slot,
                Expr::Test(function),
                Expr::Str(fits),
            ]));
        }
        Ok(is_whole && !asks_of_list)
    }

    fn check_param(&mut self, field: &Field, test: FunctionId, fits: &str) -> Checked<()> {
        let stored = Primitive::OptionalParam.on([Expr::field(&field.model)]);
        let stored = Expr::Local(self.body.bind(&field.model.name, stored.of(Ty::Attr.optional())));
        let attr = stored.clone().required(&field.model.name);
        let holds = stored.into_presence().negated().or(Expr::Call(test, vec![attr.clone()]));
        let message =
            Expr::text(format!("parameter `{}` must be {fits}, but is ", field.model.name));
        self.insist(holds, |_| Ok((Expr::joined([message, attr]), None)))
    }

    fn check_related(&mut self, layout: &Layout<'a>, index: usize) -> Checked<()> {
        let field = &layout.fields[index];
        let Some(pattern) = &field.ast.pattern else { return Ok(()) };
        if self.check_same_type(layout, field, &field.scope.follow(pattern))? {
            return Ok(());
        }
        let subject = self.read_pattern_subject(layout, index, pattern.span)?;
        let is_optional = matches!(subject.ty, Ty::Optional(_));
        let content = self.unwrapped(subject.clone(), field.model.span);
        let test = |this: &mut Self| match field.model.kind {
            FieldKind::Attr => this.test_decoded(pattern, &field.scope, &content),
            _ => this.test(pattern, &field.scope, &content),
        };
        let holds = match is_optional {
            true => subject.expr.into_presence().negated().or(self.lazy_test(test)?),
            false => test(self)?,
        };
        self.insist(holds, |this| {
            Ok((this.relation_message(layout, index, content.clone())?, None))
        })
    }

    /// Lowers the commonest relation, a whole pattern `type(other)` between two single values, to one
    /// call. Says whether `pattern` is that.
    fn check_same_type(
        &mut self,
        layout: &Layout<'a>,
        Field { model: field, .. }: &Field<'a>,
        Closure { expr, scope }: &Closure<'a>,
    ) -> Checked<bool> {
        let primitive = match (field.kind, &field.arity) {
            (FieldKind::Operand, Arity::Single) => Primitive::CheckOperandType,
            (FieldKind::Result, Arity::Single) => Primitive::CheckResultType,
            _ => return Ok(false),
        };
        if let (ast::Expr { kind: ExprKind::Name(name), .. }, [arg]) = application(expr)
            && name.text == "type"
            && arg.name.is_none()
            && let Some((_, other)) = self.value_field(&arg.value, scope)
            && layout.fields[other].model.arity == Arity::Single
        {
            let ty = self.read_field_type(layout, other, expr.span)?.expr;
            let (op, spelt) = (Expr::Local(LocalId(0)), Expr::text(self.spell(expr.span)));
            self.body.run(primitive.on([op, Expr::field(field), ty, spelt]));
            return Ok(true);
        }
        Ok(false)
    }

    fn relation_message(
        &mut self,
        layout: &Layout<'a>,
        index: usize,
        found: Typed,
    ) -> Checked<Expr> {
        let field = &layout.fields[index];
        let pattern = field.ast.pattern.as_ref().expect("only a pattern relates fields");
        let name = format!("{} `{}`", field_noun(field.model.kind, layout.kind), field.model.name);
        if let FieldKind::Region | FieldKind::Successor = field.model.kind {
            return Ok(Expr::text(format!(
                "{name} must be {}",
                self.describe(pattern, &field.scope)
            )));
        }
        let mut pieces = vec![Expr::text(format!("{name} must be `{}`", self.spell(pattern.span)))];
        let mut joint = " with";
        for (position, variable) in layout.variables.iter().enumerate() {
            if variable.sites.iter().any(|site| site.field == index) {
                pieces.push(Expr::text(format!("{joint} `{}` being ", variable.name.text)));
                pieces.push(self.read_variable(layout, position, pattern.span)?.expr);
                joint = " and";
            }
        }
        if pieces.len() == 1 && field.model.kind != FieldKind::Attr {
            let parts = self.conjuncts(field.scope.close(pattern))?;
            if let Some(part) = parts.iter().find(|part| self.is_pinned(part.expr, &part.scope)) {
                let value = self.lower_pinned(part.expr, &part.scope, None)?;
                pieces = vec![
                    Expr::text(format!(
                        "{name} must be `{}`, which is ",
                        self.spell(part.expr.span)
                    )),
                    value.expr,
                ];
            }
        }
        let verb = if field.model.kind == FieldKind::Attr { "is" } else { "has type" };
        pieces.extend([Expr::text(format!(", but {verb} ")), self.shown(found)]);
        Ok(Expr::joined(pieces))
    }
}

pub(super) fn field_noun(kind: FieldKind, owner: DefinitionKind) -> &'static str {
    match kind {
        FieldKind::Operand => "operand",
        FieldKind::Result => "result",
        FieldKind::Attr if owner == DefinitionKind::Op => "attribute",
        FieldKind::Attr => "parameter",
        FieldKind::Region => "region",
        FieldKind::Successor => "successor",
    }
}

/// Whether a test is one question about its parameter, and not about a part of that.
fn is_about_itself(test: &Code) -> bool {
    let subject = match &test.value {
        Expr::Compare(_, subject, _) => Some(&**subject),
        Expr::Primitive(_, args) => args.first(),
        _ => None,
    };
    test.stmts.is_empty() && subject == Some(&Expr::Local(LocalId(0)))
}
