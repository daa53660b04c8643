//! The kernel against the CPU's counter, and with faults put into it. They need a Vulkan driver.

use nq_sat_board::{Puzzle, Square, Stop, Stopped};
use nq_sat_engines::search::{Counter, Outline, VectorPath};

use crate::{Card, Error, GpuCounter, kernel};

/// With the kernel's text changed in one place. `each` sees the card after each piece.
fn subtotals(
    counter: &Counter,
    (old, new): (&str, &str),
    stop: &Stop,
    each: impl Fn(&Card),
) -> Result<Vec<(u64, u128)>, Error> {
    let (card, outline) = (Card::open(0)?, Outline::of(counter).unwrap());
    let text = kernel::text(&outline, 32_768)?;
    assert!(text.contains(old), "the kernel has no `{old}`");
    let on_card = GpuCounter::with_kernel(&card, outline, &text.replacen(old, new, 1))?;
    let mut subtotals = Vec::new();
    on_card.count(&mut (0..counter.pieces()), stop, &mut |piece, subtotal| {
        subtotals.push((piece, subtotal));
        each(&card);
    })?;
    subtotals.sort_unstable();
    Ok(subtotals)
}

fn empty(n: u32, fundamental: bool) -> Counter {
    Counter::by_colours(Puzzle::empty(n).unwrap().classic().unwrap(), fundamental).unwrap()
}

fn with_fault(counter: &Counter, old: &str, new: &str) -> Result<Vec<(u64, u128)>, Error> {
    subtotals(counter, (old, new), &Stop::default(), |_| {})
}

/// Returns the count.
fn agree(puzzle: &Puzzle, fundamental: bool) -> u128 {
    let (counter, stop) =
        (Counter::by_colours(puzzle.classic().unwrap(), fundamental).unwrap(), Stop::default());
    let on_cpu = |piece| (piece, counter.count(piece, VectorPath::best(), &stop).unwrap());
    let expected: Vec<_> = (0..counter.pieces()).map(on_cpu).collect();
    assert_eq!(with_fault(&counter, "", "").unwrap(), expected, "{puzzle:?}");
    expected.iter().map(|(_, subtotal)| subtotal).sum()
}

/// The textbook's solution for n = 6k or 6k + 4, which the half turn keeps, with a corner for one row more.
fn staircase(n: u32) -> Vec<Square> {
    let half = n / 2;
    let col = |row| match row {
        _ if row < half => 2 * row + 1,
        _ if row < 2 * half => 2 * (row - half),
        _ => row,
    };
    (0..n).map(|row| Square::new(row, col(row))).collect()
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn both_devices_agree_on_each_piece_of_large_boards_with_givens() {
    // Mesa has room for n = 30 only if the last column is taken, as it is by row 14.
    let rows_of = |n: u32, is_open: fn(u32) -> bool| {
        let givens = staircase(n).into_iter().filter(|queen| !is_open(queen.row.0));
        Puzzle::new(n, givens.collect(), vec![]).unwrap()
    };
    let puzzles = [
        rows_of(30, |row| row % 5 < 2),
        rows_of(30, |row| !(6..24).contains(&row)),
        rows_of(29, |row| row % 7 % 2 == 0 && row > 6),
        // Lines of one parity alone, so that a colour has no even column, or no queen.
        rows_of(28, |row| row % 2 == 0),
        rows_of(28, |row| row < 12),
        rows_of(28, |row| row > 15),
        rows_of(24, |row| row < 12 && row % 2 == 1),
    ];
    for puzzle in puzzles {
        assert!(agree(&puzzle, false) >= agree(&puzzle, true).max(1), "{puzzle:?}");
    }
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn both_devices_agree_on_each_piece_under_the_turns() {
    let turned = |n: u32, row: u32, col: u32| {
        let far = |line: u32| n - 1 - line;
        [(row, col), (far(row), far(col)), (col, far(row)), (far(col), row)]
            .map(|(row, col)| Square::new(row, col))
    };
    // Boards of 12 and 13 have solutions that a quarter turn keeps.
    for n in [12, 13] {
        let blocked = turned(n, 0, 1);
        assert!(agree(&Puzzle::empty(n).unwrap(), true) > 0);
        assert!(agree(&Puzzle::new(n, vec![], blocked.to_vec()).unwrap(), true) > 0);
        assert!(agree(&Puzzle::new(n, blocked[..2].to_vec(), vec![]).unwrap(), true) > 0);
    }
    assert!(agree(&Puzzle::new(13, vec![Square::new(6, 6)], vec![]).unwrap(), true) > 0);
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn an_overflow_is_caught_in_either_half_of_a_word() {
    let tally = "1u + (cols & 1u) * 0xffffu);\n        balance++;";
    for half in [0, 1] {
        // A placement in such a cell counts so many times.
        let times = |times: u32| {
            let times = format!("select(1u, {times}u, (cols & 1u) == {half}u)");
            format!("{times} * (1u + (cols & 1u) * 0xffffu)); balance += {times};")
        };
        assert!(with_fault(&empty(10, false), tally, &times(100)).is_ok());
        let overflowed = with_fault(&empty(10, false), tally, &times(40_000));
        assert!(matches!(overflowed, Err(Error::Overflow(_))), "{overflowed:?}");
    }
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn work_that_is_cut_short_is_caught() {
    for (old, new) in [
        ("(!is_last_round | tail_is_idle())", "true"),
        ("call < calls", "call < 1u"),
        ("id.x >= job.even_cols_count", "id.x >= job.even_cols_count || id.x == 3u"),
    ] {
        let cut = with_fault(&empty(13, false), old, new);
        assert!(matches!(cut, Err(Error::CutShort(_))), "{old}: {cut:?}");
    }
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_sum_that_is_no_number_of_classes_is_caught() {
    let wrong = with_fault(&empty(8, true), "low & 0xffffu", "(low & 0xffffu) + 1u");
    assert!(matches!(wrong, Err(Error::Impossible(_))), "{wrong:?}");
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_card_that_is_lost_or_refuses_the_kernel_gives_an_error() {
    let lost =
        subtotals(&empty(13, false), ("", ""), &Stop::default(), |card| card.device.destroy());
    assert!(matches!(lost, Err(Error::Failed(_))), "{lost:?}");
    let refused = with_fault(&empty(8, false), "fn tally", "fn 0");
    assert!(matches!(refused, Err(Error::Failed(_))), "{refused:?}");
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_count_ends_at_a_stop() {
    let stop = Stop::default();
    let stopped = subtotals(&empty(20, false), ("", ""), &stop, |_| stop.request());
    assert_eq!(stopped, Err(Error::Stopped(Stopped::Interrupted)));
}

#[test]
fn the_tables_fit_the_workgroup_memory_of_common_cards() {
    let fits = |n, memory| kernel::text(&Outline::of(&empty(n, false)).unwrap(), memory).map(drop);
    assert_eq!((fits(29, 32_768), fits(30, 49_152)), (Ok(()), Ok(())));
    assert!(matches!(fits(30, 32_768), Err(Error::TooLittleMemory { n: 30, .. })));
}
