//! The types and attributes of dialects.

use super::Printer;
use super::alias::{Aliased, alias_or};
use super::attrs::print_attr;
use super::rehearsal::{check_comes_back, reread};
use super::types::print_type;
use crate::context::dialect::parametric::{Params, Sort};
use crate::hook::Cx;
use crate::text::ParametricSyntax;
use crate::text::parse::is_type_word;
use crate::{Attr, AttrKind, Diagnostic, Parametric, Type, TypeKind};

/// Writes a registered type without its `!dialect.mnemonic`, for a reader that knows which it is.
pub(crate) fn print_stripped_type(printer: &mut Printer<'_>, ty: Type) {
    match ty.kind(printer.ctx) {
        TypeKind::Dialect(parametric) if print_stripped(printer, Aliased::Type(ty), parametric) => {
        }
        _ => print_type(printer, ty),
    }
}

/// Writes a type, without its `!dialect.` if it is of `dialect` and cannot be taken for a builtin one.
/// If the dialect `is_first`, none can, and a builtin type that would be taken for its own is an error.
pub(super) fn print_type_in(printer: &mut Printer<'_>, dialect: &str, is_first: bool, ty: Type) {
    let Some(parametric) = ty.as_parametric(printer.ctx) else {
        let text = if is_first { ty.display(printer.ctx).to_string() } else { String::new() };
        let word = text.split('<').next().filter(|word| !word.is_empty());
        if word.is_some_and(|it| {
            Params::find(printer.ctx, Sort::Type, &format!("{dialect}.{it}")).is_some()
        }) {
            let message = format!("'{text}' would be read as a type of the dialect '{dialect}'");
            printer.hook_error.get_or_insert(Diagnostic::error(message));
        }
        return print_type(printer, ty);
    };
    match parametric.name(printer.ctx).split_once('.') {
        Some((own, mnemonic)) if own == dialect && (is_first || !is_type_word(mnemonic)) => {
            check_comes_back(printer, Aliased::Type(ty), parametric);
            alias_or(printer, Aliased::Type(ty), |printer| {
                printer.write(mnemonic);
                print_params(printer, parametric);
            });
        }
        _ => print_type(printer, ty),
    }
}

/// Writes a registered attribute without its `#dialect.mnemonic`, for a reader that knows which it
/// is.
pub(crate) fn print_stripped_attr(printer: &mut Printer<'_>, attr: Attr) {
    match attr.kind(printer.ctx) {
        AttrKind::Dialect(parametric)
            if !needs_type_suffix(printer, parametric)
                && print_stripped(printer, Aliased::Attr(attr), parametric) => {}
        _ => print_attr(printer, attr),
    }
}

/// Whether it has a type that its own text does not tell.
fn needs_type_suffix(printer: &Printer<'_>, attr: Parametric<'_>) -> bool {
    let is_same = |read: Params| read.require_same(printer.ctx, &attr.into());
    attr.ty(printer.ctx).is_some() && reread(printer, attr).and_then(is_same).is_err()
}

/// Returns whether that left anything to read.
fn print_stripped<'a>(
    printer: &mut Printer<'a>,
    aliased: Aliased<'a>,
    parametric: Parametric<'_>,
) -> bool {
    let start = printer.hold();
    check_comes_back(printer, aliased, parametric);
    alias_or(printer, aliased, |printer| print_params(printer, parametric));
    printer.release();
    printer.out.len() > start
}

pub(super) fn print_parametric<'a>(
    printer: &mut Printer<'a>,
    aliased: Aliased<'a>,
    parametric: Parametric<'_>,
) {
    let sort = if let Aliased::Type(_) = aliased { Sort::Type } else { Sort::Attr };
    let name = parametric.name(printer.ctx);
    let (dialect, mnemonic) = name.split_once('.').unwrap_or((name, ""));
    check_comes_back(printer, aliased, parametric);
    print_qualified(printer, sort, dialect, |printer| {
        printer.write(mnemonic);
        print_params(printer, parametric);
    });
}

pub(super) fn print_params(printer: &mut Printer<'_>, parametric: Parametric<'_>) {
    let syntax = ParametricSyntax::of(printer.ctx, parametric.id);
    let Some(hook) = syntax.print else { return };
    let identity = parametric.identity(printer.ctx);
    if let Some(identity) = identity
        && !printer.open_types.insert(identity)
    {
        printer.write("<");
        match identity.1.as_name(printer.ctx).filter(|_| syntax.has_bare_name) {
            Some(name) => printer.write_keyword(name.as_hook_text(printer.ctx)),
            None => print_attr(printer, identity.1),
        }
        return printer.write(">");
    }
    printer.open_params += 1;
    let printed = hook(&Cx::new(printer.ctx), printer, &Params::from(parametric));
    printer.open_params -= 1;
    identity.inspect(|it| _ = printer.open_types.remove(it));
    printer.note(printed);
}

/// Writes `!dialect.body` if that can be lexed, and otherwise `!dialect<body>`.
pub(super) fn print_qualified<'a>(
    printer: &mut Printer<'a>,
    sort: Sort,
    dialect: &str,
    body: impl FnOnce(&mut Printer<'a>),
) {
    printer.out.push(sort.sigil() as u8);
    printer.write(dialect);
    let dot = printer.hold();
    printer.write(".");
    body(printer);
    printer.release();
    if !can_follow_dot(&printer.out[dot + 1..]) {
        printer.out[dot] = b'<';
        printer.write(">");
    }
}

/// Whether `body` is a name, perhaps followed by `<...>`.
fn can_follow_dot(body: &[u8]) -> bool {
    let name_len = body
        .iter()
        .take_while(|&&byte| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_'))
        .count();
    body.first().is_some_and(u8::is_ascii_alphabetic)
        && matches!(body[name_len..], [] | [b'<', .., b'>'])
}
