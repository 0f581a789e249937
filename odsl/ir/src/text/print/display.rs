//! `display` methods, which print one thing in full, without aliases.

use std::fmt::{self, Display};

use super::Printer;
use super::affine::{print_affine_expr, print_affine_map};
use super::attrs::print_attr;
use super::location::print_location_in_full;
use super::types::print_type;
use crate::{AffineExpr, AffineMap, Attr, Context, Location, Type};

fn display<'a>(ctx: &'a Context, print: impl Fn(&mut Printer<'a>) + 'a) -> impl Display + 'a {
    fmt::from_fn(move |f| {
        let mut printer = Printer::new(ctx);
        print(&mut printer);
        f.pad(&String::from_utf8_lossy(&printer.out))
    })
}

impl Type {
    /// Formats as MLIR text.
    pub fn display(self, ctx: &Context) -> impl Display + '_ {
        display(ctx, move |printer| print_type(printer, self))
    }
}

impl Attr {
    /// Formats as MLIR text.
    pub fn display(self, ctx: &Context) -> impl Display + '_ {
        display(ctx, move |printer| print_attr(printer, self))
    }
}

impl Location {
    /// Formats as `loc(...)`.
    pub fn display(self, ctx: &Context) -> impl Display + '_ {
        display(ctx, move |printer| print_location_in_full(printer, self.kind(ctx)))
    }
}

impl AffineExpr {
    /// Formats as `d0 * 2 + s0`.
    pub fn display(self, ctx: &Context) -> impl Display + '_ {
        display(ctx, move |printer| print_affine_expr(printer, self))
    }
}

impl AffineMap {
    /// Formats as `(d0)[s0] -> (d0 + s0)`.
    pub fn display(self, ctx: &Context) -> impl Display + '_ {
        display(ctx, move |printer| print_affine_map(printer, self.view(ctx)))
    }
}
