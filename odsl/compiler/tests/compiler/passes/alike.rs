//! A lowering does to an op what it did to an earlier one like it, which must change nothing.

use odsl_build::Compiler;
use odsl_ir::{Context, Ir, PassManager, PassRegistry, Source};

const DEMO: &str = r#"dialect demo;
    class Unary { operand x: i32; result y: i32; syntax $x attr-dict; }
    class Binary { operand a: i32; operand b: i32; result y: i32; syntax $a "," $b attr-dict; }
    op less: Binary;
    op more: Binary;
    op step: Unary;
    op first: Unary;
    op later: Unary;
    op maybe: Unary;
    op zero { result y: i32; syntax attr-dict; }
    pass lower {
        illegal demo.less, demo.step;
        rule same: demo.less(a, b) if a == b => demo.zero();
        rule flip: demo.less(a, b) => demo.more(b, demo.first(a));
        rule follow: demo.step(x) if has(defining_op(x)) => demo.later(x);
        rule start: demo.step(x) => demo.first(x);
        rule settle: demo.maybe(x) if has(defining_op(x)) => x;
    }"#;

/// The lines of a block with the arguments `%arg0` and `%arg1`, after the pass.
fn lowered(lines: &[&str]) -> Vec<String> {
    let mut ctx = Context::new();
    ctx.allow_unregistered(true);
    let checked = Compiler::new().source("demo.odsl", DEMO).check();
    checked.unwrap_or_else(|report| panic!("{report}")).register(&mut ctx).unwrap();
    let passes = PassManager::parse("builtin.module(lower)", &PassRegistry::for_context(&ctx));
    let body = lines.join("\n");
    let text = format!("\"t.f\"() ({{ ^e(%arg0: i32, %arg1: i32):\n{body} }}) : () -> ()");
    let mut ir = Ir::new(&ctx);
    let module = ir.parse(Source::new("in", &text)).unwrap();
    passes.unwrap().run(&mut ir, module).unwrap();
    let printed = module.display(&ir).to_string();
    printed.lines().filter(|line| line.contains("demo.")).map(|it| it.trim().to_owned()).collect()
}

#[test]
fn each_op_keeps_its_own_operands() {
    let before = [
        "%a = demo.less %arg0, %arg1",
        "%b = demo.less %arg1, %arg0",
        "%c = demo.less %b, %b",
        "%d = demo.less %a, %c",
    ];
    let after = [
        "%0 = demo.first %arg0",
        "%1 = demo.more %arg1, %0",
        "%2 = demo.first %arg1",
        "%3 = demo.more %arg0, %2",
        "%4 = demo.zero",
        "%5 = demo.first %1",
        "%6 = demo.more %4, %5",
    ];
    assert_eq!(lowered(&before), after);
}

#[test]
fn a_rule_that_looks_past_the_types_is_tried_on_every_op() {
    let before = ["%a = demo.step %arg0", "%b = demo.step %a", "%c = demo.step %arg1"];
    let after = ["%0 = demo.first %arg0", "%1 = demo.later %0", "%2 = demo.first %arg1"];
    assert_eq!(lowered(&before), after);
    let before = ["%a = demo.zero", "%b = demo.maybe %a", "%c = demo.maybe %arg0"];
    assert_eq!(lowered(&before), ["%0 = demo.zero", "%1 = demo.maybe %arg0"]);
}
