//! Items, parameters and types.

use super::expr::{lower_expr, lower_exprs};
use super::format::lower_format;
use super::isa::lower_isa_item;
use super::literal::{lower_string, lower_text};
use super::member::lower_member;
use super::pass::{lower_clause, lower_pass};
use super::stmt::lower_binding;
use super::{Lowerer, Result};
use crate::syntax::ast::{
    Case, Constraint, Definition, DefinitionKind, Enum, Expr, Extension, Fragment, FragmentBody,
    Function, FunctionBody, Ident, Item, ItemKind, Member, Param, Piece, Rewrite, Stance, Template,
    TemplateKind, Text, Ty, TyKind,
};
use crate::syntax::grammar::{Pair, Parts, Rule, first_child, only_groups};

pub(super) fn lower_items<'a>(
    lowerer: &mut Lowerer<'a>,
    pairs: impl Iterator<Item = Pair<'a>>,
) -> Vec<Item> {
    lowerer.recovering(Rule::item, pairs, lower_item)
}

fn lower_item<'a>(lowerer: &mut Lowerer<'a>, pair: Pair<'a>) -> Result<Item> {
    let (docs, span) = (lowerer.docs(&pair), lowerer.span(&pair));
    let (mut pair, mut stance) = (first_child(pair), None);
    if pair.as_rule() == Rule::overlaid {
        stance = lower_stance(&pair);
        pair = Parts::of(pair).expect();
    }
    let mut parts = Parts::of(pair.clone());
    let kind = match pair.as_rule() {
        Rule::open_name if parts.eat(Rule::kw_fn) => {
            ItemKind::OpenFunction(lowerer.ident(parts.expect()))
        }
        Rule::open_name => ItemKind::OpenFragment(lowerer.ident(parts.expect())),
        Rule::import => ItemKind::Import(lowerer.ident(parts.expect())),
        Rule::version => ItemKind::Version(lowerer.ident(parts.expect())),
        Rule::feature => ItemKind::Feature(lowerer.ident(parts.expect())),
        Rule::constant => ItemKind::Const {
            name: lowerer.ident(parts.expect()),
            ty: lowerer.maybe(parts.take_if(Rule::ty), lower_ty)?,
            value: lower_expr(lowerer, parts.expect())?,
        },
        Rule::constraint => ItemKind::Constraint(Constraint {
            name: lowerer.ident(parts.expect()),
            params: lower_params(lowerer, &mut parts)?,
            subject: lowerer.maybe(parts.take_if(Rule::ty), lower_ty)?,
            pattern: lower_expr(lowerer, parts.expect())?,
            called: lowerer.maybe(parts.next(), lower_text)?,
        }),
        Rule::function | Rule::extern_function => {
            ItemKind::Function(lower_function(lowerer, parts)?)
        }
        Rule::fragment | Rule::extern_fragment => {
            ItemKind::Fragment(lower_fragment(lowerer, parts)?)
        }
        Rule::enumeration => ItemKind::Enum(lower_enumeration(lowerer, parts)?),
        Rule::template => ItemKind::Template(lower_template(lowerer, pair)?),
        Rule::definition => ItemKind::Definition(lower_definition(lowerer, pair)?),
        Rule::hook => ItemKind::Hook(lower_function(lowerer, parts)?),
        Rule::extension => {
            let (subject, target) =
                (lower_subject(&mut parts), lower_expr(lowerer, parts.expect())?);
            let (parents, members) = lower_body(lowerer, parts)?;
            ItemKind::Extension(Extension { subject, target, parents, members })
        }
        Rule::rewrite => ItemKind::Rewrite(lower_rewrite(lowerer, parts)?),
        Rule::constants => ItemKind::Constants(lower_exprs(lowerer, parts.expect())?),
        Rule::pass => ItemKind::Pass(lower_pass(lowerer, parts)),
        Rule::option | Rule::conversion | Rule::legality | Rule::precondition => {
            ItemKind::PassClause(lower_clause(lowerer, pair)?)
        }
        Rule::isa_item => ItemKind::Isa(lower_isa_item(lowerer, pair)?),
        Rule::view => ItemKind::View {
            name: lowerer.ident(parts.expect()),
            base: lower_expr(lowerer, parts.expect())?,
            fixed: lower_assignments(lowerer, parts.expect())?,
        },
        Rule::item_loop => ItemKind::For {
            binding: lower_binding(lowerer, parts.expect()),
            list: lower_expr(lowerer, parts.expect())?,
            items: lower_items(lowerer, parts),
        },
        rule => unreachable!("{rule:?} is no item"),
    };
    Ok(Item { docs, stance, kind, span })
}

