#![no_main]

use std::io::{Cursor, Write};

// The input is the XML, since a mutated zip file would fail its checksum before our code saw it.
libfuzzer_sys::fuzz_target!(|xml: &[u8]| {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    zip.start_file("content.xml", stored).unwrap();
    zip.write_all(xml).unwrap();
    clusterpad_fuzz::open(zip.finish().unwrap().into_inner());
});
