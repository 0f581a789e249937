//! The Rust behind the dialect `hosted`, and tests of it.

use odsl::{Context, Diagnostic, DirectiveParser, DirectivePrinter, Ir, Result};

use crate::dialects::hosted::{Parity, SieveOp};
use crate::support::{generated, interpreted, parse, reprint};

pub(crate) fn is_prime(_: &Context, n: i64) -> Result<bool> {
    Ok(n > 1 && (2..=n.isqrt()).all(|factor| n % factor != 0))
}

pub(crate) fn parities(_: &Context, numbers: &[i64]) -> Result<Vec<Parity>> {
    Ok(numbers.iter().map(|n| if n % 2 == 0 { Parity::Even } else { Parity::Odd }).collect())
}

pub(crate) fn spell(_: &Context, parity: Parity, suffix: Option<&str>) -> Result<String> {
    Ok(format!("{parity}{}", suffix.unwrap_or_default()))
}

pub(crate) fn check_sieve(ir: &Ir<'_>, sieve: SieveOp) -> Result<()> {
    if sieve.marks(ir).is_sorted() {
        Ok(())
    } else {
        Err(Diagnostic::error("has marks out of order"))
    }
}

pub(crate) fn parse_hex(parser: &mut dyn DirectiveParser) -> Result<i64> {
    parser.int()
}

pub(crate) fn print_hex(printer: &mut dyn DirectivePrinter, number: i64) -> Result<()> {
    printer.write(&format!("{number:#x}"));
    Ok(())
}

/// A label, and each mark as its distance from the limit.
pub(crate) fn parse_below(
    parser: &mut dyn DirectiveParser,
    limit: i64,
) -> Result<(String, Vec<i64>)> {
    let (label, mut marks) = (parser.keyword()?, Vec::new());
    while parser.eat("less")? {
        marks.push(limit - parser.int()?);
    }
    if marks.is_empty() { Err(parser.unexpected("'less'")) } else { Ok((label, marks)) }
}

pub(crate) fn print_below(
    printer: &mut dyn DirectivePrinter,
    limit: i64,
    label: &str,
    marks: &[i64],
) -> Result<()> {
    printer.keyword(label);
    for mark in marks {
        printer.write(" less ");
        printer.int(limit - mark);
    }
    Ok(())
}

#[test]
fn directives_and_methods_run_the_users_rust() -> Result<()> {
    let ctx = generated();
    let mut ir = Ir::new(&ctx);
    let module = parse(&mut ir, "hosted.sieve 17 twins less 14 less 12 {code = !hosted.code<255>}");
    let sieve: SieveOp = module.walk(&ir).find_map(|op| op.cast(&ir)).unwrap();
    assert_eq!((sieve.label(&ir), sieve.marks(&ir)), ("twins", &[3, 5][..]));
    assert_eq!(sieve.words(&ir)?, ["odd!", "even!"]);
    let printed = "hosted.sieve 0x11 twins less 14 less 12 {code = !hosted.code<0xff>}";
    assert_eq!(crate::support::text(&ir, sieve), printed);
    Ok(())
}

#[test]
fn their_errors_are_located() {
    let ctx = generated();
    let error = |text| reprint(&ctx, text).unwrap_err();
    assert_eq!(
        error("hosted.sieve 15 a less 1"),
        "in.mlir:1:1: error: 'hosted.sieve' op requires `is_prime(limit)`, but `limit` is 15"
    );
    assert_eq!(
        error("hosted.sieve 7 a less 1 less 2"),
        "in.mlir:1:1: error: 'hosted.sieve' op has marks out of order"
    );
    assert_eq!(
        error("hosted.sieve 7 a more"),
        "in.mlir:1:18: error: expected 'less', found 'more'"
    );
}

#[test]
fn the_interpreter_says_which_extern_it_cannot_run() {
    let generic = r#""hosted.sieve"() <{limit = 7, label = "a", marks = array<i64>}> : () -> ()"#;
    assert_eq!(
        reprint(&interpreted(), generic).unwrap_err(),
        "in.mlir:1:1: error: 'hosted.sieve' op needs the extern `is_prime`, \
         which is the Rust function `crate::externs::is_prime` and cannot be interpreted"
    );
}
