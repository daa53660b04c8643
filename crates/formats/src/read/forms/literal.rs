//! An object as Python prints it or as JavaScript has it, in the spelling of JSON.

use crate::read::context::Context;
use crate::read::prose::{is_comment, is_decoration, is_prose};

/// JSON stays as it is, but for the case of its keys. Comments and the headings between objects are left
/// out, and every line keeps its number.
pub(super) fn as_json(text: &str, json: &mut String, context: &mut Context) {
    for line in text.split_inclusive('\n') {
        if is_comment(line.trim())
            || (!line.contains(['"', '{', '}', '[', ']', ','])
                && (is_prose(line) || is_decoration(line)))
        {
            json.push('\n');
            continue;
        }
        context.take(line);
        let mut rest = line;
        while let Some(at) = rest.find(|c: char| c.is_ascii_alphabetic() || "\"'()]}/".contains(c))
        {
            json.push_str(&rest[..at]);
            rest = &rest[at + token(&rest[at..], json)..];
        }
        json.push_str(rest);
    }
}

/// Adds the token at the start of a text, and gives its length.
fn token(text: &str, json: &mut String) -> usize {
    let (length, word) = match text.chars().next() {
        Some('(') => {
            json.push('[');
            return 1;
        }
        Some(closing @ (')' | ']' | '}')) => {
            if let Some(comma) = json.trim_end().strip_suffix(',').map(str::len) {
                json.remove(comma);
            }
            json.push(if closing == '}' { '}' } else { ']' });
            return 1;
        }
        Some('/') if text.starts_with("//") => return text.trim_end().len(),
        Some(quote @ ('"' | '\'')) => {
            let mut is_escaped = false;
            let ends = |c| {
                !std::mem::take(&mut is_escaped) && {
                    is_escaped = c == '\\';
                    c == quote
                }
            };
            let Some(end) = text[1..].find(ends) else {
                json.push_str(text);
                return text.len();
            };
            (end + 2, &text[1..=end])
        }
        _ => {
            let end = text
                .find(|c: char| !c.is_ascii_alphabetic() && c != '_')
                .unwrap_or(text.len())
                .max(1);
            (end, &text[..end])
        }
    };
    let (is_key, is_quoted) = (text[length..].trim_start().starts_with(':'), length > word.len());
    let word =
        if is_key || !is_quoted { word.to_ascii_lowercase() } else { word.replace("\\'", "'") };
    if is_quoted || is_key {
        json.extend(["\"", &word, "\""]);
    } else {
        json.push_str(if word == "none" { "null" } else { &word });
    }
    length
}
