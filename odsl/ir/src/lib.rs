//! The odsl runtime: an SSA IR with nested regions that reads and writes MLIR text.
