use odsl::op;

#[op("toy.format")]
#[syntax($input "to" $outptu attr-dict)]
struct Format {
    #[operand]
    input: i32,
    #[operand]
    output: i32,
}

#[op("toy.pattern", Puer)]
struct Parent;

#[op("toy.pattern")]
struct Pattern {
    #[operand]
    input: Vec<Intger>,
}

#[op("toy.rule")]
#[require(size > 0 && size < 8)]
#[require(size + )]
struct Rule {
    #[attr]
    size: i32,
}

#[op("toy.default")]
struct Default {
    #[attr(in 1..=8, default = 4 * 4)]
    size: i32,
}

/// ```mlir
/// toy.example 1.5
/// ```
#[op("toy.example")]
#[syntax($size attr-dict)]
struct Example {
    #[attr]
    size: i32,
}

fn main() {}
