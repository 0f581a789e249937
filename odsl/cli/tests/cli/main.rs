//! Runs `odslc` as its users do. `SNAPSHOTS=overwrite` refreshes the expected text.

mod depfile;
mod doc;
mod editors;
mod exchange;
mod fmt;
mod lsp;
mod opt;
mod saved;
mod test;
mod tutorial;

use std::fs;
use std::path::Path;

use odsl_test_support::has;
use snapbox::cmd::{Command, cargo_bin};
use snapbox::{file, str};
use tempfile::TempDir;

const TOY: &str = r#"dialect toy;

op negate {
    operand x: Integer;
    result y: type(x);
    syntax $x attr-dict ":" type($x);
}
"#;

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let root = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = root.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    root
}

fn odslc(folder: impl AsRef<Path>, args: &str) -> Command {
    let command = Command::new(cargo_bin!("odslc")).env_remove("CLICOLOR_FORCE");
    command.current_dir(folder).args(args.split_whitespace())
}

fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

#[test]
fn help_is_as_recorded() {
    let help = |command| {
        let output = odslc(".", command).arg("--help").assert().success();
        let text = String::from_utf8_lossy(&output.get_output().stdout);
        format!("$ odslc {command} --help\n{text}")
    };
    snapbox::assert_data_eq!(
        ["", "check", "gen", "doc", "opt", "test", "fmt", "new", "import", "export", "lsp"]
            .map(help)
            .join("\n"),
        file!["help.txt"]
    );
}

#[test]
fn a_wrong_call_has_status_two() {
    let root = folder_with(&[("toy.odsl", TOY)]);
    for args in [
        "",
        "frobnicate",
        "check",
        "gen toy.odsl",
        "gen toy.odsl -o out --extern arith",
        "gen toy.odsl -o out --extern arith=a::;b",
        "gen toy.odsl -o out --check --depfile out.d",
        "opt -d toy.odsl --dialects=tyo",
    ] {
        odslc(&root, args).assert().code(2).stdout_eq("");
    }
    assert!(!root.path().join("out").exists());
}

#[test]
fn check_is_silent_or_says_what_is_wrong() {
    let root = folder_with(&[
        ("toy.odsl", TOY),
        ("bad.odsl", "dialect bad\n"),
        ("odd.odsl", "dialect odd;\n/// Nothing.\n"),
    ]);
    odslc(&root, "check toy.odsl --deny-warnings").assert().success().stdout_eq("").stderr_eq("");
    odslc(&root, "check odd.odsl").assert().success().stderr_eq("warning[unused-doc]: [..]\n...\n");
    odslc(&root, "check odd.odsl --deny-warnings").assert().code(1);
    odslc(&root, "check missing.odsl").assert().code(1);
    odslc(&root, "check bad.odsl").assert().code(1).stderr_eq(str![[r#"
error[syntax]: expected `;`, found the end of the file
 --> bad.odsl:1:12
  |
1 | dialect bad
  |            ^ add `;` here

"#]]);
}

#[test]
fn gen_keeps_its_folder_up_to_date() {
    let root = folder_with(&[
        ("defs/toy.odsl", TOY),
        ("defs/old.odsl", "dialect old; op nop;"),
        ("out/own.rs", "fn own() {}"),
    ]);
    let at = |name| root.path().join(name);
    odslc(&root, "gen defs -o out --check").assert().code(1);
    assert!(!at("out/toy.rs").exists());
    odslc(&root, "gen defs -o out").assert().success().stderr_eq("");
    odslc(&root, "gen defs -o out --check").assert().success();

    let written = fs::metadata(at("out/toy.rs")).unwrap().modified().unwrap();
    fs::remove_file(at("defs/old.odsl")).unwrap();
    odslc(&root, "gen defs -o out --check").assert().code(1).stderr_eq(str![[r#"
error: `out/mod.rs` is out of date
error: `out/old.rs` is no longer generated
help: run the same command without `--check`

"#]]);
    odslc(&root, "gen defs -o out").assert().success();
    assert!(!at("out/old.rs").exists() && at("out/own.rs").exists());
    assert_eq!(fs::metadata(at("out/toy.rs")).unwrap().modified().unwrap(), written);
}

#[test]
fn gen_destroys_nothing_that_it_did_not_write() {
    let root = folder_with(&[("toy.odsl", TOY), ("src/toy.rs", "mine")]);
    odslc(&root, "gen toy.odsl -o src")
        .assert()
        .code(1)
        .stderr_eq("error: `src/toy.rs` is in the way: odsl did not write it\n");
    odslc(&root, "gen toy.odsl -o out --depfile toy.odsl").assert().code(1);
    assert_eq!(fs::read_dir(root.path().join("src")).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(root.path().join("toy.odsl")).unwrap(), TOY);
}

#[test]
fn opt_interprets_definitions() {
    let root = folder_with(&[("toy.odsl", TOY), ("more.odsl", "dialect more; op nop;")]);
    let input = |ty| format!("%a = unrealized_conversion_cast to {ty}\n%b = toy.negate %a : {ty}");
    odslc(&root, "opt -d toy.odsl").stdin(input("i8")).assert().success().stdout_eq(str![[r#"
module {
  %0 = unrealized_conversion_cast to i8
  %1 = toy.negate %0 : i8
}


"#]]);
    odslc(&root, "opt -d toy.odsl -split-input-file")
        .stdin(input("f32"))
        .assert()
        .code(1)
        .stderr_eq("<stdin>:2:6: error: 'toy.negate' op operand `x` [..]\n...\n");
    odslc(&root, "opt -d . --dialects=more").stdin(input("i8")).assert().code(1);
}

#[test]
fn new_makes_a_crate_or_nothing() {
    let root = folder_with(&[("taken/own.txt", "mine")]);
    odslc(&root, "new crates/My-Toy --git https://example.com/odsl").assert().success();
    odslc(&root, "check crates/My-Toy/dialects/my_toy.odsl --deny-warnings").assert().success();
    let manifest = fs::read_to_string(root.path().join("crates/My-Toy/Cargo.toml")).unwrap();
    assert!(manifest.contains(r#"odsl-driver = { git = "https://example.com/odsl" }"#));

    for args in ["taken", "type", "builtin", "odsl", "1st", "a.b", "toy --path taken"] {
        odslc(&root, &format!("new {args}")).assert().code(1).stderr_eq("error: [..]\n");
    }
    assert_eq!(fs::read_dir(&root).unwrap().count(), 2);
    assert_eq!(fs::read_dir(root.path().join("taken")).unwrap().count(), 1);
}

#[test]
fn a_new_crate_takes_odsl_from_where_odslc_was_built() {
    let root = folder_with(&[]);
    odslc(&root, "new toy").assert().success();
    let manifest = fs::read_to_string(root.path().join("toy/Cargo.toml")).unwrap();
    let driver = serde_json::Value::from(checkout().join("odsl/driver").to_str().unwrap());
    assert!(manifest.contains(&format!("odsl-driver = {{ path = {driver} }}")), "{manifest}");
}

#[test]
fn a_shipped_dialect_is_checked_alone() {
    odslc(checkout(), "check --deny-warnings defs/ub.odsl").assert().success();
}
