//! The queens that every solution has.

use nq_sat_board::Square;
use nq_sat_rules::Board;

use crate::ask::Result;

/// Finds a solution that has the first squares and avoids the second.
type Ask<'a> = &'a mut dyn FnMut(&[Square], &[Square]) -> Result<Option<Board<'static>>>;

/// Those queens of one solution that all have, sorted, and a second solution if there is one.
pub(crate) fn forced(
    mut in_all: Vec<Square>,
    ask: Ask,
) -> Result<(Vec<Square>, Option<Board<'static>>)> {
    let (mut forced, mut second) = (Vec::new(), None);
    // Each solution rules out the candidates that it avoids, so ever more are blocked at once.
    let mut step = 1;
    while !in_all.is_empty() {
        let avoided = &in_all[in_all.len().saturating_sub(step)..];
        match ask(&forced, avoided)? {
            None if avoided.len() == 1 => forced.extend(in_all.pop()),
            None => step = avoided.len() / 2,
            Some(other) => {
                in_all.retain(|&queen| other.contains(queen));
                second.get_or_insert(other);
                step *= 2;
            }
        }
    }
    forced.sort_unstable();
    Ok((forced, second))
}
