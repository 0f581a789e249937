//! `--symbol-dce`, and the uses of a symbol.

use odsl_ir::{Pass, SymbolDce, SymbolTables};

use super::{assert_becomes, assert_stays, count, parse};

#[test]
fn symbols_that_only_dead_ones_reach_go() {
    let live = "func.func private @used()
        func.func @main() { call @used() : () -> ()\n return }";
    let dead = "func.func private @a() { call @b() : () -> ()\n call @used() : () -> ()\n return }
        func.func private @b() { call @a() : () -> ()\n return }
        module @hidden attributes {sym_visibility = \"private\"} { func.func @inside() { return } }";
    assert_becomes::<SymbolDce>("", &format!("{live} {dead}"), live);
}

#[test]
fn a_reference_counts_wherever_it_stands() {
    for user in [
        r#""other.op"() {a = {b = [1, @f]}} : () -> ()"#,
        r#""other.op"() <{a = distinct[0]<@f>}> : () -> ()"#,
        r#""other.op"() {a = #other.hook<1, @"f">} : () -> ()"#,
        r#"%x = "other.op"() : () -> tuple<tensor<2xf32, @f>>"#,
        r#""other.op"() ({ "other.inner"() {a = @f} : () -> () }) : () -> ()"#,
        r#"module { "other.op"() {a = @f} : () -> () }"#,
    ] {
        assert_stays::<SymbolDce>("", &format!("func.func private @f()\n {user}"));
    }
    let text = r#""other.op"() {a = #other.text<"@f">} : () -> ()"#;
    assert_becomes::<SymbolDce>("", &format!("func.func private @f()\n {text}"), text);
}

const NESTED: &str = r#"module @library {
      func.func nested @used()
      func.func nested @unused()
    }
    "other.first"() {a = @library::@used} : () -> ()
    "other.second"() {a = @library} : () -> ()"#;

#[test]
fn a_nested_symbol_goes_only_if_all_its_users_are_in_sight() {
    assert_becomes::<SymbolDce>("", NESTED, &NESTED.replace("func.func nested @unused()", ""));
    let (mut ir, module) = parse(NESTED);
    let library = module.walk(&ir).nth(1).unwrap();
    SymbolDce.run(&mut ir, library).unwrap();
    assert_eq!(count(&(ir, module), "func.func"), 2);
}

#[test]
fn the_users_of_a_symbol_include_those_of_what_it_holds() {
    let (ir, module) = parse(NESTED);
    let users = |position| {
        let symbol = module.walk(&ir).nth(position).unwrap();
        Vec::from_iter(SymbolTables::new().users(&ir, symbol, module).iter().map(|op| op.name(&ir)))
    };
    assert_eq!(users(1), ["other.first", "other.second"]);
    assert_eq!(users(2), ["other.first"]);
    assert!(users(3).is_empty());
}
