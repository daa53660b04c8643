// What the kernel reads and writes, and what the lanes of a workgroup share. `job.rs` has the same structs.
//
// A row has squares of one colour in every other column, so a column is a bit of a 16-bit mask.

const ODD_COLS = N / 2u;
const EVEN_COLS = N - ODD_COLS;
const HEAD_WORDS = TAIL / 2u + 1u;

struct Colour {
    // What turns a set of black columns, even or odd, into this colour's.
    to_own_even: u32,
    to_own_odd: u32,
    queens_on_even_cols: u32,
    head_rows: u32,
    // A ticket is one way to give columns to the first few rows.
    ticket_rows: u32,
    tickets: u32,
    // Head, then tail. Each has its open squares in 16 bits, and above them the shifts of `shifts`.
    rows: array<u32, 32>,
    // For two tail rows: a queen's bit in one, times this, has what it attacks in the other in its high half.
    attacks: array<u32, 32>,
}

struct Job {
    even_rows: u32,
    odd_rows: u32,
    // Places in `sets`.
    even_cols_start: u32,
    even_cols_count: u32,
    odd_cols_start: u32,
    odd_cols_count: u32,
    // See `answer_roll_calls`.
    roll_calls: u32,
    colours: array<Colour, 2>,
}

struct Subtotal {
    // In base 2¹⁶.
    digits: array<atomic<u32>, 3>,
    overflow: atomic<u32>,
    // The workgroups that did all their work.
    completed: atomic<u32>,
}

@group(0) @binding(0) var<storage, read> jobs: array<Job>;
@group(0) @binding(1) var<storage, read> sets: array<u32>;
@group(0) @binding(2) var<storage, read_write> subtotals: array<Subtotal>;

// A cell is 16 bits. All sets in a table have one size, so one column follows from the others and needs no bit.
var<workgroup> table: array<atomic<u32>, TABLE_WORDS>;
// The first colour's cells, in the order of `sets`.
var<workgroup> first_table: array<u32, (MOST_SETS + 1u) / 2u>;
var<workgroup> rows: array<u32, 32>;
var<workgroup> queue: array<array<u32, QUEUE>, HEAD_WORDS>;
var<workgroup> queued: atomic<u32>;
var<workgroup> taken: atomic<u32>;
var<workgroup> next_ticket: atomic<u32>;
var<workgroup> finished_lanes: atomic<u32>;
var<workgroup> has_placement: atomic<u32>;
var<workgroup> sum_low: atomic<u32>;
var<workgroup> sum_high: atomic<u32>;
var<workgroup> missing: atomic<u32>;
var<workgroup> answers: atomic<u32>;

fn lowest_bit(mask: u32) -> u32 {
    return mask & (0u - mask);
}
