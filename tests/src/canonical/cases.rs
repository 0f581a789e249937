//! Each part of `cases/canonical/NAME.mlir` must give what `NAME.out` has. `SNAPSHOTS=overwrite` rewrites that.

use std::collections::HashMap;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};

use odsl::{Ir, Op, PrintOptions, Value};
use odsl_test_support::has;

use super::llvm::pipe;
use super::{BACK_ENDS, canonicalized};
use crate::support::{parse, print, repository};

const MARKER: &str = "// -----\n";

/// The parts of the input, each with its result or its error.
fn outcomes(name: &str) -> Vec<(String, Result<String, String>)> {
    let path = repository("tests/cases/canonical").join(name);
    let input = fs::read_to_string(path.with_extension("mlir")).unwrap();
    let outcomes: Vec<_> =
        input.split(MARKER).map(|part| (part.to_owned(), canonicalized(part))).collect();
    let output =
        Vec::from_iter(outcomes.iter().map(|it| it.1.clone().unwrap_or_else(|error| error + "\n")))
            .join(MARKER);
    if crate::shipped::overwrites_snapshots() {
        fs::write(path.with_extension("out"), &output).unwrap();
    }
    assert_eq!(output, fs::read_to_string(path.with_extension("out")).unwrap());
    outcomes
}

/// What a module does, whatever its values are called and wherever its pure ops stand.
fn dataflow(text: &str) -> Vec<u64> {
    let mut ir = Ir::new(&BACK_ENDS[0]);
    let (module, mut fixed, mut numbers) =
        (parse(&mut ir, text), Vec::new(), HashMap::<Value, u64>::new());
    let is_free = |op: Op| {
        op.regions(&ir).is_empty()
            && !op.results(&ir).is_empty()
            && op.effects(&ir).unwrap().is_some_and(|it| it.is_empty())
    };
    for op in module.walk(&ir) {
        let mut hasher = DefaultHasher::new();
        let attributes = Vec::from_iter(op.inherent_attrs(&ir).map(|it| it.value));
        (op.name(&ir), attributes, (!is_free(op)).then_some(fixed.len())).hash(&mut hasher);
        op.operands(&ir).iter().for_each(|operand| numbers.get(operand).hash(&mut hasher));
        let blocks = op.regions(&ir).iter().flat_map(|region| region.blocks(&ir));
        for &value in op.results(&ir).iter().chain(blocks.flat_map(|block| block.arguments(&ir))) {
            value.ty(&ir).hash(&mut hasher);
            numbers.insert(value, hasher.finish());
        }
        fixed.extend((!is_free(op)).then(|| hasher.finish()));
    }
    fixed
}

#[test]
fn each_kind_of_rule_works() {
    let errors: Vec<_> = outcomes("algebra").into_iter().filter_map(|it| it.1.err()).collect();
    assert_eq!(errors.len(), 2, "{errors:?}");
}

#[test]
fn the_shipped_rules_agree_with_mlir() {
    let files = fs::read_dir(repository("tests/cases/canonical"))
        .unwrap()
        .map(|it| it.unwrap().file_name().into_string().unwrap());
    let mut differing = Vec::new();
    for name in files
        .filter_map(|file| file.strip_suffix(".mlir").map(str::to_owned))
        .filter(|it| it != "algebra")
    {
        let mut parts: Vec<_> =
            outcomes(&name).into_iter().map(|(input, result)| (input, result.unwrap())).collect();
        for (_, result) in &parts {
            assert_eq!(
                canonicalized(result).map(|it| dataflow(&it)),
                Ok(dataflow(result)),
                "this is no fixed point:\n{result}"
            );
        }
        if has("mlir-opt-22") {
            parts.retain(|(input, _)| !input.contains("// differs:"));
            let inputs = Vec::from_iter(parts.iter().map(|it| &*it.0)).join(MARKER);
            let theirs = pipe(
                "mlir-opt-22",
                &["--canonicalize", "--split-input-file", "--allow-unregistered-dialect"],
                &inputs,
            );
            let pairs = parts
                .iter()
                .zip(theirs.split(MARKER))
                .filter(|((_, ours), theirs)| dataflow(ours) != dataflow(theirs));
            differing.extend(
                pairs.map(|((_, ours), theirs)| format!("odsl gives\n{ours}and MLIR\n{theirs}")),
            );
        }
    }
    assert!(differing.is_empty(), "{}", differing.join("\n"));
}

#[test]
fn new_ops_have_the_location_of_the_one_that_they_replace() {
    let mut ir = Ir::new(&BACK_ENDS[0]);
    let text = r#"%x = "t.source"() : () -> i32
        %c = algebra.number 5 : i32
        %0 = algebra.add %x, %c : i32 loc("first")
        %1 = algebra.add %0, %c : i32 loc("second")
        "t.use"(%1) : (i32) -> ()"#;
    let module = parse(&mut ir, text);
    ir.canonicalize(module).unwrap();
    let printed = print(&ir, module, PrintOptions::new().locations(true).local_scope(true));
    assert!(printed.contains(r#"algebra.add %1, %0 : i32 loc("second")"#), "{printed}");
}
