//! One HTML file with its style, script and data inside. It only shows what was worked out here.

use std::io::{self, Write};

use nq_sat_board::Puzzle;
use serde::Serialize;

const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

/// The files of one kind of page.
pub(crate) struct Template {
    /// Fills the markup with an escaped title, and with boards that hold no text of a user.
    pub(crate) body: fn(title: &str, boards: &str) -> String,
    pub(crate) style: &'static str,
    /// Modules, each after those that it imports.
    pub(crate) scripts: &'static [&'static str],
}

impl Template {
    /// Writes all that comes before the data, which must be JSON from [`write_json`].
    pub(crate) fn begin(&self, title: &str, boards: &str, out: &mut dyn Write) -> io::Result<()> {
        let title = escaped(title);
        write!(
            out,
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <link rel=\"icon\" href=\"data:,\">\n<title>{title}</title>\n\
             <style>\n{}{}</style>\n</head>\n<body>\n{}\
             <script type=\"application/json\" id=\"data\">",
            include_str!("page.css"),
            self.style,
            (self.body)(&title, boards),
        )
    }

    /// Writes all that comes after the data.
    pub(crate) fn end(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "</script>\n<script type=\"module\">")?;
        let shared = [include_str!("dom.js"), include_str!("board.js")];
        // The modules become one, so their imports have nothing left to do.
        for line in shared.iter().chain(self.scripts).flat_map(|module| module.lines()) {
            if !line.starts_with("import ") {
                writeln!(out, "{}", line.strip_prefix("export ").unwrap_or(line))?;
            }
        }
        writeln!(out, "</script>\n</body>\n</html>")
    }
}

/// The inside of an `svg` element: the board without its queens, in squares of side 1.
pub(crate) fn ground(puzzle: &Puzzle) -> io::Result<String> {
    let mut ground = Vec::new();
    nq_sat_formats::svg_ground(puzzle, &mut ground)?;
    Ok(String::from_utf8_lossy(&ground).into_owned())
}

/// Where the names of regions stand, as places of squares.
pub(crate) fn region_names(puzzle: &Puzzle) -> Vec<(usize, String)> {
    let mut names = puzzle.regions().map(nq_sat_formats::region_names).unwrap_or_default();
    names.retain(|(_, name)| !name.is_empty());
    names.into_iter().map(|(square, name)| (puzzle.shape().index(square), name)).collect()
}

/// JSON in which no text can end the element that holds it.
pub(crate) fn write_json(value: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(crate::json::line(value).replace('<', "\\u003c").as_bytes())
}

/// A page as an element of another document, such as a notebook, which its script cannot reach.
pub fn framed(page: &str) -> String {
    format!(
        r#"<iframe title="nq-sat" sandbox="allow-scripts" style="width:100%;height:640px;border:0" srcdoc="{}"></iframe>"#,
        escaped(page)
    )
}

pub(crate) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
