//! Writes types and attributes as text that is to stand in a file of another format.

use super::Printer;
use super::attrs::print_attr;
use super::resources::mention_resource;
use super::types::print_type;
use crate::text::FIRST_SHARED_DISTINCT;
use crate::{Attr, Context, Name, Resource, Result, Type};

/// Gives distinct attributes and resources the same names in all the pieces that it writes.
pub(crate) struct EmbeddedPrinter<'a>(Printer<'a>);

impl<'a> EmbeddedPrinter<'a> {
    pub(crate) fn new(ctx: &'a Context) -> Self {
        Self(Printer {
            checks_syntax: true,
            first_distinct: FIRST_SHARED_DISTINCT,
            ..Printer::new(ctx)
        })
    }

    pub(crate) fn ty(&mut self, ty: Type) -> Result<&[u8]> {
        self.print(|printer| print_type(printer, ty))
    }

    pub(crate) fn attr(&mut self, attr: Attr) -> Result<&[u8]> {
        self.print(|printer| print_attr(printer, attr))
    }

    fn print(&mut self, print: impl FnOnce(&mut Printer<'a>)) -> Result<&[u8]> {
        let printer = &mut self.0;
        printer.out.clear();
        print(printer);
        printer.hook_error.take().map_or(Ok(&printer.out), Err)
    }

    /// The position of `resource` among those of `dialect`.
    pub(crate) fn mention(&mut self, dialect: &str, resource: Resource) -> usize {
        mention_resource(&mut self.0, dialect, resource).0
    }

    /// Each dialect whose resources were mentioned, and those with their keys.
    pub(crate) fn into_resources(self) -> Vec<(Name, Vec<(Name, Resource)>)> {
        self.0.resources.into_iter().map(|(dialect, keys)| (dialect, keys.in_order)).collect()
    }
}
