//! Calls of built-in functions, which are rows of the table of primitives but for a few.

use super::body::Subject;
use super::coerce::{converts, join};
use super::report::{Checked, counted, listing};
use super::scope::Scope;
use super::types::{mentions, replace_values};
use super::{Checker, Typed};
use crate::model::Ty;
use crate::model::plan::{Each, Expr};
use crate::model::primitive::{PRIMITIVES, Primitive, Row, Sort};
use crate::source::Span;
use crate::syntax::ast::{self, Arg, ExprKind, Ident};

/// The functions that the checker itself knows.
pub(crate) const SPECIAL: [&str; 5] = ["all", "any", "describe", "has", "is_empty"];

impl<'a> Checker<'a> {
    pub(super) fn call_builtin(
        &mut self,
        name: &Ident,
        args: &'a [Arg],
        span: Span,
        scope: &Scope<'a>,
        hint: Option<&Ty>,
    ) -> Checked<Typed> {
        let rows: Vec<_> = PRIMITIVES.iter().filter(|row| row.name == Some(&name.text)).collect();
        if rows.is_empty() && !SPECIAL.contains(&name.text.as_str()) {
            let mut known: Vec<_> = builtin_names().map(str::to_owned).collect();
            known.extend(self.method_names(scope));
            return Err(self.unknown_item("function or constraint", name, scope, known));
        }
        let count = rows.first().map_or(1, |row| row.params.len());
        if args.len() != count || args.iter().any(|arg| arg.name.is_some()) {
            let message = format!("`{}` takes {}", name.text, counted(count, "unnamed argument"));
            return Err(self.error("arguments", span, message));
        }
        let first = &args[0].value;
        match (name.text.as_str(), rows.as_slice()) {
            ("has", _) => {
                let value = self.lower(first, scope, None)?;
                if !matches!(value.ty, Ty::Optional(_)) {
                    let message = format!("expected an optional, found {}", self.show(&value.ty));
                    return Err(self.error("type-mismatch", first.span, message));
                }
                Ok(value.expr.into_presence().of(Ty::Bool))
            }
            ("describe", _) => Ok(Expr::Str(self.describe(first, scope)).of(Ty::Str)),
            ("is_empty", _) => {
                let value = self.lower(first, scope, Some(&Ty::Region))?;
                let value = self.unwrapped(value, first.span);
                if let Ty::List(_) = value.ty {
                    return Ok(value.expr.has_items().negated().of(Ty::Bool));
                }
                let region = self.coerce(value, &Ty::Region, first.span)?;
                Ok(match self.body.subject == Subject::Parsed && !self.body.is_replay {
                    true => Primitive::IsEmptyRegion.on([region]).of(Ty::Bool),
                    false => Primitive::Blocks.on([region]).has_items().negated().of(Ty::Bool),
                })
            }
            ("all", _) => self.call_quantifier(Each::All, first, scope),
            ("any", _) => self.call_quantifier(Each::Any, first, scope),
            ("type", _) => self.call_type(first, scope),
            (_, [row]) => self.call_row(row, None, args, scope, hint),
            _ => {
                let value = self.lower(first, scope, None)?;
                let takes = |row: &Row| instantiate(row.params[0], &[Ty::Never, Ty::Never]);
                let Some(row) = rows.iter().find(|row| converts(&value.ty, &takes(row))) else {
                    let types: Vec<_> = rows.iter().map(|row| self.show(&takes(row))).collect();
                    let (types, found) = (listing(&types, "or"), self.show(&value.ty));
                    let message = format!("expected {types}, found {found}");
                    return Err(self.error("type-mismatch", first.span, message));
                };
                self.call_row(row, Some(value), args, scope, hint)
            }
        }
    }

    fn call_quantifier(
        &mut self,
        how: Each,
        arg: &'a ast::Expr,
        scope: &Scope<'a>,
    ) -> Checked<Typed> {
        if let ExprKind::Comprehension { value, clauses } = &arg.kind {
            return self.lower_comprehension(how, value, clauses, scope, None);
        }
        let list = self.lower_as(arg, scope, &Ty::Bool.list())?.of(Ty::Bool.list());
        self.each(how, "holds", list, |_, item| Ok(item))
    }

    fn call_type(&mut self, arg: &'a ast::Expr, scope: &Scope<'a>) -> Checked<Typed> {
        let value = self.lower_subject(arg, scope)?;
        let mut inner = &value.ty;
        while inner.item() != inner {
            inner = inner.item();
        }
        match inner.plain() {
            Ty::Attr if !matches!(value.ty, Ty::List(_)) => {
                let attr = self.coerce(value, &Ty::Attr, arg.span)?;
                Ok(Primitive::AttrType.on([attr]).of(Ty::Type.optional()))
            }
            Ty::Term if value.ty != Ty::Term => {
                Ok(self.coerce(value, &Ty::Type.list(), arg.span)?.of(Ty::Type.list()))
            }
            Ty::Value | Ty::Type => {
                let ty = replace_values(&value.ty, &Ty::Type);
                Ok(self.coerce(value, &ty, arg.span)?.of(ty))
            }
            Ty::Term => Ok(self.coerce(value, &Ty::Type, arg.span)?.of(Ty::Type)),
            _ => Err(self.mismatch(&value.ty, &Ty::Value, arg.span)),
        }
    }

