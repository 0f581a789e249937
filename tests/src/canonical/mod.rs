//! `--canonicalize` and the lowerings to LLVM, through generated code and through the interpreter.

mod cases;
mod llvm;
mod meanings;
mod programs;

use std::sync::LazyLock;

use odsl::{Context, Ir, PassManager, PassRegistry, PrintOptions};
use odsl_build::Compiler;

use crate::support::{generated, parse, print, repository};

/// Both have the dialects of `dialects/algebra.odsl` and of `defs/` that have rules, and the lowerings.
static BACK_ENDS: LazyLock<[Context; 2]> = LazyLock::new(|| {
    let given = [
        "affine",
        "arith",
        "cf",
        "complex",
        "func",
        "gpu",
        "index",
        "linalg",
        "math",
        "memref",
        "scf",
        "tensor",
        "tosa",
        "ub",
        "affine_to_scf",
        "scf_to_cf",
        "to_llvm",
    ];
    let imports: String = given.iter().map(|name| format!("import {name};")).collect();
    let compiler = Compiler::new()
        .path(repository("tests/dialects/algebra.odsl"))
        .source("all.odsl", format!("dialect all; {imports}"));
    let mut interpreted = Context::new();
    compiler.check_examples(false).check().unwrap().register(&mut interpreted).unwrap();
    interpreted.allow_unregistered(true);
    [generated(), interpreted]
});

/// The result or the error, which must be the same from both back ends.
fn canonicalized(text: &str) -> Result<String, String> {
    let [generated, interpreted] = BACK_ENDS.each_ref().map(|ctx| {
        let mut ir = Ir::new(ctx);
        let module = parse(&mut ir, text);
        ir.canonicalize(module).map_err(|error| error.display(ctx).to_string())?;
        module
            .verify(&ir)
            .unwrap_or_else(|errors| panic!("{errors}\nafter canonicalizing\n{text}"));
        Ok(print(&ir, module, PrintOptions::new()))
    });
    assert_eq!(generated, interpreted, "the back ends differ on:\n{text}");
    generated
}

/// The program in the `llvm` dialect, which must be the same from both back ends.
fn lowered(text: &str) -> String {
    let passes = "builtin.module(lower-affine, convert-scf-to-cf, convert-to-llvm)";
    let [generated, interpreted] = BACK_ENDS.each_ref().map(|ctx| {
        let mut ir = Ir::new(ctx);
        let module = parse(&mut ir, text);
        let passes = PassManager::parse(passes, &PassRegistry::for_context(ctx)).unwrap();
        passes.run(&mut ir, module).unwrap_or_else(|errors| panic!("{}", errors.display(ctx)));
        print(&ir, module, PrintOptions::new())
    });
    assert_eq!(generated, interpreted, "the back ends differ on:\n{text}");
    generated
}
