//! Prints something on the side and reads it again, to see whether it comes back.
//!
//! That settles what no replay can: formats that could be misread or have extern directives, and
//! those of types and attributes, each of which is tried once. The text is kept short: regions are
//! left empty, and whatever has an alias or an identity is replaced by a stand-in.

use super::alias::Aliased;
use super::dialect::print_params;
use super::{OpPrinter, Printer};
use crate::context::dialect::parametric::Params;
use crate::hook::Cx;
use crate::text::parse::Rehearsal;
use crate::text::{ParametricSyntax, PrintHook};
use crate::{Attr, AttrKind, Diagnostic, Op, Parametric, Region, Result, TypeKind};

impl<'a> Printer<'a> {
    #[inline]
    pub(super) fn is_rehearsing(&self) -> bool {
        self.stand_ins.is_some()
    }
}

fn for_rehearsal<'a>(printer: &Printer<'a>) -> Printer<'a> {
    Printer { stand_ins: Some(Vec::new()), ..Printer::new(printer.ctx) }
}

fn into_rehearsal(mut printer: Printer<'_>) -> Result<Rehearsal> {
    let stand_ins = printer.stand_ins.take().unwrap_or_default();
    let text = printer.finish().map_err(|error| Diagnostic::error(error.to_string()))?;
    Ok(Rehearsal { text, stand_ins })
}

/// In a rehearsal, writes a name for `aliased` if its own text could be long or would not read
/// back as itself. Returns whether it did.
pub(super) fn write_stand_in<'a>(printer: &mut Printer<'a>, aliased: Aliased<'a>) -> bool {
    // Otherwise a type would be read again for each one around it.
    let is_deep = printer.open_params >= 2;
    let (ctx, Some(stand_ins)) = (printer.ctx, &mut printer.stand_ins) else { return false };
    let (sigil, attr) = match aliased {
        Aliased::Type(ty) => match ty.kind(ctx) {
            TypeKind::Opaque(opaque) if opaque.has_mentions() => ('!', Attr::from_type(ctx, ty)),
            TypeKind::Dialect(it) if is_deep && !it.params().is_empty() => {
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
    printer.out.extend_from_slice(name.as_bytes());
    stand_ins.push((name, attr));
    true
}

/// The parameters that the parser finds in the text of `parametric`'s own, with that text.
pub(super) fn reread(printer: &Printer<'_>, parametric: Parametric<'_>) -> Result<Params> {
    let mut side = for_rehearsal(printer);
    print_params(&mut side, parametric);
    into_rehearsal(side)?.read_params(printer.ctx, Params::from(parametric).emptied())
}

/// Notes an error unless the text of `parametric` reads back as it.
pub(super) fn check_comes_back<'a>(
    printer: &mut Printer<'a>,
    aliased: Aliased<'a>,
    parametric: Parametric<'_>,
) {
    if !printer.checks_syntax
        || !ParametricSyntax::of(printer.ctx, parametric.id).needs_rehearsal
        || !printer.rehearsed.insert(aliased)
    {
        return;
    }
    let original = Params::from(parametric);
    let compared = reread(printer, parametric).and_then(|mut read| {
        read.take_type_from(printer.ctx, &original);
        read.require_same(printer.ctx, &original)
    });
    let name = original.full_name(printer.ctx);
    printer.note(compared.map_err(|error| {
        error.prefixed(&format!("the syntax of '{name}' cannot spell this one: ")).unlocated()
    }));
}

/// Whether the parser makes the printer's choices in the text that `print` gives for `op`.
#[cold]
pub(super) fn is_read_back<'a>(
    printer: &OpPrinter<'a, '_>,
    cx: &Cx<'a>,
    op: Op,
    print: PrintHook,
) -> bool {
    let options = printer.options.locations(false);
    let mut side =
        OpPrinter::new(for_rehearsal(printer), printer.ir, options, printer.names.labels);
    print(cx, &mut side, op)
        .and_then(|()| into_rehearsal(side.printer))
        .is_ok_and(|text| text.reads_as(printer.ir, op, printer.default_dialect))
}

/// Writes a region that has a block if `region` has, and nothing in it.
pub(super) fn write_hollow_region(
    printer: &mut OpPrinter<'_, '_>,
    region: Region,
    show_arguments: bool,
) {
    let is_named = !show_arguments && !region.arguments(printer.ir).is_empty();
    let text = if is_named || region.is_empty(printer.ir) { "{}" } else { "{^entry:}" };
    printer.write(text);
}
