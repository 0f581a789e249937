//! From the text of one instruction to its operands.
//!
//! Every instruction of the mnemonic is tried, and for each operand every form. If none fits, the
//! attempt that came furthest is explained.

use super::cursor::{Cursor, NoNumber, Number};
use super::instruction::Values;
use super::operand::{OperandValue, sign_extend};
use super::table::{Form, InstructionDef, Ints, KindDef, Notation, OperandDef, Shape, Syntax};
use super::{Error, Instruction, Result, Target};
use crate::FloatKind;

pub(super) fn instruction(
    target: &Target,
    defs: &[&'static InstructionDef],
    text: &str,
) -> Result<Instruction> {
    let text = text.trim_ascii_end();
    // A last comma is a trailing one only if no syntax has a use for it, and nothing is missing.
    let parsed = exactly(target, defs, text).or_else(|error| {
        let Some(shorter) = text.strip_suffix(',').filter(|it| !it.trim_ascii_end().ends_with(','))
        else {
            return Err(error);
        };
        exactly(target, defs, shorter)
            .map_err(|it| if it.offset() < shorter.len() { it } else { error })
    });
    parsed.map_err(|error| Error::of_lookalike(text).unwrap_or(error))
}

fn exactly(target: &Target, defs: &[&'static InstructionDef], text: &str) -> Result<Instruction> {
    let mut cursor = Cursor::new(text);
    let (start, mnemonic) = (cursor.offset(), cursor.token());
    let is_named =
        |def: &&&InstructionDef| def.mnemonics.iter().any(|it| it.eq_ignore_ascii_case(mnemonic));
    let (mut furthest, mut refusal) = (None, None);
    for &def in defs.iter().filter(is_named) {
        match (operands(def, cursor), target.lacks(def)) {
            (Ok(values), None) => return Instruction::new(def, &values).map_err(|it| it.at(start)),
            (Ok(_), Some(feature)) => refusal = Some(target.missing(def, feature)),
            (Err(failure), _) => furthest = Some(failure.or_further(furthest)),
        }
    }
    Err(match (refusal, furthest) {
        (Some(message), _) => Error::new(message).at(start),
        (None, Some(failure)) => Error::new(failure.message()).at(failure.at.offset()),
        (None, None) => Error::new(unknown(defs, mnemonic)).at(start),
    })
}

fn unknown(defs: &[&InstructionDef], mnemonic: &str) -> String {
    if mnemonic.is_empty() {
        return "expected an instruction".to_owned();
    }
    let known = defs.iter().flat_map(|def| def.mnemonics);
    let similar = known.filter(|known| known.len().abs_diff(mnemonic.len()) <= 2);
    match similar.map(|known| (strsim::osa_distance(known, mnemonic), known)).min() {
        Some((..=2, nearest)) => {
            format!("unknown instruction `{mnemonic}`; did you mean `{nearest}`?")
        }
        _ => format!("unknown instruction `{mnemonic}`"),
    }
}

fn operands<'a>(def: &'static InstructionDef, mut cursor: Cursor<'a>) -> Parsed<'a, Values> {
    let mut values = Values::from_elem(OperandValue::default(), def.operands.len());
    for piece in def.syntax {
        match *piece {
            Syntax::Text(text) => expect(&mut cursor, text)?,
            Syntax::Operand(index) => values[index] = operand(&def.operands[index], &mut cursor)?,
        }
    }
    let modifiers = || def.operands.iter().enumerate().filter(|(_, it)| it.is_modifier);
    // Why modifiers were passed over, in case text is left that was meant for one.
    let mut furthest = None;
    for (index, modifier) in modifiers() {
        let mut ahead = cursor;
        ahead.eat(",");
        match (operand(modifier, &mut ahead), modifier.default) {
            (Ok(value), _) => (values[index], cursor) = (value, ahead),
            (Err(failure), Some(code)) => {
                values[index] = OperandValue::of(code);
                furthest = Some(failure.or_further(furthest));
            }
            (Err(failure), None) => return Err(failure.or_further(furthest)),
        }
    }
    if cursor.is_at_end() {
        return Ok(values);
    }
    let mut rest = cursor;
    let at = if rest.eat(",") && !rest.is_at_end() { rest } else { cursor };
    let misplaced = modifiers().any(|(_, modifier)| operand(modifier, &mut { at }).is_ok());
    let problem = if misplaced { Problem::Misplaced(def) } else { Problem::Extra };
    Err(Failure { at, problem }.or_further(furthest))
}

fn expect<'a>(cursor: &mut Cursor<'a>, text: &'static str) -> Parsed<'a, ()> {
    cursor.eat(text).then_some(()).ok_or(Failure { at: *cursor, problem: Problem::Token(text) })
}

fn operand<'a>(def: &'static OperandDef, cursor: &mut Cursor<'a>) -> Parsed<'a, OperandValue> {
    let reader = Reader { operand: def, literal_size: def.kind.literal().map(|(_, size)| size) };
    reader.kind(def.kind, cursor)
}

/// Reads one operand.
#[derive(Clone, Copy)]
struct Reader {
    operand: &'static OperandDef,
    /// Where there may be a literal, a number stands for its bits: `-1` and `0xffffffff` are alike.
    literal_size: Option<usize>,
}

impl Reader {
    /// Takes the form that reads the most text, and a literal only if no other form reads as much.
    fn kind<'a>(self, kind: &KindDef, cursor: &mut Cursor<'a>) -> Parsed<'a, OperandValue> {
        let rank =
            |(end, value): &(Cursor<'_>, OperandValue)| (end.offset(), value.literal.is_none());
        let (mut best, mut furthest) = (None, None);
        for form in kind.forms {
            let mut end = *cursor;
            match self.form(form, &mut end).map(|value| (end, value)) {
                Ok(found) if best.is_none_or(|best| rank(&found) > rank(&best)) => {
                    best = Some(found)
                }
                Ok(_) => {}
                Err(failure) => furthest = Some(failure.or_further(furthest)),
            }
        }
        let (end, value) = best.ok_or_else(|| furthest.unwrap_or(self.missing(*cursor)))?;
        *cursor = end;
        Ok(value)
    }

    fn form<'a>(self, form: &Form, cursor: &mut Cursor<'a>) -> Parsed<'a, OperandValue> {
        let start = *cursor;
        let is_register = matches!(form.shape, Shape::Ints(_, Notation::Register));
        let is_wrapped = is_register || cursor.eat(form.before);
        if !is_wrapped && !matches!(form.shape, Shape::Literal(_)) {
            return Err(self.missing(start));
        }
        let at = *cursor;
        let payload = self.payload(form, cursor).map_err(|problem| match problem {
            // A word such as `offset:` commits to its form; a sign or a bracket does not.
            Failure { problem: Problem::Missing(_), .. }
                if is_register || !is_wrapped || !form.before.contains(char::is_alphabetic) =>
            {
                self.missing(start)
            }
            Failure { problem: Problem::Missing(_), .. } => {
                Failure { at, problem: Problem::Value(form.before) }
            }
            failure => failure,
        })?;
        if is_wrapped {
            expect(cursor, form.after)?;
        }
        Ok(OperandValue { code: form.code(payload.code), ..payload })
    }

    fn payload<'a>(self, form: &Form, cursor: &mut Cursor<'a>) -> Parsed<'a, OperandValue> {
        let at = *cursor;
        let no_number = |why| self.no_number(at, why);
        let payload = match form.shape {
            Shape::Text => 0,
            Shape::Absent => return Err(self.missing(at)),
            Shape::Nested(kind) => return self.kind(kind, cursor),
            Shape::List { shortest, len, bits } => self.list(cursor, shortest, len, bits)?,
            Shape::Ints(ints, Notation::Register) => {
                within(ints, cursor.register(form.before).map_err(no_number)?, at)?
            }
            Shape::Ints(ints, _) => match self.literal_size.filter(|_| form.before.is_empty()) {
                Some(size) => {
                    let bits = self.bits(cursor, size)?;
                    within(ints, sign_extend(bits.into(), 8 * size as u32), at)?
                }
                None => within(ints, cursor.int().map_err(no_number)?, at)?,
            },
            Shape::Float(value) => {
                let floats = self.operand.floats;
                let bits = match (self.literal_size, { at }.number().map_err(no_number)?) {
                    (Some(size), _) => self.bits(cursor, size)?.into(),
                    (None, Number::Float(found)) => {
                        cursor.number().map_err(no_number)?;
                        floats.from_f64(found)
                    }
                    (None, Number::Int(_)) => return Err(self.missing(at)),
                };
                (bits == floats.from_f64(value)).then_some(0).ok_or(self.missing(at))?
            }
            Shape::Literal(size) => {
                return Ok(OperandValue { code: 0, literal: Some(self.bits(cursor, size)?) });
            }
        };
        Ok(OperandValue::of(payload))
    }

    fn list<'a>(
        self,
        cursor: &mut Cursor<'a>,
        shortest: usize,
        len: usize,
        bits: u32,
    ) -> Parsed<'a, i64> {
        let item_range = Ints { first: 0, last: (1 << bits) - 1, step: 1 };
        cursor.eat("[").then_some(()).ok_or(self.missing(*cursor))?;
        let mut payload = 0;
        for index in 0..len {
            if index > 0 && (cursor.eat_trailing_comma() || !cursor.eat(",")) {
                if index >= shortest {
                    return expect(cursor, "]").map(|()| payload);
                }
                return Err(Failure { at: *cursor, problem: Problem::Length(len) });
            }
            let at = *cursor;
            let item = cursor.int().map_err(|why| match why {
                NoNumber::Other => Failure { at, problem: Problem::Value("[") },
                NoNumber::Invalid(_) => self.no_number(at, why),
            })?;
            payload |= within(item_range, item, at)? << (index as u32 * bits);
        }
        if !cursor.eat_trailing_comma() && cursor.peek() == "," {
            return Err(Failure { at: *cursor, problem: Problem::Length(len) });
        }
        expect(cursor, "]").map(|()| payload)
    }

    /// Reads a number as the contents of a literal.
    fn bits<'a>(self, cursor: &mut Cursor<'a>, size: usize) -> Parsed<'a, u32> {
        let (at, width, floats) = (*cursor, 8 * size as u32, self.operand.floats);
        let value = match cursor.number().map_err(|why| self.no_number(at, why))? {
            Number::Int(value) => i128::from(value),
            Number::Float(value) => {
                let bits = floats.rounded(value);
                bits.ok_or(Failure { at, problem: Problem::Float(floats) })?.cast_signed()
            }
        };
        let fits = (-1 << (width - 1)..1 << width).contains(&value);
        let bits = (value & ((1 << width) - 1)) as u32;
        fits.then_some(bits).ok_or(Failure { at, problem: Problem::Width(width) })
    }

    fn missing(self, at: Cursor<'_>) -> Failure<'_> {
        Failure { at, problem: Problem::Missing(self.operand) }
    }

    fn no_number(self, at: Cursor<'_>, why: NoNumber) -> Failure<'_> {
        match why {
            NoNumber::Other => self.missing(at),
            NoNumber::Invalid(message) => Failure { at, problem: Problem::Number(message) },
        }
    }
}

fn within(ints: Ints, value: i64, at: Cursor<'_>) -> Parsed<'_, i64> {
    ints.contains(value).then_some(value).ok_or(Failure { at, problem: Problem::Range(ints) })
}

type Parsed<'a, T> = Result<T, Failure<'a>>;

/// Most failures are only a form that does not fit, so they hold no text yet.
#[derive(Clone, Copy)]
struct Failure<'a> {
    at: Cursor<'a>,
    problem: Problem,
}

#[derive(Clone, Copy)]
enum Problem {
    Missing(&'static OperandDef),
    Extra,
    Misplaced(&'static InstructionDef),
    Token(&'static str),
    /// Nothing that fits comes after this text.
    Value(&'static str),
    Range(Ints),
    Length(usize),
    Width(u32),
    Float(FloatKind),
    Number(&'static str),
}

impl<'a> Failure<'a> {
    /// The one that came further, or else says more. A tie goes to this one.
    fn or_further(self, other: Option<Failure<'a>>) -> Self {
        let rank = |failure: &Self| {
            let is_vague = matches!(failure.problem, Problem::Missing(_) | Problem::Extra);
            (failure.at.offset(), !is_vague)
        };
        other.filter(|other| rank(other) > rank(&self)).unwrap_or(self)
    }

    fn message(&self) -> String {
        let found = match self.at.peek() {
            "" => "the end of the line".to_owned(),
            token => format!("`{}`", token.escape_debug()),
        };
        match self.problem {
            Problem::Missing(OperandDef { name, kind, .. }) => {
                format!("expected `{name}`, of the kind {}, but found {found}", kind.name)
            }
            Problem::Extra => format!("this instruction takes no {found} here"),
            Problem::Misplaced(def) => {
                let modifiers = def.operands.iter().filter(|it| it.is_modifier);
                let order = modifiers.map(|it| it.name).collect::<Vec<_>>().join(", ");
                format!("{found} is repeated or out of place; the order is {order}")
            }
            Problem::Token(text) => format!("expected `{}`, but found {found}", text.trim()),
            Problem::Value(text) => format!("expected a value in `{text}...`, but found {found}"),
            Problem::Range(ints) => format!("this number is out of range; it must be {ints}"),
            Problem::Length(len) => format!("this list must have {len} items"),
            Problem::Width(width) => format!("this number does not fit in {width} bits"),
            Problem::Float(format) => format!("this number is beyond {}", format.keyword()),
            Problem::Number(message) => message.to_owned(),
        }
    }
}
