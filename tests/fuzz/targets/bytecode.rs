#![no_main]

use odsl_fuzz::{plant, properties, seeds};

libfuzzer_sys::fuzz_target!(init: plant("bytecode", seeds::bytecode), |bytes: &[u8]| {
    properties::bytecode(bytes);
});
