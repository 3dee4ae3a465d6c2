//! Orange's headers: two more lines of types and flags, or flags before a # in each name.

use super::outline::Outline;
use super::records::Records;
use super::roles::{Declared, Role};
use std::borrow::Cow;

pub fn are_types(cells: &[Cow<str>]) -> bool {
    let is_type = |cell: &str| {
        ["c", "d", "s", "t", "continuous", "discrete", "string", "time", "text", "numeric", "basket"].contains(&cell)
    };
    // A discrete column may list its values in place of a type.
    cells.iter().any(|cell| is_type(cell))
        && cells.iter().all(|cell| cell.is_empty() || is_type(cell) || cell.contains(' '))
}

fn declared(is_class: bool, is_aside: bool) -> Declared {
    Declared { role: is_class.then_some(Role::Class).or(is_aside.then_some(Role::Ignored)), is_text: false }
}

/// What the header declares. The outline is moved past any lines that say so.
pub fn declarations(text: &str, outline: &mut Outline) -> Vec<Declared> {
    let Some(header) = outline.header else { return Vec::new() };
    let (mut records, mut types, mut flags) = (Records::new(text, outline.separator), Vec::new(), Vec::new());
    while records.position.line <= header + 1 && records.read(&mut types) == Ok(true) {}
    let is_flag =
        |word: &str| ["class", "meta", "ignore", "weight", "c", "m", "i", "w"].contains(&word) || word.contains('=');
    let has_flags = are_types(&types)
        && records.read(&mut flags) == Ok(true)
        && flags.iter().flat_map(|cell| cell.split_whitespace()).all(is_flag);
    if has_flags && types.len() > 1 {
        outline.start = records.position;
        outline.notes.clear();
        let has = |cell: &str, names: &[&str]| cell.split_whitespace().any(|word| names.contains(&word));
        return flags
            .iter()
            .map(|cell| declared(has(cell, &["class", "c"]), has(cell, &["meta", "m", "ignore", "i", "weight", "w"])))
            .collect();
    }
    let prefixed = |name: &mut String| {
        let (flags, rest) = name.split_once('#').filter(|(flags, rest)| {
            (1..=2).contains(&flags.len())
                && flags.chars().all(|flag| "cmiCDST".contains(flag))
                && rest.starts_with(char::is_alphabetic)
        })?;
        let found = declared(flags.contains('c'), flags.contains(['m', 'i']));
        *name = rest.into();
        Some(found)
    };
    outline.names.iter_mut().map(|name| prefixed(name).unwrap_or_default()).collect()
}
