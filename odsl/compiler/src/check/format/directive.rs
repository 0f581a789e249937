//! Resolves the built-in directives.

use odsl_ir::Datum;

use super::read::arg_span;
use super::resolve::Resolver;
use crate::check::constant::constant_as;
use crate::check::expr::check_as;
use crate::check::scope::Scope;
use crate::model::{DefinitionKind, Ty};
use crate::source::Span;
use crate::stage::{Checked, Stage};
use crate::syntax::ast::{Element, ElementKind, FormatArg, Ident};
use crate::typed::format::{Anchor, Node, Place, RegionForm};

/// The directives that say how the one place in them is written.
const STYLES: [&str; 15] = [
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
    "dialect-first",
    "quoted",
    "string",
    "bare",
    "resource",
];

const OTHERS: [&str; 15] = [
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
    "only-if",
];

/// The names of all directives.
pub(crate) fn directives() -> impl Iterator<Item = &'static str> {
    STYLES.into_iter().chain(OTHERS)
}

/// Adds the pieces of a built-in directive; false if `name` is none.
pub(super) fn directive<'a>(
    resolver: &mut Resolver<'_, 'a>,
    element: &'a Element,
    name: &Ident,
    args: &'a [FormatArg],
    scope: &Scope<'a>,
) -> Checked<bool> {
    let span = element.span;
    let node = match name.text.as_str() {
        "type" => return resolver.read_element(element, scope).map(|()| true),
        "ref" => return Err(resolver.refuse(span, "`ref` marks an argument of a fragment")),
        style if STYLES.contains(&style) => {
            let [arg] = resolver.arguments(name, args, span)?;
            let place = resolver.place_arg(arg, scope)?;
            return resolver.read(place, style, span).map(|()| true);
        }
        "only-if" => return only_if(resolver, args, span, scope).map(|()| true),
        "struct" => {
            let places = struct_args(resolver, args, scope)?;
            return struct_of(resolver, &places, span).map(|()| true);
        }
        "functional-type" => {
            let [inputs, results] = resolver.arguments(name, args, span)?;
            let places = [resolver.types_arg(inputs, scope)?, resolver.types_arg(results, scope)?];
            for place in places.into_iter().filter(|place| !matches!(place, Place::Types(_))) {
                resolver.expect_place(place, &Ty::Type.list(), span)?;
            }
            Node::FunctionalType(places)
        }
        "dimensions" => {
            let places = args
                .iter()
                .map(|arg| resolver.place_arg(arg, scope))
                .collect::<Checked<Vec<_>>>()?;
            let ty = if places.len() == 1 { Ty::Int.list() } else { Ty::Int };
            for (&place, arg) in places.iter().zip(args) {
                resolver.expect_place(place, &ty, arg_span(arg))?;
            }
            if places.is_empty() {
                return Err(resolver.cx.error(
                    "arguments",
                    span,
                    "`dimensions` needs a place".into(),
                ));
            }
            Node::Dimensions(places)
        }
        "shape" => {
            let [sizes, element] = resolver.arguments(name, args, span)?;
            let sizes = typed_arg(resolver, sizes, &Ty::Int.list(), scope)?;
            Node::Shape { sizes, element: typed_arg(resolver, element, &Ty::Type, scope)? }
        }
        "untyped" => {
            let [attr, FormatArg::Expr(ty)] = resolver.arguments(name, args, span)? else {
                return Err(resolver
                    .refuse(span, "`untyped` takes a place and an expression, which has no `$`"));
            };
            let attr = typed_arg(resolver, attr, &Ty::Attr, scope)?;
            Node::Untyped(attr, check_as(resolver.cx, ty, scope, &Ty::Type)?)
        }
        "location" => {
            let [argument] = resolver.arguments(name, args, span)?;
            Node::Location(typed_arg(resolver, argument, &Ty::Value, scope)?)
        }
        "region" => {
            let [region, FormatArg::Expr(names), FormatArg::Expr(types)] =
                resolver.arguments(name, args, span)?
            else {
                return Err(resolver.refuse(
                    span,
                    "`region` takes a place and two expressions, which have no `$`",
                ));
            };
            let region = typed_arg(resolver, region, &Ty::Region, scope)?;
            let names = check_as(resolver.cx, names, scope, &Ty::Value.list())?;
            let types = check_as(resolver.cx, types, scope, &Ty::Type.list())?;
            Node::Region(region, RegionForm::Named([names, types]))
        }
        "shadow" => {
            let [region, FormatArg::Expr(outer)] = resolver.arguments(name, args, span)? else {
                return Err(resolver
                    .refuse(span, "`shadow` takes a place and an expression, which has no `$`"));
            };
            if !resolver.has_trait("IsolatedFromAbove") {
                return Err(resolver
                    .refuse(span, "only an op that is `IsolatedFromAbove` can reuse outer names"));
            }
            let [names, types] =
                [Ty::Value, Ty::Type].map(|item| check_as(resolver.cx, outer, scope, &item.list()));
            Node::Region(
                typed_arg(resolver, region, &Ty::Region, scope)?,
                RegionForm::Shadowing([names?, types?]),
            )
        }
        "inline" => {
            let [region] = resolver.arguments(name, args, span)?;
            Node::Region(typed_arg(resolver, region, &Ty::Region, scope)?, RegionForm::Inline)
        }
        "affine" | "affine-expr" => {
            only_in_op(resolver, name)?;
            let [map, operands] = resolver.arguments(name, args, span)?;
            Node::Affine {
                map: typed_arg(resolver, map, &Ty::Map, scope)?,
                operands: typed_arg(resolver, operands, &Ty::Value.list(), scope)?,
                is_single: name.text == "affine-expr",
            }
        }
        "rounded" => {
            let [number, FormatArg::Expr(ty)] = resolver.arguments(name, args, span)? else {
                return Err(resolver
                    .refuse(span, "`rounded` takes a place and an expression, which has no `$`"));
            };
            Node::Rounded(
                typed_arg(resolver, number, &Ty::Float, scope)?,
                check_as(resolver.cx, ty, scope, &Ty::Type)?,
            )
        }
        _ => return Ok(false),
    };
    resolver.push(node, span);
    Ok(true)
}

