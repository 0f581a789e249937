#![no_main]

use odsl_fuzz::{plant, properties, seeds};

libfuzzer_sys::fuzz_target!(init: plant("assembler", seeds::assembler), |text: &str| {
    properties::assembler(text);
});
