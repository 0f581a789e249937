//! Compares the shipped definitions with MLIR 22: their examples, and the ops that they define.

use std::collections::BTreeSet;
use std::io::{Seek, Write};
use std::process::Command;
use std::sync::Arc;

use odsl_ir::{Context, Ir, PrintOptions, Source};
use odsl_test_support::has;

use super::{collect, fence};
use crate::load::{Input, load};
use crate::model::Model;
use crate::syntax::ast;

const SEPARATOR: &str = "// -----\n";
/// What MLIR 22 predates, and the attributes from whose text it drops quotes or a space.
const UNLIKE_MLIR: [&str; 5] = [
    "spirv.Tosa.",
    "#spirv.tosa_",
    "#tosa.level<",
    "#tosa.specification_version<",
    "di_expression_elem",
];

/// In the custom forms of these, MLIR prints result numbers as in `%0#1`, but cannot read them.
const MISREAD_BY_MLIR: [&str; 2] = ["affine.", "gpu.warp_execute_on_lane_0"];

/// Each dialect that is defined in full, with the files under `mlir/Dialect` that have its ops.
const WHOLE_DIALECTS: [(&str, &[&str]); 22] = [
    ("affine", &["Affine/IR/AffineOps"]),
    ("amdgpu", &["AMDGPU/IR/AMDGPU"]),
    ("arith", &["Arith/IR/ArithOps"]),
    ("bufferization", &["Bufferization/IR/BufferizationOps"]),
    ("cf", &["ControlFlow/IR/ControlFlowOps"]),
    ("complex", &["Complex/IR/ComplexOps"]),
    ("dlti", &["DLTI/DLTI"]),
    ("func", &["Func/IR/FuncOps"]),
    ("gpu", &["GPU/IR/GPUOps"]),
    ("index", &["Index/IR/IndexOps"]),
    (
        "linalg",
        &["Linalg/IR/LinalgOps", "Linalg/IR/LinalgStructuredOps", "Linalg/IR/LinalgRelayoutOps"],
    ),
    ("llvm", &["LLVMIR/LLVMOps", "LLVMIR/LLVMIntrinsicOps"]),
    ("math", &["Math/IR/MathOps"]),
    ("memref", &["MemRef/IR/MemRefOps"]),
    ("ptr", &["Ptr/IR/PtrOps"]),
    ("quant", &["Quant/IR/QuantOps"]),
    ("rocdl", &["LLVMIR/ROCDLOps"]),
    ("scf", &["SCF/IR/SCFOps"]),
    ("tensor", &["Tensor/IR/TensorOps"]),
    ("tosa", &["Tosa/IR/TosaOps"]),
    ("ub", &["UB/IR/UBOps"]),
    ("vector", &["Vector/IR/VectorOps"]),
];

/// The ops that MLIR has in no `.td` file.
const WRITTEN_IN_CPP: [&str; 2] = ["affine.dma_start", "affine.dma_wait"];

pub(super) fn shipped() -> (Arc<Model>, Vec<(ast::File, bool)>) {
    let mut found = Vec::new();
    let loaded = load(&[Input::Path("../../defs".into())], &[], true, &mut found);
    let model =
        crate::front::model(&loaded.sources, &loaded.files, &Default::default(), &mut found);
    assert_eq!(found, []);
    (Arc::new(model), loaded.files)
}

/// What a reference tool prints for `input`, or `None` if the tool is absent.
fn ask(tool: &str, args: &[&str], input: &str) -> Option<String> {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_bytes()).and_then(|()| file.rewind()).unwrap();
    let output = has(tool).then(|| Command::new(tool).args(args).stdin(file).output().unwrap())?;
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Some(String::from_utf8(output.stdout).unwrap())
}

#[test]
fn every_op_has_an_example_that_mlir_accepts_and_prints_alike() {
    let (model, files) = shipped();
    let mut ctx = Context::new();
    crate::eval::register(Arc::clone(&model), &mut ctx).unwrap();
    let mut printed = Vec::new();
    for comment in collect::comments(&model, files.iter().map(|(file, _)| file)) {
        let mut examples = fence::examples(&comment.lines, &mut Vec::new());
        examples.retain(|example| example.expected_error.is_none());
        assert!(comment.op.is_none() || !examples.is_empty(), "{:?} has no example", comment.op);
        examples.retain(|example| !UNLIKE_MLIR.iter().any(|text| example.text().contains(text)));
        for example in examples {
            let mut ir = Ir::new(&ctx);
            let module = ir.parse_snippet(Source::new("example", &example.text())).unwrap();
            printed.push([false, true].map(|generic| {
                let mut text = Vec::new();
                module.print(&ir, PrintOptions::new().generic(generic), &mut text).unwrap();
                String::from_utf8(text).unwrap() + "\n"
            }));
        }
    }
    assert!(printed.len() > 400);
    let is_misread =
        |text: &str| MISREAD_BY_MLIR.iter().any(|op| text.contains(op)) && text.contains("#1");
    let input: Vec<_> = printed
        .iter()
        .map(|[custom, generic]| if is_misread(custom) { generic } else { custom }.as_str())
        .collect();
    let input = input.join(SEPARATOR);
    let Some(_) = ask("mlir-opt-22", &["--split-input-file"], &input) else { return };
    // MLIR's verifier leaves a cache on linalg's ops, which the generic form would show.
    let flags = [
        "--split-input-file",
        "--mlir-print-op-generic",
        "--mlir-very-unsafe-disable-verifier-on-parsing",
        "--verify-each=0",
    ];
    let theirs = ask("mlir-opt-22", &flags, &input).unwrap();
    let theirs: Vec<_> = theirs.split(SEPARATOR).collect();
    assert_eq!(theirs.len(), printed.len());
    let differing =
        printed.iter().zip(theirs).filter(|([_, ours], theirs)| ours.trim() != theirs.trim());
    let differing: Vec<_> =
        differing.map(|([_, ours], theirs)| format!("{ours}but MLIR has\n{theirs}")).collect();
    assert!(differing.is_empty(), "{}", differing.join(SEPARATOR));
}

#[test]
fn whole_dialects_have_just_the_ops_of_mlir() {
    const INCLUDES: &str = "/usr/lib/llvm-22/include";
    if !has(format!("{INCLUDES}/mlir")) {
        return;
    }
    let (model, _) = shipped();
    for (dialect, files) in WHOLE_DIALECTS {
        let mut theirs = BTreeSet::new();
        for file in files {
            let source = format!("include \"mlir/Dialect/{file}.td\"");
            let Some(header) = ask("mlir-tblgen-22", &["--gen-op-decls", "-I", INCLUDES], &source)
            else {
                return;
            };
            let names =
                header.split("StringLiteral(\"").skip(1).filter_map(|rest| rest.split('"').next());
            theirs.extend(
                names.filter(|name| name.starts_with(&format!("{dialect}."))).map(str::to_owned),
            );
        }
        if dialect == "affine" {
            theirs.extend(WRITTEN_IN_CPP.map(str::to_owned));
        }
        let ops = model
            .definitions
            .iter()
            .filter(|it| it.is_own_op() && model[it.module].name == dialect);
        assert_eq!(ops.map(|op| op.full_name.clone()).collect::<BTreeSet<_>>(), theirs);
    }
}
