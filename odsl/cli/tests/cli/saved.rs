//! Definitions give the same output however they are saved, and by whatever paths they are reached.

use std::fs;
use std::path::Path;

use crate::{TOY, folder_with, odslc};

/// With what is quoted in the output spread over indented lines.
const DEFINITIONS: &str = r#"/// Größen: 尺寸, “quoted”.
dialect demo;

/// Adds “both”.
///
/// ```mlir
/// %c = demo.add %a, %a
///   : i32
/// ```
op add {
    /// La première opérande.
    operand a: Integer
        | Float;
    operand b: type(a);
    attr fast: unit;
    result c: type(a);
    require type(a) != i1
        else "can’t add \
            truths";
    syntax $a "," $b (
        "fast" $fast^
    )? attr-dict
        ":" type($a);
}
"#;

const SAVED: [fn(&str) -> String; 6] = [
    |text| format!("\u{feff}{text}"),
    |text| text.replace('\n', "\r\n"),
    |text| text.replace('\n', "\r"),
    |text| text.replace("    ", "\t"),
    |text| text.replace("/// ", "///\t"),
    |text| text.trim_end().to_owned(),
];

/// The Rust, the documentation and the export that `odslc` makes of `inputs`.
fn outputs(root: &Path, inputs: &[&str]) -> Vec<String> {
    let mut outputs = Vec::new();
    for command in ["gen -o out", "doc --format md -o out", "export --format json"] {
        let out = root.join("out");
        fs::create_dir(&out).unwrap();
        let run = odslc(root, command).args(inputs).assert().success().stderr_eq("");
        outputs.push(String::from_utf8(run.get_output().stdout.clone()).unwrap());
        let mut files: Vec<_> = out.read_dir().unwrap().map(|it| it.unwrap().path()).collect();
        files.sort();
        outputs.extend(files.iter().map(|file| fs::read_to_string(file).unwrap()));
        fs::remove_dir_all(out).unwrap();
    }
    outputs
}

#[test]
fn marks_line_ends_and_tabs_change_no_output() {
    let rust = include_str!("../../../compiler/tests/twins/nn.rs");
    for (name, clean) in [("my demo.odsl", DEFINITIONS), ("my nn.rs", rust)] {
        let of = |text: &str| outputs(folder_with(&[(name, text)]).path(), &[name]);
        let expected = of(clean);
        for save in SAVED {
            assert_eq!(of(&save(clean)), expected, "{:?}", save(clean));
        }
    }
}

#[test]
fn marks_and_line_ends_change_no_message() {
    let rust = include_str!("../../../compiler/tests/ui/rust/example.rs");
    for (name, clean) in [("a.odsl", &*TOY.replace("type(x)", "\"é\" typo")), ("a.rs", rust)] {
        let of = |text: &str| {
            let root = folder_with(&[(name, text)]);
            let run = odslc(&root, "check").arg(name).assert().code(1);
            String::from_utf8(run.get_output().stderr.clone()).unwrap()
        };
        for save in &SAVED[..3] {
            assert_eq!(of(&save(clean)), of(clean));
        }
    }
}

#[cfg(unix)]
#[test]
fn a_file_that_is_reached_twice_counts_once() {
    let root = folder_with(&[
        ("my defs/toy.odsl", &TOY.replace("toy;", "toy; import sizes;")),
        ("my defs/sizes.odsl", "library sizes; const RANK = 4;"),
    ]);
    std::os::unix::fs::symlink("my defs", root.path().join("link")).unwrap();
    let expected = outputs(root.path(), &["my defs"]);
    for inputs in [
        ["my defs", "my defs", "my defs/toy.odsl"],
        ["link", "my defs/../link/./toy.odsl", "my defs/"],
        ["my defs", "-I", "link"],
    ] {
        assert_eq!(outputs(root.path(), &inputs), expected, "{inputs:?}");
    }
}
