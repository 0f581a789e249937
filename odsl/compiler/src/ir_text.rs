//! IR as text, for the checks that compare or show it.

use odsl_ir::{Ir, Op, PrintOptions};

/// The text of a module that is known to be valid.
pub(crate) fn print(ir: &Ir<'_>, module: Op, options: PrintOptions) -> odsl_ir::Result<String> {
    let mut text = Vec::new();
    module.print(ir, options.assume_verified(true), &mut text).map_err(|error| {
        error.downcast().unwrap_or_else(|error| odsl_ir::Diagnostic::error(error.to_string()))
    })?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}
