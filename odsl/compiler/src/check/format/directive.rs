//! Resolves the built-in directives.

use super::read::arg_span;
use super::resolve::Resolver;
use crate::check::expr::check_as;
use crate::check::scope::Scope;
use crate::model::{DefinitionKind, Ty};
use crate::source::Span;
use crate::stage::{Checked, Stage};
use crate::syntax::ast::{Element, ElementKind, FormatArg, Ident};
use crate::typed::format::{Anchor, Node, Place, RegionForm};

/// The directives that say how the one place in them is written.
const STYLES: [&str; 14] = [
    "qualified",
    "keyword",
    "symbol",
    "map",
    "dictionary",
    "argument-attributes",
    "non-function",
    "prefixed",
    "non-dictionary",
    "in-dialect",
    "quoted",
    "string",
    "bare",
    "resource",
];

const OTHERS: [&str; 14] = [
    "type",
    "ref",
    "functional-type",
    "struct",
    "dimensions",
    "shape",
    "location",
    "untyped",
    "rounded",
    "affine",
    "affine-expr",
    "region",
    "shadow",
    "inline",
];

/// The names of all directives.
pub(crate) fn directives() -> impl Iterator<Item = &'static str> {
    STYLES.into_iter().chain(OTHERS)
}

impl<'a> Resolver<'_, 'a> {
    /// Adds the pieces of a built-in directive; false if `name` is none.
    pub(super) fn directive(
        &mut self,
        element: &'a Element,
        name: &Ident,
        args: &'a [FormatArg],
        scope: &Scope<'a>,
    ) -> Checked<bool> {
        let span = element.span;
        let node = match name.text.as_str() {
            "type" => return self.read_element(element, scope).map(|()| true),
            "ref" => return Err(self.refuse(span, "`ref` marks an argument of a fragment")),
            style if STYLES.contains(&style) => {
                let [arg] = self.arguments(name, args, span)?;
                let place = self.place_arg(arg, scope)?;
                return self.read(place, style, span).map(|()| true);
            }
            "struct" => {
                let places = self.struct_args(args, scope)?;
                return self.struct_of(&places, span).map(|()| true);
            }
            "functional-type" => {
                let [inputs, results] = self.arguments(name, args, span)?;
                let places = [self.types_arg(inputs, scope)?, self.types_arg(results, scope)?];
                for place in places.into_iter().filter(|place| !matches!(place, Place::Types(_))) {
                    self.expect_place(place, &Ty::Type.list(), span)?;
                }
                Node::FunctionalType(places)
            }
            "dimensions" => {
                let places = args
                    .iter()
                    .map(|arg| self.place_arg(arg, scope))
                    .collect::<Checked<Vec<_>>>()?;
                let ty = if places.len() == 1 { Ty::Int.list() } else { Ty::Int };
                for (&place, arg) in places.iter().zip(args) {
                    self.expect_place(place, &ty, arg_span(arg))?;
                }
                if places.is_empty() {
                    return Err(self.cx.error(
                        "arguments",
                        span,
                        "`dimensions` needs a place".into(),
                    ));
                }
                Node::Dimensions(places)
            }
            "shape" => {
                let [sizes, element] = self.arguments(name, args, span)?;
                let sizes = self.typed_arg(sizes, &Ty::Int.list(), scope)?;
                Node::Shape { sizes, element: self.typed_arg(element, &Ty::Type, scope)? }
            }
            "untyped" => {
                let [attr, FormatArg::Expr(ty)] = self.arguments(name, args, span)? else {
                    return Err(self.refuse(
                        span,
                        "`untyped` takes a place and an expression, which has no `$`",
                    ));
                };
                let attr = self.typed_arg(attr, &Ty::Attr, scope)?;
                Node::Untyped(attr, check_as(self.cx, ty, scope, &Ty::Type)?)
            }
            "location" => {
                let [argument] = self.arguments(name, args, span)?;
                Node::Location(self.typed_arg(argument, &Ty::Value, scope)?)
            }
            "region" => {
                let [region, FormatArg::Expr(names), FormatArg::Expr(types)] =
                    self.arguments(name, args, span)?
                else {
                    return Err(self.refuse(
                        span,
                        "`region` takes a place and two expressions, which have no `$`",
                    ));
                };
                let region = self.typed_arg(region, &Ty::Region, scope)?;
                let names = check_as(self.cx, names, scope, &Ty::Value.list())?;
                let types = check_as(self.cx, types, scope, &Ty::Type.list())?;
                Node::Region(region, RegionForm::Named([names, types]))
            }
            "shadow" => {
                let [region, FormatArg::Expr(outer)] = self.arguments(name, args, span)? else {
                    return Err(self.refuse(
                        span,
                        "`shadow` takes a place and an expression, which has no `$`",
                    ));
                };
                if !self.has_trait("IsolatedFromAbove") {
                    return Err(self.refuse(
                        span,
                        "only an op that is `IsolatedFromAbove` can reuse outer names",
                    ));
                }
                let [names, types] =
                    [Ty::Value, Ty::Type].map(|item| check_as(self.cx, outer, scope, &item.list()));
                Node::Region(
                    self.typed_arg(region, &Ty::Region, scope)?,
                    RegionForm::Shadowing([names?, types?]),
                )
            }
            "inline" => {
                let [region] = self.arguments(name, args, span)?;
                Node::Region(self.typed_arg(region, &Ty::Region, scope)?, RegionForm::Inline)
            }
            "affine" | "affine-expr" => {
                self.only_in_op(name)?;
                let [map, operands] = self.arguments(name, args, span)?;
                Node::Affine {
                    map: self.typed_arg(map, &Ty::Map, scope)?,
                    operands: self.typed_arg(operands, &Ty::Value.list(), scope)?,
                    is_single: name.text == "affine-expr",
                }
            }
            "rounded" => {
                let [number, FormatArg::Expr(ty)] = self.arguments(name, args, span)? else {
                    return Err(self.refuse(
                        span,
                        "`rounded` takes a place and an expression, which has no `$`",
                    ));
                };
                Node::Rounded(
                    self.typed_arg(number, &Ty::Float, scope)?,
                    check_as(self.cx, ty, scope, &Ty::Type)?,
                )
            }
            _ => return Ok(false),
        };
        self.push(node, span);
        Ok(true)
    }

    fn typed_arg(&mut self, arg: &'a FormatArg, ty: &Ty, scope: &Scope<'a>) -> Checked<Place> {
        let place = self.place_arg(arg, scope)?;
        self.expect_place(place, ty, arg_span(arg)).map(|()| place)
    }

    /// The places of a `struct`, each with its style. Naming one again only gives it a style.
    fn struct_args(
        &mut self,
        args: &'a [FormatArg],
        scope: &Scope<'a>,
    ) -> Checked<Vec<(Place, &'a str)>> {
        let mut places = Vec::new();
        for arg in args {
            match arg {
                FormatArg::Element(it) if let Some(fields) = self.fields_of_word(it) => {
                    places.extend(fields.into_iter().map(|place| (place, "")))
                }
                FormatArg::Element(Element {
                    kind: ElementKind::Call(style, inner), span, ..
                }) if STYLES.contains(&&*style.text) => {
                    let [inner] = self.arguments(style, inner, *span)?;
                    let styled = (self.place_arg(inner, scope)?, &*style.text);
                    match places.iter_mut().find(|known| **known == (styled.0, "")) {
                        Some(known) => *known = styled,
                        None => places.push(styled),
                    }
                }
                _ => places.push((self.place_arg(arg, scope)?, "")),
            }
        }
        Ok(places)
    }

    pub(super) fn struct_of(&mut self, places: &[(Place, &str)], span: Span) -> Checked<()> {
        let mut clauses = Vec::new();
        for &(place, style) in places {
            let name = match place {
                Place::Field(index) => self.layout.fields[index].model.name.clone(),
                Place::Slot(index) => self.owner().slots[index].name.clone(),
                _ => return Err(self.refuse(span, "`struct` takes places that have names")),
            };
            let mut clause = self.group(|this| {
                this.literal(&name, span);
                this.literal("=", span);
                this.read(place, style, span)
            })?;
            if self.owner().can_be_absent(place) {
                clause.anchors.push(Anchor::Place(place));
                clause.pieces[2].is_sure = true;
            }
            clauses.push(clause);
        }
        self.push(Node::Unordered { clauses, has_commas: true }, span);
        Ok(())
    }

    fn only_in_op(&mut self, name: &Ident) -> Checked<()> {
        match self.layout.kind {
            DefinitionKind::Op => Ok(()),
            _ => Err(self.refuse(name.span, format!("only an op can use `{}`", name.text))),
        }
    }
}
