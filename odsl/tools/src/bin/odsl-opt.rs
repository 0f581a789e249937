//! Parses, verifies, transforms and prints MLIR text.

use std::process::ExitCode;

use odsl::Registration;
use odsl_build::__shipped::Image;
use odsl_dialects::DIALECTS;
use odsl_driver::{Driver, Load};
use odsl_tools::LowerMatrixIntrinsics;

static IMAGE: Image = Image::new(include_bytes!(concat!(env!("OUT_DIR"), "/image")), DIALECTS);

/// The shipped dialects that are in the image, and not in `DIALECTS`.
const INTERPRETED: &[Registration] = include!(concat!(env!("OUT_DIR"), "/names.rs"));

fn main() -> ExitCode {
    Driver::new("odsl-opt")
        .version(env!("CARGO_PKG_VERSION"))
        .dialects_loaded(Load::ForPasses, DIALECTS.iter().copied())
        .dialects_loaded(Load::WhenNamed, INTERPRETED.iter().copied())
        .pass::<LowerMatrixIntrinsics>()
        .main()
}
