//! The words that mean something in a title, a label or the header of a table.

use nq_sat_board::Rules;

/// What stands on a square.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Piece {
    #[default]
    Queen,
    Block,
    Pawn,
}

/// A word that can change a puzzle.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Term {
    Piece(Piece),
    Rules(Rules),
    /// It tells of something that only the squares themselves could say, or that no puzzle has.
    Foreign,
}

/// Each holds with a final s too.
const TERMS: [(Term, &str); 8] = [
    (Term::Piece(Piece::Block), "block blocked forbidden hole wall obstacle"),
    (Term::Piece(Piece::Pawn), "pawn"),
    (Term::Rules(Rules::TORUS), "torus toroidal modular wrap wraparound"),
    (Term::Rules(Rules::SUPERQUEENS), "superqueen super amazon knight"),
    (Term::Rules(Rules::DOMINATE), "dominate dominating domination"),
    (Term::Rules(Rules::INDEPENDENT), "independent"),
    (Term::Rules(Rules::REGIONS), "region star starbattle"),
    (
        Term::Foreign,
        "avoid reserved excluded except banned unavailable corner rook bishops kings cylinder",
    ),
];

/// Alone, these say that squares are queens.
const QUEENS: &str = "queen given fix fixed placed q";

/// These cannot say that squares are anything else.
const PLAIN: &str = "n x by puzzle problem board chessboard grid matrix array list square cell col \
    column position placement state start initial solution answer result my the a an of for at on is are";

/// The words and the numbers of a text, in lower case.
pub(super) fn tokens(text: &str) -> Vec<String> {
    let chars = Vec::from_iter(text.to_lowercase().chars());
    let runs = chars.chunk_by(|a, b| {
        (a.is_alphabetic(), a.is_numeric()) == (b.is_alphabetic(), b.is_numeric())
    });
    runs.filter(|run| run[0].is_alphanumeric()).map(String::from_iter).collect()
}

/// Whether a list with spaces has this word, or has it but for a final s.
pub(super) fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word || word.strip_suffix('s') == Some(known))
}

pub(super) fn term(word: &str) -> Option<Term> {
    TERMS.iter().find(|(_, list)| is_among(list, word)).map(|(term, _)| *term)
}

pub(super) fn has_term(text: &str) -> bool {
    tokens(text).iter().any(|word| term(word).is_some())
}

/// Whether a text has only numbers, words that change nothing, and those of this list.
pub(super) fn is_plain_but(text: &str, more: &str) -> bool {
    tokens(text).iter().all(|word| {
        word.starts_with(char::is_numeric)
            || [PLAIN, QUEENS, more].iter().any(|it| is_among(it, word))
    })
}

/// What the squares after a label such as `Blocked cells:` or `Queen 2:` are.
pub(super) fn piece(label: &str) -> Option<Piece> {
    let mut found = None;
    for word in &tokens(label) {
        let piece = match term(word) {
            Some(Term::Piece(piece)) => piece,
            _ if is_among(QUEENS, word) => Piece::Queen,
            _ if is_among("square cell position at on the", word) => continue,
            _ if word.starts_with(char::is_numeric) && label.to_lowercase().contains("queen ") => {
                continue;
            }
            _ => return None,
        };
        if found.replace(piece).is_some_and(|other| other != piece) {
            return None;
        }
    }
    found
}
