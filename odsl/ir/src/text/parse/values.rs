//! The names of values: uses, definitions, and uses that come before their definitions.

use super::scope::{Binding, Scopes};
use super::{OpParser, Parser};
use crate::base::bail;
use crate::base::wording::counted;
use crate::ir::{Draft, Operand, OperandSource, Referent, ValueName};
use crate::text::token::{Token, TokenKind};
use crate::{Block, Builder, Diagnostic, InsertPoint, Location, Name, Result, Type, Value};

impl From<Token> for ValueName {
    #[inline]
    fn from(token: Token) -> Self {
        Self { start: token.start, end: token.end, number: 0, referent: Referent::Unasked }
    }
}

impl From<ValueName> for Operand {
    #[inline]
    fn from(name: ValueName) -> Self {
        Self(OperandSource::Name(name))
    }
}

/// Parses `%name` or `%name#1`.
#[inline]
pub(super) fn parse_value_name(parser: &mut Parser<'_>) -> Result<ValueName> {
    let mut name = ValueName::from(parser.expect(TokenKind::ValueId)?);
    // Any other `#name` starts an attribute or the definition of an alias.
    if parser.at(TokenKind::HashId)
        && parser.text.as_bytes()[parser.token.start + 1].is_ascii_digit()
    {
        let number = parser.text(parser.token)[1..].parse();
        name.number = number.map_err(|_| parser.error("this is not the number of a result"))?;
        parser.bump();
    }
    Ok(name)
}

/// The name with its `%`, and without a result number.
#[inline]
pub(super) fn spelling<'a>(parser: &Parser<'a>, name: ValueName) -> &'a str {
    &parser.text[name.start..name.end]
}

impl OpParser<'_, '_> {
    /// Reads `%name` or `%name#1`.
    #[inline]
    pub fn read_operand(&mut self) -> Result<Operand> {
        read_value_name(&mut self.parser, &self.scopes)
    }
}

/// Parses a name, and notes what it stands for by now.
#[inline]
pub(super) fn read_value_name(parser: &mut Parser<'_>, scopes: &Scopes<'_>) -> Result<Operand> {
    let name = parse_value_name(parser)?;
    let spelling = &parser.text.as_bytes()[name.start..name.end];
    let referent = match scopes.lookup(spelling).and_then(|it| it.get(name.number)) {
        Some(value) => Referent::Value(value),
        None => Referent::Unbound(Name::from_bytes(parser.context(), spelling)),
    };
    Ok(ValueName { referent, ..name }.into())
}

/// Replaces each name among the operands of `draft` by its value.
#[inline]
pub(super) fn resolve_operands(parser: &mut OpParser<'_, '_>, draft: &mut Draft) -> Result<()> {
    let types = draft.operand_types.iter().zip(&draft.uniform_types);
    for (operands, (types, uniform)) in draft.operands.iter_mut().zip(types) {
        let (operands, types) = (&mut operands.items, &types.items);
        if uniform.is_none() && operands.len() != types.len() {
            let operands = counted(operands.len(), "operand");
            bail!("has {operands}, but {}", counted(types.len(), "type"));
        }
        for (index, operand) in operands.iter_mut().enumerate() {
            if let OperandSource::Name(name) = operand.0 {
                *operand = resolve(parser, name, uniform.unwrap_or_else(|| types[index]))?.into();
            }
        }
    }
    Ok(())
}

#[inline]
fn resolve(parser: &mut OpParser<'_, '_>, name: ValueName, ty: Type) -> Result<Value> {
    let value = match name.referent {
        Referent::Value(value) => value,
        _ => look_up(parser, name, ty)?,
    };
    if value.ty(parser.ir) == ty { Ok(value) } else { Err(wrong_type(parser, name, ty, value)) }
}

#[inline]
fn look_up(parser: &mut OpParser<'_, '_>, name: ValueName, ty: Type) -> Result<Value> {
    match parser.scopes.lookup(&parser.text.as_bytes()[name.start..name.end]) {
        Some(binding) => binding.get(name.number).ok_or_else(|| {
            let spelling = spelling(parser, name);
            parser.error_at(name.start, format!("`{spelling}` has no result #{}", name.number))
        }),
        None => Ok(stand_in(parser, name, ty)),
    }
}

