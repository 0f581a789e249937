//! Assembles and disassembles machine instructions.

use std::process::ExitCode;

use odsl_driver::McDriver;

fn main() -> ExitCode {
    McDriver::new("odsl-mc", odsl_dialects::TARGETS).version(env!("CARGO_PKG_VERSION")).main()
}
