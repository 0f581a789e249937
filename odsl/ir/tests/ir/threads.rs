//! Threads change neither the text nor the errors.

use std::io;
use std::num::NonZeroUsize;

use odsl_ir::{Context, Ir, PrintOptions, Source};

use crate::toy::{context, parse, print};

/// Enough for several jobs on each thread.
const FUNCTIONS: usize = 1200;

fn threaded(threads: usize) -> Context {
    let mut ctx = context();
    ctx.set_threads(NonZeroUsize::new(threads).unwrap());
    ctx
}

/// A function on each line, which starts with what `extra` gives for its number.
fn module(extra: impl Fn(usize) -> String) -> String {
    let sums: String = (0..8).map(|n| format!("%{n} = toy.add %x, %x : i32 ")).collect();
    let function = |n| {
        format!("toy.func @f{n}(%a: i1) {{ %x = constant \"x\" {} {sums} return }}\n", extra(n))
    };
    (0..FUNCTIONS).map(function).collect()
}

fn holding(attr: &str) -> String {
    format!("\"t.hold\"() {{it = {attr}}} : () -> ()")
}

#[track_caller]
fn assert_prints_alike(text: &str, options: PrintOptions) -> String {
    let [alone, shared] = [1, 3].map(|threads| {
        let ctx = threaded(threads);
        let (ir, module) = parse(&ctx, text);
        print(&ir, module, options)
    });
    assert!(alone == shared, "the text depends on the number of threads");
    alone
}

#[test]
fn aliases_and_locations_are_the_same() {
    let text = module(|n| holding(&format!("affine_map<(i) -> (i + {})>", n % 7 + 1)));
    let printed = assert_prints_alike(&text, PrintOptions::new().locations(true));
    assert!(printed.contains("#map6 = affine_map<(d0) -> (d0 + 7)>"));
    assert_prints_alike(&text, PrintOptions::new().generic(true));
}

#[test]
fn distinct_attributes_and_resources_are_numbered_in_order() {
    let text = module(|n| match n % 400 {
        7 => holding(&format!("[distinct[{}]<>, distinct[5000]<>]", FUNCTIONS - n)),
        300 => holding("dense_resource<data> : tensor<1xi8>"),
        _ => String::new(),
    });
    let text = text + r#"{-# dialect_resources: { builtin: { data: "0x0100000007" } } #-}"#;
    let printed = assert_prints_alike(&text, PrintOptions::new());
    assert!(printed.contains("[distinct[3]<>, distinct[1]<>]") && printed.contains("0x0100000007"));
}

#[test]
fn text_too_long_for_a_thread_to_hold_is_whole() {
    let digits = "0102".repeat(1_100_000);
    let data = holding(&format!("dense<\"0x{digits}\"> : tensor<2200000xi8>"));
    let text = module(|n| if n == 500 { data.clone() } else { String::new() });
    assert!(assert_prints_alike(&text, PrintOptions::new()).contains(&digits));
}

#[test]
fn errors_come_in_the_order_of_their_functions() {
    let text = module(|n| if n % 100 == 1 { "%y = toy.add %7, %x : i32" } else { "" }.into());
    let ctx = threaded(3);
    let (ir, module) = parse(&ctx, &text);
    let errors = module.verify(&ir).unwrap_err();
    let lines = errors.iter().map(|error| error.location().unwrap().position(&ctx).unwrap().line);
    assert_eq!(lines.collect::<Vec<_>>(), (2..FUNCTIONS as u32).step_by(100).collect::<Vec<_>>());
}

#[test]
fn symbol_uses_that_only_a_thread_saw_are_checked() {
    let call = r#""toy.call"() <{callee = @missing}> : () -> ()"#;
    let text = module(|n| if n == 900 { call } else { "" }.into());
    let ctx = threaded(3);
    let (ir, module) = parse(&ctx, &text);
    assert_eq!(module.verify(&ir).unwrap_err().to_string(), "'toy.call' op calls nothing");
}

#[test]
fn a_full_sink_stops_the_threads() {
    let ctx = threaded(3);
    let (ir, module) = parse(&ctx, &module(|_| String::new()));
    let error = module.print(&ir, PrintOptions::new(), &mut &mut [0; 100][..]).unwrap_err();
    assert_eq!(error.kind(), io::ErrorKind::WriteZero);
}

/// The text with its locations and the bytecode, which has the order of uses, or else the error.
#[track_caller]
fn assert_parses_alike(text: &str) -> Result<String, String> {
    let [alone, shared] = [1, 3].map(|threads| {
        let ctx = threaded(threads);
        let (mut ir, mut bytes) = (Ir::new(&ctx), Vec::new());
        let module =
            ir.parse(Source::new("in", text)).map_err(|it| it.display(&ctx).to_string())?;
        module.write_bytecode(&ir, &mut bytes).unwrap();
        Ok((print(&ir, module, PrintOptions::new().locations(true)), bytes))
    });
    assert!(alone == shared, "what is read depends on the number of threads");
    alone.map(|it| it.0)
}

#[test]
fn blocks_forward_uses_and_late_locations_are_read_alike() {
    let body = r#"%s:4 = "toy.split"() : () -> (i1, i1, i1, i1) loc(#late) "toy.jump"()[^b] : () -> ()
        ^a(%y: i1 loc(#late)): "t.use"(%z, %s#3) : (i8, i1) -> () return
        ^b: %z = "t.make"() : () -> i8"#;
    let text = format!("module {{\n{}}}\n#late = loc(\"far\":1:2)", module(|_| body.into()));
    assert_eq!(
        assert_parses_alike(&text.replace('\n', "\r\n")).unwrap().matches("%tail:2").count(),
        FUNCTIONS
    );
}

#[test]
fn a_line_that_only_looks_like_the_next_function_is_no_cut() {
    let nested = "builtin.module {\ntoy.func @inner() { return }\ntoy.func @other() { return }\n}";
    let text = assert_parses_alike(&module(|n| if n % 3 == 0 { nested } else { "" }.into()));
    assert_eq!(text.unwrap().matches("@other").count(), FUNCTIONS / 3);
}

#[test]
fn what_stands_between_functions_is_read_alike() {
    let functions = module(|_| String::new());
    let between =
        |item: &str| functions.replace("toy.func @f700(", &format!("{item}\ntoy.func @f700("));
    let aliased =
        between("#it = 7").replace("@f900(%a: i1) {", &format!("@f900() {{ {}", holding("#it")));
    assert!(assert_parses_alike(&aliased).unwrap().contains("it = 7"));
    let error = assert_parses_alike(&between("%x = toy.constant \"outer\"")).unwrap_err();
    assert!(error.starts_with("in:702:26: error: `%x` is defined twice"), "{error}");
    let error = assert_parses_alike(&between("\"t.use\"(%never) : (i1) -> ()")).unwrap_err();
    assert!(error.starts_with("in:701:9: error: `%never` is never defined"), "{error}");
}

#[test]
fn the_first_syntax_error_is_the_one_reported() {
    let text =
        module(|n| if n % 300 == 299 && n > 300 { "%y = toy.add %x : i32" } else { "" }.into());
    let error = assert_parses_alike(&text).unwrap_err();
    assert!(error.starts_with("in:600:"), "{error}");
}
