//! Tests of the runtime through its public interface, a module for each topic.

mod edit;
mod large_ir;
mod op_text;
mod random_ir;
mod toy;
mod verify;
