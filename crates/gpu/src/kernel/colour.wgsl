// One colour: every placement of its queens, tallied by their odd columns.

fn half(word: u32, which: u32) -> u32 {
    return (word >> (16u * which)) & 0xffffu;
}

fn cell(cols: u32) -> u32 {
    return half(atomicLoad(&table[cols >> 2u]), cols & 1u);
}

// Fills the table, in rounds: heads until the queue is full, then tails until it is empty. A lane keeps
// its unfinished head and tail from round to round. False if the lane still has some when it leaves.
fn tabulate(job: u32, which: u32, black_cols: u32, lane: u32) -> bool {
    let colour = &jobs[job].colours[which];
    let own_cols = black_cols ^ colour.to_own_even;
    let tickets = colour.tickets;
    let queens = colour.queens_on_even_cols;
    head_rows = colour.head_rows;
    ticket_depth = colour.ticket_rows - 1u;
    head = Head(vec3(0u), vec3(0u), ticket_depth, 0u, 0u);
    for (var stage = 0u; stage < TAIL; stage++) {
        tail_rows[stage] = colour.rows[head_rows + TAIL - 1u - stage];
        for (var row = 0u; row < stage; row++) {
            stages[stage].attacks[row] = colour.attacks[stage * (stage - 1u) / 2u + row];
        }
    }
    for (var word = lane; word < TABLE_WORDS; word += LANES) {
        atomicStore(&table[word], 0u);
    }
    if lane < 32u {
        rows[lane] = colour.rows[lane];
    }
    if lane == 0u {
        atomicStore(&next_ticket, 0u);
        atomicStore(&finished_lanes, 0u);
    }

    var has_finished = false;
    loop {
        if lane == 0u {
            atomicStore(&queued, 0u);
            atomicStore(&taken, 0u);
        }
        workgroupBarrier();
        while !has_finished && atomicLoad(&queued) < QUEUE {
            if (head.options == 0u) & (head.depth == ticket_depth) {
                let ticket = atomicAdd(&next_ticket, 1u);
                if ticket >= tickets {
                    has_finished = true;
                    atomicAdd(&finished_lanes, 1u);
                    break;
                }
                start_ticket(ticket, own_cols, queens);
            }
            step_head();
            step_head();
            step_head();
            step_head();
        }
        workgroupBarrier();
        let waiting = min(atomicLoad(&queued), QUEUE);
        let is_last_round = atomicLoad(&finished_lanes) == LANES;
        loop {
            step_tail(waiting);
            if (atomicLoad(&taken) >= waiting) & (!is_last_round | tail_is_idle()) {
                break;
            }
        }
        workgroupBarrier();
        if is_last_round {
            break;
        }
    }
    return has_finished & tail_is_idle();
}
