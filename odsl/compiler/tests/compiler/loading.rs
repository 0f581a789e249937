//! Which files are read, and files as people save them.

use std::fs;
use std::path::Path;

use odsl_build::{Compiler, Report, Severity};
use tempfile::TempDir;

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let root = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = root.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    root
}

/// The files that `compiler` reads from under `root`, in order.
fn files_read(root: &Path, compiler: Compiler) -> Vec<String> {
    let checked = compiler.check().unwrap();
    let files = checked.dependencies().iter().filter(|path| path.is_file());
    files
        .map(|path| path.strip_prefix(root).unwrap().to_str().unwrap().replace('\\', "/"))
        .collect()
}

fn texts(report: &Report) -> Vec<&str> {
    report.messages().map(|message| message.text()).collect()
}

#[test]
fn a_folder_is_read_in_order_and_each_file_once() {
    let root = folder_with(&[
        ("my defs/b.odsl", "dialect d; op b;"),
        ("my defs/a/z.odsl", "dialect d; op z;"),
        ("my defs/.#b.odsl", "an editor's lock"),
        ("my defs/notes.txt", "prose"),
    ]);
    let defs = root.path().join("my defs");
    #[cfg(unix)]
    std::os::unix::fs::symlink(&defs, defs.join("cycle")).unwrap();
    let compiler = Compiler::new().path(&defs).path(defs.join("a/../b.odsl")).path(defs.join("a"));
    assert_eq!(files_read(root.path(), compiler), ["my defs/a/z.odsl", "my defs/b.odsl"]);
}

#[test]
fn an_import_comes_from_the_first_place_that_has_it() {
    let root = folder_with(&[
        ("main.odsl", "dialect main; import given; import both; import late;"),
        ("other.odsl", "library given;"),
        ("one/given.odsl", "shadowed"),
        ("one/both.odsl", "library both; import main; import late;"),
        ("one/both/more.odsl", "library both;"),
        ("one/late/readme.txt", "no definitions here"),
        ("two/both.odsl", "shadowed"),
        ("two/late.odsl", "library late; import both;"),
    ]);
    let at = |name| root.path().join(name);
    let compiler = Compiler::new().path(at("main.odsl")).path(at("other.odsl"));
    assert_eq!(
        files_read(root.path(), compiler.include_dir(at("one")).include_dir(at("two"))),
        ["main.odsl", "other.odsl", "one/both.odsl", "one/both/more.odsl", "two/late.odsl"]
    );
}

#[test]
fn text_in_memory_stands_in_for_its_file() {
    let root = folder_with(&[("a.odsl", "not saved yet"), ("b.odsl", "dialect d; op b;")]);
    let compiler =
        Compiler::new().path(root.path()).source(root.path().join("a.odsl"), "dialect d;");
    assert_eq!(files_read(root.path(), compiler), ["b.odsl"]);
}

#[test]
fn marks_and_line_ends_do_not_move_an_error() {
    let clean = "dialect d; const A = \"é\" 1;\nop a {\n\toperand x i32;\n}";
    for text in [clean.to_owned(), format!("\u{feff}{clean}"), clean.replace('\n', "\r\n")] {
        let report = Compiler::new().source("d.odsl", text).check().unwrap_err();
        let places: Vec<_> =
            report.messages().map(|it| (it.place().line, it.place().column)).collect();
        assert_eq!(places, [(1, 26), (3, 12)]);
    }
}

#[test]
fn a_wrong_encoding_is_named() {
    let utf16 = |text: &str, to_bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        text.encode_utf16().flat_map(to_bytes).collect()
    };
    let root = folder_with(&[]);
    let path = root.path().join("d.odsl");
    for (bytes, expected) in [
        (
            utf16("\u{feff}dialect d;", u16::to_le_bytes),
            "this file is not valid UTF-8: it has the byte 0xFF",
        ),
        (b"\xef\xbb\xbf// caf\xe9".to_vec(), "this file is not valid UTF-8: it has the byte 0xE9"),
    ] {
        fs::write(&path, bytes).unwrap();
        let report = Compiler::new().path(&path).check().unwrap_err();
        assert_eq!(texts(&report), [expected]);
        assert!(report.to_string().contains("save the file as UTF-8"));
    }
}

#[test]
fn a_character_that_passes_for_another_is_named() {
    for (name, text, expected) in [
        ("d.odsl", "dialect d; const A = \"a”;", "a curly quote (U+201D) does not close a string"),
        ("d.odsl", "dialect\u{a0}d;", "unexpected no-break space (U+00A0)"),
        ("d.odsl", "dialect d;\n\u{feff}", "unexpected byte-order mark (U+FEFF)"),
        (
            "d.rs",
            "#[op(“d.a”)] struct A;",
            "unexpected curly quote (U+201C); write a plain double quote",
        ),
    ] {
        assert_eq!(texts(&Compiler::new().source(name, text).check().unwrap_err()), [expected]);
    }
}

#[test]
fn no_error_points_into_a_stray_character() {
    let clean = "dialect d; op a { operand b: vector<2 x i1>;\n syntax $b \"{c}\" }";
    for stray in ["×", "–", "é", "“é”", "\u{a0}"] {
        for at in 0..=clean.len() {
            let text = format!("{}{stray}{}", &clean[..at], &clean[at..]);
            let report = Compiler::new().source("d.odsl", &text).check().unwrap_err();
            assert!(report.messages().all(|it| text.get(it.place().bytes).is_some()), "{text}");
        }
    }
}

#[test]
fn a_path_without_definitions_is_an_error() {
    let root = folder_with(&[("empty/notes.txt", "")]);
    let [missing, empty] = ["missing", "empty"].map(|name| root.path().join(name));
    let report =
        Compiler::new().path(&missing).path(&empty).include_dir(&missing).check().unwrap_err();
    let unreadable = format!("cannot read `{}`: it does not exist", missing.display());
    let no_input = format!("`{}` holds no `.odsl` file", empty.display());
    assert_eq!(texts(&report), [&unreadable, &no_input, &unreadable]);
}

#[test]
fn a_warning_fails_only_when_it_is_denied() {
    let compiler = Compiler::new().source("d.odsl", "dialect d;\n/// Nothing follows.");
    let severities =
        |report: &Report| report.messages().map(|it| it.severity()).collect::<Vec<_>>();
    assert_eq!(severities(compiler.check().unwrap().warnings()), [Severity::Warning]);
    assert_eq!(severities(&compiler.deny_warnings(true).check().unwrap_err()), [Severity::Error]);
}
