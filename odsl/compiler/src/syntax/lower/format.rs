//! Assembly formats.

use super::expr::lower_expr;
use super::literal::lower_string;
use super::stmt::lower_require;
use super::{Lowerer, Reported, Result};
use crate::diagnostic::closest;
use crate::source::Span;
use crate::syntax::ast::{Element, ElementKind, FormatArg, Ident};
use crate::syntax::grammar::{Pair, Parts, Rule, first_child};

#[rustfmt::skip]
const BARE_DIRECTIVES: [&str; 9] = [
    "attr-dict", "attr-dict-with-keyword", "attr-dict-with-bare-enums",
    "prop-dict", "operands", "results", "regions",
    "successors", "params",
];

pub(super) fn lower_format<'a>(lowerer: &mut Lowerer<'a>, pair: Pair<'a>) -> Result<Vec<Element>> {
    lowerer.each(Parts::of(pair), lower_element)
}

fn lower_alternatives<'a>(lowerer: &mut Lowerer<'a>, pair: Pair<'a>) -> Result<Vec<Vec<Element>>> {
    lowerer.each(Parts::of(pair), lower_format)
}

/// Lowers an `element`, a `place`, or a `string` among arguments.
fn lower_element<'a>(lowerer: &mut Lowerer<'a>, pair: Pair<'a>) -> Result<Element> {
    let span = lowerer.span(&pair);
    let anchor = pair.as_str().trim_end().ends_with('^');
    let pair = if pair.as_rule() == Rule::string { pair } else { first_child(pair) };
    let mut parts = Parts::of(pair.clone());
    let kind = match pair.as_rule() {
        Rule::string => ElementKind::Literal(lower_string(lowerer, pair)?.text),
        Rule::variable => ElementKind::Variable(lowerer.ident(parts.expect())),
        Rule::directive => ElementKind::Word(lowerer.ident(pair)),
        Rule::format_call | Rule::place_call => lower_call(lowerer, parts)?,
        Rule::group => lower_group(lowerer, parts, span)?,
        Rule::indented => ElementKind::Indented(lower_format(lowerer, parts.expect())?),
        Rule::one_way if parts.eat(Rule::kw_parse_only) => {
            ElementKind::ParseOnly(lower_format(lowerer, parts.expect())?)
        }
        Rule::one_way => ElementKind::PrintOnly(lower_format(lowerer, parts.expect())?),
        Rule::oilist => ElementKind::Oilist(lower_alternatives(lowerer, parts.expect())?),
        Rule::repeat => lower_repeat(lowerer, parts)?,
        Rule::format_let => {
            ElementKind::Let(lowerer.ident(parts.expect()), lower_expr(lowerer, parts.expect())?)
        }
        Rule::format_set => ElementKind::Set(
            Box::new(lower_element(lowerer, parts.expect())?),
            lower_expr(lowerer, parts.expect())?,
        ),
        Rule::format_when => ElementKind::When(lower_expr(lowerer, parts.expect())?),
        Rule::format_require => ElementKind::Require(lower_require(lowerer, parts)?),
        rule => unreachable!("{rule:?} is no format element"),
    };
    Ok(Element { kind, anchor, span })
}

fn lower_call<'a>(lowerer: &mut Lowerer<'a>, mut parts: Parts<'a>) -> Result<ElementKind> {
    let name = lowerer.ident(parts.expect());
    match parts.next() {
        Some(args) => Ok(ElementKind::Call(name, lowerer.each(Parts::of(args), lower_format_arg)?)),
        None => Err(lower_bare_word(lowerer, name)),
    }
}

fn lower_bare_word(lowerer: &mut Lowerer<'_>, Ident { text, span }: Ident) -> Reported {
    let help = match closest(&text, BARE_DIRECTIVES) {
        Some(directive) => format!("did you mean `{directive}`?"),
        None => format!(
            "write `\"{text}\"` for a keyword, `${text}` for a field, or `{text}(...)` for a fragment"
        ),
    };
    lowerer.error(span, format!("`{text}` means nothing by itself in a format"), &help)
}

fn lower_format_arg<'a>(lowerer: &mut Lowerer<'a>, pair: Pair<'a>) -> Result<FormatArg> {
    let pair = if pair.as_rule() == Rule::format_arg { first_child(pair) } else { pair };
    match pair.as_rule() {
        Rule::expr => lower_expr(lowerer, pair).map(FormatArg::Expr),
        _ => lower_element(lowerer, pair).map(FormatArg::Element),
    }
}

fn lower_group<'a>(
    lowerer: &mut Lowerer<'a>,
    mut parts: Parts<'a>,
    span: Span,
) -> Result<ElementKind> {
    let alternatives = lower_alternatives(lowerer, parts.expect())?;
    let Some(otherwise) = parts.after(Rule::colon) else {
        return Ok(ElementKind::Group { alternatives, optional: parts.eat(Rule::question) });
    };
    let Ok([then]) = <[_; 1]>::try_from(alternatives) else {
        let message = "a group cannot have both alternatives and a `:` part";
        return Err(lowerer.error(span, message, "make the `:` part the last alternative"));
    };
    Ok(ElementKind::IfElse { then, otherwise: lower_format(lowerer, otherwise)? })
}

fn lower_repeat<'a>(lowerer: &mut Lowerer<'a>, mut parts: Parts<'a>) -> Result<ElementKind> {
    let mut items = Vec::new();
    while let Some(name) = parts.take_if(Rule::word) {
        items.push((lowerer.ident(name), lower_element(lowerer, parts.expect())?));
    }
    let separator =
        lowerer.each(std::iter::from_fn(|| parts.take_if(Rule::string)), lower_string)?;
    let body = parts.expect();
    let span = lowerer.span(&body);
    let body = match <[_; 1]>::try_from(lower_alternatives(lowerer, body)?) {
        Ok([body]) => body,
        Err(alternatives) => {
            let kind = ElementKind::Group { alternatives, optional: false };
            vec![Element { kind, anchor: false, span }]
        }
    };
    Ok(ElementKind::For { items, separator, body })
}
