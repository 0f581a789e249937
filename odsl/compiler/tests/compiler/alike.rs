//! An op that is like an earlier one takes short cuts, which must change nothing.

use crate::dialect::Demo;

const OPS: &str = r#"
    op pair {
        operand x: Integer;
        operand y: type(x);
        attr tag?: str;
        result sum: type(x);
        syntax $y "," $x ("tag" $tag^)? attr-dict ":" type($x);
    }
    op apart { operand x: i32; operand y: i32; require x != y else "has one value twice"; }
    op made { operand x: i32; require defining_op(x) is demo.pair else "needs a sum"; }
    op tail { operand x: i32; operand y?: i32; syntax $x attr-dict ($y^)?; }
    op lit {
        attr value: i64;
        result out: i32;
        name out = "lit{value}";
        syntax $value attr-dict;
    }
    op scope: NoTerminator { region body; syntax $body attr-dict; }
"#;

#[test]
fn each_line_keeps_its_own_operands_and_attributes() {
    let lines = r#"%2 = demo.pair %a, %b : i32
%3 = demo.pair %b, %2 : i32
%4 = demo.pair %3, %3 : i32
%5 = demo.pair %4, %a tag "50%a" : i32
%6 = demo.pair %5, %b tag "50%b" : i32
%7 = demo.pair %6, %5 {extra} : i32
%8 = demo.pair %7, %2 : i32
%lit1 = demo.lit 1
%lit2 = demo.lit 2
%lit1_0 = demo.lit 1
demo.tail %8"#;
    let demo = Demo::new(OPS);
    assert_eq!(demo.round_trip(lines), lines);
    assert_eq!(demo.round_trip(&lines.replace('\n', "\r\n")), lines);
}

#[test]
fn an_op_may_go_on_where_an_earlier_one_ended() {
    let lines = "demo.tail %a\n%2 = demo.pair %a, %b : i32\ndemo.tail %b\n  %2\ndemo.tail %a\n";
    assert_eq!(Demo::new(OPS).round_trip(lines).lines().nth(2), Some("demo.tail %b %2"));
}

#[test]
fn a_line_that_was_right_once_is_checked_again() {
    let (demo, first) =
        (Demo::new(OPS), "%x = demo.pair %a, %b : i32\n%w = \"t.w\"() : () -> i8\n");
    let error = |line: &str| demo.error(&format!("{first}{line}\n%z = demo.lit 0"));
    assert_eq!(error("%y = demo.pair %a, %w : i32"), "`%w` is used as i32, but its type is i8");
    assert_eq!(error("%y = demo.pair %a, %c : i32"), "`%c` is never defined");
    assert_eq!(error("%y = demo.pair %a#1, %b : i32"), "`%a` has no result #1");
    assert_eq!(error("%x = demo.pair %a, %b : i32"), "`%x` is defined twice");
}

#[test]
fn a_rule_that_looks_past_the_types_is_asked_of_every_op() {
    let demo = Demo::new(OPS);
    let apart = |operands| format!("\"demo.apart\"({operands}) : (i32, i32) -> ()\n");
    assert_eq!(
        demo.error(&(apart("%a, %b") + &apart("%b, %b"))),
        "'demo.apart' op has one value twice"
    );
    let made = |operand| format!("\"demo.made\"({operand}) : (i32) -> ()\n");
    let lines = format!("%x = demo.pair %a, %b : i32\n{}{}", made("%x"), made("%a"));
    assert_eq!(demo.error(&lines), "'demo.made' op needs a sum");
}

#[test]
fn each_op_prints_its_own_regions_at_its_own_depth() {
    let text = "module {
  demo.scope {
    %lit1 = demo.lit 1
    demo.scope {
      %lit2 = demo.lit 2
    }
  }
  demo.scope {
    %lit3 = demo.lit 3
  }
}
";
    assert_eq!(Demo::new(OPS).print(text, false).unwrap(), text);
}

#[test]
fn a_value_from_a_block_around_must_come_first() {
    let lines = "demo.scope { demo.scope { demo.tail %late } }\n%late = demo.lit 0";
    let text = format!(
        "\"t.ordered\"() ({{ {lines} \"t.end\"()[^b] : () -> () ^b: \"t.end\"() : () -> () }}) : () -> ()"
    );
    let error = Demo::new(OPS).print(&text, false).unwrap_err();
    assert_eq!(error, "'demo.tail' op uses operand #0 where its definition does not dominate");
}

#[test]
fn a_name_is_free_again_once_its_region_has_ended() {
    let (demo, first) = (Demo::new(OPS), "demo.scope { %x = demo.lit 1\n%7 = demo.lit 2 }\n");
    for name in ["%x", "%7"] {
        let error = demo.error(&format!("{first}demo.scope {{ demo.tail {name} }}"));
        assert_eq!(error, format!("`{name}` is never defined"));
        let again = demo.round_trip(&format!("{first}{name} = demo.lit 3\ndemo.tail {name}"));
        assert!(again.ends_with("%lit3 = demo.lit 3\ndemo.tail %lit3"), "{again}");
    }
}
