//! The items and members that describe an instruction set.

use super::{Lowerer, Result};
use crate::syntax::ast::{Entry, Family, Form, IsaItem, IsaMember, OperandKind};
use crate::syntax::grammar::{Pair, Parts, Rule, first_child};

impl<'a> Lowerer<'a> {
    pub(super) fn isa_item(&mut self, pair: Pair<'a>) -> Result<IsaItem> {
        let mut parts = Parts::of(pair.clone());
        let family = match first_child(pair.clone()).as_rule() {
            Rule::kw_encoding => return self.template(pair).map(IsaItem::Encoding),
            Rule::kw_target => return self.entry(parts).map(IsaItem::Target),
            Rule::kw_instruction => return self.entry(parts).map(IsaItem::Instruction),
            Rule::kw_datatype => {
                let name = self.ident(parts.expect());
                return Ok(IsaItem::DataType {
                    name,
                    floats: parts.next().map(|it| self.ident(it)),
                });
            }
            Rule::kw_registers => Family::Registers,
            Rule::kw_operand => Family::Operand,
            _ => Family::Modifier,
        };
        let name = self.ident(parts.expect());
        Ok(IsaItem::Kind(OperandKind { family, name, forms: self.each(parts, Self::form)? }))
    }

    fn entry(&mut self, mut parts: Parts<'a>) -> Result<Entry> {
        let name = self.name_or_text(parts.expect())?;
        let (parents, members) = self.body(parts)?;
        Ok(Entry { name, parents, members })
    }

    fn form(&mut self, pair: Pair<'a>) -> Result<Form> {
        let (docs, span) = (self.docs(&pair), self.span(&pair));
        let mut parts = Parts::of(pair);
        let (is_alias, name) = (parts.eat(Rule::kw_alias), self.ident(parts.expect()));
        let (mut before, mut payload, mut after) = (None, None, None);
        if let Some(mut spelling) = parts.take_if(Rule::form_text).map(Parts::of) {
            before = self.maybe(spelling.take_if(Rule::string), Self::string)?;
            payload = self.maybe(spelling.next(), Self::expr)?;
            after = self.maybe(spelling.next(), Self::string)?;
        }
        let code = self.maybe(parts.next(), Self::expr)?;
        Ok(Form { docs, is_alias, name, before, payload, after, code, span })
    }

    pub(super) fn isa_member(&mut self, pair: Pair<'a>) -> Result<IsaMember> {
        let mut parts = Parts::of(pair.clone());
        Ok(match first_child(pair).as_rule() {
            Rule::kw_modifier => IsaMember::Modifier {
                name: self.ident(parts.expect()),
                kind: self.expr(parts.expect())?,
                default: self.maybe(parts.after(Rule::equals), Self::expr)?,
                is_shown: parts.eat(Rule::kw_shown),
            },
            Rule::kw_bits => IsaMember::Bits {
                name: self.ident(parts.expect()),
                range: self.expr(parts.expect())?,
                value: self.maybe(parts.next(), Self::expr)?,
            },
            Rule::kw_width => IsaMember::Width(self.expr(parts.expect())?),
            Rule::kw_mnemonic => IsaMember::Mnemonics(self.exprs(parts.expect())?),
            _ => IsaMember::Comment(self.string(parts.expect())?),
        })
    }
}
