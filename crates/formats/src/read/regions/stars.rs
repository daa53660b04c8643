//! The size and the stars, where the text around a map gives them.

use crate::read::context::Context;
use crate::read::error::{ReadError, Result};
use crate::read::keys::agreed;
use crate::read::prose::is_comment;
use crate::read::title;
use crate::read::words::{integer, offset_of, words};

/// Numbers above a map of size n are that size, once or twice, and then its stars: `10 10 2`. Words
/// give the stars where they can mean nothing else.
pub(super) fn read(text: &str, n: u32, context: &mut Context) -> Result<Option<u32>> {
    let (top, mut header, mut stars) = (context.span(text).start, Vec::new(), None);
    let mut commented = None;
    for (line, piece) in context.rest(text) {
        let numbers = words(piece).flat_map(|word| word.split(['x', '×'])).map(integer);
        let numbers = numbers.collect::<Option<Vec<_>>>().filter(|_| offset_of(text, piece) < top);
        match (numbers, title::stars(piece)) {
            (_, said) if is_comment(piece) => commented = commented.or(said.map(|it| (line, it.0))),
            (Some(numbers), _)
                if numbers.len() < 4
                    && numbers.iter().all(|&it| it <= 100)
                    && (numbers[0] == i64::from(n) || !header.is_empty()) =>
            {
                header.extend(numbers.into_iter().map(|number| (line, number)));
                context.take(piece);
            }
            (_, Some((said, true))) => stars = agreed("the stars", stars, Some(said))?,
            _ => {}
        }
    }
    let sizes = header.iter().take(2).take_while(|it| it.1 == i64::from(n)).count();
    match header[sizes..] {
        [] => {}
        [(_, said)] => stars = agreed("the stars", stars, Some(said as u32))?,
        [(line, _), ..] => {
            let cause =
                format!("numbers above a map are its size, {n}, and its stars; write `stars = 2`");
            return Err(ReadError::at(line, cause));
        }
    }
    match commented {
        Some((line, said @ 2..)) if stars.or(context.asked.stars).is_none() => {
            let cause =
                format!("a comment does not give the stars; write `stars = {said}` or `stars = 1`");
            Err(ReadError::at(line, cause))
        }
        _ => Ok(stars),
    }
}
