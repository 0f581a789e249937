//! The items and members that describe an instruction set.

use super::expr::{lower_expr, lower_exprs};
use super::item::{lower_body, lower_name_or_text, lower_template};
use super::literal::lower_string;
use super::{Lowerer, Result};
use crate::syntax::ast::{Entry, Family, Form, IsaItem, IsaMember, OperandKind};
use crate::syntax::grammar::{Pair, Parts, Rule, first_child};

pub(super) fn lower_isa_item<'a>(lowerer: &mut Lowerer<'a>, pair: Pair<'a>) -> Result<IsaItem> {
    let mut parts = Parts::of(pair.clone());
    let family = match first_child(pair.clone()).as_rule() {
        Rule::kw_encoding => return lower_template(lowerer, pair).map(IsaItem::Encoding),
        Rule::kw_target => return lower_entry(lowerer, parts).map(IsaItem::Target),
        Rule::kw_instruction => return lower_entry(lowerer, parts).map(IsaItem::Instruction),
        Rule::kw_datatype => {
            let name = lowerer.ident(parts.expect());
            return Ok(IsaItem::DataType {
                name,
                floats: parts.next().map(|it| lowerer.ident(it)),
            });
        }
        Rule::kw_registers => Family::Registers,
        Rule::kw_operand => Family::Operand,
        _ => Family::Modifier,
    };
    let name = lowerer.ident(parts.expect());
    Ok(IsaItem::Kind(OperandKind { family, name, forms: lowerer.each(parts, lower_form)? }))
}

fn lower_entry<'a>(lowerer: &mut Lowerer<'a>, mut parts: Parts<'a>) -> Result<Entry> {
    let name = lower_name_or_text(lowerer, parts.expect())?;
    let (parents, members) = lower_body(lowerer, parts)?;
    Ok(Entry { name, parents, members })
}

fn lower_form<'a>(lowerer: &mut Lowerer<'a>, pair: Pair<'a>) -> Result<Form> {
    let (docs, span) = (lowerer.docs(&pair), lowerer.span(&pair));
    let mut parts = Parts::of(pair);
    let (is_alias, name) = (parts.eat(Rule::kw_alias), lowerer.ident(parts.expect()));
    let (mut before, mut payload, mut after) = (None, None, None);
    if let Some(mut spelling) = parts.take_if(Rule::form_text).map(Parts::of) {
        before = lowerer.maybe(spelling.take_if(Rule::string), lower_string)?;
        payload = lowerer.maybe(spelling.next(), lower_expr)?;
        after = lowerer.maybe(spelling.next(), lower_string)?;
    }
    let code = lowerer.maybe(parts.next(), lower_expr)?;
    Ok(Form { docs, is_alias, name, before, payload, after, code, span })
}

pub(super) fn lower_isa_member<'a>(lowerer: &mut Lowerer<'a>, pair: Pair<'a>) -> Result<IsaMember> {
    let mut parts = Parts::of(pair.clone());
    Ok(match first_child(pair).as_rule() {
        Rule::kw_modifier => IsaMember::Modifier {
            name: lowerer.ident(parts.expect()),
            kind: lower_expr(lowerer, parts.expect())?,
            default: lowerer.maybe(parts.after(Rule::equals), lower_expr)?,
            is_shown: parts.eat(Rule::kw_shown),
        },
        Rule::kw_bits => IsaMember::Bits {
            name: lowerer.ident(parts.expect()),
            range: lower_expr(lowerer, parts.expect())?,
            value: lowerer.maybe(parts.next(), lower_expr)?,
        },
        Rule::kw_width => IsaMember::Width(lower_expr(lowerer, parts.expect())?),
        Rule::kw_mnemonic => IsaMember::Mnemonics(lower_exprs(lowerer, parts.expect())?),
        _ => IsaMember::Comment(lower_string(lowerer, parts.expect())?),
    })
}