    fn call_row(
        &mut self,
        row: &Row,
        mut first: Option<Typed>,
        args: &'a [Arg],
        scope: &Scope<'a>,
        hint: Option<&Ty>,
    ) -> Checked<Typed> {
        let mut hinted = [Ty::Never, Ty::Never];
        if let Some(hint) = hint {
            solve(row.result, hint, &mut hinted);
        }
        let mut generics = [Ty::Never, Ty::Never];
        let mut values = Vec::new();
        for (&sort, arg) in row.params.iter().zip(args) {
            let settled = [&generics, &hinted].map(|types| instantiate(sort, types));
            let hint = settled.iter().find(|ty| !mentions(ty, &|ty| *ty == Ty::Never));
            let value = match first.take() {
                Some(value) => value,
                None => self.lower(&arg.value, scope, hint)?,
            };
            solve(sort, &value.ty, &mut generics);
            values.push(value);
        }
        let values = values.into_iter().zip(row.params).zip(args).map(|((value, &sort), arg)| {
            self.coerce(value, &instantiate(sort, &generics), arg.value.span)
        });
        let values = values.collect::<Checked<Vec<_>>>()?;
        if let (Primitive::ParseType | Primitive::ParseAttr, [Expr::Str(text)]) =
            (row.primitive, &*values)
        {
            let error = match row.primitive {
                Primitive::ParseType => self.ctx.parse_type(text).err(),
                _ => self.ctx.parse_attr(text).err(),
            };
            if let Some(error) = error {
                return Err(self.error(
                    "bad-literal",
                    args[0].value.span,
                    error.message().to_owned(),
                ));
            }
            // Each reading of these makes another one.
            if !text.contains("distinct") && !text.contains("dense_resource") {
                let is_type = row.primitive == Primitive::ParseType;
                let pooled = if is_type { Primitive::PooledType } else { Primitive::PooledAttr };
                return Ok(pooled.on([Expr::key(text)]).of(instantiate(row.result, &generics)));
            }
        }
        Ok(row.primitive.on(values).of(instantiate(row.result, &generics)))
    }
}

pub(super) fn builtin_names() -> impl Iterator<Item = &'static str> {
    PRIMITIVES.iter().filter_map(|row| row.name).chain(SPECIAL)
}

/// Widens `generics`, which stand for `T` and `U`, so that `sort` covers `ty`.
fn solve(sort: Sort, ty: &Ty, generics: &mut [Ty; 2]) {
    match (sort, ty) {
        (Sort::T | Sort::U, _) => {
            let known = &mut generics[usize::from(sort == Sort::U)];
            *known = join(known, ty).unwrap_or_else(|| known.clone());
        }
        (Sort::List(sort), Ty::List(ty)) | (Sort::Optional(sort), Ty::Optional(ty)) => {
            solve(*sort, ty, generics);
        }
        (Sort::Tuple(sorts), Ty::Tuple(types)) => {
            sorts.iter().zip(types).for_each(|(sort, ty)| solve(*sort, ty, generics));
        }
        (_, Ty::Optional(content)) => solve(sort, content, generics),
        _ => {}
    }
}

fn instantiate(sort: Sort, generics: &[Ty; 2]) -> Ty {
    match sort {
        Sort::Unit | Sort::Test | Sort::Storage | Sort::Enum | Sort::Key => Ty::Unit,
        Sort::Bool => Ty::Bool,
        Sort::Int => Ty::Int,
        Sort::Float => Ty::Float,
        Sort::Str => Ty::Str,
        Sort::Type => Ty::Type,
        Sort::Attr => Ty::Attr,
        Sort::Map => Ty::Map,
        Sort::Affine => Ty::Affine,
        Sort::Value => Ty::Value,
        Sort::Op => Ty::Op,
        Sort::Block => Ty::Block,
        Sort::Region => Ty::Region,
        Sort::Operand => Ty::Operand,
        Sort::Term => Ty::Term,
        Sort::Body => Ty::Body,
        Sort::T => generics[0].clone(),
        Sort::U => generics[1].clone(),
        Sort::List(item) => instantiate(*item, generics).list(),
        Sort::Optional(item) => instantiate(*item, generics).optional(),
        Sort::Tuple(items) => {
            Ty::Tuple(items.iter().map(|it| instantiate(*it, generics)).collect())
        }
    }
}
