//! The layout of generated Rust.

use std::collections::BTreeMap;

use odsl_build::Compiler;

const SHARED: &str = r#"dialect demo;
class Binary(T: constraint) {
    operand lhs: T;
    operand rhs: type(lhs);
    result result: type(lhs);
    syntax $lhs "," $rhs attr-dict ":" type($lhs);
}
op add: Binary(Integer);
op fadd: Binary(Float);
"#;

/// The files of a dialect that has `op` in a file of its own, before the others.
fn generate(op: &str) -> BTreeMap<String, String> {
    let compiler = Compiler::new().source("edited.odsl", format!("dialect demo;\n{op}"));
    let generated = compiler.source("shared.odsl", SHARED).check().unwrap().generate().unwrap();
    generated.files().map(|(name, text)| (name.to_owned(), text.to_owned())).collect()
}

#[test]
fn editing_one_op_leaves_the_rust_of_the_others_as_it_was() {
    let before = generate("op sub: Binary(Integer);");
    let after = generate("op sub: Binary(Integer) { require width(lhs) > 1; }");
    let changed = before.keys().filter(|&name| before[name] != after[name]);
    assert_eq!(changed.collect::<Vec<_>>(), ["demo/edited.rs"]);
}

#[test]
fn a_shared_function_is_named_after_its_class() {
    let shared = &generate("op sub: Binary(Integer);")["demo/shared.rs"];
    assert_eq!(shared.matches("fn parse_binary").count(), 1);
}
