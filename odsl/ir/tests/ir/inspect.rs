//! The passes that show IR.

use odsl_ir::{Ir, PassOptions, PrintOpStats, Source, ViewOpGraph};

use crate::text::context;

fn stats(options: &str, text: &str) -> String {
    let (ctx, mut out) = (context(), Vec::new());
    let mut ir = Ir::new(&ctx);
    let module = ir.parse(Source::new("in", text)).unwrap();
    PassOptions::create::<PrintOpStats>(options).unwrap().write(&ir, module, &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

fn graph(options: &str, text: &str) -> String {
    let (ctx, mut out) = (context(), Vec::new());
    let mut ir = Ir::new(&ctx);
    let module = ir.parse(Source::new("in", text)).unwrap();
    PassOptions::create::<ViewOpGraph>(options).unwrap().write(&ir, module, &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn ops_are_counted_by_name() {
    let text = r#""a.x"() : () -> () "a.x"() : () -> () "odd\"\n"() : () -> ()"#;
    let table = r#"Operations encountered:
-----------------------
        a.x           , 2
  builtin.module      , 1
          odd\"\u000a , 1
"#;
    assert_eq!(stats("", text), table);
    let json = "{\n  \"a.x\" : 2,\n  \"builtin.module\" : 1,\n  \"odd\\\"\\u000a\" : 1\n}\n";
    assert_eq!(stats("json", text), json);
}

#[test]
fn a_graph_has_uses_and_branches_outside_its_clusters() {
    let text = r#""a.f"() ({
        ^start(%x: i8):
          %y:2 = "a.pair"(%x) : (i8) -> (i1, i2)
          "a.jump"(%y#1)[^end] : (i2) -> ()
        ^end:
          "a.end"() : () -> ()
        }) : () -> ()"#;
    let expected = r##"digraph G {
node [shape = box];
subgraph cluster_0 {
style = solid;
n0 [label = "builtin.module"];
subgraph cluster_1 {
style = dotted;
subgraph cluster_2 {
style = solid;
n1 [label = "a.f"];
subgraph cluster_3 {
style = dotted;
n2 [label = "argument 0\n: i8", shape = ellipse];
n3 [label = "a.pair\n: i1\n: i2"];
n4 [label = "a.jump"];
}
subgraph cluster_4 {
style = dotted;
n5 [label = "a.end"];
}
}
}
}
n2 -> n3 [label = "0"];
n3 -> n4 [label = "0", taillabel = "#1"];
n4 -> n5 [style = dashed];
}
"##;
    assert_eq!(graph("", text), expected);
    let flow = graph("print-control-flow-edges print-data-flow-edges=false", text);
    assert!(flow.ends_with("}\nn3 -> n4 [style = dashed];\nn4 -> n5 [style = dashed];\n}\n"));
}

#[test]
fn text_stays_text_in_a_label() {
    let text = r#""a.\"];\\N&lt;\n"() {"k\"" = "\\abcdefgh"} : () -> ()"#;
    let label = r#"n1 [label = "a.\"];\\N&amp;lt;\\n\nk\" = \"\\\\ab..."];"#;
    assert!(graph("max-label-len=5", text).lines().any(|line| line == label));
}
