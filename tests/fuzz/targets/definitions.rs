#![no_main]

use odsl_fuzz::{plant, properties, seeds};

libfuzzer_sys::fuzz_target!(init: plant("definitions", seeds::definitions), |text: &str| {
    properties::definitions(text);
});
