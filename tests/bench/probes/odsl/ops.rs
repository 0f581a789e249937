//! What `odslc gen` makes of the benchmark's ops.

include!(env!("BENCH_OPS"));
