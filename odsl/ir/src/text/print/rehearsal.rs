//! Prints something on the side and reads it again, to see whether it comes back.
//!
//! That settles what no replay can: formats that could be misread or have extern directives, and
//! those of types and attributes, each of which is tried once. The text is kept short: regions are
//! left empty, and whatever has an alias or an identity is replaced by a stand-in.

use super::alias::Aliased;
use super::{OpPrinter, Printer};
use crate::dialect::op::PrintHook;
use crate::dialect::parametric::Params;
use crate::support::cx::Cx;
use crate::text::parse::Rehearsal;
use crate::{Attr, AttrKind, Diagnostic, Op, Parametric, Region, Result, TypeKind};

impl<'a> Printer<'a> {
    fn for_rehearsal(&self) -> Printer<'a> {
        Self { stand_ins: Some(Vec::new()), ..Self::new(self.ctx) }
    }

    fn into_rehearsal(mut self) -> Result<Rehearsal> {
        let stand_ins = self.stand_ins.take().unwrap_or_default();
        let text = self.finish().map_err(|error| Diagnostic::error(error.to_string()))?;
        Ok(Rehearsal { text, stand_ins })
    }

    #[inline]
    pub(super) fn is_rehearsing(&self) -> bool {
        self.stand_ins.is_some()
    }

    /// In a rehearsal, writes a name for `aliased` if its own text could be long or would not read
    /// back as itself. Returns whether it did.
    pub(super) fn write_stand_in(&mut self, aliased: Aliased<'a>) -> bool {
        let (ctx, Some(stand_ins)) = (self.ctx, &mut self.stand_ins) else { return false };
        let (sigil, attr) = match aliased {
            Aliased::Type(ty) => match ty.kind(ctx) {
                TypeKind::Opaque(opaque) if opaque.has_mentions() => {
                    ('!', Attr::from_type(ctx, ty))
                }
                kind if kind.alias(ctx).is_some() => ('!', Attr::from_type(ctx, ty)),
                _ => return false,
            },
            Aliased::Attr(attr) => match attr.kind(ctx) {
                AttrKind::Distinct { .. } | AttrKind::DenseResource { .. } => ('#', attr),
                AttrKind::Dialect(it) if it.def(ctx).alias.is_some() => ('#', attr),
                AttrKind::Opaque { opaque, .. } if opaque.has_mentions() => ('#', attr),
                _ => return false,
            },
            _ => return false,
        };
        let name = format!("{sigil}_{}", stand_ins.len());
        self.out.extend_from_slice(name.as_bytes());
        stand_ins.push((name, attr));
        true
    }

    /// The parameters that the parser finds in the text of `parametric`'s own, with that text.
    pub(super) fn reread(&self, parametric: Parametric<'_>) -> Result<Params> {
        let mut printer = self.for_rehearsal();
        printer.params(parametric);
        printer.into_rehearsal()?.read_params(self.ctx, Params::from(parametric).emptied())
    }

    /// Notes an error unless the text of `parametric` reads back as it.
    pub(super) fn check_comes_back(&mut self, aliased: Aliased<'a>, parametric: Parametric<'_>) {
        if !self.checks_syntax
            || !parametric.def(self.ctx).needs_rehearsal
            || !self.rehearsed.insert(aliased)
        {
            return;
        }
        let original = Params::from(parametric);
        let compared = self.reread(parametric).and_then(|mut read| {
            read.take_type_from(self.ctx, &original);
            read.require_same(self.ctx, &original)
        });
        let name = original.full_name(self.ctx);
        self.note(compared.map_err(|error| {
            Diagnostic::error(format!("the syntax of '{name}' cannot spell this one: {error}"))
        }));
    }
}

impl<'a> OpPrinter<'a, '_> {
    /// Whether the parser makes the printer's choices in the text that `print` gives for `op`.
    #[cold]
    pub(super) fn is_read_back(&self, cx: &Cx<'a>, op: Op, print: PrintHook) -> bool {
        let options = self.options.locations(false);
        let mut side = OpPrinter::new(self.for_rehearsal(), self.ir, options, self.labels);
        print(cx, &mut side, op)
            .and_then(|()| side.printer.into_rehearsal())
            .is_ok_and(|text| text.reads_as(self.ir, op, self.default_dialect))
    }

    /// Writes a region that has a block if `region` has, and nothing in it.
    pub(super) fn write_hollow_region(&mut self, region: Region, show_arguments: bool) {
        let is_named = !show_arguments && !region.arguments(self.ir).is_empty();
        let text = if is_named || region.is_empty(self.ir) { "{}" } else { "{^entry:}" };
        self.write(text);
    }
}
