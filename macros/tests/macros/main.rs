//! Uses the macros as a crate would, and runs what they generate.

mod dialect;
mod lone;

use odsl::{Context, Ir, Source};

/// The ops of `text` as they are printed, or the first error.
fn round_trip(ctx: &Context, text: &str) -> Result<String, String> {
    let mut ir = Ir::new(ctx);
    let module = ir.parse_snippet(Source::new("test", text)).map_err(|error| error.to_string())?;
    module.verify(&ir).map_err(|errors| errors.to_string())?;
    let last = module.regions(&ir)[0].ops(&ir).next_back().unwrap();
    Ok(last.display(&ir).to_string())
}

/// `TRYBUILD=overwrite` refreshes the expected text.
#[test]
fn errors_point_at_their_tokens() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}

#[test]
fn the_macros_stay_light() {
    let tree = std::process::Command::new(env!("CARGO"))
        .args(["tree", "--offline", "--package=odsl-macros", "--edges=no-dev", "--prefix=none"])
        .output()
        .unwrap();
    let tree = String::from_utf8(tree.stdout).unwrap();
    let names: Vec<_> = tree.lines().filter_map(|line| line.split(' ').next()).collect();
    assert!(names.contains(&"odsl-build"), "{tree}");
    let is_heavy = |name: &&str| ["tera", "clap"].contains(name) || name.contains("lsp");
    assert_eq!(names.into_iter().find(is_heavy), None);
}
