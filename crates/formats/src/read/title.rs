//! A title is a line of words that cannot change the puzzle.

use std::sync::LazyLock;

use nq_sat_board::{Puzzle, Rules};
use regex_lite::{Captures, Regex};

use super::context::{Context, Total};
use super::marks::is_run;
use super::prose::is_prose;
use super::square::{algebraic, square_words};
use super::terms::{Piece, Term, is_plain_but, term, tokens};
use super::words::{pattern, side_by_side, words};

const SPELLED: &str = "one two three four five six seven eight nine ten eleven twelve";
const IS_DATA: &str = "is neither a title nor a part of this board; mend it";

/// What a number in a line of words stands for.
#[derive(Clone, Copy, PartialEq)]
enum Claim {
    Nothing,
    Shape,
    Side,
    SideOrQueens,
    Queens,
    StarsOrSerial,
    StarsKey,
    /// They may be a rating too.
    Stars,
    Total,
    Setting,
    Square,
    Data,
}

/// The first that matches uses the words up. `#` is a number, `@` one that may be spelled, `~` the sign
/// after a key, `%` a word for solutions, and `&` one that may stand before that.
const CLAIMS: [(Claim, &str); 18] = [
    (Claim::Nothing, r"\d+([.:]\d+)+|\bno (two|2)\b|0x0|(placed \d+|attacking) queens"),
    (
        Claim::Data,
        r"^solution \d+: *[^\s(-]|\bno queens? (on|in|at)\b|\b(0|zero).based|from zero|double star",
    ),
    (Claim::Shape, r"# ?(?:[x×*\x{fffd}]|by) ?#"),
    (Claim::Stars, r"@ (?:queens? |stars? )?(?:per|(?:in|on|for) each) (?:row|col|region|line)"),
    (Claim::SideOrQueens, r"@-(?:super)?queens?\b"),
    (Claim::Queens, r"@ ?(?:more |super ?)?queens?\b"),
    (Claim::StarsOrSerial, r"# star battle|star battle \(#\)"),
    (Claim::Stars, r"@[ -]?(?:stars?\b|[★⭐]|\*(?:[ )]|$))"),
    (Claim::StarsKey, r"\b(?:(?:n|nb|num|number.of)?_?stars(?:.?per.?\w+)?|stars?_?count)(?:~| )@"),
    (Claim::Stars, r"star(?:s|_\w+)?~#"),
    (
        Claim::Side,
        r"\b(?:n|size|side|order|dimension|width|height|rows|columns)(?:~| | of )@\b|# regions",
    ),
    (Claim::Total, r"(?:^\W*|[:,=(] ?|\b(?:found|are|of|all|total|has|have) )@ (?:& )?%"),
    (
        Claim::Total,
        r"(?:^|[,;|])\W*(?:&[\W_]*)*(?:%|total|count)(?:\W+&)*\W*(?:[:=]|\b(?:is|are|of)) ?#",
    ),
    (Claim::Total, r"^total # ?$"),
    (Claim::Queens, r"queens?(?: to place|.?count)?~#"),
    (Claim::Setting, r"(?:= ?-?|\bk~)#|\d\]? ?="),
    (Claim::Square, r"\b(?:row|col|column|rank|file) ?#"),
    (Claim::Square, r"\b#[ ,;|\t]+#\b"),
];
const BOARDS: &str = r"(?:solutions|solution\(s\)|boards|models|configurations|arrangements|ways)";
const CLASSES: &str = "unique|distinct|fundamental|different";
const FILLERS: &str =
    "the|a|total|num|number|no|of|found|valid|possible|solution|for|in|to|place|problem|board";

