//! `--verify-roundtrip`: checks that IR reads back from its text and its bytecode as it was.

use std::io;

use odsl_ir::{Diagnostic, Ir, Op, PrintOptions, Result, Source};

/// Writes the valid `op` in each form, and compares what that is read as with it.
pub(crate) fn check_round_trip(ir: &Ir<'_>, op: Op) -> Result<()> {
    // A custom form has no place for the locations of what it leaves unsaid, such as a terminator.
    let custom = PrintOptions::new().assume_verified(true).without_caches();
    let generic = PrintOptions::new().assume_verified(true).generic(true).locations(true);
    for (form, text) in [
        ("in custom form", Some(custom)),
        ("in generic form", Some(generic)),
        ("as bytecode", None),
    ] {
        let fault = |what: String| op.error(ir, format!("does not read back {form}: {what}"));
        let mut other = Ir::new(ir.context());
        let read = match text {
            Some(options) => other.parse_single(Source::new("<printed>", &print(ir, op, options)?)),
            None => {
                other.read_single_bytecode("<written>", &collect(|out| op.write_bytecode(ir, out))?)
            }
        };
        let read = read.map_err(|error| fault(error.display(ir.context()).to_string()))?;
        let whole = text.unwrap_or(generic).generic(true);
        if let Some(change) = first_change(&print(ir, op, whole)?, &print(&other, read, whole)?) {
            return Err(fault(change));
        }
    }
    Ok(())
}

fn print(ir: &Ir<'_>, op: Op, options: PrintOptions) -> Result<String> {
    let text = collect(|out| op.print(ir, options, out))?;
    String::from_utf8(text).map_err(|error| Diagnostic::error(error.to_string()))
}

fn collect(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    write(&mut bytes).map(|()| bytes).map_err(|error| {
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
