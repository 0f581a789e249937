#![no_main]

use odsl_fuzz::{plant, properties, seeds};

libfuzzer_sys::fuzz_target!(init: plant("decoder", seeds::decoder), |bytes: &[u8]| {
    properties::decoder(bytes);
});
