//! Cuts a line into words or fields, and reads numbers.

/// A whole number. Spreadsheets and numpy write those as `4.0`, `4.` or `4E+00` too.
/// One too large for the type saturates, and so fails whichever range check comes next.
#[inline]
pub(super) fn integer(word: &str) -> Option<i64> {
    if let Ok(value) = word.parse() {
        return Some(value);
    }
    let digits = word.strip_prefix('-').unwrap_or(word);
    digits.bytes().next().filter(u8::is_ascii_digit)?;
    // `1.000` may be a thousand, and `5.2` is no number of rows.
    let grouped = digits.split_once('.').is_some_and(|(_, tail)| tail.len() == 3);
    let value = word.parse::<f64>().ok().filter(|value| value.fract() == 0.0)?;
    let is_plain = digits.contains(['.', '+']) || !digits.contains(['e', 'E']);
    (is_plain && !grouped).then_some(value as i64)
}

#[inline]
pub(super) fn is_separator(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\n' | '\r' | ',' | ';' | '|' | '"' | '\'')
        || matches!(c, '(' | ')' | '[' | ']' | '{' | '}')
}

/// What stands between spaces, delimiters, quotes and brackets.
#[inline]
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    // By bytes, since a list may have millions of words and every separator is ASCII.
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = &rest[rest.bytes().position(|byte| !is_separator(byte.into()))?..];
        let end = rest.bytes().position(|byte| is_separator(byte.into())).unwrap_or(rest.len());
        let word;
        (word, rest) = rest.split_at(end);
        Some(word)
    })
}

/// Each character, as a word.
pub(super) fn side_by_side(run: &str) -> impl Iterator<Item = &str> {
    run.split_inclusive(|_| true)
}

fn unquoted(field: &str) -> &str {
    field.trim().trim_matches(['"', '\'']).trim()
}

/// What parts the cells of a line. One in quotes is text.
pub(super) fn delimiter(line: &str) -> Option<u8> {
    let bare = line.split('"').step_by(2 - line.matches('"').count() % 2);
    [b'|', b';', b',', b'\t']
        .into_iter()
        .find(|&it| bare.clone().any(|text| text.contains(it as char)))
}

/// The trimmed fields of one line of CSV, or `None` if the line has no delimiter.
pub(super) fn fields(line: &str) -> Option<Vec<&str>> {
    fields_by(delimiter(line)?, line)
}

pub(super) fn fields_by(delimiter: u8, line: &str) -> Option<Vec<&str>> {
    // Without quotes CSV is a split, and building the parser would cost far more than the line.
    if !line.contains('"') {
        return Some(line.split(delimiter as char).map(unquoted).collect());
    }
    let mut reader = csv_core::ReaderBuilder::new().delimiter(delimiter).build();
    let mut scratch = vec![0; line.len() + 1];
    let (mut rest, mut fields) = (line, Vec::new());
    loop {
        let (result, read, _) = reader.read_field(rest.as_bytes(), &mut scratch);
        let ended = matches!(result, csv_core::ReadFieldResult::Field { record_end: false });
        let field = rest.get(..read - usize::from(ended && read > 0))?;
        fields.push(unquoted(field));
        rest = &rest[read..];
        if !ended {
            return Some(fields);
        }
    }
}

/// The byte at which `part` begins. It must be a slice of `text`.
pub(super) fn offset_of(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The line, from 1, on which `part` begins. It must be a slice of `text`.
pub(super) fn line_of(text: &str, part: &str) -> usize {
    1 + text.as_bytes()[..offset_of(text, part)].iter().filter(|&&byte| byte == b'\n').count()
}

/// One of our own patterns.
pub(super) fn pattern(source: &str) -> regex_lite::Regex {
    regex_lite::Regex::new(source).expect("our patterns are valid")
}
