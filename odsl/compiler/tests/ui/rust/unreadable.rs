#[op("toy.first")]
#[import("missing.odsl")]
struct First;

#[op("toy.second")]
struct Second {
    input: i32,
}

#[op("toy.third")]
fn third() {}
