//! What the body of an op, a type, an attribute or a class holds.

use super::expr::{lower_expr, lower_exprs};
use super::format::lower_format;
use super::isa::lower_isa_member;
use super::item::{lower_assignments, lower_function, lower_params, lower_rewrite, lower_ty};
use super::literal::lower_string;
use super::stmt::{lower_means, lower_stmt, lower_stmts};
use super::{Lowerer, Result};
use crate::syntax::ast::{Bytecode, Field, FieldKind, Member, MemberKind, Phase, Stored};
use crate::syntax::grammar::{Pair, Parts, Rule, first_child};

pub(super) fn lower_member<'a>(lowerer: &mut Lowerer<'a>, pair: Pair<'a>) -> Result<Member> {
    let (docs, span) = (lowerer.docs(&pair), lowerer.span(&pair));
    let pair = first_child(pair);
    let mut parts = Parts::of(pair.clone());
    let kind = match pair.as_rule() {
        Rule::field => MemberKind::Field(lower_field(lowerer, parts)?),
        Rule::syntax => MemberKind::Syntax(lower_format(lowerer, parts.expect())?),
        Rule::stmt => MemberKind::Stmt(lower_stmt(lowerer, pair)?),
        Rule::function => MemberKind::Method(lower_function(lowerer, parts)?),
        Rule::variables => MemberKind::Var {
            names: std::iter::from_fn(|| parts.take_if(Rule::word))
                .map(|word| lowerer.ident(word))
                .collect(),
            pattern: lower_expr(lowerer, parts.expect())?,
        },
        Rule::verify => MemberKind::Verify {
            phase: if parts.eat(Rule::kw_regions) { Phase::Regions } else { Phase::Symbols },
            stmts: lower_stmts(lowerer, parts.expect())?,
        },
        Rule::generic => MemberKind::Generic(lower_expr(lowerer, parts.expect())?),
        Rule::hide => MemberKind::Hide(
            lowerer.each(std::iter::from_fn(|| parts.take_if(Rule::string)), lower_string)?,
            lowerer.maybe(parts.next(), lower_expr)?,
        ),
        Rule::cache => MemberKind::Cache(lower_string(lowerer, parts.expect())?),
        Rule::infer => MemberKind::Infer {
            field: lowerer.ident(parts.expect()),
            value: lower_expr(lowerer, parts.expect())?,
        },
        Rule::builder => MemberKind::Builder {
            name: lowerer.ident(parts.expect()),
            params: lower_params(lowerer, &mut parts)?,
            fields: lower_assignments(lowerer, parts.expect())?,
        },
        Rule::effect => MemberKind::Effect {
            kind: lowerer.ident(parts.expect()),
            target: lowerer.maybe(parts.after(Rule::open_paren), lower_expr)?,
            resource: lowerer.maybe(parts.after(Rule::kw_on), lower_string)?,
            condition: lowerer.maybe(parts.next(), lower_expr)?,
        },
        Rule::name_hint => MemberKind::Name {
            field: lowerer.ident(parts.expect()),
            hint: lower_expr(lowerer, parts.expect())?,
        },
        Rule::terminator => MemberKind::Terminator {
            op: lower_expr(lowerer, parts.expect())?,
            shown: lowerer.maybe(parts.next(), lower_expr)?,
        },
        Rule::default_dialect => MemberKind::DefaultDialect(lowerer.ident(parts.expect())),
        Rule::available => MemberKind::Available(lower_exprs(lowerer, parts.expect())?),
        Rule::alias => MemberKind::Alias(lower_string(lowerer, parts.expect())?),
        Rule::allow => MemberKind::Allow(parts.map(|code| lowerer.ident(code)).collect()),
        Rule::rewrite => MemberKind::Rewrite(lower_rewrite(lowerer, parts)?),
        Rule::means => MemberKind::Means(lower_means(lowerer, parts.expect())?),
        Rule::bytecode => MemberKind::Bytecode(lower_bytecode(lowerer, parts)?),
        Rule::isa_member => MemberKind::Isa(lower_isa_member(lowerer, pair)?),
        rule => unreachable!("{rule:?} is no member"),
    };
    Ok(Member { docs, kind, span })
}

fn lower_field<'a>(lowerer: &mut Lowerer<'a>, mut parts: Parts<'a>) -> Result<Field> {
    let is_loose = parts.eat(Rule::kw_loose);
    let keyword = parts.expect().as_str();
    Ok(Field {
        is_loose,
        is_param: keyword == "param",
        kind: match keyword {
            "operand" => FieldKind::Operand,
            "result" => FieldKind::Result,
            "region" => FieldKind::Region,
            "successor" => FieldKind::Successor,
            _ => FieldKind::Attr,
        },
        name: lowerer.ident(parts.expect()),
        optional: parts.eat(Rule::question),
        pattern: lowerer.maybe(parts.after(Rule::colon), lower_expr)?,
        segments: parts.after(Rule::kw_sized).map(|word| lowerer.ident(word)),
        default: lowerer.maybe(parts.after(Rule::equals), lower_expr)?,
        is_shown: parts.eat(Rule::kw_shown),
    })
}

fn lower_bytecode<'a>(lowerer: &mut Lowerer<'a>, mut lines: Parts<'a>) -> Result<Bytecode> {
    let code = lines.take_if(Rule::number).map(|number| lowerer.ident(number));
    let (mut items, mut restored) = (Vec::new(), Vec::new());
    for line in lines {
        let (rule, mut parts) = (line.as_rule(), Parts::of(line));
        if rule == Rule::restored {
            restored.push((lowerer.ident(parts.expect()), lower_expr(lowerer, parts.expect())?));
            continue;
        }
        let names = std::iter::from_fn(|| parts.take_if(Rule::word)).map(|it| lowerer.ident(it));
        items.push(Stored {
            names: names.collect(),
            form: lower_ty(lowerer, parts.expect())?,
            value: lowerer.maybe(parts.next(), lower_expr)?,
        });
    }
    Ok(Bytecode { code, items, restored })
}
