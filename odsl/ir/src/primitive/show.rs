//! Values as text, for messages and for the strings that definitions put together.

use std::convert::Infallible;
use std::fmt::{Display, Write};

use super::{bodies, ops};
use crate::context::dialect::field::EnumDef;
use crate::context::number::{ApFloat, BigInt};
use crate::hook::Cx;
use crate::ir::{Body, Label, Operand, Term};
use crate::{
    AffineExpr, AffineMap, Attr, Block, DYNAMIC, Diagnostic, Op, Region, Result, Type, Value,
};

/// A type, an attribute or a list is cut off after about this many bytes.
const LONGEST: usize = 200;

/// A value that can stand in a formatted string.
pub trait Show {
    /// Appends it to `out`.
    fn show(&self, cx: &Cx<'_>, out: &mut String);
}

/// The parts as text, joined.
pub fn format<'c>(cx: &'c Cx<'_>, parts: &[&dyn Show]) -> &'c str {
    let mut text = cx.spare_text.take();
    text.clear();
    parts.iter().for_each(|part| part.show(cx, &mut text));
    let kept = cx.text(&text);
    cx.spare_text.set(text);
    kept
}

/// Like [`format()`], for a string that may go into the next, and so could grow without end.
pub fn join<'c>(cx: &'c Cx<'_>, parts: &[&dyn Show]) -> Result<&'c str> {
    let text = format(cx, parts);
    cx.spend(text.len()).map(|()| text)
}

/// The failure of a rule that is about another op.
#[cold]
pub fn error_at(cx: &Cx<'_>, message: &str, op: Op) -> Diagnostic {
    let error = cx.error(message);
    if let Some(ir) = cx.any_ir() { op.blame(ir, error) } else { error }
}

/// Fails with `template`, in which each `{}` stands for the next of `values`.
#[cold]
pub fn fail(cx: &Cx<'_>, template: &str, values: &[&dyn Show]) -> Result<Infallible> {
    Err(cx.error(&fill(cx, template, values)))
}

/// Like [`fail`], about another op.
#[cold]
pub fn fail_at(cx: &Cx<'_>, template: &str, values: &[&dyn Show], op: Op) -> Result<Infallible> {
    Err(error_at(cx, &fill(cx, template, values), op))
}

/// Fails with `message` and a note. Each is about its op, or else about what is being checked.
#[cold]
pub fn fail_with_note(
    cx: &Cx<'_>,
    message: &str,
    at: Option<Op>,
    note: &str,
    note_at: Option<Op>,
) -> Result<()> {
    let error = at.map_or_else(|| cx.error(message), |op| error_at(cx, message, op));
    let location = note_at.zip(cx.any_ir()).map(|(op, ir)| op.location(ir));
    Err(error.with_note_at(location, cx.error(note).message()))
}

fn fill(cx: &Cx<'_>, template: &str, values: &[&dyn Show]) -> String {
    if cx.is_unheard.get() && !cx.has_met_limit.get() {
        return String::new();
    }
    let (mut message, mut values) = (String::new(), values.iter());
    for text in template.split("{}") {
        message.push_str(text);
        values.next().inspect(|value| value.show(cx, &mut message));
    }
    message
}

/// The keywords of an enum's value, or its number if it has none.
pub fn case_name<'c>(cx: &'c Cx<'_>, def: &EnumDef, value: i64) -> &'c str {
    match def.keywords(value) {
        Some(keywords) if let [keyword] = keywords[..] => keyword,
        Some(keywords) => cx.text(&keywords.join(def.separator.unwrap_or_default())),
        None => format(cx, &[&value]),
    }
}

/// Appends `[a, b]`.
pub fn show_list<T: Show>(cx: &Cx<'_>, items: impl IntoIterator<Item = T>, out: &mut String) {
    show_sequence(cx, ['[', ']'], items, out);
}

/// Appends `(a, b)`.
pub fn show_tuple<T: Show>(cx: &Cx<'_>, members: impl IntoIterator<Item = T>, out: &mut String) {
    show_sequence(cx, ['(', ')'], members, out);
}

fn show_sequence<T: Show>(
    cx: &Cx<'_>,
    [open, close]: [char; 2],
    items: impl IntoIterator<Item = T>,
    out: &mut String,
) {
    let start = out.len();
    out.push(open);
    for (index, item) in items.into_iter().enumerate() {
        out.push_str(if index > 0 { ", " } else { "" });
        if out.len() - start > LONGEST {
            out.push_str("...");
            break;
        }
        item.show(cx, out);
    }
    out.push(close);
}

fn append(out: &mut String, value: impl Display) {
    write!(out, "{value}").expect("writing to a string succeeds");
}

fn append_shortened(out: &mut String, value: impl Display) {
    let limit = out.len() + LONGEST;
    append(out, value);
    if out.len() > limit {
        out.truncate(out.floor_char_boundary(limit));
        out.push_str("...");
    }
}

impl Show for bool {
    fn show(&self, _: &Cx<'_>, out: &mut String) {
        append(out, self);
    }
}

impl Show for i64 {
    fn show(&self, _: &Cx<'_>, out: &mut String) {
        if *self == DYNAMIC { out.push('?') } else { append(out, self) }
    }
}

impl Show for f64 {
    fn show(&self, _: &Cx<'_>, out: &mut String) {
        append(out, format_args!("{self:?}"));
    }
}

impl Show for BigInt<'_> {
    fn show(&self, _: &Cx<'_>, out: &mut String) {
        // Decimal digits take more than linear time, and most would be cut off.
        if self.0.len() > LONGEST {
            append(out, format_args!("a number of {} bits", self.value().bits()))
        } else {
            append(out, self.value())
        }
    }
}

