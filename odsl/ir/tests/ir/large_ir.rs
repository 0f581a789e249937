//! IR that is deep or long, on a stack of 2 MiB.

use std::fmt::Write;

use odsl_ir::{MAX_NESTING, Mapping, PrintOptions};

use crate::toy::{context, errors, parse};

fn on_small_stack(work: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap();
}

/// Takes `text` through every traversal.
fn exercise(text: String, op_count: usize) {
    on_small_stack(move || {
        let ctx = context();
        let (mut ir, module) = parse(&ctx, &text);
        module.verify(&ir).unwrap();
        let options = PrintOptions::new().locations(true).assume_verified(true);
        module.print(&ir, options, &mut std::io::sink()).unwrap();
        let copy = ir.clone_op(module, &mut Mapping::new());
        ir.erase(module).unwrap();
        assert_eq!(copy.walk_post_order(&ir).count(), op_count);
    });
}

#[test]
fn regions_nest_a_thousand_deep() {
    exercise("module {".repeat(1000) + &"}".repeat(1000), 1000);
    exercise("\"t.a\"() ({".repeat(1000) + &"}) : () -> ()".repeat(1000), 1001);
}

#[test]
fn deeper_nesting_is_refused_by_naming_the_limit() {
    on_small_stack(|| {
        for opening in ["toy.scope {", "\"t.a\"() ({"] {
            let found = errors(&opening.repeat(100_000));
            assert!(found[0].contains(&MAX_NESTING.to_string()), "{found:?}");
        }
    });
}

#[test]
fn long_chains_of_blocks_and_uses_need_no_stack() {
    const LENGTH: usize = 30_000;
    let mut text = String::from("toy.func @f(%x: i1) {\n");
    for block in 0..LENGTH {
        writeln!(text, "\"t.br\"(%x)[^b{block}, ^b0] : (i1) -> ()\n^b{block}:").unwrap();
    }
    exercise(text + "return }", LENGTH + 3);
}
