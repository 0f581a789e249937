//! The passes of the runtime, on shipped dialects and on the one that the manual defines for them.

mod alike;
mod casts;
mod inline;
mod licm;
mod symbols;

use std::sync::LazyLock;

use odsl_build::Compiler;
use odsl_ir::{Context, Ir, Op, Pass, PassOptions, PrintOptions, Source};

const OTHERS: &str = "
    import affine; import cf; import func; import llvm; import scf; import tensor; import ub;
    op frame: TiedToFunction;
    op entry_only: Within(func.func);";

static CONTEXT: LazyLock<Context> = LazyLock::new(|| {
    let page = std::fs::read_to_string("../../docs/passes.md").unwrap();
    let section = page.split_once("### Inlining").unwrap().1;
    let toy = section.split_once("```odsl\n").unwrap().1.split_once("```").unwrap().0;
    let compiler = Compiler::new()
        .source("toy.odsl", toy)
        .source("demo.odsl", format!("dialect demo;{OTHERS}"));
    let mut ctx = Context::new();
    ctx.allow_unregistered(true);
    compiler.check().unwrap_or_else(|report| panic!("{report}")).register(&mut ctx).unwrap();
    ctx
});

#[track_caller]
fn parse(text: &str) -> (Ir<'static>, Op) {
    let mut ir = Ir::new(&CONTEXT);
    let module = ir.parse(Source::new("in", text)).unwrap();
    module.verify(&ir).unwrap();
    (ir, module)
}

#[track_caller]
fn run<P: Pass>(options: &str, text: &str) -> (Ir<'static>, Op) {
    let (mut ir, module) = parse(text);
    PassOptions::create::<P>(options).unwrap().run(&mut ir, module).unwrap();
    module.verify(&ir).unwrap();
    (ir, module)
}

fn printed((ir, module): (Ir<'_>, Op)) -> String {
    let mut text = Vec::new();
    module.print(&ir, PrintOptions::new(), &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[track_caller]
fn assert_becomes<P: Pass>(options: &str, before: &str, after: &str) {
    snapbox::assert_data_eq!(printed(run::<P>(options, before)), printed(parse(after)));
}

#[track_caller]
fn assert_stays<P: Pass>(options: &str, text: &str) {
    assert_becomes::<P>(options, text, text);
}

fn count((ir, module): &(Ir<'_>, Op), name: &str) -> usize {
    module.walk(ir).filter(|op| op.name(ir) == name).count()
}
