//! `odslc fmt`. The style is tested with the compiler.

use std::fs;

use snapbox::str;

use crate::{TOY, folder_with, odslc};

fn untidy() -> String {
    TOY.replace("    result", "result")
}

#[test]
fn check_names_each_untidy_file_and_writes_nothing() {
    let root = folder_with(&[("defs/a.odsl", TOY), ("defs/deep/b.odsl", &untidy())]);
    odslc(&root, "fmt --check defs/a.odsl").assert().success().stdout_eq("").stderr_eq("");
    odslc(&root, "fmt --check defs defs/deep").assert().code(1).stdout_eq("").stderr_eq(str![[
        r#"
defs/deep/b.odsl:5: error: not formatted; run `odslc fmt`

"#
    ]]);
    assert_eq!(fs::read_to_string(root.path().join("defs/deep/b.odsl")).unwrap(), untidy());
}

#[test]
fn a_broken_file_is_left_alone_and_stops_no_other() {
    let broken = "dialect  a;\nop b {  attr }\n";
    let root = folder_with(&[("a.odsl", broken), ("b.odsl", &untidy()), ("c.odsl", TOY)]);
    let modified = || fs::metadata(root.path().join("c.odsl")).unwrap().modified().unwrap();
    let before = modified();
    odslc(&root, "fmt .")
        .assert()
        .code(1)
        .stderr_eq("error[syntax]: [..]\n --> ./a.odsl:2:14\n...\n");
    assert_eq!(fs::read_to_string(root.path().join("a.odsl")).unwrap(), broken);
    assert_eq!(fs::read_to_string(root.path().join("b.odsl")).unwrap(), TOY);
    assert_eq!(modified(), before);
    assert_eq!(fs::read_dir(&root).unwrap().count(), 3);
}

#[test]
fn standard_input_goes_to_standard_output() {
    odslc(".", "fmt -").stdin(untidy()).assert().success().stdout_eq(TOY);
    odslc(".", "fmt --check -").stdin(TOY).assert().success().stdout_eq("");
    odslc(".", "fmt --check -").stdin(untidy()).assert().code(1).stdout_eq("");
    odslc(".", "fmt -").stdin("dialect").assert().code(1).stdout_eq("");
}

#[test]
fn what_holds_no_definitions_is_refused() {
    let root = folder_with(&[("src/lib.rs", "")]);
    odslc(&root, "fmt src src/lib.rs none.odsl").assert().code(1).stderr_eq(str![[r#"
error: `src` holds no `.odsl` file
error: `src/lib.rs` is Rust; only `.odsl` files can be formatted
error: cannot read `none.odsl`: [..]

"#]]);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let root = folder_with(&[("real.odsl", &untidy())]);
    let [real, link] = ["real.odsl", "link.odsl"].map(|name| root.path().join(name));
    symlink(&real, &link).unwrap();
    fs::set_permissions(&real, PermissionsExt::from_mode(0o444)).unwrap();
    odslc(&root, "fmt link.odsl").assert().code(1).stderr_eq("[..]it is read-only\n");
    fs::set_permissions(&real, PermissionsExt::from_mode(0o640)).unwrap();
    odslc(&root, "fmt link.odsl").assert().success();
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&real).unwrap(), TOY);
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_new_crate_is_formatted() {
    let root = folder_with(&[]);
    odslc(&root, "new toy").assert().success();
    odslc(&root, "fmt --check toy").assert().success();
}
