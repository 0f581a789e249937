//! Resolves the built-in directives.

use odsl_ir::Datum;

use super::read::arg_span;
use super::resolve::Resolver;
use super::structs::struct_directive;
use crate::check::constant::constant_as;
use crate::check::expr::check_as;
use crate::check::scope::Scope;
use crate::model::{DefinitionKind, Ty};
use crate::source::Span;
use crate::stage::{Checked, Stage};
use crate::syntax::ast::{Element, FormatArg, Ident};
use crate::typed::format::{Node, Place, RegionForm};

/// The directives that say how the one place in them is written.
pub(super) const STYLES: [&str; 15] = [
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

const OTHERS: [&str; 18] = [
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
    "affine-named",
    "region",
    "shadow",
    "inline",
    "wrapped",
    "terminated",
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
        "struct" => return struct_directive(resolver, args, span, scope).map(|()| true),
        "functional-type" => {
            let [inputs, results] = resolver.arguments(name, args, span)?;
            let [inputs, results] =
                [inputs, results].map(|it| types_arg(resolver, it, span, scope));
            Node::FunctionalType([inputs?, results?])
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
        "inline" | "terminated" => {
            let [region] = resolver.arguments(name, args, span)?;
            let form =
                if name.text == "inline" { RegionForm::Inline } else { RegionForm::Terminated };
            Node::Region(typed_arg(resolver, region, &Ty::Region, scope)?, form)
        }
        "wrapped" => {
            let [region, types] = resolver.arguments(name, args, span)?;
            let region = typed_arg(resolver, region, &Ty::Region, scope)?;
            Node::Wrapped { region, types: types_arg(resolver, types, span, scope)? }
        }
        "affine-named" => {
            let [expr, FormatArg::Expr(dims), FormatArg::Expr(symbols)] =
                resolver.arguments(name, args, span)?
            else {
                return Err(resolver.refuse(
                    span,
                    "`affine-named` takes a place and two expressions, which have no `$`",
                ));
            };
            let expr = typed_arg(resolver, expr, &Ty::Affine, scope)?;
            let [dims, symbols] =
                [dims, symbols].map(|names| check_as(resolver.cx, names, scope, &Ty::Str.list()));
            Node::NamedAffine(expr, [dims?, symbols?])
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

/// The types of a field, or a place that holds a list of types.
fn types_arg<'a>(
    resolver: &mut Resolver<'_, 'a>,
    arg: &'a FormatArg,
    span: Span,
    scope: &Scope<'a>,
) -> Checked<Place> {
    let place = resolver.types_arg(arg, scope)?;
    if !matches!(place, Place::Types(_)) {
        resolver.expect_place(place, &Ty::Type.list(), span)?;
    }
    Ok(place)
}

fn only_in_op(resolver: &mut Resolver<'_, '_>, name: &Ident) -> Checked<()> {
    match resolver.layout.kind {
        DefinitionKind::Op => Ok(()),
        _ => Err(resolver.refuse(name.span, format!("only an op can use `{}`", name.text))),
    }
}
