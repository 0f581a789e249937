//! Regions, blocks and their labels.

use super::OpParser;
use super::ahead::Ahead;
use super::location::parse_trailing_location;
use super::ops::Located;
use super::scope::{Binding, BlockLabel};
use super::types::parse_type;
use super::values::{define, spelling};
use crate::base::wording::counted;
use crate::base::{bail, stack};
use crate::hook::Cx;
use crate::ir::{Operand, OperandSource, ValueName};
use crate::text::token::{Token, TokenKind};
use crate::{Block, BlockPoint, Region, Result, Type, Value};

/// Parses `{ blocks }`. With `names`, the entry block has those arguments and no label.
pub(super) fn parse_region(
    parser: &mut OpParser<'_, '_>,
    names: &[Operand],
    types: &[Type],
) -> Result<Region> {
    parser.descend()?;
    parser.expect(TokenKind::LBrace)?;
    let region = parser.ir.create_region();
    if !names.is_empty() || !parser.at(TokenKind::RBrace) {
        parser.scopes.enter_region();
        stack::ensure(|| parse_blocks(parser, region, names, types))?;
        leave_region(parser)?;
    }
    parser.expect(TokenKind::RBrace)?;
    parser.ascend();
    Ok(region)
}

/// Parses an op in generic form, and puts it in a region of its own.
pub(super) fn parse_wrapped_op(parser: &mut OpParser<'_, '_>) -> Result<Region> {
    if !parser.at(TokenKind::String) {
        return Err(parser.mismatch("an op in generic form"));
    }
    parser.descend()?;
    let region = parser.ir.create_region();
    let block = parser.ir.append_block(region);
    parser.scopes.enter_region();
    stack::ensure(|| parser.parse_unnamed_op(&mut Cx::new(parser.ir.context()), block))?;
    leave_region(parser)?;
    parser.ascend();
    Ok(region)
}

pub(super) fn leave_region(parser: &mut OpParser<'_, '_>) -> Result<()> {
    match parser.scopes.leave_region() {
        Some((offset, name)) => {
            Err(parser.error_at(offset, format!("the block `{name}` is never defined")))
        }
        None => Ok(()),
    }
}

fn parse_blocks(
    parser: &mut OpParser<'_, '_>,
    region: Region,
    names: &[Operand],
    types: &[Type],
) -> Result<()> {
    let mut block = match parser.at(TokenKind::BlockId) {
        true if names.is_empty() => parse_label(parser, region)?,
        true => {
            return Err(parser.error("this block takes no label: its arguments are named already"));
        }
        false => create_entry(parser, region, names, types)?,
    };
    // The hook that reads this region keeps its own `Cx` busy meanwhile.
    let mut cx = parser.spare_cxs.pop().unwrap_or_else(|| Box::new(Cx::new(parser.ir.context())));
    let mut ahead = Ahead::new(parser);
    loop {
        match parser.peek() {
            TokenKind::RBrace => break,
            TokenKind::BlockId => block = parse_label(parser, region)?,
            _ => parser.parse_op(&mut cx, block).and_then(|()| ahead.read_on(parser, block))?,
        }
    }
    parser.spare_cxs.push(cx);
    Ok(())
}

fn create_entry(
    parser: &mut OpParser<'_, '_>,
    region: Region,
    names: &[Operand],
    types: &[Type],
) -> Result<Block> {
    if !names.is_empty() && names.len() != types.len() {
        let names = counted(names.len(), "region argument");
        bail!("has {names}, but {}", counted(types.len(), "type"));
    }
    let block = parser.ir.append_block(region);
    for (name, &ty) in names.iter().zip(types) {
        let OperandSource::Name(name) = name.0 else {
            bail!("was given a region argument that is not a name");
        };
        if name.number != 0 || parser.parser.text[name.end..].starts_with('#') {
            return Err(parser.error_at(name.end, "the name of an argument takes no number"));
        }
        let spelling = spelling(parser, name);
        if let Some(early) = parser.scopes.forward.get(&(spelling, 0)) {
            let error = parser.error_at(
                name.start,
                format!("`{spelling}` is used before this region, whose argument it is"),
            );
            return Err(error.with_note(early.location(parser.ir), "it is used here"));
        }
        let argument = define_argument(parser, block, name, ty)?;
        if let Some(location) = parser.argument_locations.remove(&name.start) {
            parser.set_location(Located::Argument(argument), location);
        }
    }
    Ok(block)
}

/// Parses `^name(%argument: type):` and appends that block to `region`.
fn parse_label(parser: &mut OpParser<'_, '_>, region: Region) -> Result<Block> {
    let token = parser.bump();
    let label = label(parser, token);
    let block = label.block;
    if std::mem::replace(&mut label.is_defined, true) {
        let name = parser.text(token);
        return Err(parser.error_at(token.start, format!("the block `{name}` is defined twice")));
    }
    parser.ir.move_block(block, BlockPoint::End(region));
    if parser.eat(TokenKind::LParen) && !parser.eat(TokenKind::RParen) {
        parse_argument(parser, block)?;
        while parser.eat_separator() {
            parse_argument(parser, block)?;
        }
        parser.expect_closer(TokenKind::RParen)?;
    }
    parser.expect(TokenKind::Colon)?;
    Ok(block)
}

fn parse_argument(parser: &mut OpParser<'_, '_>, block: Block) -> Result<()> {
    let name = parser.expect(TokenKind::ValueId)?;
    parser.expect(TokenKind::Colon)?;
    let ty = parse_type(parser)?;
    let argument = define_argument(parser, block, name.into(), ty)?;
    if let Some(location) = parse_trailing_location(parser)? {
        parser.set_location(Located::Argument(argument), location);
    }
    Ok(())
}

fn define_argument(
    parser: &mut OpParser<'_, '_>,
    block: Block,
    name: ValueName,
    ty: Type,
) -> Result<Value> {
    let argument = parser.ir.add_argument(block, ty, parser.parser.location_at(name.start));
    define(parser, name, Binding { first: argument, count: 1 })?;
    Ok(argument)
}

/// What `^name` stands for in this region. A new name gets a block that is in no region yet.
pub(super) fn label<'c>(parser: &'c mut OpParser<'_, '_>, token: Token) -> &'c mut BlockLabel {
    parser.scopes.blocks().entry(parser.parser.text(token)).or_insert_with(|| BlockLabel {
        block: parser.ir.create_block(),
        offset: token.start,
        is_defined: false,
    })
}
