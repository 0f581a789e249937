//! `--loop-invariant-code-motion`.

use odsl_ir::LoopInvariantCodeMotion as Licm;

use super::{assert_becomes, run};

#[test]
fn an_op_leaves_as_many_loops_as_it_can() {
    let function = |outside: &str, middle: &str, inside: &str| {
        format!(
            "func.func @f(%n: index, %m: memref<?xindex>) {{
              {outside}
              scf.for %i = %n to %n step %n {{
                {middle}
                affine.for %j = 0 to %n {{
                  {inside}
                  memref.store %c, %m[%j] : memref<?xindex>
                }}
              }}
              return
            }}"
        )
    };
    let fixed = "%a = arith.addi %n, %n : index\n %b = arith.muli %a, %a : index\n";
    let varying = "%c = arith.addi %b, %i : index";
    let before = function("", "", &format!("{fixed}{varying}"));
    assert_becomes::<Licm>("", &before, &function(fixed, varying, ""));
}

/// Whether the last of `ops` leaves a loop from 0 to `end`.
fn is_hoisted(end: &str, ops: &str) -> bool {
    let text = format!(
        "func.func @f(%n: index, %c: i1, %t: tensor<4xf32>, %m: memref<4xf32>) {{
          %zero = arith.constant 0 : index
          %one = arith.constant 1 : index
          %minus = arith.constant -1 : index
          %wide = arith.constant 4294967296 : index
          scf.for %i = %zero to {end} step %one {{ {ops} loc(\"last\") }}
          return
        }}"
    );
    let (ir, module) = run::<Licm>("", &text);
    let is_last =
        |op: &odsl_ir::Op| op.location(&ir).display(ir.context()).to_string() == r#"loc("last")"#;
    module.walk(&ir).find(is_last).unwrap().parent_op(&ir).unwrap().name(&ir) == "func.func"
}

#[test]
fn only_what_cannot_go_wrong_is_speculated() {
    for (op, is_safe) in [
        ("%x = arith.divui %n, %minus : index", true),
        ("%x = arith.remsi %n, %one : index", true),
        ("%x = arith.remsi %n, %minus : index", false),
        ("%x = arith.remui %n, %zero : index", false),
        ("%x = arith.divui %n, %wide : index", false),
        ("%x = arith.divui %n, %n : index", false),
        ("%x = tensor.extract %t[%one] : tensor<4xf32>", true),
        ("%x = tensor.extract %t[%n] : tensor<4xf32>", false),
        ("%x = tensor.dim %t, %zero : tensor<4xf32>", true),
        ("%x = tensor.dim %t, %n : tensor<4xf32>", false),
        ("%x = memref.load %m[%one] : memref<4xf32>", false),
        ("scf.if %c { %x = arith.addi %n, %n : index }", true),
        ("scf.if %c { %x = arith.addi %n, %i : index }", false),
        ("scf.if %c { %x = arith.divui %n, %n : index }", false),
        ("scf.for %j = %zero to %n step %one { %x = arith.addi %j, %j : index }", true),
        ("scf.for %j = %zero to %n step %n { %x = arith.addi %j, %j : index }", false),
        (r#"%x = "other.unknown"() : () -> i32"#, false),
    ] {
        assert_eq!(is_hoisted("%n", op), is_safe, "{op}");
    }
}

#[test]
fn what_the_first_round_is_sure_to_reach_may_go_too() {
    let risky = "%x = arith.divui %n, %n : index";
    assert!(is_hoisted("%one", risky));
    assert!(!is_hoisted("%zero", risky));
    assert!(!is_hoisted("%minus", risky));
    assert!(!is_hoisted("%one", &format!("cf.assert %c, \"not zero\"\n {risky}")));
}