impl Show for ApFloat {
    fn show(&self, _: &Cx<'_>, out: &mut String) {
        let mut text = Vec::new();
        self.kind().write(self.bits(), &mut text);
        out.push_str(&String::from_utf8_lossy(&text));
    }
}

impl Show for str {
    fn show(&self, _: &Cx<'_>, out: &mut String) {
        out.push_str(self);
    }
}

impl<T: Show + ?Sized> Show for &T {
    fn show(&self, cx: &Cx<'_>, out: &mut String) {
        T::show(self, cx, out);
    }
}

impl<T: Show> Show for [T] {
    fn show(&self, cx: &Cx<'_>, out: &mut String) {
        show_list(cx, self, out);
    }
}

impl<T: Show, const N: usize> Show for [T; N] {
    fn show(&self, cx: &Cx<'_>, out: &mut String) {
        show_list(cx, self, out);
    }
}

impl<T: Show> Show for Option<T> {
    fn show(&self, cx: &Cx<'_>, out: &mut String) {
        match self {
            Some(content) => content.show(cx, out),
            None => out.push_str("absent"),
        }
    }
}

impl Show for Op {
    fn show(&self, cx: &Cx<'_>, out: &mut String) {
        out.push_str(ops::op_name(cx, *self).unwrap_or("an op"));
    }
}

impl Show for Value {
    fn show(&self, cx: &Cx<'_>, out: &mut String) {
        ops::type_of(cx, *self).ok().show(cx, out);
    }
}

impl Show for Term {
    fn show(&self, cx: &Cx<'_>, out: &mut String) {
        bodies::term_type(cx, *self).ok().show(cx, out);
    }
}

/// For what has no short text of its own.
macro_rules! show_as_noun {
    ($($ty:ty => $noun:literal),*) => {$(
        impl Show for $ty {
            fn show(&self, _: &Cx<'_>, out: &mut String) {
                out.push_str($noun);
            }
        }
    )*};
}
show_as_noun!(() => "nothing", Block => "a block", Region => "a region", Body => "a body", Label => "a block", Operand => "an operand");

macro_rules! show_as_mlir {
    ($($ty:ty),*) => {$(
        impl Show for $ty {
            fn show(&self, cx: &Cx<'_>, out: &mut String) {
                append_shortened(out, self.display(cx.context()));
            }
        }
    )*};
}
show_as_mlir!(Type, Attr, AffineMap, AffineExpr);

/// Covers the tuples of the given length and all shorter ones.
macro_rules! show_tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: Show, $($rest: Show),*> Show for ($first, $($rest,)*) {
            #[expect(non_snake_case, reason = "each member is named after its type")]
            fn show(&self, cx: &Cx<'_>, out: &mut String) {
                let ($first, $($rest,)*) = self;
                show_tuple(cx, [$first as &dyn Show, $($rest),*], out);
            }
        }
        show_tuples!($($rest)*);
    };
}
show_tuples!(A B C D E F G H I J K L);
