#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| clusterpad_fuzz::open(bytes.to_vec()));
