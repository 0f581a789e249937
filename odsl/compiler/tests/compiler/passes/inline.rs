//! `--inline`.

use odsl_ir::{Inline, PrintOptions, StripDebugInfo};

use super::{assert_becomes, assert_stays, count, parse, run};

const PLAIN: &str = "default-pipeline=";

#[test]
fn the_dialect_of_the_manual_is_inlined_with_casts() {
    assert_becomes::<Inline>(
        "",
        r#"toy.func private @same(%x: tensor<*xf32>) -> tensor<*xf32> { toy.return %x : tensor<*xf32> }
        toy.func @main(%a: tensor<2xf32>) -> tensor<?xf32> {
          %b = "toy.call"(%a) <{callee = @same}> : (tensor<2xf32>) -> tensor<?xf32>
          toy.return %b : tensor<?xf32>
        }"#,
        r#"toy.func @main(%a: tensor<2xf32>) -> tensor<?xf32> {
          %x = "toy.cast"(%a) : (tensor<2xf32>) -> tensor<*xf32>
          %b = "toy.cast"(%x) : (tensor<*xf32>) -> tensor<?xf32>
          toy.return %b : tensor<?xf32>
        }"#,
    );
}

#[test]
fn a_call_that_no_cast_can_suit_stays() {
    for call in [
        r#""toy.call"(%a) <{callee = @f}> : (i32) -> ()"#,
        r#""toy.call"() <{callee = @f}> : () -> ()"#,
        r#""toy.call"() <{callee = @missing}> : () -> ()"#,
    ] {
        let text = format!(
            "toy.func @f(%x: tensor<*xf32>) {{ toy.return }}
            toy.func @main(%a: i32) {{ {call}\n toy.return }}"
        );
        assert_stays::<Inline>("", &text);
    }
}

const PICK: &str = "func.func private @pick(%c: i1, %x: i32) -> i32 {
      cf.cond_br %c, ^yes, ^no
    ^yes:
      return %x : i32
    ^no:
      ub.unreachable
    }";

#[test]
fn returns_from_several_blocks_become_jumps() {
    assert_becomes::<Inline>(
        PLAIN,
        &format!(
            "{PICK} func.func @main(%c: i1, %a: i32) -> i32 {{
              %b = call @pick(%c, %a) : (i1, i32) -> i32
              %sum = arith.addi %b, %a : i32
              return %sum : i32
            }}"
        ),
        "func.func @main(%c: i1, %a: i32) -> i32 {
          cf.cond_br %c, ^yes, ^no
        ^yes:
          cf.br ^rest(%a : i32)
        ^no:
          ub.unreachable
        ^rest(%b: i32):
          %sum = arith.addi %b, %a : i32
          return %sum : i32
        }",
    );
}

#[test]
fn blocks_go_only_where_branches_may_stand() {
    let inside = |holder: &str, end: &str| {
        let text = format!(
            "{PICK} func.func @main(%c: i1, %a: i32) {{
              {holder} {{ %b = func.call @pick(%c, %a) : (i1, i32) -> i32\n {end} }}
              return
            }}"
        );
        count(&run::<Inline>(PLAIN, &text), "func.call")
    };
    assert_eq!(inside("scf.execute_region", "scf.yield"), 0);
    assert_eq!(inside("scf.if %c", "scf.yield"), 1);
    assert_eq!(
        inside("%t = tensor.generate", "tensor.yield %b : i32 } : tensor<i32> scf.if %c {"),
        1
    );
}

