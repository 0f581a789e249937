//! Tests of the runtime through its public interface, a module for each topic.

mod affine;
mod attr_text;
mod builtin_ops;
mod bytecode;
mod dialect_text;
mod edit;
mod file_text;
mod floats;
mod inspect;
mod large_ir;
mod limits;
mod op_text;
mod opaque;
mod pipelines;
mod primitives;
mod random_attrs;
mod random_ir;
mod saved;
mod text;
mod threads;
mod toy;
mod type_text;
mod verify;
