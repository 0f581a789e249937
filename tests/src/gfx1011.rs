//! Seeded properties of the shipped instruction set, and what it says of mistakes.

use std::collections::HashSet;
use std::mem::discriminant;

use fastrand::Rng;
use odsl::isa::TypedInstruction;
use odsl_dialects::gfx1011::*;

const ROUNDS: usize = 5_000;

fn vgpr(rng: &mut Rng) -> Vgpr {
    Vgpr(rng.u8(..))
}

fn signed(rng: &mut Rng) -> SignedVgpr {
    let inner = [AbsoluteVgpr::Plain, AbsoluteVgpr::Absolute][rng.usize(..2)](vgpr(rng));
    [SignedVgpr::Plain, SignedVgpr::Negated][rng.usize(..2)](inner)
}

/// Sometimes out of range. Some literals have the bits of inline constants.
fn source(rng: &mut Rng) -> Source {
    use Source::*;
    match rng.u8(..10) {
        0 => self::Sgpr(rng.u8(..110)).into(),
        1 => self::Ttmp(rng.u8(..17)).into(),
        2 => Int(rng.u8(..70)),
        3 => Negative(rng.i8(-18..2)),
        4 => rng.choice([VccLo, M0, Null, ExecHi, SrcScc, SrcLdsDirect, SrcSharedBase]).unwrap(),
        5 => rng.choice([Half, MinusOne, Two, MinusFour, InverseTau]).unwrap(),
        6 => Literal(rng.choice([1, 0x3c00, 0x3f80_0000, u32::MAX, 65]).unwrap()),
        7 => Literal(rng.u32(..)),
        _ => vgpr(rng).into(),
    }
}

fn list<const N: usize>(rng: &mut Rng, end: u8) -> [u8; N] {
    std::array::from_fn(|_| rng.u8(..end))
}

fn control(rng: &mut Rng) -> Dpp16Control {
    use Dpp16Control::*;
    match rng.u8(..4) {
        0 => QuadPerm(list(rng, 4)),
        1 => rng.choice([RowMirror, RowHalfMirror]).unwrap(),
        _ => [RowShl, RowShr, RowRor, RowShare, RowXmask][rng.usize(..5)](rng.u8(..17)),
    }
}

fn instruction(rng: &mut Rng) -> Instruction {
    macro_rules! dpp16 {
        ($name:ident, $lane:ident) => {
            $name::new(vgpr(rng), $lane(rng), $lane(rng), control(rng))
                .with_row_mask(RowMask(rng.u8(..16)))
                .with_bank_mask(BankMask(rng.u8(..16)))
                .with_bound_ctrl(rng.choice([BoundControl::Skip, BoundControl::Zero]).unwrap())
                .with_fi(Dpp16FetchInactive(rng.u8(..2)))
        };
    }
    macro_rules! dpp8 {
        ($name:ident) => {
            $name::new(vgpr(rng), vgpr(rng), vgpr(rng), Dpp8Select(list(rng, 8)))
                .with_fi(Dpp8FetchInactive(rng.u8(..2)))
        };
    }
    macro_rules! packed {
        ($name:ident) => {
            $name::new(vgpr(rng), source(rng), source(rng), source(rng))
                .with_neg_lo(NegLo(list(rng, 2)))
                .with_neg_hi(NegHi(list(rng, 2)))
                .with_clamp(rng.choice([Clamp::Off, Clamp::On]).unwrap())
        };
    }
    macro_rules! halves {
        ($name:ident) => {
            packed!($name).with_op_sel(OpSel(list(rng, 2))).with_op_sel_hi(OpSelHi(list(rng, 2)))
        };
    }
    match rng.u8(..13) {
        0 => VDot2cF32F16::new(vgpr(rng), source(rng), vgpr(rng)).into(),
        1 => VDot4cI32I8::new(vgpr(rng), source(rng), vgpr(rng)).into(),
        2 => dpp16!(VDot2cF32F16Dpp16, signed).into(),
        3 => dpp16!(VDot4cI32I8Dpp16, vgpr).into(),
        4 => dpp8!(VDot2cF32F16Dpp8).into(),
        5 => dpp8!(VDot4cI32I8Dpp8).into(),
        6 => halves!(VDot2F32F16).into(),
        7 => halves!(VDot2I32I16).into(),
        8 => halves!(VDot2U32U16).into(),
        9 => packed!(VDot4I32I8).into(),
        10 => packed!(VDot4U32U8).into(),
        11 => packed!(VDot8I32I4).into(),
        _ => packed!(VDot8U32U4).into(),
    }
}

/// Valid instructions, each with its text and its bytes.
fn samples(seed: u64) -> impl Iterator<Item = (Instruction, String, Vec<u8>)> {
    let mut rng = Rng::with_seed(seed);
    let valid = std::iter::repeat_with(move || instruction(&mut rng)).filter_map(|instruction| {
        let mut bytes = Vec::new();
        instruction.encode(&mut bytes).ok()?;
        Some((instruction, instruction.print().unwrap(), bytes))
    });
    valid.take(ROUNDS)
}

#[test]
fn what_is_printed_or_encoded_comes_back() {
    let mut seen = HashSet::new();
    for (instruction, text, bytes) in samples(1) {
        assert_eq!(Instruction::parse(&GFX1011, &text), Ok(instruction), "{text}");
        assert_eq!(Instruction::decode(&GFX1012, &bytes), Ok((instruction, bytes.len())), "{text}");
        seen.insert(discriminant(&instruction));
    }
    assert_eq!(seen.len(), 13);
}

#[test]
fn every_proper_prefix_of_an_encoding_is_truncated() {
    for (_, text, bytes) in samples(2).take(500) {
        for end in 0..bytes.len() {
            let error = GFX1011.decode(&bytes[..end]).unwrap_err();
            assert!(error.message().starts_with("truncated"), "{text}: {error}");
        }
    }
}

