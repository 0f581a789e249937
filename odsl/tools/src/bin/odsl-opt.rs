//! Parses, verifies, transforms and prints MLIR text.

use std::process::ExitCode;

use odsl_driver::Driver;
use odsl_tools::LowerMatrixIntrinsics;

fn main() -> ExitCode {
    Driver::new("odsl-opt")
        .version(env!("CARGO_PKG_VERSION"))
        .dialects(odsl_dialects::DIALECTS.iter().copied())
        .pass::<LowerMatrixIntrinsics>()
        .main()
}
