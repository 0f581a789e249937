//! Threads change neither the text nor the errors.

use std::io;
use std::num::NonZeroUsize;

use odsl_ir::{Context, PrintOptions};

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
