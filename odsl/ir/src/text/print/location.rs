//! `loc(...)`.

use super::Printer;
use super::alias::{Aliased, alias_or, deferring};
use super::attrs::print_attr;
use crate::{Location, LocationKind};

/// Writes the `loc(...)` of an op. Its alias may be defined at the end of the file.
pub(crate) fn print_op_location(printer: &mut Printer<'_>, location: Location) {
    printer.write("loc(");
    deferring(printer, |printer| print_inner_location(printer, location));
    printer.write(")");
}

/// Writes the `loc(...)` of a block argument. As in MLIR, it gets an alias but does not use it.
pub(crate) fn print_argument_location(printer: &mut Printer<'_>, location: Location) {
    if printer.is_collecting() {
        print_inner_location(printer, location)
    } else {
        print_location_in_full(printer, location.kind(printer.ctx))
    }
}

pub(super) fn print_location_in_full(printer: &mut Printer<'_>, kind: LocationKind<'_>) {
    printer.write("loc(");
    print_location_body(printer, kind);
    printer.write(")");
}

pub(super) fn print_inner_location(printer: &mut Printer<'_>, location: Location) {
    let ctx = printer.ctx;
    alias_or(printer, Aliased::Attr(location.to_attr(ctx)), |printer| {
        print_location_body(printer, location.kind(ctx))
    });
}

fn print_location_body(printer: &mut Printer<'_>, kind: LocationKind<'_>) {
    match kind {
        LocationKind::Unknown => printer.write("unknown"),
        LocationKind::File { start, end_line, end_column } => {
            printer.string(start.file.as_bytes(printer.ctx));
            for number in [start.line, start.column] {
                printer.write(":");
                printer.decimal(number);
            }
            if (end_line, end_column) != (start.line, start.column) {
                printer.write(" to ");
                if end_line != start.line {
                    printer.decimal(end_line);
                }
                printer.write(":");
                printer.decimal(end_column);
            }
        }
        LocationKind::Name { name, child } => {
            printer.string(name.as_bytes(printer.ctx));
            if child != Location::UNKNOWN {
                printer.write("(");
                print_inner_location(printer, child);
                printer.write(")");
            }
        }
        LocationKind::CallSite { callee, caller } => {
            printer.write("callsite(");
            print_inner_location(printer, callee);
            printer.write(" at ");
            print_inner_location(printer, caller);
            printer.write(")");
        }
        LocationKind::Fused { metadata, locations } => {
            printer.write("fused");
            if let Some(metadata) = metadata {
                printer.write("<");
                print_attr(printer, metadata);
                printer.write(">");
            }
            printer.write("[");
            printer.comma_separated(locations.iter().copied(), print_inner_location);
            printer.write("]");
        }
    }
}
