// The tail: the last rows of a colour, where nearly all the work is. A lane has a stage for each row, and all
// lanes go through the stages in one fixed order, so that none waits for another's subtree.

// Stage 0 is the last row. Every index is a constant once loops are unrolled, so these are registers.
struct Stage {
    options: u32,
    cols: u32,
    // The open squares of each later row, in the high half.
    later: array<u32, TAIL>,
    attacks: array<u32, TAIL>,
}

var<private> stages: array<Stage, TAIL>;
var<private> tail_rows: array<u32, TAIL>;
// Placements that were tallied, less those that were read back. They differ only after an overflow.
var<private> balance: u32;

fn take_head(waiting: u32) {
    const TOP = TAIL - 1u;
    if stages[TOP].options != 0u {
        return;
    }
    let slot = atomicAdd(&taken, 1u);
    if slot < waiting {
        for (var stage = 0u; stage < TOP; stage++) {
            stages[TOP].later[stage] = half(queue[stage / 2u][slot], stage % 2u) << 16u;
        }
        stages[TOP].options = half(queue[TOP / 2u][slot], TOP % 2u);
        stages[TOP].cols = half(queue[TAIL / 2u][slot], TAIL % 2u);
    }
}

// If the next stage is idle, hands it one more queen of this one.
fn advance(stage: u32) {
    let next = stage - 1u;
    if (stages[next].options == 0u) & (stages[stage].options != 0u) {
        let queen = lowest_bit(stages[stage].options);
        stages[stage].options ^= queen;
        stages[next].cols = stages[stage].cols | queen;
        var is_alive = true;
        for (var row = 0u; row < next; row++) {
            stages[next].later[row] = stages[stage].later[row] & ~(queen * stages[stage].attacks[row]);
            is_alive &= stages[next].later[row] != 0u;
        }
        let options = stages[stage].later[next] & ~(queen * stages[stage].attacks[next]);
        stages[next].options = select(0u, options >> 16u, is_alive);
    }
}

fn tally() {
    if stages[0].options != 0u {
        let cols = stages[0].cols | lowest_bit(stages[0].options);
        stages[0].options &= stages[0].options - 1u;
        atomicAdd(&table[(cols >> 2u) % TABLE_WORDS], 1u + (cols & 1u) * 0xffffu);
        balance++;
    }
}

// Later rows have more placements, so their stages come round more often.
fn step_tail(waiting: u32) {
    take_head(waiting); advance(4u); advance(3u); advance(2u); advance(1u); tally();
    tally();
    advance(1u); tally();
    advance(3u); advance(2u); advance(1u); tally();
    tally();
    advance(1u); tally();
}

fn tail_is_idle() -> bool {
    var options = 0u;
    for (var stage = 0u; stage < TAIL; stage++) {
        options |= stages[stage].options;
    }
    return options == 0u;
}
