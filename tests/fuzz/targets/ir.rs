#![no_main]

use odsl_fuzz::{plant, properties, seeds};

libfuzzer_sys::fuzz_target!(init: plant("ir", seeds::ir), |text: &str| {
    properties::ir(text);
});
