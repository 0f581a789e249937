//! Describes the ways to write an operand.

use super::{Set, data, punctuation};
use crate::doc::markup::text_of;
use crate::model::isa::{Form, Notation, Shape};

impl Set<'_> {
    pub(super) fn form(&self, form: &Form) -> data::Form {
        let range = |first, last| match (form.code(first), form.code(last)) {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first} to {last}"),
        };
        let (payload, codes) = match form.shape {
            Shape::Text | Shape::Absent => (punctuation(""), range(0, 0)),
            Shape::Float(value) => (punctuation(&format!("{value:?}")), range(0, 0)),
            Shape::Literal(bits) => (punctuation(&format!("{{{bits}-bit number}}")), range(0, 0)),
            Shape::Ints(ints, notation) => {
                let [first, last] = [ints.first, ints.last].map(|it| number(it, notation));
                let text = match ints.step {
                    _ if first == last => first,
                    1 => format!("{{{first}..{last}}}"),
                    step => format!("{{{first}..{last}, in steps of {step}}}"),
                };
                (punctuation(&text), range(ints.first, ints.last))
            }
            Shape::List { shortest, len, bits } => {
                let item = format!("{{0..{}}}", ones(bits));
                let optional = format!("{{,{item}}}").repeat(len - shortest);
                let text = format!("[{}{optional}]", vec![item; shortest].join(","));
                (punctuation(&text), range(0, ones(bits * len as u32)))
            }
            Shape::Nested(kind) => {
                let sign = if form.is_reversed { '-' } else { '+' };
                let inner = self.kinds[&kind].clone();
                let codes = format!("{} {sign} that of {}", form.base, inner.name);
                (inner, codes)
            }
        };
        let mut syntax = vec![punctuation(&form.before), payload, punctuation(&form.after)];
        syntax.retain(|part| !part.name.is_empty() && form.shape != Shape::Absent);
        let (name, description) = (form.name.clone(), text_of(&form.docs));
        data::Form { name, description, syntax, codes, is_alias: form.is_alias }
    }
}

/// The text of `form` with this payload, if it has one that is simple to give.
pub(super) fn spell(form: &Form, payload: i64) -> Option<String> {
    let payload = match form.shape {
        Shape::Text => String::new(),
        Shape::Float(value) => format!("{value:?}"),
        Shape::Ints(_, notation) => number(payload, notation),
        Shape::List { len, bits, .. } => {
            let item = |index| (payload.unbounded_shr(index * bits) & ones(bits)).to_string();
            format!("[{}]", (0..len as u32).map(item).collect::<Vec<_>>().join(","))
        }
        Shape::Absent | Shape::Literal(_) | Shape::Nested(_) => return None,
    };
    Some(format!("{}{payload}{}", form.before, form.after))
}

fn ones(bits: u32) -> i64 {
    !(-1i64).unbounded_shl(bits)
}

fn number(value: i64, notation: Notation) -> String {
    match notation {
        Notation::Hex if value < 0 => format!("-{:#x}", value.unsigned_abs()),
        Notation::Hex => format!("{value:#x}"),
        Notation::Decimal | Notation::Register => value.to_string(),
    }
}
