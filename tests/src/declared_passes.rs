//! The passes of `dialects/coins.odsl`, through generated code and through the interpreter.

use std::sync::LazyLock;

use odsl::{Context, Ir, PassManager, PassRegistry, PrintOptions};

use crate::support::{generated, interpreted, parse, print};

static BACK_ENDS: LazyLock<[Context; 2]> = LazyLock::new(|| [generated(), interpreted()]);

/// The warnings and remarks and then the module, or else the errors.
fn run_in(ctx: &Context, passes: &str, text: &str) -> Result<String, String> {
    let pipeline =
        PassManager::parse(&format!("builtin.module({passes})"), &PassRegistry::for_context(ctx));
    let pipeline = pipeline.map_err(|error| error.message().to_owned())?;
    let mut ir = Ir::new(ctx);
    let module = parse(&mut ir, text);
    pipeline.run(&mut ir, module).map_err(|errors| errors.display(ctx).to_string())?;
    let reports = ir.take_reports().into_iter().map(|it| format!("{}\n", it.display(ctx)));
    Ok(reports.chain([print(&ir, module, PrintOptions::new())]).collect())
}

fn run(passes: &str, text: &str) -> Result<String, String> {
    let [generated, interpreted] = BACK_ENDS.each_ref().map(|ctx| run_in(ctx, passes, text));
    assert_eq!(generated, interpreted, "the back ends differ");
    generated
}

#[track_caller]
fn assert_fails(passes: &str, text: &str, parts: &[&str]) {
    let error = run(passes, text).unwrap_err();
    assert!(parts.iter().all(|part| error.contains(part)), "{error}");
}

#[test]
fn signatures_blocks_and_regions_are_retyped_in_any_order() {
    let text = "func.func @f(%a: !coins.coin, %c: i1, %p: !coins.purse<2>) -> !coins.coin {
        %r = scf.if %c -> !coins.coin {
            %m = coins.mint 200
            scf.yield %m : !coins.coin
        } else {
            scf.yield %a : !coins.coin
        }
        cf.br ^last(%r : !coins.coin)
    ^first:
        %d = coins.double %x
        return %d : !coins.coin
    ^last(%x: !coins.coin):
        %y = func.call @f(%x, %c, %p) : (!coins.coin, i1, !coins.purse<2>) -> !coins.coin
        cf.br ^first
    }";
    let expected = "module {
  func.func @f(%arg0: i8, %arg1: i1, %arg2: vector<2xi8>) -> i8 {
    %0 = scf.if %arg1 -> (i8) {
      %c50_i8 = arith.constant 50 : i8
      %4 = arith.addi %c50_i8, %c50_i8 : i8
      %5 = arith.addi %4, %4 : i8
      scf.yield %5 : i8
    } else {
      scf.yield %arg0 : i8
    }
    cf.br ^bb2(%0 : i8)
  ^bb1:  // pred: ^bb2
    %1 = arith.addi %2, %2 : i8
    return %1 : i8
  ^bb2(%2: i8):  // pred: ^bb0
    %3 = call @f(%2, %arg1, %arg2) : (i8, i1, vector<2xi8>) -> i8
    cf.br ^bb1
  }
}
";
    assert_eq!(run("count-coins{bits=8}", text).unwrap(), expected);
}

#[test]
fn rules_add_blocks_and_a_cast_serves_an_op_that_stays() {
    let text = "func.func @f(%a: !coins.coin) -> !coins.coin {
        %b = coins.weigh %a
        coins.spend %b {keep}
        return %b : !coins.coin
    }";
    let expected = "module {
  func.func @f(%arg0: i32) -> i32 {
    %c0_i32 = arith.constant 0 : i32
    %0 = arith.cmpi eq, %arg0, %c0_i32 : i32
    cf.cond_br %0, ^bb1, ^bb2(%arg0 : i32)
  ^bb1:  // 2 preds: ^bb0, ^bb1
    cf.br ^bb1
  ^bb2(%1: i32):  // pred: ^bb0
    %2 = builtin.unrealized_conversion_cast %1 : i32 to !coins.coin
    coins.spend %2 {keep}
    return %1 : i32
  }
}
";
    assert_eq!(run("count-coins", text).unwrap(), expected);
}

