//! The getters and setters of fields, and the Rust types that fields are given as.

use std::fmt::Display;

use super::docs::Doc;
use super::names::{self, ident};
use super::scope::Scope;
use super::snippet::{Snippet, snippet};
use super::types::{self, Access};
use super::writer::{Function, Writer};
use crate::model::{Arity, DefinitionKind, Field, FieldKind, Storage};

pub(super) fn getter(scope: &Scope, out: &mut Writer, field: &Field) {
    let name = ident(&names::member(DefinitionKind::Op, &field.name));
    let (ir, noun, index) = (scope.api("Ir"), noun(field), field.index);
    let item =
        || scope.api(if field.kind == FieldKind::Result { "Value" } else { item_type(field) });
    let lent = |ty, body| ("<'a>", snippet!("ir: &'a {ir}"), ty, body);
    let copied = |ty, body| ("", snippet!("ir: &{ir}"), ty, body);
    let (generics, ir, ty, body) = match field.arity {
        _ if field.kind == FieldKind::Attr => {
            let body = snippet!("{}::attr(ir, self.0, {index})", scope.rt());
            match read_type(scope, field, "'ctx ") {
                (ty, true) => ("<'ctx>", snippet!("ir: &{ir}<'ctx>"), ty, body),
                (ty, false) => copied(ty, body),
            }
        }
        Arity::Single => copied(item(), snippet!("{}::{noun}(ir, self.0, {index})", scope.rt())),
        Arity::Optional => copied(
            scope.option_of(item()),
            snippet!("self.0.{noun}_group(ir, {index}).first().copied()"),
        ),
        Arity::Variadic => {
            lent(types::slice_of("'a ", item()), snippet!("self.0.{noun}_group(ir, {index})"))
        }
        Arity::Nested(_) => lent(
            snippet!("{}<'a>", scope.api("Rows")),
            snippet!("self.0.operand_rows(ir, {index})"),
        ),
    };
    let getter = Function {
        head: snippet!("pub fn {name}{generics}"),
        params: vec!["self".into(), ir],
        result: Some(ty),
        body: body.into(),
    };
    out.wrapper(&doc(scope, field, noun), getter);
}

/// Results and regions are changed through the `Ir`, and successors cannot change in number.
pub(super) fn has_setter(field: &Field) -> bool {
    match field.kind {
        FieldKind::Operand | FieldKind::Attr => true,
        FieldKind::Successor => field.arity == Arity::Single,
        FieldKind::Result | FieldKind::Region => false,
    }
}

pub(super) fn setter(scope: &Scope, out: &mut Writer, field: &Field) {
    let (rt, noun) = (scope.rt(), noun(field));
    let mut ty = written_type(scope, field, "");
    let mut summary = format!("Replaces the {noun} `{}`", field.name);
    if is_removable(field) {
        ty = scope.option_of(ty);
        summary.push_str(", or removes it");
    }
    // Nothing can go wrong where one handle takes the place of another.
    let (result, body) = if field.kind != FieldKind::Attr && field.arity == Arity::Single {
        (None, snippet!("{rt}::set_{noun}(ir, self.0, {}, value)", field.index))
    } else {
        let part = part(scope, field, "value");
        (Some(scope.result_of("()")), snippet!("{rt}::set(ir, self.0, {part})"))
    };
    let setter = Function {
        head: snippet!("pub fn {}", ident(&names::derived("set", &field.name))),
        params: vec![
            "self".into(),
            snippet!("ir: &mut {}", scope.api("Ir")),
            snippet!("value: {ty}"),
        ],
        result,
        body: body.into(),
    };
    out.wrapper(&Doc::default().text(&(summary + ".")), setter);
}

/// Whether `None` is a value for the field. A `unit` attribute has `false` for that.
pub(super) fn is_removable(field: &Field) -> bool {
    field.arity == Arity::Optional && field.storage != Storage::Unit
}

/// What reading an attribute gives, and whether that mentions `lifetime`.
pub(super) fn read_type(scope: &Scope, field: &Field, lifetime: &str) -> (Snippet, bool) {
    let (ty, borrows) = types::stored(scope, &field.storage, Access::Read, lifetime);
    let may_be_absent = is_removable(field) && field.default.is_none();
    (if may_be_absent { scope.option_of(ty) } else { ty }, borrows)
}

/// What a field that is present is given as.
pub(super) fn written_type(scope: &Scope, field: &Field, lifetime: &str) -> Snippet {
    if field.kind == FieldKind::Attr {
        return types::stored(scope, &field.storage, Access::Write, lifetime).0;
    }
    let item = scope.api(item_type(field));
    match field.arity {
        Arity::Single | Arity::Optional => item,
        Arity::Variadic => types::slice_of(lifetime, item),
        Arity::Nested(_) => types::slice_of(lifetime, types::slice_of(lifetime, item)),
    }
}

/// The runtime's `Part` for `value`, which has the field's written type or an option of it.
pub(super) fn part(scope: &Scope, field: &Field, value: impl Display) -> Snippet {
    let constructor = match (field.kind, &field.arity, &field.storage) {
        (FieldKind::Attr, _, Storage::String | Storage::Symbol) => "text".to_owned(),
        (FieldKind::Attr, _, &Storage::DenseArray(ty))
            if !ty.is_float() && types::integer(ty).is_some() =>
        {
            "ints".to_owned()
        }
        (FieldKind::Attr, ..) => "attr".to_owned(),
        (_, Arity::Nested(_), _) => "rows".to_owned(),
        (_, Arity::Variadic, _) => format!("{}s", noun(field)),
        _ => noun(field).to_owned(),
    };
    snippet!("{}::{constructor}({}, {value})", scope.hidden("Part"), field.index)
}

/// The user's comment on a field, and then what its declaration says.
pub(super) fn doc(scope: &Scope, field: &Field, noun: &str) -> Doc {
    let noun = match field.arity {
        Arity::Single => noun.to_owned(),
        Arity::Optional => format!("optional {noun}"),
        Arity::Variadic => format!("{noun}s"),
        Arity::Nested(_) => format!("lists of {noun}s"),
    };
    let mut summary = format!("The {noun} `{}`", field.name);
    if !field.constraint.is_empty() {
        summary += &format!(": {}", field.constraint);
    }
    summary.push('.');
    if let Some(default) = field.default.filter(|_| field.kind == FieldKind::Attr) {
        let words: Vec<_> = scope.sources.text(default).split_whitespace().collect();
        summary += &format!(" The default is `{}`.", words.join(" "));
    }
    Doc::of(&field.docs).text(&summary)
}

pub(super) fn noun(field: &Field) -> &'static str {
    match field.kind {
        FieldKind::Operand => "operand",
        FieldKind::Result => "result",
        FieldKind::Attr => "attribute",
        FieldKind::Region => "region",
        FieldKind::Successor => "successor",
    }
}

/// What a builder takes for one member of a group.
fn item_type(field: &Field) -> &'static str {
    match field.kind {
        FieldKind::Operand => "Value",
        FieldKind::Result => "Type",
        FieldKind::Attr => "Attr",
        FieldKind::Region => "Region",
        FieldKind::Successor => "Block",
    }
}
