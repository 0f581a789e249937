//! Parses, verifies and prints MLIR text.

use std::process::ExitCode;

use odsl_driver::Driver;

fn main() -> ExitCode {
    Driver::new("odsl-opt")
        .version(env!("CARGO_PKG_VERSION"))
        .dialects(odsl_dialects::DIALECTS.iter().copied())
        .main()
}
