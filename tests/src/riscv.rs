//! An instruction set that is not the shipped one. The bytes are those that `llvm-mc` gives.

use odsl::isa::TypedInstruction;

use crate::dialects::riscv::{Beq, BranchOffset, Gpr, Instruction, RV32I, RV32IM, Sw};

#[test]
fn text_and_bytes_correspond() {
    let cases: [(&str, &[u8]); 10] = [
        ("add x1, x2, x3", &[0xb3, 0x00, 0x31, 0x00]),
        ("sub x31, x0, x17", &[0xb3, 0x0f, 0x10, 0x41]),
        ("mul x5, x6, x7", &[0xb3, 0x02, 0x73, 0x02]),
        ("addi x1, x2, -2048", &[0x93, 0x00, 0x01, 0x80]),
        ("lw x10, 2047(x2)", &[0x03, 0x25, 0xf1, 0x7f]),
        ("sw x11, -12(x2)", &[0x23, 0x2a, 0xb1, 0xfe]),
        ("beq x1, x2, -4096", &[0x63, 0x80, 0x20, 0x80]),
        ("beq x3, x4, 2730", &[0xe3, 0x85, 0x41, 0x2a]),
        ("c.add x8, x9", &[0x26, 0x94]),
        ("ecall", &[0x73, 0x00, 0x00, 0x00]),
    ];
    for (text, bytes) in cases {
        let instruction = Instruction::parse(&RV32IM, text).unwrap();
        let mut encoded = Vec::new();
        instruction.encode(&mut encoded).unwrap();
        assert_eq!(encoded, bytes, "{text}");
        assert_eq!(Instruction::decode(&RV32IM, bytes), Ok((instruction, bytes.len())));
        assert_eq!(instruction.print().unwrap(), text);
    }
}

#[test]
fn a_split_immediate_keeps_every_value() {
    for offset in -5000..5000 {
        let branch = Beq::new(Gpr(1), Gpr(31), BranchOffset(offset));
        let mut bytes = Vec::new();
        let is_valid = (-4096..4096).contains(&offset) && offset % 2 == 0;
        assert_eq!(branch.encode(&mut bytes).is_ok(), is_valid, "{offset}");
        if is_valid {
            assert_eq!(Beq::decode(&RV32I, &bytes), Ok((branch, 4)));
            assert_eq!(Beq::parse(&RV32I, &branch.print().unwrap()), Ok(branch));
        }
    }
}

#[test]
fn aliases_and_expressions_are_read() {
    let store = Sw::parse(&RV32I, "SW a1 , (1 + 2) * -4 ( sp )").unwrap();
    assert_eq!(store.print().unwrap(), "sw x11, -12(x2)");
}

#[test]
fn a_target_has_only_the_instructions_of_its_features() {
    let refusal = "`mul` needs the feature Multiply, which rv32i lacks";
    let mut bytes = Vec::new();
    RV32IM.parse("mul x1, x2, x3").unwrap().encode(&mut bytes);
    assert_eq!(RV32I.parse("mul x1, x2, x3").unwrap_err().message(), refusal);
    assert_eq!(RV32I.decode(&bytes).unwrap_err().message(), refusal);
}

#[test]
fn rules_hold_for_text_and_for_bytes() {
    let refusal = "the source cannot be `x0`";
    assert_eq!(RV32I.parse("c.add x1, zero").unwrap_err().message(), refusal);
    assert_eq!(RV32I.decode(&[0x82, 0x90]).unwrap_err().message(), refusal);
}

#[test]
fn a_struct_reads_only_its_own_instruction() {
    let add = RV32I.parse("add x1, x2, x3").unwrap();
    assert_eq!(Beq::from_instruction(&add), None);
    assert!(Beq::parse(&RV32I, "add x1, x2, x3").is_err());
}
