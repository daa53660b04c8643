//! From the bytes of a file, as any editor saves them, to text with `\n` line ends.

use std::io::{self, Read};

use anstream::adapter::strip_str;
use encoding_rs::UTF_8;
use nq_sat_board::ensure_memory;

const BLOCK: usize = 1 << 16;
/// The longest file that is read.
pub const MAX_FILE_BYTES: u64 = 2 << 30;

/// Reads UTF-8, or UTF-16 with a byte-order mark. Any other byte becomes U+FFFD. `length` is the file's size, if known.
///
/// # Errors
/// If `input` fails, or is binary data, longer than 2 GiB or too large for memory.
pub fn load_text(input: impl Read, length: Option<u64>) -> io::Result<String> {
    check_length(length.unwrap_or(0))?;
    let mut bytes = Vec::new();
    reserve(&mut bytes, length.unwrap_or(0) as usize + BLOCK)?;
    load(input, bytes, |_| false)
}

/// Reads a formula in any language, which may be huge, only as far as the end of its header.
///
/// # Errors
/// If `input` fails, or is binary data, longer than 2 GiB or too large for memory.
pub fn load_header(input: impl Read) -> io::Result<String> {
    load_until(input, &["\np ", " nq-sat end"])
}

fn load_until(input: impl Read, marks: &[&str]) -> io::Result<String> {
    let mut seen = false;
    // One more block follows, so that the line is whole.
    load(input, Vec::new(), |tail| {
        let has = |mark: &&str| tail.windows(mark.len()).any(|window| window == mark.as_bytes());
        let found = marks.iter().any(has);
        std::mem::replace(&mut seen, found)
    })
}

fn check_length(length: u64) -> io::Result<()> {
    match length {
        ..=MAX_FILE_BYTES => Ok(()),
        _ => Err(io::Error::other("the file is past the limit of 2 GiB; try a part of it")),
    }
}

fn reserve(bytes: &mut Vec<u8>, more: usize) -> io::Result<()> {
    // Decoding may need a second copy.
    ensure_memory(2 * (bytes.len() + more) as u64, "the file").map_err(io::Error::other)?;
    bytes.reserve_exact(more);
    Ok(())
}

fn load(
    mut input: impl Read,
    mut bytes: Vec<u8>,
    mut enough: impl FnMut(&[u8]) -> bool,
) -> io::Result<String> {
    loop {
        let start = bytes.len();
        if bytes.capacity() - start < BLOCK {
            reserve(&mut bytes, start / 2 + BLOCK)?;
        }
        let got = input.by_ref().take(BLOCK as u64).read_to_end(&mut bytes)?;
        check_length(bytes.len() as u64)?;
        if start == 0 && UTF_8.decode(&bytes).0.bytes().any(|byte| byte < 7) {
            let cause = "this is binary data, not text; save it as CSV or plain text, in UTF-8";
            return Err(io::Error::other(cause));
        }
        if got < BLOCK || enough(&bytes[start.saturating_sub(16)..]) {
            // A long listing is plain, and is not copied.
            if is_plain(&bytes) {
                return String::from_utf8(bytes).map_err(io::Error::other);
            }
            return Ok(normalise(&UTF_8.decode(&bytes).0));
        }
    }
}

fn is_plain(bytes: &[u8]) -> bool {
    let is_plain = |byte: u8| (byte == b'\n') | (byte == b'\t') | (b' '..=b'~').contains(&byte);
    bytes.chunks(64).all(|chunk| chunk.iter().fold(true, |ok, &byte| ok & is_plain(byte)))
}

/// Undoes what word processors and web pages do to plain text.
fn normalise(text: &str) -> String {
    if is_plain(text.as_bytes()) {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    // A board that was captured from a terminal has its colours.
    let mut chars = strip_str(text).flat_map(str::chars).peekable();
    while let Some(c) = chars.next() {
        match c {
            '\r' => {
                while chars.clone().take(2).eq(['\r', '\n']) {
                    chars.next();
                }
                chars.next_if_eq(&'\n');
                plain.push('\n');
            }
            '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => plain.push('\n'),
            '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {}
            '\u{fe0e}' | '\u{fe0f}' => {}
            '…' => plain.push_str("..."),
            '‐'..='—' | '−' => plain.push('-'),
            '“' | '”' | '„' => plain.push('"'),
            '‘' | '’' => plain.push('\''),
            '！'..='～' => plain.push((c as u32 - 0xfee0) as u8 as char),
            '\n' | '\t' => plain.push(c),
            _ if c.is_whitespace() => plain.push(' '),
            _ => plain.push(c),
        }
    }
    plain
}
