//! What the body of an op, a type, an attribute or a class holds.

use super::{Lowerer, Result};
use crate::syntax::ast::{Field, FieldKind, Member, MemberKind, Phase};
use crate::syntax::grammar::{Pair, Parts, Rule, first_child};

impl<'a> Lowerer<'a> {
    pub(super) fn member(&mut self, pair: Pair<'a>) -> Result<Member> {
        let (docs, span) = (self.docs(&pair), self.span(&pair));
        let pair = first_child(pair);
        let mut parts = Parts::of(pair.clone());
        let kind = match pair.as_rule() {
            Rule::field => MemberKind::Field(self.field(parts)?),
            Rule::syntax => MemberKind::Syntax(self.format(parts.expect())?),
            Rule::stmt => MemberKind::Stmt(self.stmt(pair)?),
            Rule::function => MemberKind::Method(self.function(parts)?),
            Rule::variables => MemberKind::Var {
                names: std::iter::from_fn(|| parts.take_if(Rule::word))
                    .map(|word| self.ident(word))
                    .collect(),
                pattern: self.expr(parts.expect())?,
            },
            Rule::verify => MemberKind::Verify {
                phase: if parts.eat(Rule::kw_regions) { Phase::Regions } else { Phase::Symbols },
                stmts: self.stmts(parts.expect())?,
            },
            Rule::generic => MemberKind::Generic(self.expr(parts.expect())?),
            Rule::hide => MemberKind::Hide(self.each(parts, Self::string)?),
            Rule::infer => MemberKind::Infer {
                field: self.ident(parts.expect()),
                value: self.expr(parts.expect())?,
            },
            Rule::builder => MemberKind::Builder {
                name: self.ident(parts.expect()),
                params: self.params(&mut parts)?,
                fields: self.assignments(parts.expect())?,
            },
            Rule::effect => MemberKind::Effect {
                kind: self.ident(parts.expect()),
                target: self.maybe(parts.after(Rule::open_paren), Self::expr)?,
                condition: self.maybe(parts.next(), Self::expr)?,
            },
            Rule::name_hint => MemberKind::Name {
                field: self.ident(parts.expect()),
                hint: self.expr(parts.expect())?,
            },
            Rule::terminator => MemberKind::Terminator {
                op: self.expr(parts.expect())?,
                shown: self.maybe(parts.next(), Self::expr)?,
            },
            Rule::default_dialect => MemberKind::DefaultDialect(self.ident(parts.expect())),
            Rule::available => MemberKind::Available(self.exprs(parts.expect())?),
            Rule::alias => MemberKind::Alias(self.string(parts.expect())?),
            Rule::allow => MemberKind::Allow(parts.map(|code| self.ident(code)).collect()),
            Rule::isa_member => MemberKind::Isa(self.isa_member(pair)?),
            rule => unreachable!("{rule:?} is no member"),
        };
        Ok(Member { docs, kind, span })
    }

    fn field(&mut self, mut parts: Parts<'a>) -> Result<Field> {
        let keyword = parts.expect().as_str();
        Ok(Field {
            is_param: keyword == "param",
            kind: match keyword {
                "operand" => FieldKind::Operand,
                "result" => FieldKind::Result,
                "region" => FieldKind::Region,
                "successor" => FieldKind::Successor,
                _ => FieldKind::Attr,
            },
            name: self.ident(parts.expect()),
            optional: parts.eat(Rule::question),
            pattern: self.maybe(parts.after(Rule::colon), Self::expr)?,
            segments: parts.after(Rule::kw_sized).map(|word| self.ident(word)),
            default: self.maybe(parts.next(), Self::expr)?,
        })
    }
}
