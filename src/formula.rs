//! Formulas are written as plain text, such as `d(D, μ₂) = √(2² + 1²) = 2.24`, and become MathML here.
//!
//! `a/b` is a fraction of the two terms next to it, and `a_word` has a subscript. A user's own words go through [`named`].

use serde::Serialize;
use std::iter::Peekable;
use std::str::Chars;

/// Unicode's isolates, which also keep a right-to-left name from reordering the formula.
const NAME: [char; 2] = ['\u{2068}', '\u{2069}'];
const SUBSCRIPTS: &str = "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₐ";
const ON_THE_LINE: &str = "0123456789ijka";

/// A formula with its actual numbers.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Formula {
    /// As plain text.
    pub text: String,
    /// As MathML, in pieces between which a line may break.
    pub pieces: Vec<MathElement>,
    /// What it shows, such as "the nearest".
    pub remark: String,
}

/// An element of MathML.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct MathElement {
    /// Such as "mfrac".
    pub tag: &'static str,
    /// What a token says.
    pub text: String,
    /// What any other element holds.
    pub children: Vec<MathElement>,
}

impl Formula {
    /// Sets `text` as mathematics.
    pub fn new(text: impl AsRef<str>) -> Self {
        let is_relation = |term: &MathElement| term.tag == "mo" && "=≥≤<>→←".contains(&term.text);
        let terms = sequence(&mut text.as_ref().chars().peekable());
        let pieces = terms.chunk_by(|_, next| !is_relation(next)).map(|piece| parent("mrow", piece.to_vec()));
        Self { text: text.as_ref().replace(NAME, ""), pieces: pieces.collect(), remark: String::new() }
    }

    /// The same with a `remark`.
    pub fn so(self, remark: impl Into<String>) -> Self {
        Self { remark: remark.into(), ..self }
    }
}

/// Words that are to stand in a formula as they are.
pub fn named(words: &str) -> String {
    format!("{}{}{}", NAME[0], words.replace(NAME, ""), NAME[1])
}

/// A symbol with its number, counted from 1: `μ₂` for index 1.
pub fn indexed(symbol: char, index: usize) -> String {
    let digits = (index + 1).to_string();
    [symbol].into_iter().chain(digits.chars().map(|digit| translated(digit, ON_THE_LINE, SUBSCRIPTS))).collect()
}

/// A rounded number. Commas part coordinates, so thin spaces part its thousands.
pub fn number(value: impl Into<f64>) -> String {
    crate::words::rounded(value.into()).replace(',', "\u{202f}")
}

/// A whole number in the same way.
pub fn whole(count: usize) -> String {
    number(count as f64)
}

fn translated(letter: char, from: &str, to: &str) -> char {
    from.chars().zip(to.chars()).find(|(own, _)| *own == letter).map_or(letter, |(_, other)| other)
}

fn token(tag: &'static str, text: impl Into<String>) -> MathElement {
    MathElement { tag, text: text.into(), children: Vec::new() }
}

fn parent(tag: &'static str, children: Vec<MathElement>) -> MathElement {
    MathElement { tag, text: String::new(), children }
}

type Letters<'a> = Peekable<Chars<'a>>;

fn run(letters: &mut Letters, goes_on: impl Fn(char) -> bool) -> String {
    std::iter::from_fn(|| letters.next_if(|&letter| goes_on(letter))).collect()
}

/// The terms up to a closing bracket, which it takes.
fn sequence(letters: &mut Letters) -> Vec<MathElement> {
    let mut terms: Vec<MathElement> = Vec::new();
    while let Some(next) = term(letters) {
        let is_fraction = letters.next_if_eq(&'/').is_some();
        // MathML sets operands side by side without any room, as in "lnL".
        if next.tag != "mo"
            && terms.last().is_some_and(|last| last.tag != "mo" && last.tag != "mtext")
            && next.tag != "mtext"
        {
            terms.push(token("mtext", "\u{2009}"));
        }
        terms.push(match is_fraction.then(|| term(letters)).flatten() {
            Some(below) => parent("mfrac", vec![unbracketed(next), unbracketed(below)]),
            None => next,
        });
    }
    terms
}

/// An atom with its scripts and its arguments.
fn term(letters: &mut Letters) -> Option<MathElement> {
    let mut term = atom(letters)?;
    loop {
        let is_name = ["mi", "msub"].contains(&term.tag);
        term = match letters.peek() {
            Some('²') => {
                parent("msup", vec![term, token("mn", run(letters, |letter| letter == '²').replace('²', "2"))])
            }
            Some(&letter) if SUBSCRIPTS.contains(letter) => {
                let script = run(letters, |letter| SUBSCRIPTS.contains(letter));
                let script: String = script.chars().map(|letter| translated(letter, SUBSCRIPTS, ON_THE_LINE)).collect();
                parent(
                    "msub",
                    vec![term, token(if script.starts_with(char::is_numeric) { "mn" } else { "mi" }, script)],
                )
            }
            Some('_') => {
                parent("msub", vec![term, token("mi", &run(letters, |letter| letter == '_' || is_letter(letter))[1..])])
            }
            Some('(') if is_name => parent("mrow", vec![term, atom(letters)?]),
            _ => return Some(term),
        };
    }
}

fn is_letter(letter: char) -> bool {
    letter.is_alphabetic() && !SUBSCRIPTS.contains(letter)
}

fn atom(letters: &mut Letters) -> Option<MathElement> {
    run(letters, |letter| letter == ' ');
    Some(match letters.next()? {
        ')' => return None,
        '(' => parent("mrow", [vec![token("mo", "(")], sequence(letters), vec![token("mo", ")")]].concat()),
        '√' => parent("msqrt", vec![unbracketed(atom(letters)?)]),
        first if first == NAME[0] => token("mtext", String::from_iter(letters.take_while(|&letter| letter != NAME[1]))),
        first if first.is_ascii_digit() || (first == '−' && letters.peek().is_some_and(char::is_ascii_digit)) => {
            token(
                "mn",
                format!(
                    "{first}{}",
                    run(letters, |letter| letter.is_ascii_digit() || ".e-%°\u{202f}".contains(letter))
                ),
            )
        }
        first if is_letter(first) => {
            token("mi", format!("{first}{}", run(letters, |letter| letter.is_ascii_alphabetic())))
        }
        // As operators these would be spaced like a relation.
        bar @ ('|' | '‖' | '{' | '}') => token("mtext", bar),
        other => token("mo", other),
    })
}

/// A root or a fraction bar does the work of brackets, though not of those around coordinates.
fn unbracketed(term: MathElement) -> MathElement {
    match &term.children[..] {
        [open, inner @ .., _] if open.tag == "mo" && !inner.iter().any(|term| term.tag == "mo" && term.text == ",") => {
            parent("mrow", inner.to_vec())
        }
        _ => term,
    }
}
