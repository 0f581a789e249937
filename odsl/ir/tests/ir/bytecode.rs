//! Bytecode gives back what was written, and a damaged file gets an error.

use fastrand::Rng;
use odsl_ir::{
    Attr, Builder, Context, InsertPoint, Ir, Location, MAX_NESTING, Op, PrintOptions, Use,
    is_bytecode,
};

use crate::random_attrs::random_attrs;
use crate::random_ir::{all_values, random_module};
use crate::toy::{context, parse, print};

const SAMPLE: &str = r#"
"t.graph"() ({
  "t.use"(%late, %late) {r = dense_resource<w> : tensor<2xi8>} : (i32, i32) -> ()
  %late = "t.def"() <{p = [1.5 : f80, 7 : i100]}> : () -> i32 loc(callsite("f" at "a.c":1:2 to :9))
}) {id = distinct[0]<"x">, same = !ext.t<distinct[0]<"x">>, s = dense<["a", "b"]> : tensor<2x!ext.s>} : () -> ()
module @inner attributes {t.bits = dense<[true, false, true]> : vector<3xi1>} {
  "t.flow"() ({
  ^a(%x: memref<?x2xf32, strided<[2, 1]>, 3> loc("b.c":3:4)):
    "t.br"(%x)[^b] : (memref<?x2xf32, strided<[2, 1]>, 3>) -> ()
  ^b:
    "t.end"() {m = affine_map<(i) -> (i + 1)>, a = array<i16: 1, -2>} : () -> ()
  }) : () -> ()
}
{-# dialect_resources: { builtin: { w: "0x400000000AFF" } },
    external_resources: { tool: { flag: true, note: "hi", data: "0x0800000001" } } #-}
"#;

fn write(ir: &Ir<'_>, op: Op) -> Vec<u8> {
    let mut bytes = Vec::new();
    op.write_bytecode(ir, &mut bytes).unwrap();
    bytes
}

fn in_full(ir: &Ir<'_>, op: Op) -> String {
    print(ir, op, PrintOptions::new().generic(true).locations(true))
}

fn sample() -> Vec<u8> {
    let ctx = context();
    let (ir, module) = parse(&ctx, SAMPLE);
    write(&ir, module)
}

fn error(ctx: &Context, bytes: &[u8]) -> String {
    Ir::new(ctx).read_bytecode("in", bytes).unwrap_err().to_string()
}

/// A module with one op, which has `attr`.
fn holder(ir: &mut Ir<'_>, attr: Attr) -> Op {
    let (module, body) = ir.create_module(Location::UNKNOWN);
    let mut builder = Builder::at(ir, InsertPoint::End(body));
    builder.op("t.holder").unwrap().attr("it", attr).build().unwrap();
    module
}

#[test]
fn another_context_reads_the_same_and_writes_the_same_bytes() {
    let (ctx, other_ctx, bytes) = (context(), context(), sample());
    assert!(is_bytecode(&bytes) && !is_bytecode(SAMPLE.as_bytes()));
    let ((ir, module), mut other) = (parse(&ctx, SAMPLE), Ir::new(&other_ctx));
    let read = other.read_bytecode("in", &bytes).unwrap();
    assert_eq!(in_full(&other, read), in_full(&ir, module));
    assert_eq!(write(&other, read), bytes);
}

#[test]
fn the_data_of_a_resource_is_aligned_in_the_file() {
    let data = sample().windows(2).position(|it| it == [0x0A, 0xFF]).unwrap();
    assert_eq!(data % 64, 0);
}

#[test]
fn random_attributes_come_back() {
    let ctx = context();
    for attr in random_attrs(&ctx, 7, 2000) {
        let mut ir = Ir::new(&ctx);
        let module = holder(&mut ir, attr);
        let read = ir.read_bytecode("in", &write(&ir, module)).unwrap();
        let found = read.walk(&ir).find_map(|op| op.attr(&ir, "it"));
        assert_eq!(found, Some(attr), "for {}", attr.display(&ctx));
    }
}

/// For each value, its uses as positions in the text.
fn use_orders(ir: &Ir<'_>, module: Op) -> Vec<Vec<(usize, usize)>> {
    let place = |it: Use| (module.walk(ir).position(|op| op == it.user).unwrap(), it.index);
    all_values(ir, module).into_iter().map(|value| value.uses(ir).map(place).collect()).collect()
}

#[test]
fn random_ir_comes_back_with_the_order_of_its_uses() {
    let ctx = context();
    for seed in 0..60 {
        let (mut ir, mut rng) = (Ir::new(&ctx), Rng::with_seed(seed));
        let module = random_module(&mut rng, &mut ir);
        for value in all_values(&ir, module) {
            let mut uses: Vec<_> = value.uses(&ir).collect();
            rng.shuffle(&mut uses);
            uses.truncate(rng.usize(..4));
            uses.into_iter().for_each(|it| ir.set_operand(it.user, it.index, value));
        }
        let read = ir.read_bytecode("in", &write(&ir, module)).unwrap();
        assert_eq!(in_full(&ir, read), in_full(&ir, module), "seed {seed}");
        assert_eq!(use_orders(&ir, read), use_orders(&ir, module), "seed {seed}");
    }
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused_with_an_offset() {
    let (ctx, bytes) = (context(), sample());
    for len in 0..bytes.len() {
        let message = error(&ctx, &bytes[..len]);
        let offset = message.strip_prefix("at offset ").and_then(|it| it.split(':').next());
        assert!(offset.is_some_and(|it| it.parse::<usize>().unwrap() <= len), "{len}: {message}");
    }
}

#[test]
fn a_damaged_file_is_refused_or_is_ir_that_can_be_printed() {
    let (ctx, bytes, mut rng) = (context(), sample(), Rng::with_seed(1));
    for at in (0..bytes.len()).cycle().take(bytes.len() * 12) {
        let (mut damaged, mut ir) = (bytes.clone(), Ir::new(&ctx));
        // A zero starts a varint of 64 bits.
        damaged[at] = [0, rng.u8(..), bytes[at].wrapping_add(2)][rng.usize(..3)];
        match ir.read_bytecode("in", &damaged) {
            Ok(module) => assert!(!in_full(&ir, module).is_empty()),
            Err(error) => assert!(error.to_string().contains("at offset"), "{at}: {error}"),
        }
    }
}

#[test]
fn a_later_version_of_the_format_is_refused() {
    assert_eq!(
        error(&context(), b"ML\xefR\x0fnext\0"),
        "at offset 4: this is bytecode of version 7, and the newest that can be read is 6"
    );
}

#[test]
fn a_section_cannot_claim_more_than_the_file_has() {
    assert_eq!(
        error(&context(), b"ML\xefR\x0d\0\x04\0\xff\xff\xff\xff\xff\xff\xff\x7f"),
        "at offset 16: the file is cut short: it needs 9223372036854775807 more bytes, and has 0"
    );
}

#[test]
fn attributes_that_share_their_parts_have_the_limits_of_aliases() {
    let ctx = context();
    let refusal = |width: usize, depth: u32| {
        let attr = (0..depth).fold(Attr::UNIT, |inner, _| Attr::array(&ctx, &vec![inner; width]));
        let mut ir = Ir::new(&ctx);
        let module = holder(&mut ir, attr);
        error(&ctx, &write(&ir, module))
    };
    assert!(refusal(2, 60).ends_with("too long to write out"));
    assert!(refusal(1, MAX_NESTING + 1).ends_with("the limit of 2048 levels"));
}

#[test]
fn an_op_that_uses_a_value_from_outside_writes_nothing() {
    let ctx = context();
    let (ir, module) = parse(&ctx, "%0 = \"t.def\"() : () -> i1\n\"t.use\"(%0) : (i1) -> ()");
    let (user, mut bytes) = (module.walk(&ir).last().unwrap(), Vec::new());
    let error = user.write_bytecode(&ir, &mut bytes).unwrap_err();
    assert_eq!(error.to_string(), "'t.use' op uses a value that it cannot see in what is written");
    assert!(bytes.is_empty());
}
