//! What dialects declare about bytecode, and files that pass between odsl and MLIR.

use std::fs;
use std::io::{Seek, Write};
use std::process::Command;

use odsl::{Context, Ir, PrintOptions};
use odsl_interp::Compiler;
use odsl_test_support::has;

use crate::support::{generated, interpreted, parse, print, repository};

const STORED: &str = r#"
%0:3 = "t.source"() : () -> (!stored.span<[4]>, !stored.span<[-1, 2] of f32>, !stored.span<[]>)
"stored.shelf"(%0#0, %0#1) <{operandSegmentSizes = array<i32: 2, 0>, tag = #stored.interval<-3 to 9>}> : (!stored.span<[4]>, !stored.span<[-1, 2] of f32>) -> ()
"stored.shelf"(%0#2) <{operandSegmentSizes = array<i32: 0, 1>, weight = 70, fragile, places = array<i32: 1, -1>}> : (!stored.span<[]>) -> ()
"t.sink"() {a = #stored.reading<label = "x", value = 0.1>, b = #stored.reading<label = "", value = -2.0, side = right, limit = 0>} : () -> ()
"#;

fn write(ctx: &Context, text: &str) -> Vec<u8> {
    let (mut ir, mut bytes) = (Ir::new(ctx), Vec::new());
    parse(&mut ir, text).write_bytecode(&ir, &mut bytes).unwrap();
    bytes
}

/// The text with its locations, or the error.
fn read(ctx: &Context, bytes: &[u8]) -> Result<String, String> {
    let mut ir = Ir::new(ctx);
    let module = ir.read_bytecode("in", bytes).map_err(|error| error.to_string())?;
    module.verify(&ir).unwrap();
    Ok(print(&ir, module, PrintOptions::new().locations(true)))
}

fn holds(bytes: &[u8], text: &str) -> bool {
    bytes.windows(text.len()).any(|it| it == text.as_bytes())
}

fn assert_comes_back(ctx: &Context, text: &str) -> Vec<u8> {
    let (mut ir, bytes) = (Ir::new(ctx), write(ctx, text));
    let module = parse(&mut ir, text);
    assert_eq!(read(ctx, &bytes).unwrap(), print(&ir, module, PrintOptions::new().locations(true)));
    bytes
}

/// Has only `stored`, after an edit of its definition.
fn edited(old: &str, new: &str) -> Context {
    let text = fs::read_to_string(repository("tests/dialects/stored.odsl")).unwrap();
    assert!(text.contains(old));
    let mut ctx = Context::new();
    let compiler = Compiler::new().source("stored.odsl", text.replace(old, new));
    odsl_interp::load_with(&mut ctx, &compiler).unwrap();
    ctx.allow_unregistered(true);
    ctx
}

#[test]
fn both_back_ends_use_the_declared_forms_and_fall_back_to_text() {
    let [one, other] = [generated(), interpreted()].map(|ctx| {
        for unfit in ["note = 1", "limit = -1"] {
            let attr = format!("#stored.reading<label = \"x\", value = 1.0, {unfit}>");
            let bytes =
                assert_comes_back(&ctx, &format!("module attributes {{t.a = {attr}}} {{}}"));
            assert!(holds(&bytes, "#stored.reading<"));
        }
        assert_comes_back(&ctx, STORED)
    });
    assert_eq!(one, other);
    assert!(!holds(&one, "stored."));
}

#[test]
fn only_a_file_from_a_later_version_of_a_dialect_is_refused() {
    let bytes = write(&generated(), STORED);
    let outcome = |version| read(&edited("version 2.1;", version), &bytes);
    for version in ["version 2.1.0;", "version 2.10;", "version 3;"] {
        assert_eq!(outcome(version), read(&generated(), &bytes));
    }
    let older = outcome("version 2;").unwrap_err();
    assert!(older.ends_with("needs version 2.1 of the dialect 'stored', and this is version 2"));
    assert!(outcome("").unwrap_err().ends_with("the dialect 'stored', which declares none"));
    assert!(read(&generated(), &write(&edited("version 2.1;", ""), STORED)).is_ok());
}

#[test]
fn a_form_that_is_not_known_names_its_dialect() {
    let bytes = write(&generated(), STORED);
    let error = read(&edited("bytecode 1 {\n        sizes", "bytecode 5 {\n        sizes"), &bytes);
    assert!(error.unwrap_err().ends_with("'stored' declares no type with the compact form 1"));
    let mut bare = Context::new();
    bare.allow_unregistered(true);
    let unversioned = edited("version 2.1;", "");
    let error = |text| read(&bare, &write(&unversioned, text)).unwrap_err();
    assert!(error(STORED).ends_with("of the dialect 'stored', which is not registered"));
    let op = r#""stored.shelf"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> ()"#;
    assert!(error(op).contains("only its definition in the dialect 'stored' can decode"));
}

#[test]
fn a_file_of_this_release_stays_readable() {
    let bytes = fs::read(repository("tests/cases/bytecode.mlirbc")).unwrap();
    let text = fs::read_to_string(repository("tests/cases/bytecode.mlir")).unwrap();
    let ctx = generated();
    assert_eq!(read(&ctx, &bytes), read(&ctx, &assert_comes_back(&ctx, &text)));
}

fn mlir(flags: &[&str], input: &[u8]) -> Vec<u8> {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input).and_then(|()| file.rewind()).unwrap();
    let mut command = Command::new("mlir-opt-22");
    let output = command.arg("--allow-unregistered-dialect").args(flags).stdin(file).output();
    let output = output.unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

#[test]
fn every_version_that_mlir_writes_is_read_and_what_we_make_of_it_is_read_by_mlir() {
    if !has("mlir-opt-22") {
        return;
    }
    let text = fs::read(repository("tests/cases/bytecode.mlir")).unwrap();
    let show = |bytes: &[u8]| String::from_utf8(mlir(&["--mlir-print-debuginfo"], bytes)).unwrap();
    for ctx in [generated(), interpreted_shipped()] {
        for version in 0..=6 {
            let flag = format!("--emit-bytecode-version={version}");
            let theirs = mlir(&["--emit-bytecode", &flag], &text);
            let wanted = show(&theirs);
            assert_eq!(read(&ctx, &theirs).unwrap() + "\n", wanted, "version {version}");

            let (mut ir, mut ours) = (Ir::new(&ctx), Vec::new());
            ir.read_bytecode("in", &theirs).unwrap().write_bytecode(&ir, &mut ours).unwrap();
            assert_eq!(show(&ours), wanted, "version {version}");
        }
    }
}

fn interpreted_shipped() -> Context {
    let mut ctx = Context::new();
    let imports = "dialect all; import affine; import cf; import func; import llvm; import quant;";
    odsl_interp::load_with(&mut ctx, &Compiler::new().source("all.odsl", imports)).unwrap();
    ctx.allow_unregistered(true);
    ctx
}
