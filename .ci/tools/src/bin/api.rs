//! `api`: fails if rustdoc warns of any crate, and compares the public Rust API with `.ci/api.txt`.
//! A line that the user docs show must stay.
//! With `SNAPSHOTS=overwrite`, the list is rewritten.

use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::process::Command;

use snapbox::{Assert, Data};

/// `odsl` only re-exports, and `generated/` is committed as it is.
const CRATES: [&str; 6] = ["build", "driver", "import", "interp", "ir", "macros"];

fn main() -> Result<(), Box<dyn Error>> {
    let target = PathBuf::from(std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()));
    // Only rustdoc is told to be unstable, so that cargo keeps what it has built.
    let others = ["odsl", "odslc", "odsl_defs", "odsl_dialects", "odsl_test_support"];
    let unstable = CRATES.map(|name| format!("odsl_{name}")).join(",") + "," + &others.join(",");
    let mut doc = Command::new("cargo");
    doc.args(["doc", "--quiet", "--locked", "--no-deps", "--workspace"]);
    // For these, rustc would have to check all the dialects once more.
    doc.args(["--exclude=odsl-tools", "--exclude=odsl-tests"]);
    doc.env("RUSTC_BOOTSTRAP", unstable);
    doc.env("RUSTDOCFLAGS", "-D warnings -Z unstable-options --output-format json");
    if !doc.status()?.success() {
        return Err("rustdoc failed".into());
    }
    let mut listing = String::new();
    for name in CRATES {
        let json = target.join(format!("doc/odsl_{name}.json"));
        let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true);
        for item in api.omit_auto_derived_impls(true).build()?.items().map(ToString::to_string) {
            // Of the traits that the compiler adds, users rely on these two.
            let is_noise = ["Freeze", "Unpin", "UnwindSafe"].iter().any(|it| item.contains(it));
            if !is_noise {
                writeln!(listing, "{item}")?;
            }
        }
    }
    let known = Data::read_from(".ci/api.txt".as_ref(), None).raw();
    Assert::new().action_env("SNAPSHOTS").eq(listing, known);
    Ok(())
}
