//! Which form a text is in.

use nq_sat_rules::Problem;

use super::lines::is_comment;
use super::marks::{Cell, cell};
use super::{
    Context, Form, Lines, ReadError, ReadErrorKind, Reader, Result, Source, forms, regions, source,
    words,
};

/// The boards of a text whose form is not named, and whether they are a map by a guess.
pub(super) fn recognised(
    source: &Source,
    fresh: &Context,
    context: &mut Context,
) -> (Result<Vec<Problem>>, bool) {
    if let Some(boards) =
        regions::drawn(source.text, context).or_else(|| regions::answer(source.text, context))
    {
        return (boards, false);
    }
    for form in forms::for_narrow(source, fresh.rectangle()) {
        match in_any_form(source, Some(form), context) {
            Ok(boards) => return (Ok(boards), false),
            Err(_) => *context = fresh.clone(),
        }
    }
    let boards = in_any_form(source, None, context)
        .or_else(|error| beside_titles(source.text, fresh, context).ok_or(error));
    let boards = boards.and_then(|boards| as_wanted(boards, context));
    match regions::instead(source, &boards, fresh.clone(), context) {
        Some((map, is_guess)) => (map.map(|map| vec![map]), is_guess),
        None => (boards, false),
    }
}

/// A title such as `P1` or `pp. 12` is mostly marks. It is one if the boards beside it have no pawns.
fn beside_titles(text: &str, fresh: &Context, context: &mut Context) -> Option<Vec<Problem>> {
    let is_title = |line: &str| {
        let characters = words::words(line).flat_map(|word| word.split_inclusive(|_| true));
        let cells: Vec<_> = characters.take(12).map(cell).collect();
        let unknown = cells.iter().filter(|&&cell| cell == Cell::Unknown).count();
        let is_row = cells.contains(&Cell::Empty) && unknown == 0;
        cells.contains(&Cell::Pawn)
            && !is_row
            && 2 * unknown < cells.len()
            && !line.contains([',', ';', '|'])
    };
    let (line, title) =
        (1..).zip(text.lines()).take(source::TOP_LINES).find(|(_, line)| is_title(line))?;
    let rest: String =
        text.split_inclusive('\n').map(|line| if is_title(line) { "\n" } else { line }).collect();
    let mut second = fresh.clone();
    second.note_skipped(line, title);
    let (form, boards) = in_one_form(&Source::new(&rest), None, &mut second).ok()??;
    // Beside squares, `p1` is one of them.
    let is_whole = form.name != "squares" && !boards.is_empty();
    if !is_whole || boards.iter().any(|board| !board.pawns().is_empty()) {
        return None;
    }
    *context = second;
    Some(boards)
}

/// A title loses nothing, unless it names squares or a map that the puzzle lacks.
pub(super) fn note_unread(text: &str, puzzle: &Problem, context: &mut Context) {
    let (base, has_walls) = (context.base().unwrap_or_default(), regions::top(text).contains('┏'));
    let is_drawn = context.is_drawn || (puzzle.regions().is_some() && !text.contains('{'));
    let lines = (1..).zip(regions::top(text).lines().map(str::trim));
    for (line, text) in lines.filter(|(_, text)| !is_comment(text)) {
        let is_lost = (is_drawn && forms::names_more(text, puzzle, base))
            || (puzzle.regions().is_none() && regions::is_address(text))
            || (has_walls && text.starts_with("{\""));
        if is_lost {
            context.note(&format!(
                "line {line}, `{text:.40}`, is not read: the board does not have what it names"
            ));
        }
    }
}

pub(super) fn in_any_form(
    source: &Source,
    named: Option<Form>,
    context: &mut Context,
) -> Result<Vec<Problem>> {
    match in_one_form(source, named, context)? {
        Some((_, boards)) if !boards.is_empty() => Ok(boards),
        tried => Err(no_board(source.text, tried.map(|(form, _)| form))),
    }
}

pub(super) fn as_wanted(boards: Vec<Problem>, context: &Context) -> Result<Vec<Problem>> {
    if context.wants_one() && boards.len() != 1 {
        let cause = format!("the file holds {} boards, and a puzzle is one", boards.len());
        return Err(ReadError::new(cause).of_kind(ReadErrorKind::SeveralBoards));
    }
    Ok(boards)
}

/// Reads the text in the form that is named, or else in the first that recognises it.
fn in_one_form(
    source: &Source,
    named: Option<Form>,
    context: &mut Context,
) -> Result<Option<(Form, Vec<Problem>)>> {
    let (mut sorted, mut tried) = (None, None);
    for &form in named.as_ref().map_or(Form::ALL, std::slice::from_ref) {
        let before = context.clone();
        let boards = match form.reader {
            Reader::OfText { detect, read } => {
                (named.is_some() || detect(source)).then(|| read(source, context))
            }
            Reader::OfLines { detect, read } => {
                let lines = match &sorted {
                    Some(lines) => lines,
                    None => sorted.insert(Lines::sort(source.text)?),
                };
                (named.is_some() || detect(lines)).then(|| read(lines, context))
            }
        };
        match boards.transpose()? {
            Some(boards) if !boards.is_empty() => return Ok(Some((form, boards))),
            Some(none) => (*context, tried) = (before, tried.or(Some((form, none)))),
            None => {}
        }
    }
    Ok(tried)
}

fn no_board(text: &str, form: Option<Form>) -> ReadError {
    let expected = form
        .map_or("a grid, a list, squares, FEN, JSON, ASP, CSPLib or a solver's values", Form::name);
    let error = match (1..).zip(text.lines()).find(|(_, line)| !line.trim().is_empty()) {
        None => ReadError::new("the file is empty"),
        Some((line, text)) => ReadError::at(
            line,
            format!("found no board in `{:.40}` or below it; expected {expected}", text.trim()),
        ),
    };
    error.of_kind(ReadErrorKind::NoBoard)
}
