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

/// Expands an op that has the attribute `#[import(files)]`.
fn expand_importing(files: &str) -> String {
    let item = format!("#[import({files})] struct Nop;");
    odsl_build::__macros::op(r#""toy.nop""#.parse().unwrap(), item.parse().unwrap()).to_string()
}

#[test]
fn an_error_in_a_named_file_shows_its_lines() {
    let expansion = expand_importing(r#""tests/fixtures/broken.odsl""#);
    for part in ["compile_error", "broken.odsl:3:20", "constraint Small = Intger;"] {
        assert!(expansion.contains(part), "{expansion}");
    }
}

#[test]
fn rustc_is_told_of_every_file_that_was_read() {
    let args = r#""tests/fixtures/shapes.odsl", include = "tests/fixtures""#;
    let included = odsl_build::__macros::include(args.parse().unwrap()).to_string();
    for expansion in [included, expand_importing(r#""tests/fixtures/limits.odsl""#)] {
        let mut tracked = expansion.split("include_bytes").skip(1);
        assert!(tracked.any(|rest| rest.split(';').next().unwrap().contains("limits.odsl")));
    }
}
