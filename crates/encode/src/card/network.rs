//! The cardinality network: Batcher's odd-even merge sort, which puts the true literals first, with
//! every sorted part cut off where the count ends.
//!
//! Asín, Nieuwenhuis, Oliveras and Rodríguez-Carbonell, "Cardinality Networks: A Theoretical and
//! Empirical Study" (Constraints 16, 2011).

use crate::sink::any_of;
use crate::{ClauseSink, Lit, Meaning};

pub(super) fn count(literals: &[Lit], up_to: usize, sink: &mut dyn ClauseSink) -> Vec<Lit> {
    if literals.len() <= 1 {
        return literals.to_vec();
    }
    let (left, right) = literals.split_at(literals.len() / 2);
    let (left, right) = (count(left, up_to, sink), count(right, up_to, sink));
    let sorted = merge(&left, &right, up_to, sink);
    for (least, &output) in (1..).zip(&sorted) {
        sink.means(output, Meaning::AtLeast(least, literals));
    }
    sorted
}

/// The first outputs of two sorted lists as one.
fn merge(a: &[Lit], b: &[Lit], up_to: usize, sink: &mut dyn ClauseSink) -> Vec<Lit> {
    let (a, b) = (&a[..a.len().min(up_to)], &b[..b.len().min(up_to)]);
    let (mut merged, odd, even) = match (a, b) {
        ([], only) | (only, []) => return only.to_vec(),
        ([_], [_]) => (Vec::new(), a.to_vec(), b.to_vec()),
        _ => {
            let every_second =
                |list: &[Lit], from| list.iter().copied().skip(from).step_by(2).collect::<Vec<_>>();
            let mut odd = merge(&every_second(a, 0), &every_second(b, 0), up_to / 2 + 1, sink);
            let even = merge(&every_second(a, 1), &every_second(b, 1), up_to / 2, sink);
            (vec![odd.remove(0)], odd, even)
        }
    };
    for (&x, &y) in odd.iter().zip(&even) {
        merged.push(any_of(&[x, y], sink));
        if merged.len() < up_to {
            merged.push(!any_of(&[!x, !y], sink));
        }
    }
    let pairs = odd.len().min(even.len());
    merged.extend(odd[pairs..].iter().chain(&even[pairs..]));
    merged.truncate(up_to);
    merged
}
