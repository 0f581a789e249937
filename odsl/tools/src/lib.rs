//! The passes of `odsl-opt`. They use nothing but the generated API of the shipped dialects.

mod matrix;
mod transpose_matmul;

pub use self::matrix::LowerMatrixIntrinsics;
pub use self::transpose_matmul::{Side, TransposeMatmul};
