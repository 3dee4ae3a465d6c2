//! WEKA's ARFF, dense and sparse, rewritten line for line as comma-separated text.

use super::{Decoded, Format};
use crate::error::{Result, refuse};
use crate::pace::spend;
use crate::table::cell::{TYPED, is_number};
use crate::table::overrides::{Declared, Kind};
use crate::table::records::push_line;
use crate::table::{Role, limits};
use crate::words::{counted, quoted};
use std::borrow::Cow;

fn is_content(line: &str) -> bool {
    !line.is_empty() && !line.starts_with('%')
}

fn after_keyword<'a>(line: &'a str, keyword: &str) -> Option<&'a str> {
    line.split_at_checked(keyword.len()).filter(|(start, _)| start.eq_ignore_ascii_case(keyword)).map(|(_, rest)| rest)
}

pub fn is_arff(text: &str) -> bool {
    text.split(['\n', '\r'])
        .map(str::trim)
        .find(|line| is_content(line))
        .is_some_and(|line| after_keyword(line, "@relation").is_some())
}

/// Values parted by commas or spaces, perhaps in either kind of quotes, up to any comment. Braces are values of their own.
fn words(mut rest: &str, line: usize) -> Result<Vec<Cow<'_, str>>> {
    let mut words = Vec::new();
    loop {
        rest = rest.trim_start_matches([' ', '\t', ',']);
        let length = match rest.chars().next() {
            None | Some('%') => return Ok(words),
            Some('{' | '}') => 1,
            Some(quote @ ('\'' | '"')) => {
                let (mut word, mut characters) = (String::new(), rest[1..].chars());
                loop {
                    match characters.next() {
                        None => refuse!(
                            "Line {line}, column {}: a quote ({quote}) opens here and is never closed.",
                            words.len() + 1
                        ),
                        Some('\\') => word.extend(characters.next().map(|escaped| match escaped {
                            'n' => '\n',
                            'r' => '\r',
                            't' => '\t',
                            other => other,
                        })),
                        Some(end) if end == quote => break,
                        Some(character) => word.push(character),
                    }
                }
                // Only a bare ? is missing.
                words.push(if word == "?" { format!("{TYPED}?") } else { word }.into());
                rest = characters.as_str();
                continue;
            }
            _ => rest
                .bytes()
                .position(|byte| matches!(byte, b' ' | b'\t' | b',' | b'{' | b'}' | b'%'))
                .unwrap_or(rest.len()),
        };
        words.push(rest[..length].into());
        rest = &rest[length..];
    }
}

struct Attribute {
    name: String,
    /// What a sparse row means by leaving it out.
    omitted: String,
    is_nominal: bool,
    declared: Declared,
}

fn attribute(declaration: &str, line: usize) -> Result<Attribute> {
    let words = words(declaration, line)?;
    let [name, kind, values @ ..] = &words[..] else { refuse!("Line {line}: an attribute needs a name and a type.") };
    let (is_nominal, values) = (kind == "{", &values[..values.len().saturating_sub(1)]);
    let text = |role: Role| Declared::new(Some(role), Some(Kind::Text), Some(vec!["?".into()]));
    let declared = match kind.to_lowercase().as_str() {
        // Two numbers, as in {0,1}, are as far apart either way.
        "{" if values.len() <= 2 && values.iter().all(|value| is_number(value)) => Declared::default(),
        "{" => text(Role::Feature),
        "string" | "date" => text(Role::Ignored),
        "numeric" | "real" | "integer" => Declared::new(None, Some(Kind::Number), None),
        _ => refuse!(
            "Line {line}: the type of {} is {}, but must be numeric, string, date or a list in braces.",
            quoted(name),
            quoted(kind)
        ),
    };
    let omitted =
        values.first().filter(|_| is_nominal).map_or(if declared.role.is_some() { "" } else { "0" }, |first| first);
    Ok(Attribute { name: name.to_string(), omitted: omitted.into(), is_nominal, declared })
}

pub async fn rewrite(text: &str) -> Result<Decoded> {
    let mut lines = text.split(if text.contains('\n') { '\n' } else { '\r' }).map(str::trim).zip(1..);
    let (mut attributes, mut header) = (Vec::new(), None);
    for (line, number) in lines.by_ref() {
        if let Some(declaration) = after_keyword(line, "@attribute") {
            attributes.push(attribute(declaration, number)?);
            limits::check(0, attributes.len())?;
        } else if after_keyword(line, "@data").is_some() {
            header = Some(number);
            break;
        }
    }
    let Some(header) = header.filter(|_| !attributes.is_empty()) else {
        refuse!("This ARFF file lacks its @attribute lines or its @data line.")
    };
    limits::check(lines.clone().filter(|(line, _)| is_content(line)).count(), attributes.len())?;
    let mut rewritten = "\n".repeat(header - 1);
    push_line(&mut rewritten, attributes.iter().map(|attribute| attribute.name.as_str()));
    for (line, number) in lines {
        let words = words(line, number)?;
        if words.first().is_some_and(|first| first == "{") {
            push_line(&mut rewritten, expanded(&words, &attributes, number)?);
        } else {
            // A weight in braces may follow the values.
            let values = &words[..words.iter().position(|word| word == "{").unwrap_or(words.len())];
            if !values.is_empty() && values.len() != attributes.len() {
                refuse!(
                    "Line {number} has {} for {}.",
                    counted(values.len(), "value"),
                    counted(attributes.len(), "attribute")
                );
            }
            push_line(&mut rewritten, values);
        }
        if rewritten.len() > 2 * limits::MOST_BYTES {
            refuse!("Written out in full, this sparse file would have more than {} MB.", limits::MOST_BYTES >> 19);
        }
        spend(60 * attributes.len()).await;
    }
    // By WEKA's custom the last attribute is the class, unless one is called so.
    let named = attributes.iter().position(|attribute| attribute.name.eq_ignore_ascii_case("class"));
    let class =
        named.or(Some(attributes.len() - 1)).filter(|&place| attributes[place].is_nominal && attributes.len() > 1);
    let mut declared: Vec<Declared> = attributes.into_iter().map(|attribute| attribute.declared).collect();
    class.into_iter().for_each(|class| declared[class].role = Some(Role::Class));
    Ok(Decoded { header: Some(header), declared, ..Decoded::new(rewritten, Format::Arff) })
}

fn expanded<'a>(words: &'a [Cow<str>], attributes: &'a [Attribute], line: usize) -> Result<Vec<&'a str>> {
    let mut values: Vec<&str> = attributes.iter().map(|attribute| attribute.omitted.as_str()).collect();
    let Some(end) = words.iter().position(|word| word == "}") else {
        refuse!("Line {line}: a sparse row must end with }}.")
    };
    for pair in words[1..end].chunks(2) {
        match (pair[0].parse().ok().and_then(|place: usize| values.get_mut(place)), pair.get(1)) {
            (Some(place), Some(value)) => *place = value,
            _ => refuse!(
                "Line {line}: {} must be an attribute's number from 0 to {}, followed by its value.",
                quoted(&pair[0]),
                attributes.len() - 1
            ),
        }
    }
    Ok(values)
}