pub(super) fn lower_stance(pair: &Pair<'_>) -> Option<Stance> {
    match first_child(pair.clone()).as_rule() {
        Rule::kw_open => Some(Stance::Open),
        Rule::kw_supply => Some(Stance::Supply),
        _ => None,
    }
}

pub(super) fn lower_function<'a>(
    lowerer: &mut Lowerer<'a>,
    mut parts: Parts<'a>,
) -> Result<Function> {
    Ok(Function {
        name: lowerer.ident(parts.expect()),
        params: lower_params(lowerer, &mut parts)?,
        result: lowerer.maybe(parts.take_if(Rule::ty), lower_ty)?,
        body: match parts.next() {
            Some(path) if path.as_rule() == Rule::rust_path => {
                FunctionBody::Extern(lower_rust_path(lowerer, path))
            }
            Some(body) => FunctionBody::Expr(lower_expr(lowerer, body)?),
            None => FunctionBody::Missing,
        },
    })
}

fn lower_fragment<'a>(lowerer: &mut Lowerer<'a>, mut parts: Parts<'a>) -> Result<Fragment> {
    Ok(Fragment {
        name: lowerer.ident(parts.expect()),
        params: lower_params(lowerer, &mut parts)?,
        body: match parts.take_if(Rule::format) {
            Some(format) => FragmentBody::Format(lower_format(lowerer, format)?),
            None => FragmentBody::Extern {
                parse: lower_rust_path(lowerer, parts.expect()),
                print: lower_rust_path(lowerer, parts.expect()),
            },
        },
    })
}

/// Keeps raw prefixes, which rustc needs.
fn lower_rust_path<'a>(lowerer: &Lowerer<'a>, pair: Pair<'a>) -> Ident {
    Ident { text: pair.as_str().replace(' ', ""), span: lowerer.span(&pair) }
}

fn lower_enumeration<'a>(lowerer: &mut Lowerer<'a>, mut parts: Parts<'a>) -> Result<Enum> {
    Ok(Enum {
        is_flags: parts.eat(Rule::kw_flags),
        name: lowerer.ident(parts.expect()),
        storage: parts.after(Rule::colon).map(|word| lowerer.ident(word)),
        separator: lowerer.maybe(parts.after(Rule::kw_sep), lower_string)?,
        cases: lowerer.each(parts, lower_case)?,
    })
}

fn lower_case<'a>(lowerer: &mut Lowerer<'a>, pair: Pair<'a>) -> Result<Case> {
    let docs = lowerer.docs(&pair);
    let mut parts = Parts::of(pair);
    let keyword = match parts.take_if(Rule::string) {
        Some(string) => lower_string(lowerer, string)?,
        None => lowerer.ident(parts.expect()),
    };
    let rust_name = parts.after(Rule::kw_as).map(|word| lowerer.ident(word));
    Ok(Case { docs, keyword, rust_name, value: lowerer.maybe(parts.next(), lower_expr)? })
}

pub(super) fn lower_template<'a>(lowerer: &mut Lowerer<'a>, pair: Pair<'a>) -> Result<Template> {
    let kind = match first_child(pair.clone()).as_rule() {
        Rule::kw_class | Rule::kw_encoding => TemplateKind::Class,
        Rule::kw_trait => TemplateKind::Trait,
        Rule::kw_intrinsic => TemplateKind::IntrinsicTrait,
        _ => TemplateKind::Interface,
    };
    let mut parts = Parts::of(pair);
    let name = lowerer.ident(parts.expect());
    let params = lower_params(lowerer, &mut parts)?;
    let subject = lower_subject(&mut parts);
    let (parents, members) = lower_body(lowerer, parts)?;
    Ok(Template { kind, name, subject, params, parents, members })
}

fn lower_subject(parts: &mut Parts<'_>) -> Option<DefinitionKind> {
    if parts.eat(Rule::kw_type) {
        Some(DefinitionKind::Type)
    } else {
        parts.eat(Rule::kw_attribute).then_some(DefinitionKind::Attribute)
    }
}

