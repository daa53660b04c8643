// A workgroup: both colours' tables for one choice of black rows and even columns, and their weighted dot product.

// Mesa lets a lane turn 65,535 times in all its loops together, and from then on ends each loop after one turn,
// in silence. So the lanes finish with a loop of two turns, whose length the compiler cannot know.
fn answer_roll_calls(calls: u32) {
    for (var call = 0u; call < calls; call++) {
        atomicAdd(&answers, 1u);
    }
}

@compute @workgroup_size(LANES)
fn count(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
    let job = &jobs[id.y];
    if id.x >= job.even_cols_count {
        return;
    }
    let known = vec3(job.even_rows, sets[job.even_cols_start + id.x], job.odd_rows);
    if weight(vec4(known, 0u), 3u) == 0u {
        if lane == 0u {
            atomicAdd(&subtotals[id.y].completed, 1u);
        }
        return;
    }
    if lane == 0u {
        atomicStore(&has_placement, 0u);
        atomicStore(&sum_low, 0u);
        atomicStore(&sum_high, 0u);
        atomicStore(&missing, 0u);
        atomicStore(&answers, 0u);
    }

    let start = job.odd_cols_start;
    let count = job.odd_cols_count;
    var sum = vec2(0u);
    var is_complete = true;
    for (var which = 0u; which < 2u; which++) {
        is_complete &= tabulate(id.y, which, known.y, lane);
        let to_own = job.colours[which].to_own_odd;
        // Two sets at a time, which share a word of the first table.
        for (var place = 2u * lane; place < count; place += 2u * LANES) {
            let cols = vec2(sets[start + place], sets[start + min(place + 1u, count - 1u)]);
            let cells = vec2(cell(cols.x ^ to_own), select(0u, cell(cols.y ^ to_own), place + 1u < count));
            balance -= cells.x + cells.y;
            if which == 0u {
                first_table[place / 2u] = cells.x | (cells.y << 16u);
                if any(cells != vec2(0u)) {
                    atomicStore(&has_placement, 1u);
                }
                continue;
            }
            let solutions = cells * vec2(half(first_table[place / 2u], 0u), half(first_table[place / 2u], 1u));
            if any(solutions != vec2(0u)) {
                let weights = vec2(weight(vec4(known, cols.x), 4u), weight(vec4(known, cols.y), 4u));
                sum += vec2(dot(solutions & vec2(0xffffu), weights), dot(solutions >> vec2(16u), weights));
            }
        }
        workgroupBarrier();
        if atomicLoad(&has_placement) == 0u {
            break;
        }
    }

    atomicAdd(&sum_low, sum.x & 0xffffu);
    atomicAdd(&sum_high, sum.y + (sum.x >> 16u));
    atomicAdd(&missing, balance);
    if is_complete {
        answer_roll_calls(job.roll_calls);
    }
    workgroupBarrier();
    if lane == 0u {
        let low = atomicLoad(&sum_low);
        let high = atomicLoad(&sum_high) + (low >> 16u);
        atomicAdd(&subtotals[id.y].digits[0], low & 0xffffu);
        atomicAdd(&subtotals[id.y].digits[1], high & 0xffffu);
        atomicAdd(&subtotals[id.y].digits[2], high >> 16u);
        atomicOr(&subtotals[id.y].overflow, atomicLoad(&missing));
        atomicAdd(&subtotals[id.y].completed, u32(atomicLoad(&answers) == LANES * job.roll_calls));
    }
}
