//! What unit propagation does under each encoding, by a loop that shares nothing with the product.

use std::collections::BTreeSet;

use proptest::prelude::*;

use crate::encode::clauses;
use crate::oracle::for_seeded;
use crate::support::{ENCODINGS, nq};

/// Long enough lines for every encoding to differ from `pairwise`.
const N: i64 = 9;

/// The squares' literals that follow from some, or `None` after a conflict.
fn closure(clauses: &[Vec<i64>], mut holds: BTreeSet<i64>) -> Option<BTreeSet<i64>> {
    loop {
        let before = holds.len();
        for clause in clauses {
            let mut open = clause.iter().filter(|&literal| !holds.contains(&-literal));
            if let (&unit, None) = (open.next()?, open.next()) {
                holds.insert(unit);
            }
        }
        if holds.len() == before {
            return Some(holds.into_iter().filter(|literal| literal.abs() <= N * N).collect());
        }
    }
}

#[test]
fn every_encoding_propagates_to_just_the_squares_that_pairwise_does() {
    let formulas = ENCODINGS.map(|amo| clauses(&nq(&format!("encode {N} --amo {amo}")).out));
    assert_eq!(BTreeSet::from_iter(&formulas).len(), ENCODINGS.len());
    let agree = |start: BTreeSet<i64>| {
        let expected = closure(&formulas[0], start.clone());
        for (formula, amo) in formulas.iter().zip(ENCODINGS) {
            assert_eq!(closure(formula, start.clone()), expected, "{amo} from {start:?}");
        }
        expected
    };
    for queen in 1..=N * N {
        assert!(agree([queen].into()).unwrap().len() as i64 > 3 * (N - 1));
    }
    let squares = |most| prop::collection::btree_set(1..=N * N, 0..most);
    for_seeded(150, (squares(4usize), squares(40)), |(queens, empty)| {
        agree(
            queens.iter().copied().chain(empty.difference(&queens).map(|square| -square)).collect(),
        );
    });
}
