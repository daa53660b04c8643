//! Shrinks a set that has some property to a part from which nothing more can go.

use nq_sat_run::Result;

/// `holds` must be true of `items`, and of every superset of a set that it is true of. It gets a
/// candidate and the items just taken out of it.
pub(crate) fn minimise<T: Copy>(
    mut items: Vec<T>,
    mut holds: impl FnMut(&[T], &[T]) -> Result<bool>,
) -> Result<Vec<T>> {
    // Steps grow while they succeed, so that long runs of spare items take few questions.
    let (mut needed, mut step) = (0, 1);
    while needed < items.len() {
        let end = items.len().min(needed + step);
        let rest = [&items[..needed], &items[end..]].concat();
        if holds(&rest, &items[needed..end])? {
            items = rest;
            step *= 2;
        } else if end - needed > 1 {
            step = (end - needed) / 2;
        } else {
            needed += 1;
            step = 1;
        }
    }
    Ok(items)
}