/// Adds the arguments after the first if that, a constant, holds.
fn only_if<'a>(
    resolver: &mut Resolver<'_, 'a>,
    args: &'a [FormatArg],
    span: Span,
    scope: &Scope<'a>,
) -> Checked<()> {
    let Some((FormatArg::Expr(condition), rest)) = args.split_first() else {
        return Err(resolver.refuse(span, "`only-if` starts with a condition"));
    };
    if constant_as(resolver.cx, condition, scope, &Ty::Bool)? != Datum::Bool(true) {
        return Ok(());
    }
    rest.iter().try_for_each(|arg| match arg {
        FormatArg::Element(element) => resolver.sequence(std::slice::from_ref(element), scope),
        FormatArg::Expr(expr) => Err(resolver.refuse(expr.span, "expected a literal or a place")),
    })
}

fn typed_arg<'a>(
    resolver: &mut Resolver<'_, 'a>,
    arg: &'a FormatArg,
    ty: &Ty,
    scope: &Scope<'a>,
) -> Checked<Place> {
    let place = resolver.place_arg(arg, scope)?;
    resolver.expect_place(place, ty, arg_span(arg)).map(|()| place)
}

/// The places of a `struct`, each with its style. Naming one again only gives it a style.
fn struct_args<'a>(
    resolver: &mut Resolver<'_, 'a>,
    args: &'a [FormatArg],
    scope: &Scope<'a>,
) -> Checked<Vec<(Place, &'a str)>> {
    let mut places = Vec::new();
    for arg in args {
        match arg {
            FormatArg::Element(it) if let Some(fields) = resolver.fields_of_word(it) => {
                places.extend(fields.into_iter().map(|place| (place, "")))
            }
            FormatArg::Element(Element { kind: ElementKind::Call(style, inner), span, .. })
                if STYLES.contains(&&*style.text) =>
            {
                let [inner] = resolver.arguments(style, inner, *span)?;
                let styled = (resolver.place_arg(inner, scope)?, &*style.text);
                match places.iter_mut().find(|known| **known == (styled.0, "")) {
                    Some(known) => *known = styled,
                    None => places.push(styled),
                }
            }
            _ => places.push((resolver.place_arg(arg, scope)?, "")),
        }
    }
    Ok(places)
}

pub(super) fn struct_of(
    resolver: &mut Resolver<'_, '_>,
    places: &[(Place, &str)],
    span: Span,
) -> Checked<()> {
    let mut clauses = Vec::new();
    for &(place, style) in places {
        let name = match place {
            Place::Field(index) => resolver.layout.fields[index].model.name.clone(),
            Place::Slot(index) => resolver.owner().slots[index].name.clone(),
            _ => return Err(resolver.refuse(span, "`struct` takes places that have names")),
        };
        let mut clause = resolver.group(|this| {
            this.literal(&name, span);
            this.literal("=", span);
            this.read(place, style, span)
        })?;
        if resolver.owner().can_be_absent(place) {
            clause.anchors.push(Anchor::Place(place));
            clause.pieces[2].is_sure = true;
        }
        clauses.push(clause);
    }
    resolver.push(Node::Unordered { clauses, has_commas: true }, span);
    Ok(())
}

fn only_in_op(resolver: &mut Resolver<'_, '_>, name: &Ident) -> Checked<()> {
    match resolver.layout.kind {
        DefinitionKind::Op => Ok(()),
        _ => Err(resolver.refuse(name.span, format!("only an op can use `{}`", name.text))),
    }
}
