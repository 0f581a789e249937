//! The passes of `odsl-opt`. They use nothing but the generated API of the shipped dialects.

mod matrix;

pub use self::matrix::LowerMatrixIntrinsics;
