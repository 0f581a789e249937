//! `--verify-roundtrip`: checks that IR reads back from its text as it was.

use std::io;

use odsl_ir::{Diagnostic, Ir, Op, PrintOptions, Result, Source};

/// Prints the valid `op` in custom and in generic form, and compares what each parses as with it.
pub(crate) fn check_round_trip(ir: &Ir<'_>, op: Op) -> Result<()> {
    // A custom form has no place for the locations of what it leaves unsaid, such as a terminator.
    let custom = PrintOptions::new().assume_verified(true);
    for (form, options) in [("custom", custom), ("generic", custom.generic(true).locations(true))] {
        let fault =
            |what: String| op.error(ir, format!("does not read back in {form} form: {what}"));
        let mut other = Ir::new(ir.context());
        let read = other.parse_single(Source::new("<printed>", &print(ir, op, options)?));
        let read = read.map_err(|error| fault(error.display(ir.context()).to_string()))?;
        let whole = options.generic(true);
        if let Some(change) = first_change(&print(ir, op, whole)?, &print(&other, read, whole)?) {
            return Err(fault(change));
        }
    }
    Ok(())
}

fn print(ir: &Ir<'_>, op: Op, options: PrintOptions) -> Result<String> {
    let mut text = Vec::new();
    let printed = op.print(ir, options, &mut text);
    printed.and_then(|()| String::from_utf8(text).map_err(io::Error::other)).map_err(|error| {
        error.downcast().unwrap_or_else(|error| Diagnostic::error(error.to_string()))
    })
}

fn first_change(old: &str, new: &str) -> Option<String> {
    let [old, new] = [old, new].map(|text| text.lines().map(str::trim_start).chain(["<end>"]));
    let (old, new) = old.zip(new).find(|(old, new)| old != new)?;
    Some(format!("`{old}` becomes `{new}`"))
}

#[cfg(test)]
mod tests {
    use odsl_ir::__private::{DialectDef, OpDef};
    use odsl_ir::Context;

    use super::*;

    /// Its custom form has no place for attributes.
    static TERSE: OpDef = OpDef::new("toy.terse").parse(|_, _, _| Ok(())).print(|_, _, _| Ok(()));
    static TOY: DialectDef = DialectDef::new("toy").ops(&[&TERSE]);

    #[test]
    fn a_custom_form_that_loses_something_is_caught() {
        let mut ctx = Context::new();
        ctx.register(&TOY).unwrap();
        let check = |text| {
            let mut ir = Ir::new(&ctx);
            let module = ir.parse(Source::new("in", text)).unwrap();
            check_round_trip(&ir, module)
        };
        check("toy.terse").unwrap();
        let error = check(r#""toy.terse"() {lost} : () -> ()"#).unwrap_err();
        assert!(error.message().contains(r#"custom form: `"toy.terse"() {lost}"#), "{error}");
    }
}
