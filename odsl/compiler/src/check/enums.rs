//! Enums and flags, and the values of their cases.

use odsl_ir::Type;

use super::Checker;
use super::constant::{constant_int, docs_of};
use super::declare::is_word;
use super::scope::{Entity, Meaning, Scope};
use crate::model::{self, EnumId, Ty, scalar_type};
use crate::stage::{Checked, Stage};
use crate::syntax::ast::{self, Ident, ItemKind};
use crate::typed::Literal;

pub(super) fn declare_enum<'a>(
    cx: &mut Checker<'a>,
    item: &ast::Item,
    it: &ast::Enum,
    scope: &Scope<'a>,
) -> EnumId {
    let separator = it.separator.as_ref().map_or(" | ", |separator| &separator.text);
    let docs = docs_of(cx, &item.docs, scope);
    cx.model.enums.push(model::Enum {
        module: scope.module,
        name: it.name.text.clone(),
        docs,
        span: it.name.span,
        storage: Type::I32,
        separator: it.is_flags.then(|| separator.to_owned()),
        cases: Vec::new(),
    });
    EnumId(cx.model.enums.len() - 1)
}

pub(super) fn define_enums<'a>(cx: &mut Checker<'a>, items: &[(&'a ast::Item, Scope<'a>)]) {
    for (item, scope) in items {
        if let ItemKind::Enum(it) = &item.kind
            && let Some(Entity::Enum(id)) = cx.item(&it.name.text, scope)
        {
            let _ = cx.metered(|cx| define_enum(cx, id, it, scope));
        }
    }
}

fn define_enum<'a>(
    cx: &mut Checker<'a>,
    id: EnumId,
    it: &'a ast::Enum,
    scope: &Scope<'a>,
) -> Checked<()> {
    if let Some(name) = &it.storage {
        let fits = |ty: &Type| ty.is_int() && matches!(ty.width(), Some(1..=64));
        let message = "an enum is stored as an integer type of at most 64 bits";
        cx.model[id].storage = scalar_type(&name.text)
            .filter(fits)
            .ok_or_else(|| cx.error("bad-enum", name.span, message.into()))?;
    }
    if let Some(separator) = &it.separator
        && !(it.is_flags && matches!(separator.text.trim_matches(' '), "," | "|"))
    {
        let message = "only flags have a separator: `,` or `|`, with any spaces around it";
        cx.error("bad-enum", separator.span, message.into());
    }
    if it.cases.is_empty() {
        cx.error("bad-enum", it.name.span, format!("`{}` has no cases", it.name.text));
    }
    cx.reporter.check_distinct(it.cases.iter().map(|case| &case.keyword));
    let width = cx.model[id].storage.width().unwrap_or(64);
    let mut scope = scope.clone();
    let mut next = i64::from(it.is_flags);
    for case in &it.cases {
        let Ident { text: keyword, span } = &case.keyword;
        let value = match &case.value {
            Some(value) => constant_int(cx, value, &scope)?,
            None => next,
        };
        // A flag that is given as just the name of another is a second name for it.
        let is_synonym = it.is_flags
            && matches!(&case.value, Some(ast::Expr { kind: ast::ExprKind::Name(name), .. }) if cx.model[id].cases.iter().any(|other| other.keyword == name.text));
        let cases = &cx.model[id].cases;
        let problem = if width < 64 && value >> width != 0 {
            Some(format!("{value} does not fit the enum's {width} bits"))
        } else if let Some(other) = cases.iter().find(|other| other.value == value && !is_synonym) {
            Some(format!("`{keyword}` has the same value as `{}`", other.keyword))
        } else if keyword.is_empty() || (it.is_flags && !is_word(keyword)) {
            Some(format!("{keyword:?} cannot be a keyword here"))
        } else {
            None
        };
        if let Some(message) = problem {
            cx.error("bad-enum", *span, message);
        }
        next = match it.is_flags {
            true => (value as u64).checked_ilog2().map_or(1, |bit| 2 << bit),
            false => value.wrapping_add(1),
        };
        scope = scope.with(keyword, Meaning::Constant(Literal::Int(value).at(Ty::Int, *span)));
        let docs = docs_of(cx, &case.docs, &scope);
        let rust_name = case.rust_name.as_ref().map(|name| name.text.clone());
        let case = model::Case { keyword: keyword.clone(), rust_name, docs, span: *span, value };
        cx.model[id].cases.push(case);
    }
    Ok(())
}
