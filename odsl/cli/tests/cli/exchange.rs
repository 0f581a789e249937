//! `odslc import` and `odslc export`.

use std::fs;

use snapbox::cmd::{Command, OutputAssert};
use snapbox::{file, str};
use tempfile::TempDir;

use crate::{folder_with, has, odslc};

const KILN: &str = include_str!("exchange/kiln.td");

fn has_tablegen() -> bool {
    has("/usr/bin/llvm-tblgen-22") && has("/usr/lib/llvm-22/include/mlir/IR/OpBase.td")
}

#[test]
fn a_dialect_is_imported_as_recorded() {
    if !has_tablegen() {
        return;
    }
    let root = folder_with(&[("kiln.td", KILN)]);
    let import = || odslc(&root, "import kiln.td -o out --tblgen /usr/bin/llvm-tblgen-22").assert();
    let report = import().success().get_output().stderr.clone();
    let read =
        |name| fs::read_to_string(root.path().join(format!("out/kiln/{name}.odsl"))).unwrap();
    let files = ["dialect", "open", "constraints", "enums", "types", "attributes", "ops"]
        .map(read)
        .join("\n");
    let all = format!("{}\n{files}", String::from_utf8_lossy(&report));
    snapbox::assert_data_eq!(all, file!["exchange/kiln.txt"].raw());
    odslc(&root, "check out").assert().success();

    // The same files may be there already, but edits are safe.
    import().success();
    fs::write(root.path().join("out/kiln/ops.odsl"), "mine").unwrap();
    import().code(1).stderr_eq("error: `out/kiln/ops.odsl` is in the way, and may hold edits\n...");
    assert_eq!(read("ops"), "mine");
}

const POTTERY: &str = r#"
include "mlir/IR/OpBase.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
def Pottery : Dialect { let name = "pottery"; }
def Clay : Type<CPred<"isClay($_self)">, "clay">;
def Turn : Op<Pottery, "turn", [Pure, AllTypesMatch<["lump", "pot"]>]> {
  let arguments = (ins Clay:$lump, I64Attr:$angle);
  let results = (outs AnyType:$pot);
  let assemblyFormat = "$lump custom<Angle>($angle) attr-dict `:` type($lump)";
  let hasCanonicalizer = 1;
}
def SumOfAngles : NativeCodeCall<"add($_builder, $0, $1)">;
def TurnOnce : Pat<(Turn (Turn $lump, $first), $second), (Turn $lump, (SumOfAngles $first, $second))>;
"#;

const POTTERY_OVERLAY: &str = r#"dialect pottery;
supply fn isClay(ty: type) -> bool = ty is Float;
supply fn sumOfAngles(first: int, second: int) -> int = first + second;
supply syntax Angle(angle: int) = "by" $angle;
"#;

fn import_pottery(root: &TempDir, flags: &str) -> OutputAssert {
    odslc(root, &format!("import pottery.td -o out --tblgen llvm-tblgen-22 {flags}")).assert()
}

#[test]
fn an_overlay_supplies_what_the_report_lists() {
    if !has_tablegen() {
        return;
    }
    let root = folder_with(&[("pottery.td", POTTERY), ("overlay/all.odsl", POTTERY_OVERLAY)]);
    import_pottery(&root, "--starter start").success().stderr_eq(file!["exchange/pottery.stderr"]);
    let starter = fs::read_to_string(root.path().join("start/pottery.odsl")).unwrap();
    snapbox::assert_data_eq!(starter, file!["exchange/pottery.txt"].raw());
    let report = import_pottery(&root, "--overlay overlay").success().get_output().stderr.clone();
    assert!(!String::from_utf8_lossy(&report).contains('`'));

    let turn_twice = |ty: &str| {
        odslc(&root, "opt -d out -d overlay --allow-unregistered-dialect --canonicalize")
            .stdin(format!(
                r#"%0 = "test.lump"() : () -> {ty}
                %1 = pottery.turn %0 by 30 : {ty}
                %2 = pottery.turn %1 by 60 : {ty}
                "test.use"(%2) : ({ty}) -> ()"#
            ))
            .assert()
    };
    turn_twice("f32").success().stdout_eq("...\n  %1 = pottery.turn %0 by 90 : f32\n...");
    turn_twice("i32").code(1).stderr_eq("[..]operand `lump`[..]\n...");
}

