use crate::error::{Result, refuse};
use crate::table::Dialect;
use crate::words::quoted;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use std::borrow::Cow;

/// Guessing is slow, and this much from the first non-ASCII byte on is plenty.
const GUESSED_FROM: usize = 1 << 16;

/// Bytes as text, in the encoding that `label` names or that chardetng guesses, and whether all could be decoded.
pub fn decode(bytes: Vec<u8>, label: Option<&str>) -> Result<(String, Dialect, bool)> {
    let start = Encoding::ascii_valid_up_to(&bytes).saturating_sub(64);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[start..bytes.len().min(start + GUESSED_FROM)], bytes.len() <= start + GUESSED_FROM);
    let Some(encoding) =
        label.map_or(Some(detector.guess(None, Utf8Detection::Allow)), |label| Encoding::for_label(label.as_bytes()))
    else {
        refuse!(
            "The encoding is {}, but must be a label such as “utf-8”, “utf-16le” or “windows-1252”.",
            quoted(label.unwrap_or(""))
        );
    };
    let (text, encoding, had_errors) = encoding.decode(&bytes);
    if text.bytes().take(1024).any(|byte| byte < 9) || memchr::memchr(0, text.as_bytes()).is_some() {
        refuse!(
            "This file is neither text nor a workbook. Save it as CSV or xlsx; if it is UTF-16, choose that encoding."
        );
    }
    let dialect =
        Dialect { encoding: encoding.name().into(), marked: Encoding::for_bom(&bytes).is_some(), ..Dialect::default() };
    // Most files are UTF-8 already, and a copy would double their memory.
    let text = match text {
        Cow::Borrowed(text) if text.len() == bytes.len() => String::from_utf8(bytes).expect("it was borrowed as text"),
        text => text.into_owned(),
    };
    Ok((text, dialect, !had_errors))
}