fn lower_definition<'a>(lowerer: &mut Lowerer<'a>, pair: Pair<'a>) -> Result<Definition> {
    let kind = match first_child(pair.clone()).as_rule() {
        Rule::kw_op => DefinitionKind::Op,
        Rule::kw_type => DefinitionKind::Type,
        _ => DefinitionKind::Attribute,
    };
    let mut parts = Parts::of(pair);
    let name = lower_name_or_text(lowerer, parts.expect())?;
    let rust_name = lowerer.maybe(parts.after(Rule::kw_as), lower_name_or_text)?;
    let (parents, members) = lower_body(lowerer, parts)?;
    Ok(Definition { kind, name, rust_name, parents, members })
}

pub(super) fn lower_name_or_text<'a>(lowerer: &mut Lowerer<'a>, pair: Pair<'a>) -> Result<Text> {
    if pair.as_rule() == Rule::string {
        return lower_text(lowerer, pair);
    }
    let Ident { text, span } = lowerer.ident(pair);
    Ok(Text { pieces: vec![Piece::Text(text)], span })
}

pub(super) fn lower_body<'a>(
    lowerer: &mut Lowerer<'a>,
    mut parts: Parts<'a>,
) -> Result<(Vec<Expr>, Vec<Member>)> {
    let parents = lowerer.maybe(parts.take_if(Rule::exprs), lower_exprs)?.unwrap_or_default();
    Ok((parents, lowerer.recovering(Rule::member, parts, lower_member)))
}

pub(super) fn lower_assignments<'a>(
    lowerer: &mut Lowerer<'a>,
    pair: Pair<'a>,
) -> Result<Vec<(Ident, Expr)>> {
    let mut parts = Parts::of(pair);
    let mut assignments = Vec::new();
    while let Some(name) = parts.next() {
        assignments.push((lowerer.ident(name), lower_expr(lowerer, parts.expect())?));
    }
    Ok(assignments)
}

/// The parameters that come next, if any do.
pub(super) fn lower_params<'a>(
    lowerer: &mut Lowerer<'a>,
    parts: &mut Parts<'a>,
) -> Result<Vec<Param>> {
    lowerer.each(parts.take_if(Rule::params).into_iter().flat_map(Parts::of), lower_param)
}

pub(super) fn lower_param<'a>(lowerer: &mut Lowerer<'a>, pair: Pair<'a>) -> Result<Param> {
    let mut parts = Parts::of(pair);
    Ok(Param {
        name: lowerer.ident(parts.expect()),
        ty: lower_ty(lowerer, parts.expect())?,
        default: lowerer.maybe(parts.next(), lower_expr)?,
    })
}

pub(super) fn lower_ty<'a>(lowerer: &mut Lowerer<'a>, pair: Pair<'a>) -> Result<Ty> {
    let whole = lowerer.span(&pair);
    let mut parts = Parts::of(pair);
    let ty = lower_plain_ty(lowerer, parts.expect())?;
    Ok(match parts.take_if(Rule::optional) {
        Some(_) => Ty { kind: TyKind::Optional(Box::new(ty)), span: whole },
        None => ty,
    })
}

fn lower_plain_ty<'a>(lowerer: &mut Lowerer<'a>, pair: Pair<'a>) -> Result<Ty> {
    let span = lowerer.span(&pair);
    let kind = match pair.as_rule() {
        Rule::dotted_name => TyKind::Named(lowerer.ident(pair)),
        Rule::defined => {
            let (kind, name) = lower_defined(lowerer, pair);
            TyKind::Defined(kind, name)
        }
        Rule::list_ty => TyKind::List(Box::new(lower_ty(lowerer, Parts::of(pair).expect())?)),
        _ if only_groups(&pair) => lower_ty(lowerer, Parts::of(pair).expect())?.kind,
        _ => TyKind::Tuple(lowerer.each(Parts::of(pair), lower_ty)?),
    };
    Ok(Ty { kind, span })
}

/// `!name` or `#name`
pub(super) fn lower_defined<'a>(lowerer: &Lowerer<'a>, pair: Pair<'a>) -> (DefinitionKind, Ident) {
    let mut parts = Parts::of(pair);
    let kind = match parts.expect().as_str() {
        "!" => DefinitionKind::Type,
        _ => DefinitionKind::Attribute,
    };
    (kind, lowerer.ident(parts.expect()))
}

pub(super) fn lower_rewrite<'a>(
    lowerer: &mut Lowerer<'a>,
    mut parts: Parts<'a>,
) -> Result<Rewrite> {
    Ok(Rewrite {
        name: lower_name_or_text(lowerer, parts.expect())?,
        left: lower_expr(lowerer, parts.expect())?,
        condition: lowerer.maybe(parts.after(Rule::kw_if), lower_expr)?,
        right: lower_expr(lowerer, parts.expect())?,
    })
}
