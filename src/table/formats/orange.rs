//! Orange's headers: two more lines of types and flags, or types and flags before a # in each name.

use super::{Decoded, Format};
use crate::table::overrides::{Declared, Kind};
use crate::table::records::{Position, Records};
use crate::table::{Role, Separator};

const MISSING: [&str; 5] = ["?", "nan", ".", "NA", "~"];

/// Words are parted by spaces, except those after a backslash.
fn words(cell: &str) -> Vec<String> {
    cell.replace("\\ ", "\0").split_whitespace().map(|word| word.replace('\0', " ")).collect()
}

/// None if the type or a flag is not Orange's.
fn declared(kind: &str, flags: &[String]) -> Option<Declared> {
    // A discrete column may list its values in place of a type.
    let values = words(kind);
    let (role, kind) = match kind {
        "" => (None, None),
        "c" | "continuous" | "numeric" | "n" => (Some(Role::Feature), Some(Kind::Number)),
        "s" | "string" | "text" | "t" | "time" => (Some(Role::Ignored), Some(Kind::Text)),
        _ if values.len() > 1 || matches!(kind, "d" | "discrete" | "categorical") => {
            (Some(Role::Feature), Some(Kind::Text))
        }
        _ => return None,
    };
    let flagged = flags.iter().try_fold(role, |role, flag| match &**flag {
        "c" | "class" => Some(Some(Role::Class)),
        "m" | "meta" | "i" | "ignore" | "w" | "weight" => Some(Some(Role::Ignored)),
        _ => flag.contains('=').then_some(role),
    })?;
    let missing = MISSING.into_iter().map(String::from).filter(|word| !values.contains(word));
    Some(Declared::new(flagged, kind, (kind != Some(Kind::Number)).then(|| missing.collect())))
}

/// Takes up a header of three lines, and returns where the rows then begin.
pub fn read_header(source: &mut Decoded) -> Option<Position> {
    let (mut records, mut lines) = (Records::new(&source.text, source.separator), [Vec::new(), Vec::new(), Vec::new()]);
    lines.iter_mut().try_for_each(|line| records.read(line).ok().filter(|&has_more| has_more).map(drop))?;
    let [names, kinds, flags] = &lines;
    let flags_of = |column: usize| flags.get(column).map_or(Vec::new(), |flags| words(flags));
    let all =
        kinds.iter().enumerate().map(|(column, kind)| declared(kind, &flags_of(column))).collect::<Option<Vec<_>>>()?;
    // A row of two-word names above a blank line would fit too.
    let is_telling = source.separator == Separator::Tab
        || flags.iter().any(|flag| !flag.is_empty())
        || kinds.iter().any(|kind| !kind.is_empty() && !kind.contains(' '));
    let fits = names.len() > 1 && kinds.len() == names.len() && all.iter().any(|declared| declared.role.is_some());
    let start = (is_telling && fits && !names[1].is_empty()).then_some(records.position)?;
    (source.format, source.header, source.declared) = (Format::Orange, Some(1), all);
    Some(start)
}

/// What names such as "cD#species" declare. Those prefixes are taken off.
pub fn read_prefixes(names: &mut [String]) -> Vec<Declared> {
    let prefixed = |name: &mut String| {
        let (prefix, rest) = name
            .split_once('#')
            .filter(|(prefix, rest)| (1..=2).contains(&prefix.len()) && rest.starts_with(char::is_alphabetic))?;
        let flags: Vec<String> = prefix.matches(char::is_lowercase).map(String::from).collect();
        let found = declared(&prefix.replace(char::is_lowercase, "").to_lowercase(), &flags)?;
        *name = rest.into();
        Some(found)
    };
    names.iter_mut().map(|name| prefixed(name).unwrap_or_default()).collect()
}