#[cold]
fn wrong_type(parser: &OpParser<'_, '_>, name: ValueName, used: Type, value: Value) -> Diagnostic {
    let (ctx, spelling) = (parser.context(), spelling(parser, name));
    let (used, known) = (used.display(ctx), value.ty(parser.ir).display(ctx));
    parser
        .error_at(name.start, format!("`{spelling}` is used as {used}, but its type is {known}"))
        .with_note(value.location(parser.ir), "it got that type here")
}

/// The value that takes the uses of `name` until it is defined.
fn stand_in(parser: &mut OpParser<'_, '_>, name: ValueName, ty: Type) -> Value {
    let (key, location) = ((spelling(parser, name), name.number), parser.location_at(name.start));
    let create = || parser.ir.add_argument(parser.stand_ins, ty, location);
    *parser.scopes.forward.entry(key).or_insert_with(create)
}

/// Binds `name`, and hands it the uses that came before.
#[inline]
pub(super) fn define(
    parser: &mut OpParser<'_, '_>,
    name: ValueName,
    binding: Binding,
) -> Result<()> {
    let spelling = spelling(parser, name);
    if let Some(earlier) = parser.scopes.bind(spelling.as_bytes(), binding) {
        let error = parser.error_at(name.start, format!("`{spelling}` is defined twice"));
        return Err(error.with_note(earlier.first.location(parser.ir), "it is first defined here"));
    }
    if parser.scopes.forward.is_empty() { Ok(()) } else { replace_stand_ins(parser, name, binding) }
}

fn replace_stand_ins(
    parser: &mut OpParser<'_, '_>,
    name: ValueName,
    binding: Binding,
) -> Result<()> {
    let (ctx, spelling) = (parser.context(), spelling(parser, name));
    let keys = (spelling, 0)..=(spelling, u32::MAX);
    for ((_, number), stand_in) in parser.scopes.forward.extract_if(keys, |_, _| true) {
        let first_use = stand_in.location(parser.ir);
        let Some(value) = binding.get(number) else {
            let message = format!("`{spelling}` has no result #{number}");
            return Err(Diagnostic::error(message).at(first_use));
        };
        let (defined, used) = (value.ty(parser.ir), stand_in.ty(parser.ir));
        if defined != used {
            let (defined, used) = (defined.display(ctx), used.display(ctx));
            let message = format!("`{spelling}` is defined as {defined}, but was used as {used}");
            let error = parser.parser.error_at(name.start, message);
            return Err(error.with_note(first_use, "it was used here"));
        }
        parser.ir.replace_all_uses(stand_in, value);
    }
    Ok(())
}

/// Defines the values that nothing else did, with a cast from nothing at the start of `body`.
pub(super) fn define_free_values(parser: &mut OpParser<'_, '_>, body: Block) -> Result<()> {
    let stand_ins: Vec<Value> = std::mem::take(&mut parser.scopes.forward).into_values().collect();
    if stand_ins.is_empty() {
        return Ok(());
    }
    let types: Vec<Type> = stand_ins.iter().map(|value| value.ty(parser.ir)).collect();
    let mut builder = Builder::at(parser.ir, InsertPoint::Start(body));
    let cast = builder.op("builtin.unrealized_conversion_cast")?.results(&types).build()?;
    for (index, stand_in) in stand_ins.into_iter().enumerate() {
        let value = cast.results(parser.ir)[index];
        parser.ir.replace_all_uses(stand_in, value);
    }
    Ok(())
}

/// Reports the use that is first in the text among those that nothing defined.
pub(super) fn check_all_defined(parser: &OpParser<'_, '_>) -> Result<()> {
    let undefined =
        parser.scopes.forward.iter().map(|(&(name, _), value)| (name, value.location(parser.ir)));
    let place =
        |location: Location| location.position(parser.context()).map(|at| (at.line, at.column));
    match undefined.min_by_key(|&(_, location)| place(location)) {
        Some((name, location)) => {
            Err(Diagnostic::error(format!("`{name}` is never defined")).at(location))
        }
        None => Ok(()),
    }
}
