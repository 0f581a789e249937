//! What surrounds the ops of a file: aliases, locations and resources.

use odsl_ir::{Attr, Blob, Name, PrintOptions, Resource, Type};

use crate::text::{context, reprint};

#[test]
fn aliases_are_ordered_by_depth_then_stem_then_use() {
    let text = r#"
        #first = affine_map<(i) -> (i + 1)>
        !buffer = memref<2xf32, #first>
        "x.op"() {a = distinct[9]<!buffer>, b = affine_set<() : ()>, c = affine_map<() -> ()>} : () -> ()
    "#;
    let expected = r#"#map = affine_map<(d0) -> (d0 + 1)>
#map1 = affine_map<() -> ()>
#set = affine_set<() : (0 == 0)>
#distinct = distinct[0]<memref<2xf32, #map>>
module {
  "x.op"() {a = #distinct, b = #set, c = #map1} : () -> ()
}
"#;
    assert_eq!(reprint(&context(), text, PrintOptions::new()).unwrap(), expected);
}

#[test]
fn only_the_locations_of_ops_are_defined_last() {
    let text = r#""x.op"() : () -> () loc(#later)
  "x.op"() {at = loc("shared")} : () -> ()
#later = loc(callsite("shared" at "own"))
"#;
    let expected = r#"#loc1 = loc("shared")
module {
  "x.op"() : () -> () loc(#loc4)
  "x.op"() {at = #loc1} : () -> () loc(#loc3)
} loc(#loc)
#loc = loc("in":0:0)
#loc2 = loc("own")
#loc3 = loc("in":2:3)
#loc4 = loc(callsite(#loc1 at #loc2))
"#;
    assert_eq!(reprint(&context(), text, PrintOptions::new().locations(true)).unwrap(), expected);
}

#[test]
fn used_and_external_resources_are_printed_back() {
    let text = r#"
        "x.op"() {data = dense_resource<used> : tensor<2xi8>} : () -> ()
        {-# external_resources: { tool: { flag: true, "a note": "hi" } },
            dialect_resources: { builtin: { unused: "0x01000000FF", used: "0x040000000aff" } } #-}
    "#;
    let expected = r#"module {
  "x.op"() {data = dense_resource<used> : tensor<2xi8>} : () -> ()
}

{-#
  dialect_resources: {
    builtin: {
      used: "0x040000000AFF"
    }
  },
  external_resources: {
    tool: {
      flag: true,
      "a note": "hi"
    }
  }
#-}
"#;
    assert_eq!(reprint(&context(), text, PrintOptions::new()).unwrap(), expected);
}

#[test]
fn resources_with_one_key_stay_apart() {
    let ctx = &context();
    let ty = Type::tensor(ctx, &[1], Type::I8, None).unwrap();
    let attrs = ["w", "w_1", "w"].map(|key| {
        let resource = Resource::new(ctx, Name::new(ctx, key));
        resource.set_blob(ctx, Blob { alignment: 1, bytes: vec![0] }).unwrap();
        Attr::dense_resource(ctx, ty, resource).unwrap()
    });
    let expected = ["w", "w_1", "w_2"].map(|key| format!("dense_resource<{key}> : tensor<1xi8>"));
    assert_eq!(
        Attr::array(ctx, &attrs).display(ctx).to_string(),
        format!("[{}]", expected.join(", "))
    );
}

#[test]
fn a_byte_order_mark_is_ignored() {
    assert_eq!(
        reprint(&context(), "\u{feff}module {}", PrintOptions::new()).unwrap(),
        "module {\n}\n"
    );
}

#[test]
fn errors_point_at_their_cause() {
    for (text, expected) in [
        (
            "#a = 1\n#a = 2",
            "in:2:1: error: the alias '#a' is defined twice\nin:1:1: note: it is first defined here",
        ),
        (
            "#a.b = 1",
            "in:1:1: error: the name of an alias cannot contain '.', which marks a dialect",
        ),
        ("!t = tensor<2xf32 // open\n\n#a = 1", "in:1:18: error: expected '>', found '#a'"),
        (
            "#a = dense<[1,\n 300]> : tensor<2xi8>",
            "in:2:2: error: this number is out of range for 'i8'",
        ),
        ("#a = [1, é]", "in:1:10: error: unexpected character 'é'"),
        ("module {} loc(#l)", "in:1:15: error: the alias '#l' is never defined"),
        ("module {} loc(#l)\n#l = 1", "in:1:15: error: expected a location, found 1 : i64"),
        (
            "{-# dialect_resources: { x: {} } #-}",
            "in:1:26: error: the dialect 'x' has no resources",
        ),
    ] {
        assert_eq!(reprint(&context(), text, PrintOptions::new()), Err(expected.into()));
    }
}

#[test]
fn an_op_like_earlier_ones_still_gives_its_own_aliases() {
    let op = |inner: &str| {
        format!(
            "\"t.a\"() ({{ \"t.b\"() {{m = affine_map<(i) -> ({inner})>}} : () -> () }}) : () -> ()\n"
        )
    };
    let text = op("i").repeat(3) + &op("i + 1").repeat(3);
    let printed = reprint(&context(), &text, PrintOptions::new()).unwrap();
    assert_eq!(printed.matches("affine_map").count(), 2, "{printed}");
    assert_eq!(printed.matches("m = #map1}").count(), 3, "{printed}");
}
