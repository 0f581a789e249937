//! Values as text, for messages and for the strings that definitions put together.

use std::fmt::{Display, Write};

use super::body::{Body, Term};
use super::cx::Cx;
use crate::dialect::field::EnumDef;
use crate::ir::Operand;
use crate::{AffineExpr, AffineMap, Attr, Block, DYNAMIC, Op, Region, Result, Type, Value};

/// A type, an attribute or a list is cut off after about this many bytes.
const LONGEST: usize = 200;

/// A value that can stand in a formatted string.
pub trait Show {
    /// Appends it to `out`.
    fn show(&self, cx: &Cx<'_>, out: &mut String);
}

impl Cx<'_> {
    /// The parts as text, joined.
    pub fn format(&self, parts: &[&dyn Show]) -> &str {
        let mut text = self.spare_text.take();
        text.clear();
        parts.iter().for_each(|part| part.show(self, &mut text));
        let kept = self.text(&text);
        self.spare_text.set(text);
        kept
    }

    /// Like [`Cx::format`], for a string that may go into the next, and so could grow without end.
    pub fn join(&self, parts: &[&dyn Show]) -> Result<&str> {
        let text = self.format(parts);
        self.spend(text.len()).map(|()| text)
    }

    /// The keywords of an enum's value, or its number if it has none.
    pub fn case_name(&self, def: &EnumDef, value: i64) -> &str {
        match def.keywords(value) {
            Some(keywords) if let [keyword] = keywords[..] => keyword,
            Some(keywords) => self.text(&keywords.join(def.separator.unwrap_or_default())),
            None => self.format(&[&value]),
        }
    }

    /// Appends `[a, b]`.
    pub fn show_list<T: Show>(&self, items: impl IntoIterator<Item = T>, out: &mut String) {
        self.show_sequence(['[', ']'], items, out);
    }

    /// Appends `(a, b)`.
    pub fn show_tuple<T: Show>(&self, members: impl IntoIterator<Item = T>, out: &mut String) {
        self.show_sequence(['(', ')'], members, out);
    }

    fn show_sequence<T: Show>(
        &self,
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
            item.show(self, out);
        }
        out.push(close);
    }

    /// A copy of `text` that lasts as long as the hook.
    pub(crate) fn text(&self, text: &str) -> &str {
        self.charge(text.len());
        self.bump().alloc_str(text)
    }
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
        cx.show_list(self, out);
    }
}

impl<T: Show, const N: usize> Show for [T; N] {
    fn show(&self, cx: &Cx<'_>, out: &mut String) {
        cx.show_list(self, out);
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
        out.push_str(cx.op_name(*self).unwrap_or("an op"));
    }
}

impl Show for Value {
    fn show(&self, cx: &Cx<'_>, out: &mut String) {
        cx.type_of(*self).ok().show(cx, out);
    }
}

impl Show for Term {
    fn show(&self, cx: &Cx<'_>, out: &mut String) {
        cx.term_type(*self).ok().show(cx, out);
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
show_as_noun!(() => "nothing", Block => "a block", Region => "a region", Body => "a body", Operand => "an operand");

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
                cx.show_tuple([$first as &dyn Show, $($rest),*], out);
            }
        }
        show_tuples!($($rest)*);
    };
}
show_tuples!(A B C D E F G H I J K L);
