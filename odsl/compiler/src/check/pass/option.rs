//! The options of passes.

use crate::check::Checker;
use crate::check::arithmetic::int;
use crate::check::constant::{constant_str, docs_of};
use crate::check::declare::Pending;
use crate::check::expr::check_as;
use crate::check::scope::Scope;
use crate::check::types::resolve_ty;
use crate::diagnostic::Diagnostic;
use crate::model::pass::PassOption;
use crate::model::primitive::Primitive;
use crate::model::{PassId, Ty};
use crate::stage::{Checked, Stage};
use crate::syntax::ast::{self, Ident, ItemKind, PassClause};
use crate::trace::Fact;
use crate::typed::{Expr, Kind, Literal};

/// They come before all that may read them.
pub(in crate::check) fn check_options<'a>(cx: &mut Checker<'a>, items: &Pending<'a>) {
    for (item, scope) in items {
        if let (ItemKind::PassClause(PassClause::Option(option)), Some(pass)) =
            (&item.kind, scope.pass)
        {
            let _ = cx.metered(|cx| check_option(cx, pass, item, option, scope));
        }
    }
}

fn check_option<'a>(
    cx: &mut Checker<'a>,
    pass: PassId,
    item: &ast::Item,
    option: &'a ast::Param,
    scope: &Scope<'a>,
) -> Checked<()> {
    let Ident { text: name, span } = &option.name;
    if cx.model[pass].module != scope.module {
        return Err(cx.error(
            "misplaced",
            *span,
            "only whoever declares a pass can give it options".into(),
        ));
    }
    if let Some(first) = cx.model[pass].options.iter().find(|it| it.name == *name).map(|it| it.span)
    {
        return Err(cx.reporter.duplicate(name, *span, first));
    }
    let ty = resolve_ty(cx, &option.ty, scope)?;
    if reader(&ty).is_none() || matches!(ty, Ty::Enum(id) if cx.model[id].separator.is_some()) {
        let message = format!("a command line cannot give {}", cx.model.show(&ty));
        let note = "an option is a `bool`, an `int`, a `float`, a `str` or an enum";
        return Err(
            cx.report(Diagnostic::error("type-mismatch", option.ty.span, message).note(note))
        );
    }
    let spell = |value| check_as(cx, value, scope, &ty).and_then(|value| constant_str(cx, value));
    let default = option.default.as_ref().map(spell).transpose();
    let docs = docs_of(cx, &item.docs, scope);
    // Even with a wrong default, so that its uses are not blamed too.
    let known = default.clone().unwrap_or_default();
    cx.model[pass].options.push(PassOption {
        name: name.clone(),
        docs,
        span: *span,
        ty,
        default: known,
    });
    default.map(drop)
}

/// What takes a value of this type out of the attribute that the runtime keeps it in.
fn reader(ty: &Ty) -> Option<Primitive> {
    Some(match ty {
        Ty::Bool => Primitive::AsBool,
        Ty::Int | Ty::Enum(_) => Primitive::AsInt,
        Ty::Float => Primitive::AsFloat,
        Ty::Str => Primitive::AsStr,
        _ => return None,
    })
}

pub(in crate::check) fn option_names<'c>(
    cx: &'c Checker,
    scope: &Scope,
) -> impl Iterator<Item = &'c str> {
    scope.pass.into_iter().flat_map(|pass| &cx.model[pass].options).map(|it| it.name.as_str())
}

/// The value of the option that `name` is, if it is one.
pub(in crate::check) fn option_value(cx: &Checker, name: &Ident, scope: &Scope) -> Option<Expr> {
    let (pass, span) = (&cx.model[scope.pass?], name.span);
    let (position, option) = pass.options.iter().enumerate().find(|it| it.1.name == name.text)?;
    cx.env.trace.note(span, Fact::Item(option.span));
    let key =
        vec![Literal::Str(pass.full_name.clone()).at(Ty::Str, span), int(position as i64, span)];
    let attr = Kind::Primitive(Primitive::PassOption, key).at(Ty::Attr, span);
    Some(Kind::Primitive(reader(&option.ty)?, vec![attr]).at(option.ty.clone(), span))
}
