//! Runs `odslc` as its users do. `SNAPSHOTS=overwrite` refreshes the expected text.

use std::fs;
use std::path::Path;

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

#[test]
fn help_is_as_recorded() {
    let help = |command| {
        let output = odslc(".", command).arg("--help").assert().success();
        let text = String::from_utf8_lossy(&output.get_output().stdout);
        format!("$ odslc {command} --help\n{text}")
    };
    snapbox::assert_data_eq!(["", "check", "opt"].map(help).join("\n"), file!["help.txt"]);
}

#[test]
fn a_wrong_call_has_status_two() {
    let root = folder_with(&[("toy.odsl", TOY)]);
    for args in [
        "",
        "frobnicate",
        "check",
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
