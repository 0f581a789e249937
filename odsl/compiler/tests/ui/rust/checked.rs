//! Errors point into this file.
#![allow(unused)]

const TEXT: &str = "é #[op]";

fn main() {
    #[odsl::op("toy.first")]
    #[require(size > 0 else "é {sise} is too small")]
    #[syntax($size "of" $inptu attr-dict)]
    struct First {
        #[attr]
        size: i32,
        #[operand]
        input: i32,
    }
}

macro_rules! unexpanded {
    ($name:ident) => {
        #[op]
        struct $name;
    };
}