#[test]
fn a_body_stays_where_it_would_not_verify_or_mean_the_same() {
    let calls_left = |body: &str| {
        let text = format!(
            "func.func private @f(%m: memref<?xf32>, %i: index) {{ {body}\n return }}
            func.func @main(%m: memref<?xf32>, %n: index) {{
              call @f(%m, %n) : (memref<?xf32>, index) -> ()
              scf.for %i = %n to %n step %n {{ func.call @f(%m, %i) : (memref<?xf32>, index) -> () }}
              return
            }}"
        );
        count(&run::<Inline>(PLAIN, &text), "func.call")
    };
    assert_eq!(calls_left("%x = memref.load %m[%i] : memref<?xf32>"), 0);
    assert_eq!(calls_left("%x = affine.load %m[%i] : memref<?xf32>"), 1);
    assert_eq!(calls_left(r#""demo.entry_only"() : () -> ()"#), 1);
    assert_eq!(calls_left(r#""demo.frame"() : () -> ()"#), 2);
    assert_eq!(calls_left(r#""other.unknown"() : () -> ()"#), 2);
}

#[test]
fn no_inline_and_recursion_keep_calls() {
    assert_stays::<Inline>(
        "",
        "func.func private @marked() attributes {no_inline} { return }
        func.func private @plain() { return }
        func.func private @own() { call @own() : () -> ()\n return }
        func.func private @a() { call @b() : () -> ()\n return }
        func.func private @b() { call @c() : () -> ()\n return }
        func.func private @c() { call @a() : () -> ()\n return }
        func.func @main() {
          call @marked() : () -> ()
          call @plain() {no_inline} : () -> ()
          call @own() : () -> ()
          call @a() : () -> ()
          return
        }",
    );
}

#[test]
fn simplifying_reveals_calls_and_ends_on_hidden_recursion() {
    let apply = "func.func private @apply(%f: () -> ()) { call_indirect %f() : () -> ()\n return }";
    let passing = |name: &str| {
        format!(
            "{apply} func.func @leaf() {{ return }}
            func.func @main() {{
              %f = constant @{name} : () -> ()
              call @apply(%f) : (() -> ()) -> ()
              return
            }}"
        )
    };
    let leaf = "func.func @leaf() { return }";
    assert_becomes::<Inline>(
        "",
        &passing("leaf"),
        &format!("{leaf} func.func @main() {{ return }}"),
    );
    let looping = format!("{leaf} func.func @main() {{ call @main() : () -> ()\n return }}");
    assert_becomes::<Inline>("", &passing("main"), &looping);
}

#[test]
fn a_function_stays_while_anything_refers_to_it() {
    let text = r#"func.func private @f() { return }
        func.func private @unused() { return }
        func.func private @declared()
        func.func @main() attributes {other.hook = [@f]} { call @f() : () -> ()
          return }"#;
    let after = "func.func private @f() { return }
        func.func private @declared()
        func.func @main() attributes {other.hook = [@f]} { return }";
    assert_becomes::<Inline>("", text, after);
}

#[test]
fn llvm_functions_keep_what_belongs_to_their_frames() {
    let calls_left = |parameter: &str, body: &str, before: &str| {
        let text = format!(
            "llvm.func @f(%p: !llvm.ptr {parameter}, %n: i32) {{ {body}\n llvm.return }}
            llvm.func @main(%p: !llvm.ptr, %n: i32) {{
              {before}
              llvm.call @f(%p, %n) : (!llvm.ptr, i32) -> ()
              llvm.return
            }}"
        );
        count(&run::<Inline>(PLAIN, &text), "llvm.call")
    };
    let (alloca, jump) = ("%s = llvm.alloca %n x i8 : (i32) -> !llvm.ptr", "llvm.br ^next\n^next:");
    assert_eq!(calls_left("", jump, jump), 0);
    assert_eq!(calls_left("", alloca, ""), 0);
    assert_eq!(calls_left("", alloca, jump), 1);
    assert_eq!(calls_left("", "llvm.intr.vastart %p : !llvm.ptr", ""), 1);
    assert_eq!(calls_left("{llvm.byval = i32}", "", ""), 1);
}

#[test]
fn locations_list_the_calls_from_the_innermost() {
    let text = |visibility: &str| {
        format!(
            r#"func.func {visibility} @f(%c: i1) {{ cf.assert %c, "" loc("op")
              return }}
            func.func {visibility} @g(%c: i1) {{ call @f(%c) : (i1) -> () loc("inner")
              return }}
            func.func @main(%c: i1) {{ call @g(%c) : (i1) -> () loc("outer")
              return }}"#
        )
    };
    for visibility in ["private", "public"] {
        let (ir, module) = run::<Inline>(PLAIN, &text(visibility));
        let last = module.walk(&ir).filter(|op| op.name(&ir) == "cf.assert").last().unwrap();
        assert_eq!(
            last.location(&ir).display(ir.context()).to_string(),
            r#"loc(callsite("op" at callsite("inner" at "outer")))"#
        );
    }
    let (ir, module) = run::<StripDebugInfo>("", &text("private"));
    let arguments =
        module.walk(&ir).flat_map(|op| op.regions(&ir)).flat_map(|it| it.arguments(&ir));
    let locations = arguments.map(|it| it.location(&ir));
    let mut locations = locations.chain(module.walk(&ir).map(|op| op.location(&ir)));
    assert!(locations.all(|it| it == odsl_ir::Location::UNKNOWN));
}

/// Functions that each assert something and call the next, as `wrap` has it.
fn chain(length: usize, wrap: impl Fn(&str) -> String) -> String {
    let link = |i: usize| {
        let call = wrap(&format!("func.call @f{}(%c) : (i1) -> ()\n", i + 1));
        let visibility = if i == 0 { "" } else { "private" };
        format!("func.func {visibility} @f{i}(%c: i1) {{ cf.assert %c, \"\"\n {call} return }}\n")
    };
    let last = format!("func.func private @f{length}(%c: i1) {{ return }}");
    (0..length).map(link).chain([last]).collect()
}

#[test]
fn a_long_chain_is_copied_once() {
    // Copying each link into all its callers would use the budget up.
    let inlined = run::<Inline>(PLAIN, &chain(5000, str::to_owned));
    assert_eq!((count(&inlined, "func.func"), count(&inlined, "cf.assert")), (1, 5000));
    let ((ir, module), mut text) = (inlined, Vec::new());
    module.print(&ir, PrintOptions::new().locations(true), &mut text).unwrap();
    assert_eq!(count(&parse(str::from_utf8(&text).unwrap()), "cf.assert"), 5000);
}

#[test]
fn doubling_calls_stop_at_the_budget() {
    let inlined = run::<Inline>(PLAIN, &chain(40, |call| call.repeat(2)));
    assert!((1 << 17..1 << 21).contains(&count(&inlined, "cf.assert")));
    assert!(count(&inlined, "func.call") > 0);
}
