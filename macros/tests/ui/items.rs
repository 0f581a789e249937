use odsl::{dialect, op};

#[op]
struct Nameless;

#[op("toy.enum")]
enum NoStruct {}

#[op("toy.generic")]
struct Generic<T> {
    #[operand]
    input: T,
}

#[dialect]
mod toy {
    #[op]
    #[derive(Clone)]
    struct Derived;

    #[op]
    struct Unmarked {
        input: i32,
    }

    #[op]
    struct Misspelt {
        #[operant]
        input: i32,
    }

    #[op]
    struct Twice {
        #[operand(vector<4 x f32>)]
        input: i32,
    }

    #[op]
    struct Borrowed {
        #[operand]
        input: &'static str,
    }

    #[enumeration]
    enum Mode {
        Some(i32),
    }

    #[hook]
    fn is_even(n: i64) -> bool {
        n % 2 == 0
    }
}

#[dialect(whole)]
mod other {}

fn main() {}
