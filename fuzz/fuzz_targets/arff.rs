#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| clusterpad_fuzz::open([b"@relation r\n", bytes].concat()));
