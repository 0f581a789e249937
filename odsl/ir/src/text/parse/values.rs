//! The names of values: uses, definitions, and uses that come before their definitions.

use super::scope::Binding;
use super::{OpParser, Parser};
use crate::diagnostic::bail;
use crate::ir::{Draft, Operand, OperandSource, Referent, ValueName};
use crate::text::token::{Token, TokenKind};
use crate::wording::counted;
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

impl<'a> Parser<'a> {
    /// Parses `%name` or `%name#1`.
    #[inline]
    pub(super) fn parse_value_name(&mut self) -> Result<ValueName> {
        let mut name = ValueName::from(self.expect(TokenKind::ValueId)?);
        // Any other `#name` starts an attribute or the definition of an alias.
        if self.at(TokenKind::HashId) && self.text.as_bytes()[self.token.start + 1].is_ascii_digit()
        {
            let number = self.text(self.token)[1..].parse();
            name.number = number.map_err(|_| self.error("this is not the number of a result"))?;
            self.bump();
        }
        Ok(name)
    }

    /// The name with its `%`, and without a result number.
    #[inline]
    pub(super) fn spelling(&self, name: ValueName) -> &'a str {
        &self.text[name.start..name.end]
    }
}

impl OpParser<'_, '_> {
    /// Reads `%name` or `%name#1`.
    #[inline]
    pub fn read_operand(&mut self) -> Result<Operand> {
        let name = self.parse_value_name()?;
        let spelling = &self.text.as_bytes()[name.start..name.end];
        let referent = match self.scopes.lookup(spelling).and_then(|it| it.get(name.number)) {
            Some(value) => Referent::Value(value),
            None => Referent::Unbound(Name::from_bytes(self.context(), spelling)),
        };
        Ok(ValueName { referent, ..name }.into())
    }

    /// Replaces each name among the operands of `draft` by its value.
    #[inline]
    pub(super) fn resolve_operands(&mut self, draft: &mut Draft) -> Result<()> {
        let types = draft.operand_types.iter().zip(&draft.uniform_types);
        for (operands, (types, uniform)) in draft.operands.iter_mut().zip(types) {
            let (operands, types) = (&mut operands.items, &types.items);
            if uniform.is_none() && operands.len() != types.len() {
                let operands = counted(operands.len(), "operand");
                bail!("has {operands}, but {}", counted(types.len(), "type"));
            }
            for (index, operand) in operands.iter_mut().enumerate() {
                if let OperandSource::Name(name) = operand.0 {
                    *operand = self.resolve(name, uniform.unwrap_or_else(|| types[index]))?.into();
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn resolve(&mut self, name: ValueName, ty: Type) -> Result<Value> {
        let value = match name.referent {
            Referent::Value(value) => value,
            _ => self.look_up(name, ty)?,
        };
        if value.ty(self.ir) == ty { Ok(value) } else { Err(self.wrong_type(name, ty, value)) }
    }

    #[inline]
    fn look_up(&mut self, name: ValueName, ty: Type) -> Result<Value> {
        match self.scopes.lookup(&self.text.as_bytes()[name.start..name.end]) {
            Some(binding) => binding.get(name.number).ok_or_else(|| {
                let spelling = self.spelling(name);
                self.error_at(name.start, format!("`{spelling}` has no result #{}", name.number))
            }),
            None => Ok(self.stand_in(name, ty)),
        }
    }

    #[cold]
    fn wrong_type(&self, name: ValueName, used: Type, value: Value) -> Diagnostic {
        let (ctx, spelling) = (self.context(), self.spelling(name));
        let (used, known) = (used.display(ctx), value.ty(self.ir).display(ctx));
        self.error_at(
            name.start,
            format!("`{spelling}` is used as {used}, but its type is {known}"),
        )
        .with_note(value.location(self.ir), "it got that type here")
    }

    /// The value that takes the uses of `name` until it is defined.
    fn stand_in(&mut self, name: ValueName, ty: Type) -> Value {
        let (key, location) = ((self.spelling(name), name.number), self.location_at(name.start));
        let create = || self.ir.add_argument(self.stand_ins, ty, location);
        *self.scopes.forward.entry(key).or_insert_with(create)
    }

    /// Binds `name`, and hands it the uses that came before.
    #[inline]
    pub(super) fn define(&mut self, name: ValueName, binding: Binding) -> Result<()> {
        let spelling = self.spelling(name);
        if let Some(earlier) = self.scopes.bind(spelling.as_bytes(), binding) {
            let error = self.error_at(name.start, format!("`{spelling}` is defined twice"));
            return Err(
                error.with_note(earlier.first.location(self.ir), "it is first defined here")
            );
        }
        if self.scopes.forward.is_empty() { Ok(()) } else { self.replace_stand_ins(name, binding) }
    }

    fn replace_stand_ins(&mut self, name: ValueName, binding: Binding) -> Result<()> {
        let (ctx, spelling) = (self.context(), self.spelling(name));
        let keys = (spelling, 0)..=(spelling, u32::MAX);
        for ((_, number), stand_in) in self.scopes.forward.extract_if(keys, |_, _| true) {
            let first_use = stand_in.location(self.ir);
            let Some(value) = binding.get(number) else {
                let message = format!("`{spelling}` has no result #{number}");
                return Err(Diagnostic::error(message).at(first_use));
            };
            let (defined, used) = (value.ty(self.ir), stand_in.ty(self.ir));
            if defined != used {
                let (defined, used) = (defined.display(ctx), used.display(ctx));
                let message =
                    format!("`{spelling}` is defined as {defined}, but was used as {used}");
                let error = self.parser.error_at(name.start, message);
                return Err(error.with_note(first_use, "it was used here"));
            }
            self.ir.replace_all_uses(stand_in, value);
        }
        Ok(())
    }

    /// Defines the values that nothing else did, with a cast from nothing at the start of `body`.
    pub(super) fn define_free_values(&mut self, body: Block) -> Result<()> {
        let stand_ins: Vec<Value> =
            std::mem::take(&mut self.scopes.forward).into_values().collect();
        if stand_ins.is_empty() {
            return Ok(());
        }
        let types: Vec<Type> = stand_ins.iter().map(|value| value.ty(self.ir)).collect();
        let mut builder = Builder::at(self.ir, InsertPoint::Start(body));
        let cast = builder.op("builtin.unrealized_conversion_cast")?.results(&types).build()?;
        for (index, stand_in) in stand_ins.into_iter().enumerate() {
            let value = cast.results(self.ir)[index];
            self.ir.replace_all_uses(stand_in, value);
        }
        Ok(())
    }

    /// Reports the use that is first in the text among those that nothing defined.
    pub(super) fn check_all_defined(&self) -> Result<()> {
        let undefined =
            self.scopes.forward.iter().map(|(&(name, _), value)| (name, value.location(self.ir)));
        let place =
            |location: Location| location.position(self.context()).map(|at| (at.line, at.column));
        match undefined.min_by_key(|&(_, location)| place(location)) {
            Some((name, location)) => {
                Err(Diagnostic::error(format!("`{name}` is never defined")).at(location))
            }
            None => Ok(()),
        }
    }
}
