//! A workbook's numbers as text that keeps all their digits, and says what their format says: 007, 12.5% or 09:00.

use crate::table::cell::TYPED;
use calamine::ExcelDateTime;

/// What a number format means.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum Style {
    #[default]
    Plain,
    Percent,
    /// A pattern of zeros, such as 000 or 00000-0000.
    Digits(String),
    Time {
        seconds: bool,
    },
}

impl Style {
    /// From an Excel format code, whose quoted, escaped and bracketed parts are only decoration.
    pub fn of(code: &str) -> Self {
        let first = code
            .split(';')
            .next()
            .unwrap_or("")
            .replace("\\%", "")
            .replace('\\', "")
            .replace("[h", "h[")
            .replace("[m", "m[");
        let outside = |text: &str, marks: &[char]| text.split(marks).step_by(2).collect::<String>();
        let bare = outside(&outside(&first, &['"']), &['[', ']']).to_lowercase().replace("am/pm", "");
        match bare {
            _ if bare.contains('%') => Self::Percent,
            _ if bare.starts_with("00") && bare.chars().all(|sign| "0- ".contains(sign)) => Self::Digits(bare),
            _ if bare.contains(['h', 's']) && !bare.contains(['y', 'd']) => Self::Time { seconds: bare.contains('s') },
            _ => Self::Plain,
        }
    }

    pub fn cell(&self, number: f64) -> String {
        match self {
            // Moving the point in the text keeps 0.07 from becoming 7.000000000000001.
            Self::Percent => format!("{TYPED}{}%", format!("{number}e2").parse().unwrap_or(100.0 * number)),
            Self::Digits(pattern) if number >= 0.0 && number.fract() == 0.0 => {
                let padded = format!("{number:0width$}", width = pattern.matches('0').count());
                let mut digits = padded.chars().rev();
                let tail: Vec<char> = pattern
                    .chars()
                    .rev()
                    .filter_map(|sign| if sign == '0' { digits.next() } else { Some(sign) })
                    .collect();
                digits.rev().chain(tail.into_iter().rev()).collect()
            }
            Self::Time { seconds } => format!("{TYPED}{}", clock(number, *seconds)),
            _ if number.fract() == 0.0 => number.to_string(),
            _ => format!("{TYPED}{number}"),
        }
    }

    /// A cell that calamine takes for a date. With no day in it, or none in its format, it is a time.
    pub fn moment(&self, moment: &ExcelDateTime) -> String {
        let days = moment.as_f64();
        match self {
            Self::Time { .. } if moment.is_duration() || days < 1000.0 => self.cell(days),
            _ if moment.is_duration() || days < 1.0 => Self::Time { seconds: true }.cell(days),
            _ => {
                let (year, month, day, ..) = moment.to_ymd_hms_milli();
                let time = if days.fract() == 0.0 { String::new() } else { format!(" {}", clock(days.fract(), true)) };
                format!("{year}-{month:02}-{day:02}{time}")
            }
        }
    }
}

fn clock(days: f64, with_seconds: bool) -> String {
    let (sign, millis) = (if days < 0.0 { "-" } else { "" }, (days.abs() * 86_400_000.0).round() as u64);
    let seconds = match millis % 60_000 {
        0 if !with_seconds => String::new(),
        rest => format!(":{}{}", if rest < 10_000 { "0" } else { "" }, rest as f64 / 1000.0),
    };
    format!("{sign}{:02}:{:02}{seconds}", millis / 3_600_000, millis / 60_000 % 60)
}
