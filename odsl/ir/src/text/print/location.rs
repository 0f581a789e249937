//! `loc(...)`.

use super::Printer;
use super::alias::Aliased;
use crate::{Location, LocationKind};

impl Printer<'_> {
    /// Writes the `loc(...)` of an op. Its alias may be defined at the end of the file.
    pub(crate) fn op_location(&mut self, location: Location) {
        self.write("loc(");
        self.deferring(|printer| printer.inner_location(location));
        self.write(")");
    }

    /// Writes the `loc(...)` of a block argument. As in MLIR, it gets an alias but does not use it.
    pub(crate) fn argument_location(&mut self, location: Location) {
        if self.is_collecting() {
            self.inner_location(location)
        } else {
            self.location_in_full(location.kind(self.ctx))
        }
    }

    pub(super) fn location_in_full(&mut self, kind: LocationKind<'_>) {
        self.write("loc(");
        self.location_body(kind);
        self.write(")");
    }

    pub(super) fn inner_location(&mut self, location: Location) {
        let ctx = self.ctx;
        self.alias_or(Aliased::Attr(location.to_attr(ctx)), |printer| {
            printer.location_body(location.kind(ctx))
        });
    }

    fn location_body(&mut self, kind: LocationKind<'_>) {
        match kind {
            LocationKind::Unknown => self.write("unknown"),
            LocationKind::File { start, end_line, end_column } => {
                self.string(start.file.as_bytes(self.ctx));
                for number in [start.line, start.column] {
                    self.write(":");
                    self.decimal(number);
                }
                if (end_line, end_column) != (start.line, start.column) {
                    self.write(" to ");
                    if end_line != start.line {
                        self.decimal(end_line);
                    }
                    self.write(":");
                    self.decimal(end_column);
                }
            }
            LocationKind::Name { name, child } => {
                self.string(name.as_bytes(self.ctx));
                if child != Location::UNKNOWN {
                    self.write("(");
                    self.inner_location(child);
                    self.write(")");
                }
            }
            LocationKind::CallSite { callee, caller } => {
                self.write("callsite(");
                self.inner_location(callee);
                self.write(" at ");
                self.inner_location(caller);
                self.write(")");
            }
            LocationKind::Fused { metadata, locations } => {
                self.write("fused");
                if let Some(metadata) = metadata {
                    self.write("<");
                    self.attr(metadata);
                    self.write(">");
                }
                self.write("[");
                self.comma_separated(locations.iter().copied(), Self::inner_location);
                self.write("]");
            }
        }
    }
}