static PATTERNS: LazyLock<[(Claim, Regex); 18]> = LazyLock::new(|| {
    let spelled = format!(r"\b(\d+|{})", SPELLED.replace(' ', "|"));
    CLAIMS.map(|(claim, source)| {
        let source = source.replace('#', r"(\d+)").replace('@', &spelled).replace('%', BOARDS);
        let source = source.replace('&', &format!("(?:{FILLERS}|{CLASSES})"));
        (claim, pattern(&source.replace('~', r#""? ?[:=] ?"#)))
    })
});

/// Each with its first and its last number.
fn claims(line: &str) -> Vec<(Claim, [u64; 2])> {
    let (mut line, mut claims) = (line.to_lowercase(), Vec::new());
    let number = |word: &str| {
        word.parse().ok().or_else(|| Some(1 + SPELLED.split(' ').position(|it| it == word)? as u64))
    };
    for (claim, pattern) in &*PATTERNS {
        let rest = pattern.replace_all(&line, |found: &Captures| {
            let mut numbers = found.iter().skip(1).flatten().filter_map(|it| number(it.as_str()));
            let first = numbers.next().unwrap_or(u64::MAX);
            claims.push((*claim, [first, numbers.last().unwrap_or(first)]));
            "."
        });
        line = rest.into();
    }
    claims
}

/// The stars that a line beside a map speaks of, and whether it can mean nothing else.
pub(super) fn stars(line: &str) -> Option<(u32, bool)> {
    let is_plain = is_plain_but(line, &format!("{SPELLED} star battle per row in each region"));
    let (claim, [stars, _]) =
        claims(line).into_iter().find(|it| [Claim::Stars, Claim::StarsKey].contains(&it.0))?;
    Some((stars.try_into().ok()?, claim == Claim::StarsKey || is_plain))
}

/// Takes a line as a title of this board, or says why it is none. It gives whether the line would be
/// one with any other numbers too.
pub(super) fn take(
    line: usize,
    text: &str,
    board: &Puzzle,
    context: &mut Context,
) -> Result<bool, String> {
    let (rules, queens) = context.asked.puzzle.unwrap_or((board.rules(), board.queens()));
    let [height, width] = [board.shape().height, board.shape().width].map(u64::from);
    let queens = queens.map(u64::from);
    let stars = queens.filter(|_| rules == Rules::REGIONS).map_or(1, |queens| queens / height);
    let claims = claims(text);
    let is_key = text.contains(['=', ':']) && text.contains(char::is_alphabetic);
    let has_words = is_prose(text) || is_key || claims.iter().any(|it| it.0 == Claim::Stars);
    if !has_words || has_data(text, board) {
        return Err(IS_DATA.into());
    }
    for &(claim, [number, last]) in &claims {
        let key = match claim {
            Claim::Shape if [number, last] != [height, width] => format!("n = {number}x{last}"),
            Claim::Side if number != height && number != width => format!("n = {number}"),
            Claim::SideOrQueens if number == height => continue,
            Claim::Queens if queens.is_none() && !context.is_puzzle => continue,
            Claim::Queens | Claim::SideOrQueens if queens != Some(number) => {
                format!("queens = {number}")
            }
            Claim::StarsOrSerial if number > height / 4 => continue,
            Claim::Stars | Claim::StarsKey | Claim::StarsOrSerial if number != stars => {
                format!("stars = {number}")
            }
            Claim::Setting if context.is_puzzle => {
                return Err("has a key other than n, rules, queens and stars; mend it".into());
            }
            Claim::Square if number.max(last) <= height.max(width) => return Err(IS_DATA.into()),
            Claim::Data => return Err(IS_DATA.into()),
            Claim::Total => {
                let may_be_classes =
                    CLASSES.split('|').any(|word| text.to_lowercase().contains(word));
                context.totals.push(Total { line, boards: number, may_be_classes });
                continue;
            }
            _ => continue,
        };
        return Err(format!("is not true of the puzzle as it is read; write `{key}` if so meant"));
    }
    // Blocked squares cannot make a board wrong unless they are named, and a map has its walls.
    let has_blocks = !board.blocked().is_empty() || !context.is_puzzle || rules == Rules::REGIONS;
    let has_pawns = !board.pawns().is_empty() || context.asked.puzzle.is_some();
    for word in tokens(text) {
        let advice = match term(&word) {
            Some(Term::Rules(Rules::DOMINATE)) if rules.is_domination() => continue,
            Some(Term::Rules(named)) if named != rules => &format!("write `rules = {named}`"),
            Some(Term::Piece(Piece::Block)) if !has_blocks => "draw blocked squares as #",
            Some(Term::Piece(Piece::Pawn)) if !has_pawns => "draw pawns as P",
            Some(Term::Foreign) => "say that with blocked squares or `rules =`",
            _ => continue,
        };
        return Err(format!("says `{word}`, which would change the puzzle; {advice}"));
    }
    Ok(claims.iter().all(|it| it.0 == Claim::Nothing))
}

/// A square, a list of digits, a row of marks or of labels, or an object.
fn has_data(text: &str, board: &Puzzle) -> bool {
    let shape = board.shape();
    let is_column = |c: char| c.to_digit(10).is_some_and(|it| (1..=shape.width).contains(&it));
    let is_data = |word: &str| {
        let is_list = word.len() == shape.height as usize && word.chars().all(is_column);
        let is_row = is_run(word) && word.contains(['Q', '♛']);
        let is_labels = word.bytes().all(|it| it.is_ascii_uppercase()) || word == text;
        let square = algebraic(word.trim_end_matches(['.', '!', ':']), shape);
        (word.len() > 3 && (is_list || is_row))
            || (is_labels && are_alike(side_by_side(word.trim_matches(['-', '=', '*', '.', '!']))))
            || square.is_some_and(|it| it.is_ok())
    };
    let is_object = text.starts_with('{') && text.ends_with('}');
    is_object || are_alike(words(text)) || square_words(text).any(is_data)
}

/// Many neighbours are alike in the row of a map, and in no word.
fn are_alike<'a>(labels: impl Iterator<Item = &'a str>) -> bool {
    let labels = Vec::from_iter(labels.take(100));
    labels.len() > 3 && 3 * labels.windows(2).filter(|it| it[0] == it[1]).count() > labels.len()
}