#[test]
fn damaged_bytes_are_refused_or_mean_just_what_they_say() {
    let mut rng = Rng::with_seed(3);
    for (_, text, mut bytes) in samples(4) {
        bytes.extend([rng.u8(..), rng.u8(..), rng.u8(..), rng.u8(..)]);
        assert!(GFX1011.decode(&bytes).is_ok(), "{text}");
        for _ in 0..rng.choice([1, 2, 40]).unwrap() {
            let at = rng.usize(..bytes.len());
            bytes[at] = rng.u8(..);
        }
        if let Ok(instruction) = GFX1011.decode(&bytes) {
            let mut again = Vec::new();
            GFX1011.parse(&instruction.to_string()).unwrap().encode(&mut again);
            assert_eq!(again, bytes[..instruction.size()], "{instruction}");
        }
    }
}

#[test]
fn damaged_text_is_refused_at_a_place_inside_it() {
    let mut rng = Rng::with_seed(5);
    let pieces =
        ["", "(", "[", "]", ",", "-", "|", ":", "é", ".", "e", "9999999999", "/*", "/0", "\n"];
    for (_, mut text, _) in samples(6) {
        let start = rng.usize(..text.len());
        let end = text.len().min(start + rng.usize(..3));
        text.replace_range(start..end, rng.choice(pieces).unwrap());
        for result in GFX1011.assemble(&text).chain(GFX1011.disassemble(&text)) {
            match result {
                Ok(instruction) => {
                    assert_eq!(GFX1011.parse(&instruction.to_string()), Ok(instruction))
                }
                Err(error) => assert!(text.is_char_boundary(error.offset()), "{text}"),
            }
        }
    }
}

#[test]
fn a_number_is_inline_if_its_bits_are() {
    for (mnemonic, written, printed) in [
        ("v_dot2c_f32_f16", "0x3800", "0.5"),
        ("v_dot4c_i32_i8", "0x3800", "0x3800"),
        ("v_dot2c_f32_f16", "0x3f000000", "0x3f000000"),
        ("v_dot4c_i32_i8", "0x3f000000", "0.5"),
        ("v_dot2c_f32_f16", "2.5", "0x4100"),
        ("v_dot4c_i32_i8", "25e-1", "0x40200000"),
        ("v_dot4c_i32_i8", "0.0", "0"),
        ("v_dot4c_i32_i8", "0xfffffff0", "-16"),
        ("v_dot4c_i32_i8", "lit(2)", "lit(0x2)"),
        ("v_dot4c_i32_i8", "1 + 010 | 0b11 << 4", "57"),
    ] {
        let instruction = GFX1011.parse(&format!("{mnemonic} v0, {written}, v1")).unwrap();
        assert_eq!(instruction.to_string(), format!("{mnemonic} v0, {printed}, v1"));
    }
}

#[test]
fn a_mistake_is_explained_where_it_is() {
    let deep = format!("v_dot4c_i32_i8 v0, @{}1, v1", "(".repeat(100_000));
    for (marked, message) in [
        (
            "@v_dot2_f32_f61 v0",
            "unknown instruction `v_dot2_f32_f61`; did you mean `v_dot2_f32_f16`?",
        ),
        ("v_dot4_i32_i8 v0, v1, v2@", "expected `,`, but found the end of the line"),
        ("v_dot4_i32_i8 v0, @vcc, v2, v3", "expected `src0`, of the kind Source, but found `vcc`"),
        ("v_dot4c_i32_i8 v0, @s106, v1", "this number is out of range; it must be 0 to 105"),
        ("v_dot4c_i32_i8 @v[0:1], v2, v3", "expected one register, not a range of them"),
        ("v_dot4c_i32_i8 v0, @1 << 32, v1", "this number does not fit in 32 bits"),
        ("v_dot4c_i32_i8 v0, @1 / 0, v1", "this divides by zero"),
        (&deep, "this expression nests too deeply"),
        ("v_dot2c_f32_f16 v0, @65520.0, v1", "this number is beyond f16"),
        ("v_dot2c_f32_f16 v0, @1e-7, v1", "this number is beyond f16"),
        ("v_dot4c_i32_i8 v0, v1, v2 quad_perm:[0,1@]", "this list must have 4 items"),
        (
            "v_dot4c_i32_i8 v0, v1, v2 row_mirror fi:@2",
            "this number is out of range; it must be 0 to 1",
        ),
        ("v_dot4_i32_i8 v0, v1, v2, v3 @op_sel:[0]", "this instruction takes no `op_sel` here"),
        (
            "v_dot4_i32_i8 v0, v1, v2, v3 clamp @neg_lo:[1]",
            "`neg_lo` is repeated or out of place; the order is neg_lo, neg_hi, clamp",
        ),
        (
            "@v_dot4_i32_i8 v0, 65, v2, 66",
            "there is room for one literal, but `src0` needs 0x41 and `src2` needs 0x42",
        ),
        (
            "@v_dot4_i32_i8 v0, s0, m0, 65",
            "the constant bus carries two scalars or literals, but the sources need three",
        ),
    ] {
        let error = GFX1011.parse(&marked.replace('@', "")).unwrap_err();
        assert_eq!((Some(error.offset()), error.message()), (marked.find('@'), message));
    }
}

#[test]
fn the_verifier_names_an_operand_that_is_out_of_range() {
    let dot = VDot4cI32I8Dpp16::new(Vgpr(0), Vgpr(1), Vgpr(2), Dpp16Control::RowShl(16));
    let message = "in `dpp16_ctrl`, 16 is out of range; it must be 1 to 15";
    assert_eq!(dot.verify().unwrap_err().message(), message);
}
