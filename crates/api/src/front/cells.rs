//! Users' text where it must stay text: on a terminal, and in a spreadsheet.

use std::io::{self, Write};

/// Spells out the characters that would command a terminal or reorder a line.
pub fn inert(text: &str) -> String {
    let mut inert = String::with_capacity(text.len());
    for c in text.chars() {
        let reorders = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}');
        if c.is_control() || reorders {
            inert.extend(c.escape_default());
        } else {
            inert.push(c);
        }
    }
    inert
}

/// What makes a spreadsheet run a cell as a formula, also in the full-width forms of East Asian ones.
const FORMULA: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// Writes one row of CSV, in which no cell is a formula.
pub(crate) fn csv_row(cells: &[impl AsRef<str>], out: &mut dyn Write) -> io::Result<()> {
    let safe = |cell: &str| {
        let cell = inert(cell);
        let pieces = cell.split(';').map(|piece| {
            let mark = if piece.trim_start().starts_with(FORMULA) { "'" } else { "" };
            format!("{mark}{piece}")
        });
        // In much of Europe a spreadsheet starts a cell at each semicolon, in quotes or not.
        pieces.collect::<Vec<_>>().join(";")
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(cells.iter().map(|cell| safe(cell.as_ref())))?;
    out.write_all(&writer.into_inner().map_err(io::Error::other)?)
}

/// A cell as it was before [`csv_row`] marked it as text.
pub(crate) fn unmarked(cell: &str) -> String {
    let pieces = cell.split(';').map(|piece| match piece.strip_prefix('\'') {
        Some(rest) if rest.trim_start().starts_with(FORMULA) => rest,
        _ => piece,
    });
    pieces.collect::<Vec<_>>().join(";")
}
