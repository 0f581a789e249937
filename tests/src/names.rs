//! Names that mean something else in Rust.

use odsl::prelude::*;
use odsl::{Ir, Location};
use odsl_build::Compiler;

use crate::dialects::awkward::{self, FrameworkOp, KeywordsOp};
use crate::support::generated;

#[test]
fn fields_may_be_keywords() -> odsl::Result<()> {
    let ctx = generated();
    let mut ir = Ir::new(&ctx);
    let op = KeywordsOp::builder(1, 2, awkward::Result::Self_, awkward::Value::DEF_, "upper")
        .r#gen(awkward::Option::None)
        .super_(true)
        .build(&mut ir, Location::UNKNOWN)?;
    op.set_type(&mut ir, 9)?;
    op.as_op().verify(&ir).unwrap();
    assert_eq!((op.r#type(&ir), op.r#match(&ir), op.crate_(&ir), op.super_(&ir)), (9, 2, 7, true));
    assert_eq!(
        (op.r#yield(&ir), op.r#gen(&ir)),
        (awkward::Result::Self_, Some(awkward::Option::None))
    );
    assert_eq!((op.self_(&ir), op.self_type(&ir)), (awkward::Value::DEF_, "upper"));
    Ok(())
}

#[test]
fn fields_hide_no_method_of_the_framework() -> odsl::Result<()> {
    let ctx = generated();
    let mut ir = Ir::new(&ctx);
    let builder = FrameworkOp::builder("own").build_(10).insert_(40).attribute_(70).cast(50);
    let op = builder.attribute("other", odsl::Attr::UNIT).build(&mut ir, Location::UNKNOWN)?;
    let read = [op.build(&ir), op.verify(&ir), op.clone_(&ir), op.insert(&ir), op.cast(&ir)];
    assert_eq!(read, [10, 2, 3, 40, 50]);
    assert_eq!((op.builder_(&ir), op.attribute(&ir)), (6, 70));
    assert_eq!((op.name(&ir), op.as_op().name(&ir)), ("own", "awkward.framework"));
    assert_eq!(FrameworkOp::from_op(&ir, op.as_op()), Some(op));
    Ok(())
}

#[test]
fn an_import_needs_a_rust_path_only_if_its_rust_is_used() {
    let compiler = |text| {
        let dialects = crate::support::repository("tests/dialects");
        Compiler::new().include_dir(dialects).source("user.odsl", text)
    };
    let generate = |compiler: Compiler| compiler.check().unwrap().generate();
    let user = "dialect user; import toy; op round { attr mode: toy.Rounding; }";
    let unplaced = generate(compiler(user)).unwrap_err().to_string();
    assert!(unplaced.contains("pass `--extern toy=::its_crate::toy`"), "{unplaced}");
    let malformed = generate(compiler(user).extern_path("toy", "a b")).unwrap_err().to_string();
    assert!(malformed.contains("`a b`, which is given for `toy`, is no Rust path"), "{malformed}");

    let placed = generate(compiler(user).extern_path("toy", "::other::toy")).unwrap();
    let (_, text) = placed.files().find(|file| file.0 == "user.rs").unwrap();
    assert!(text.contains("use ::other::toy;") && text.contains("toy::Rounding"), "{text}");
    assert!(generate(compiler("library user; import toy; const LANES = toy.MAX_LANES;")).is_ok());
}
