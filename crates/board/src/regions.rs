//! A map of regions.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::{PuzzleError, Shape, Square};

/// The widest name that fits into the wall above a square of a drawn board.
const LONGEST_NAME: usize = 3;

/// Colours by word, with a name that fits into a wall, and the initial that people use.
const COLOURS: [(&str, &str, &str); 17] = [
    ("red", "red", "R"),
    ("orange", "ora", "O"),
    ("yellow", "yel", "Y"),
    ("green", "grn", "G"),
    ("blue", "blu", "B"),
    ("purple", "pur", "P"),
    ("brown", "brn", "N"),
    ("grey", "gry", ""),
    ("gray", "gra", ""),
    ("black", "blk", "K"),
    ("white", "wht", "W"),
    ("cyan", "cyn", "C"),
    ("teal", "tea", "T"),
    ("pink", "pnk", ""),
    ("lime", "lim", "L"),
    ("magenta", "mag", "M"),
    ("violet", "vio", "V"),
];

/// No longer word is shown as a region's.
const LONGEST_WORD: usize = 20;

/// The n regions of an n×n board. They count from 0, in the order in which the rows meet them, and
/// need not be connected. A hole is a square in no region.
#[derive(Clone, Debug)]
pub struct Regions(Arc<Map>);

#[derive(Clone, Debug)]
struct Map {
    shape: Shape,
    cells: Vec<Option<u32>>,
    names: Vec<String>,
    /// The labels, if most are colours. Otherwise there are none.
    words: Vec<String>,
}

impl Regions {
    /// The map with these labels, row by row, and `None` for a hole. Short labels become the names
    /// of the regions. Any others give way to letters, so a name is always safe to show.
    ///
    /// # Errors
    /// Unless there are n × n labels, which name n regions.
    pub fn new(n: u32, labels: &[Option<impl AsRef<str>>]) -> Result<Self, PuzzleError> {
        let shape = Shape::from(n);
        if labels.len() != shape.area() {
            let map = Shape { height: labels.len().div_ceil(n.max(1) as usize) as u32, width: n };
            return Err(PuzzleError::MapSize { map, shape });
        }
        let (mut numbers, mut names) = (HashMap::new(), Vec::new());
        let mut number = |label| {
            *numbers.entry(label).or_insert_with(|| {
                names.push(String::from(label));
                names.len() as u32 - 1
            })
        };
        let cells = labels.iter().map(|label| Some(number(label.as_ref()?.as_ref()))).collect();
        if names.len() != n as usize {
            return Err(PuzzleError::RegionCount { found: names.len() as u32, n });
        }
        let words = colour_words(&names);
        if !words.is_empty() {
            names = words.iter().map(|word| shortened(word)).collect();
        }
        let are_distinct = names.iter().collect::<HashSet<_>>().len() == names.len();
        if !are_distinct
            || !names.iter().all(|name| is_short(name)) && !names.iter().all(|name| is_emoji(name))
        {
            names = (0..n).map(letters).collect();
        }
        Ok(Self(Map { shape, cells, names, words }.into()))
    }

    /// A copy of the map, with its regions named A, B and so on.
    pub fn lettered(&self) -> Self {
        let names = (0..self.0.shape.height).map(letters).collect();
        Self(Map { names, words: Vec::new(), ..Map::clone(&self.0) }.into())
    }

    /// The size of the board.
    pub fn shape(&self) -> Shape {
        self.0.shape
    }

    /// The region of a square, or `None` for a hole.
    pub fn of(&self, square: Square) -> Option<u32> {
        if self.0.shape.contains(square) { self.0.cells[self.0.shape.index(square)] } else { None }
    }

    /// What a region is called: up to three letters and digits, or one emoji of double width.
    pub fn name(&self, region: u32) -> String {
        self.0.names.get(region as usize).cloned().unwrap_or_else(|| letters(region))
    }

    /// What a sentence calls a region, if the map was typed in colour words.
    pub fn word(&self, region: u32) -> Option<&str> {
        self.0.words.get(region as usize).map(String::as_str)
    }

    /// The colour that a region's label names, such as `purple` for `Light purple` or, among other
    /// initials, for `P`.
    pub fn colour(&self, region: u32) -> Option<&'static str> {
        if let Some(word) = self.word(region) {
            return colour_in(word);
        }
        let of_initial = |name: &String| COLOURS.iter().find(|it| it.2.eq_ignore_ascii_case(name));
        let initials = self.0.names.iter().filter_map(of_initial).count();
        // Regions that are lettered from A on have a B, a C and a G too.
        let has_a = self.0.names.iter().any(|name| name.eq_ignore_ascii_case("a"));
        let are_initials = !has_a && 3 * initials >= 2 * self.0.names.len();
        Some(of_initial(self.0.names.get(region as usize).filter(|_| are_initials)?)?.0)
    }

    /// What a region is called in ASCII: its name, or letters in place of an emoji.
    pub fn ascii_name(&self, region: u32) -> String {
        let name = self.name(region);
        if name.is_ascii() { name } else { letters(region) }
    }

    /// Whether a square is in no region.
    pub fn is_hole(&self, square: Square) -> bool {
        self.of(square).is_none()
    }

    /// The squares in no region.
    pub fn holes(&self) -> impl Iterator<Item = Square> {
        self.0.shape.squares().filter(|&square| self.is_hole(square))
    }
}

/// Names aside.
impl PartialEq for Regions {
    fn eq(&self, other: &Self) -> bool {
        self.0.cells == other.0.cells
    }
}

impl Eq for Regions {}

fn colour_in(label: &str) -> Option<&'static str> {
    let label = label.to_ascii_lowercase();
    COLOURS.iter().find(|(word, short, _)| label.ends_with(word) || label == *short).map(|it| it.0)
}

/// The labels in full, if they are plain words of which half or more are colours.
fn colour_words(labels: &[String]) -> Vec<String> {
    let is_plain = |label: &String| {
        label.len() <= LONGEST_WORD
            && label.chars().all(|c| c.is_ascii_alphabetic() || " -_".contains(c))
    };
    let colours = labels.iter().filter_map(|label| colour_in(label)).count();
    if !labels.iter().all(is_plain) || 2 * colours < labels.len() {
        return Vec::new();
    }
    let in_full = |label: &String| COLOURS.iter().find(|it| it.1 == label).map(|it| it.0.into());
    labels.iter().map(|label| in_full(label).unwrap_or(label.clone())).collect()
}

fn shortened(word: &str) -> String {
    let known =
        COLOURS.iter().find(|it| it.0.eq_ignore_ascii_case(word) && word.len() > LONGEST_NAME);
    known.map_or_else(
        || word.chars().filter(char::is_ascii_alphabetic).take(LONGEST_NAME).collect(),
        |it| it.1.into(),
    )
}

fn is_short(name: &str) -> bool {
    (1..=LONGEST_NAME).contains(&name.len())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

/// The coloured squares, discs and hearts.
fn is_emoji(name: &str) -> bool {
    let is_coloured = |c| matches!(c, '🟠'..='🟫' | '⬛' | '⬜' | '⚪' | '⚫' | '🔴' | '🔵' | '💙'..='💜' | '🖤' | '🤍' | '🤎' | '🧡');
    name.chars().count() == 1 && name.chars().all(is_coloured)
}

/// A to Z, and then AA, AB and so on.
fn letters(region: u32) -> String {
    let before = (region / 26).checked_sub(1).map(letters).unwrap_or_default();
    format!("{before}{}", char::from(b'A' + (region % 26) as u8))
}
