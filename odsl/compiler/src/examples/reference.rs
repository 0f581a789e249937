//! Compares the examples of the shipped definitions with MLIR 22.

use std::io::{Seek, Write};
use std::process::Command;
use std::sync::Arc;

use odsl_ir::{Context, InsertPoint, Ir, Mapping, Op, PrintOptions, Source};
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

fn text_of(ir: &Ir<'_>, op: Op, generic: bool) -> String {
    crate::ir_text::print(ir, op, PrintOptions::new().generic(generic)).unwrap()
}

/// The runtime remembers ops that it has read and printed, which must not show in a second copy.
fn assert_repeats_alike(ir: &mut Ir<'_>, module: Op) {
    let outer = ir.parse_snippet(Source::new("outer", "module {}")).unwrap();
    let end = InsertPoint::End(outer.regions(ir)[0].entry(ir).unwrap());
    let [once, twice] = [ir.clone_op(module, &mut Mapping::new()), module].map(|copy| {
        ir.move_op(copy, end);
        text_of(ir, outer, false)
    });
    let (start, end) = (once.find("  module").unwrap(), once.find("\n}\n").unwrap() + 1);
    assert_eq!(twice, [&once[..end], &once[start..]].concat());

    let mut again = Ir::new(ir.context());
    let read = again.parse_snippet(Source::new("twice", &twice)).unwrap();
    assert_eq!(text_of(&again, read, false), twice);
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
            printed.push([false, true].map(|generic| text_of(&ir, module, generic) + "\n"));
            assert_repeats_alike(&mut ir, module);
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
