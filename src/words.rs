//! Numbers and lists as they are written in sentences.

/// `20000` as `20,000`.
pub fn grouped(number: usize) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

/// `1 row`, `1,200 rows`.
pub fn counted(number: usize, noun: &str) -> String {
    let ending = match number {
        1 => "",
        _ if noun.ends_with('s') => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", grouped(number))
}

/// About three significant digits, or all of the whole part.
pub fn rounded(number: f64) -> String {
    let size = number.abs();
    let digits = if size == 0.0 {
        "0".into()
    } else if !(1e-4..4e9).contains(&size) {
        format!("{size:.2e}")
    } else if size >= 100.0 {
        grouped(size.round() as usize)
    } else {
        let text = format!("{size:.*}", (2.0 - size.log10().floor()) as usize);
        text.trim_end_matches('0').trim_end_matches('.').into()
    };
    if number < 0.0 { format!("−{digits}") } else { digits }
}

/// A value as the user gave it, unless that takes too many digits.
pub fn as_given(value: f64) -> String {
    match value.to_string() {
        _ if value.is_nan() => "missing".into(),
        text if text.len() <= 12 => text,
        _ => rounded(value),
    }
}

/// Two decimals, with a true minus sign, and none before 0.
pub fn hundredths(number: f64) -> String {
    format!("{:.2}", (100.0 * number).round() / 100.0 + 0.0).replace('-', "−")
}

/// `0.9734` as `97.3%`.
pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// `a, b or c`, with `joint` before the last.
pub fn listed(items: impl IntoIterator<Item = impl AsRef<str>>, joint: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.as_ref().into()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {joint} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// Characters side by side: `42`, but `heart star`.
pub fn spelt(names: &[String]) -> String {
    names.join(if names.iter().any(|name| name.chars().count() > 1) { " " } else { "" })
}

/// The user's own names in quotes, cut short when there are many.
pub fn some_of<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    up_to(5, names)
}

/// The same, cut short after `most`.
pub fn up_to<'a>(most: usize, names: impl IntoIterator<Item = &'a str>) -> String {
    let mut names = names.into_iter();
    let mut shown: Vec<String> = names.by_ref().take(most).map(quoted).collect();
    match names.count() {
        0 => {}
        more => shown.push(format!("{} more", grouped(more))),
    }
    listed(shown, "and")
}

/// The user's text in quotes, cut short when it is long.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(48) {
        Some((end, _)) => format!("“{}…”", &text[..end]),
        None => format!("“{text}”"),
    }
}

/// Cut in the middle, since long names often differ only at their ends.
pub fn shortened(text: &str, most: usize) -> String {
    let letters: Vec<char> = text.chars().collect();
    if letters.len() <= most {
        return text.into();
    }
    let half = most.saturating_sub(1) / 2;
    letters[..half].iter().chain(&['…']).chain(&letters[letters.len() - half..]).collect()
}