#[test]
fn a_second_import_replaces_its_own_files_and_shows_the_overlay_what_is_gone() {
    if !has_tablegen() {
        return;
    }
    let mine = ("out/pottery/mine.odsl", POTTERY_OVERLAY);
    let root = folder_with(&[("pottery.td", POTTERY), mine]);
    import_pottery(&root, "").success();
    odslc(&root, "check out").assert().success();
    let without_pattern = POTTERY.split_once("def SumOfAngles").unwrap().0;
    fs::write(root.path().join("pottery.td"), without_pattern).unwrap();
    import_pottery(&root, "").success();
    assert_eq!(fs::read_to_string(root.path().join(mine.0)).unwrap(), mine.1);
    let errors = odslc(&root, "check out").assert().code(1).get_output().stderr.clone();
    let errors = String::from_utf8_lossy(&errors);
    assert!(errors.contains("mine.odsl:3:") && errors.matches("-->").count() == 1, "{errors}");
}

#[test]
fn what_cannot_be_imported_gets_a_clear_error() {
    let dump = |records| format!(r#"{{"!tablegen_json_version": 1{records}}}"#);
    let link = r#", "A": {"!superclasses": [], "predicate": {"kind": "def", "def": "B"}}"#;
    let root = folder_with(&[
        ("kiln.td", KILN),
        ("cut.json", "{\n  \"A\": [1,"),
        ("other.json", "{}"),
        ("empty.json", &dump("")),
        ("dangling.json", &dump(link)),
        ("cycle.json", &dump(&link.replace('B', "A"))),
    ]);
    for (name, message) in [
        ("cut.json", "cut.json:2:10: error: malformed JSON: EOF while parsing a value\n"),
        ("other.json", "other.json: error: [..]: there is no `!tablegen_json_version`\n"),
        ("empty.json", "empty.json: error: no op, type or attribute is defined here\n"),
        ("dangling.json", "dangling.json: error: [..]: `A` refers to `B`, which is absent\n"),
        ("cycle.json", "cycle.json: error: [..]: `A` contains itself, or is nested too deeply\n"),
        ("absent.json", "error: cannot read `absent.json`: [..]\n"),
        ("kiln.td", "error: cannot find `llvm-tblgen` or [..] on the PATH\nhelp: [..]\n"),
        ("kiln.td --tblgen ./absent", "error: cannot run `./absent`: [..]\n"),
    ] {
        let command = odslc(&root, &format!("import {name} -o out")).env("PATH", root.path());
        command.assert().code(1).stderr_eq(message);
    }
    assert!(!root.path().join("out").exists());
}

const LOOM: &str = include_str!("exchange/loom.odsl");

#[test]
fn exports_are_as_recorded() {
    let root = folder_with(&[("loom.odsl", LOOM)]);
    let export =
        |format| odslc(&root, &format!("export loom.odsl --format {format}")).assert().success();
    export("json").stdout_eq(file!["exchange/loom.json": Text].raw()).stderr_eq(str![]);
    export("irdl").stdout_eq(file!["exchange/loom.mlir"]).stderr_eq(file!["exchange/loom.stderr"]);
}

#[test]
fn mlir_verifies_with_an_exported_dialect() {
    const MLIR_OPT: &str = "/usr/bin/mlir-opt-22";
    if !has(MLIR_OPT) {
        return;
    }
    let root = folder_with(&[("loom.odsl", LOOM)]);
    let export = odslc(&root, "export loom.odsl --format irdl").assert().success();
    fs::write(root.path().join("loom.mlir"), &export.get_output().stdout).unwrap();
    let weave = |warp: &str, weft: &str| {
        let ir = format!(
            r#"func.func @f(%a: {warp}, %b: {weft}, %c: !loom.shuttle) {{
                %0 = "loom.weave"(%a, %b, %c) {{pattern = 1 : i32}} : ({warp}, {weft}, !loom.shuttle) -> {warp}
                return
            }}"#
        );
        Command::new(MLIR_OPT)
            .current_dir(&root)
            .args(["--irdl-file", "loom.mlir"])
            .stdin(ir)
            .assert()
    };
    weave("f32", "f32").success();
    weave("vector<8xi8>", "vector<8xi8>").success();
    weave("vector<3xi8>", "vector<3xi8>")
        .failure()
        .stderr_eq("[..]does not satisfy the constraint\n...");
    weave("f32", "f16").failure().stderr_eq("[..]expected 'f32' but got 'f16'\n...");
}