#[test]
fn a_left_side_sees_the_ops_as_written_and_what_it_frees_needs_no_rule() {
    let lowered = run("count-coins", "%f = coins.forge\ncoins.spend %f").unwrap();
    assert_eq!(lowered, "in.mlir:2:1: warning: drops a forged coin\nmodule {\n}\n");
}

#[test]
fn the_first_op_that_remains_is_an_error_with_the_reason_of_each_rule() {
    let reasons = [
        "in.mlir:1:6: error: 'coins.mint' op is illegal, and no rule fits it",
        "note: coins.small (",
        ") passes it over: its condition does not hold",
        ") passes it over: it cannot halve 101",
    ];
    assert_fails("count-coins", "%a = coins.mint 101\n%b = coins.forge", &reasons);
    assert_fails("count-coins", "%b = coins.forge", &["there is no rule for it"]);
    let unmatched = ["coins.forged", "its left side does not match"];
    assert_fails("count-coins", "%a = coins.mint 1\ncoins.spend %a", &unmatched);
}

#[test]
fn faulty_rules_and_refused_types_are_named() {
    let text = "%a = coins.mint 1\n%b = coins.melt %a";
    assert_fails(
        "count-coins",
        text,
        &["2:6: error: the rule coins.wrong", "turns 'coins.melt' into invalid IR"],
    );
    assert_fails("toss-coins", text, &["these rules undo each other: coins.heads", "coins.tails"]);
    let refusal = "cannot convert the type !coins.purse<0>: it is empty";
    assert_fails("count-coins", "func.func private @f(!coins.purse<0>)", &[refusal]);
}

#[test]
fn a_rule_cannot_put_a_region_into_itself_or_erase_the_module() {
    let text = "scf.execute_region {\n%a = coins.mint 1\nscf.yield\n}";
    let error = run("misplace-coins", text).unwrap_err();
    assert_eq!(error.matches("it puts a region inside itself").count(), 2, "{error}");
    assert!(error.contains("it erases the op that the pass is working on"), "{error}");
}

#[test]
fn options_have_types_defaults_and_requirements() {
    let text = "%a = coins.mint 1\ncoins.spend %a";
    let stamped = run("stamp-coins{metal=gold is-old motto='a b'}", text).unwrap();
    assert!(stamped.starts_with("in.mlir:1:6: remark: is stamped\n"), "{stamped}");
    assert!(stamped.contains(r#"{stamp = "gold true 1.5 a b"}"#), "{stamped}");
    assert_fails("stamp-coins", text, &["the option 'metal' must be given"]);
    assert_fails("stamp-coins{metal=tin}", text, &["choose copper or gold"]);
    assert_fails("count-coins{bits=many}", text, &["'many' is no value for 'bits'"]);
    assert_fails("count-coins{bits=0}", text, &["a coin takes a bit at least"]);
}

#[test]
fn an_interpreted_dialect_joins_a_generated_pass_or_takes_its_place() {
    let text = "%a = mine.one\n%b = arith.addi %a, %a : i32";
    let run_with = |pass: &str| {
        let mut ctx = Context::new();
        odsl_dialects::register_all(&mut ctx).unwrap();
        let rule = "rule one: mine.one => arith.constant(value = int_attr(1, i32));";
        let mine = format!(
            "dialect mine; import arith; import to_llvm; op one {{ result one: i32; syntax attr-dict; }}
            {pass} convert-to-llvm {{ illegal mine; {rule} }}"
        );
        odsl_interp::load_source(&mut ctx, "mine.odsl", &mine).unwrap();
        run_in(&ctx, "convert-to-llvm", text).unwrap()
    };
    let (joined, replaced) = (run_with("extend pass"), run_with("pass"));
    assert!(joined.contains("llvm.mlir.constant(1") && joined.contains("llvm.add"), "{joined}");
    assert!(replaced.contains("arith.constant 1") && !replaced.contains("llvm."), "{replaced}");
}
