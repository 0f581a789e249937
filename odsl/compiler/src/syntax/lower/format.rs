//! Assembly formats.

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

impl<'a> Lowerer<'a> {
    pub(super) fn format(&mut self, pair: Pair<'a>) -> Result<Vec<Element>> {
        self.each(Parts::of(pair), Self::element)
    }

    fn alternatives(&mut self, pair: Pair<'a>) -> Result<Vec<Vec<Element>>> {
        self.each(Parts::of(pair), Self::format)
    }

    /// Lowers an `element`, a `place`, or a `string` among arguments.
    fn element(&mut self, pair: Pair<'a>) -> Result<Element> {
        let span = self.span(&pair);
        let anchor = pair.as_str().trim_end().ends_with('^');
        let pair = if pair.as_rule() == Rule::string { pair } else { first_child(pair) };
        let mut parts = Parts::of(pair.clone());
        let kind = match pair.as_rule() {
            Rule::string => ElementKind::Literal(self.string(pair)?.text),
            Rule::variable => ElementKind::Variable(self.ident(parts.expect())),
            Rule::directive => ElementKind::Word(self.ident(pair)),
            Rule::format_call | Rule::place_call => self.call(parts)?,
            Rule::group => self.group(parts, span)?,
            Rule::indented => ElementKind::Indented(self.format(parts.expect())?),
            Rule::oilist => ElementKind::Oilist(self.alternatives(parts.expect())?),
            Rule::repeat => self.repeat(parts)?,
            Rule::format_let => {
                ElementKind::Let(self.ident(parts.expect()), self.expr(parts.expect())?)
            }
            Rule::format_set => ElementKind::Set(
                Box::new(self.element(parts.expect())?),
                self.expr(parts.expect())?,
            ),
            Rule::format_when => ElementKind::When(self.expr(parts.expect())?),
            Rule::format_require => ElementKind::Require(self.require(parts)?),
            rule => unreachable!("{rule:?} is no format element"),
        };
        Ok(Element { kind, anchor, span })
    }

    fn call(&mut self, mut parts: Parts<'a>) -> Result<ElementKind> {
        let name = self.ident(parts.expect());
        match parts.next() {
            Some(args) => {
                Ok(ElementKind::Call(name, self.each(Parts::of(args), Self::format_arg)?))
            }
            None => Err(self.bare_word(name)),
        }
    }

    fn bare_word(&mut self, Ident { text, span }: Ident) -> Reported {
        let help = match closest(&text, BARE_DIRECTIVES) {
            Some(directive) => format!("did you mean `{directive}`?"),
            None => format!(
                "write `\"{text}\"` for a keyword, `${text}` for a field, or `{text}(...)` for a fragment"
            ),
        };
        self.error(span, format!("`{text}` means nothing by itself in a format"), &help)
    }

    fn format_arg(&mut self, pair: Pair<'a>) -> Result<FormatArg> {
        let pair = if pair.as_rule() == Rule::format_arg { first_child(pair) } else { pair };
        match pair.as_rule() {
            Rule::expr => self.expr(pair).map(FormatArg::Expr),
            _ => self.element(pair).map(FormatArg::Element),
        }
    }

    fn group(&mut self, mut parts: Parts<'a>, span: Span) -> Result<ElementKind> {
        let alternatives = self.alternatives(parts.expect())?;
        let Some(otherwise) = parts.after(Rule::colon) else {
            return Ok(ElementKind::Group { alternatives, optional: parts.eat(Rule::question) });
        };
        let Ok([then]) = <[_; 1]>::try_from(alternatives) else {
            let message = "a group cannot have both alternatives and a `:` part";
            return Err(self.error(span, message, "make the `:` part the last alternative"));
        };
        Ok(ElementKind::IfElse { then, otherwise: self.format(otherwise)? })
    }

    fn repeat(&mut self, mut parts: Parts<'a>) -> Result<ElementKind> {
        let mut items = Vec::new();
        while let Some(name) = parts.take_if(Rule::word) {
            items.push((self.ident(name), self.element(parts.expect())?));
        }
        let separator = self.maybe(parts.after(Rule::kw_sep), Self::string)?;
        let body = parts.expect();
        let span = self.span(&body);
        let body = match <[_; 1]>::try_from(self.alternatives(body)?) {
            Ok([body]) => body,
            Err(alternatives) => {
                let kind = ElementKind::Group { alternatives, optional: false };
                vec![Element { kind, anchor: false, span }]
            }
        };
        Ok(ElementKind::For { items, separator, body })
    }
}
