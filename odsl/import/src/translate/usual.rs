//! Syntax for ops whose parser is C++: what such ops usually have, or the function that it calls.

use super::Translator;
use super::directive::call;
use super::field::{Arity, Field};
use super::kind::Kind;
use super::op::Draft;
use crate::cpp::tokens::{inside, items, outer_positions, tokens};
use crate::records::Record;

/// The call of an open fragment, if the record has a parser that only passes its work on, as in
/// `return parseCommon(parser, result, 2);`.
pub(super) fn delegated<'a>(translator: &mut Translator<'a>, op: Record<'a>) -> Option<String> {
    let code =
        tokens(&[op.text("extraClassDefinition"), op.text("extraClassDeclaration")].concat());
    let start = code.iter().position(|token| token == "parse" || token.ends_with("::parse"))?;
    let body = &code[start..][outer_positions(&code[start..]).nth(2)?..];
    let end = outer_positions(body).nth(1).unwrap_or(body.len());
    let [keyword, callee, parentheses @ .., _] = inside("{", &body[..end])? else { return None };
    let name = callee
        .rsplit("::")
        .next()?
        .strip_prefix("parse")
        .filter(|it| keyword == "return" && !it.is_empty())?;
    let constant = |argument: &&[String]| match argument {
        [only] if only.parse::<u32>().is_ok() || only == "true" || only == "false" => {
            Some(only.clone())
        }
        _ => None,
    };
    let arguments: Vec<_> =
        items(inside("(", parentheses)?).iter().skip(2).map(constant).collect::<Option<_>>()?;
    Some(call(translator, name, &arguments))
}

/// The syntax of `func.func`, for an op that has its fields. Those that ODS lets such an op leave
/// undeclared are added.
pub(super) fn function<'a>(
    translator: &mut Translator<'a>,
    draft: &mut Draft<'a>,
) -> Option<String> {
    let signature = draft.fields.iter().find(|it| it.name == "function_type")?;
    let regions: Vec<_> = draft.fields.iter().filter(|it| it.keyword == "region").collect();
    let ([body], true) = (&regions[..], signature.kind.pattern.text() == "type<Function>") else {
        return None;
    };
    let body = body.name.clone();
    for (name, kind, arity) in [
        ("sym_name", "str", Arity::Single),
        ("sym_visibility", "str", Arity::Optional),
        ("arg_attrs", "[dictionary]", Arity::Optional),
        ("res_attrs", "[dictionary]", Arity::Optional),
    ] {
        if draft.fields.iter().all(|field| field.name != name) {
            draft.fields.push(Field { arity, ..Field::new("loose attr", name, Kind::of(kind)) });
        }
    }
    ["functions", "ods"].into_iter().for_each(|library| translator.import(library));
    draft.traits.push(format!("ods.FunctionBody(function_type, {body})"));
    Some(format!(
        "functions.Visibility($sym_visibility) symbol($sym_name) \
         functions.Definition($function_type, $arg_attrs, $res_attrs, ${body})"
    ))
}

/// The syntax of `arith.constant`, for an op with one attribute and one result.
pub(super) fn constant(fields: &[Field<'_>]) -> Option<String> {
    let [value @ Field { keyword: "attr", .. }, result @ Field { keyword: "result", .. }] = fields
    else {
        return None;
    };
    let (name, ty) = (&value.name, format!("type(${})", result.name));
    Some(match () {
        () if result.kind.pattern.is_exact => format!("${name} attr-dict"),
        () if value.kind.is_any_attr() => {
            format!("attr-dict non-dictionary(${name}) set({ty} = type({name}))")
        }
        () => format!("${name} attr-dict \":\" qualified({ty})"),
    })
}
