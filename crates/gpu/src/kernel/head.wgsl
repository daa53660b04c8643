// The head: all rows of a colour but the last few. Each lane searches them depth first, from a ticket of its own.

struct Head {
    // Columns (even ones low, odd ones high), rising diagonals and falling diagonals that have a queen.
    held: vec3u,
    // The column of each queen below the ticket, a hexadecimal digit each.
    trail: vec3u,
    depth: u32,
    row: u32,
    options: u32,
}

var<private> head: Head;
var<private> head_rows: u32;
var<private> ticket_depth: u32;

// What moves a row's mask onto the three words of `held`.
fn shifts(row: u32) -> vec3u {
    return vec3(row >> 26u, (row >> 16u) & 31u, (row >> 21u) & 31u);
}

fn open_in(row: u32, held: vec3u) -> u32 {
    let closed = held >> shifts(row);
    return row & 0xffffu & ~(closed.x | closed.y | closed.z);
}

// Places the ticket's queens but the last, which is left as the only option.
fn start_ticket(ticket: u32, own_cols: u32, queens: u32) {
    head.held = vec3(~own_cols & 0xffffu, 0u, 0u);
    var digits = ticket;
    var is_peaceful = true;
    for (var depth = 0u; ; depth++) {
        let radix = queens - depth;
        let higher = u32((f32(digits) + 0.5) / f32(radix));
        var free = ~head.held.x;
        for (var skip = digits - higher * radix; skip > 0u; skip--) {
            free &= free - 1u;
        }
        digits = higher;
        head.row = rows[depth];
        let queen = lowest_bit(free);
        is_peaceful &= (open_in(head.row, head.held) & queen) != 0u;
        if depth == ticket_depth {
            head.options = select(0u, queen, is_peaceful);
            return;
        }
        head.held ^= vec3(queen) << shifts(head.row);
    }
}

// Takes back a queen if its row has no option left, and then tries one.
fn step_head() {
    if (head.options == 0u) & (head.depth > ticket_depth) {
        let queen = 1u << (head.trail.x & 15u);
        head.trail = (head.trail >> vec3(4u)) | (vec3(head.trail.yz, 0u) << vec3(28u));
        head.depth--;
        head.row = rows[head.depth];
        head.held ^= vec3(queen) << shifts(head.row);
        head.options = open_in(head.row, head.held) & select(0u - 2u * queen, 0u, head.depth == ticket_depth);
    }
    if head.options == 0u {
        return;
    }
    let queen = lowest_bit(head.options);
    let held = head.held ^ (vec3(queen) << shifts(head.row));
    if head.depth + 1u == head_rows {
        head.options ^= select(0u, queen, offer(held));
    } else {
        head.trail = (head.trail << vec3(4u)) | vec3(firstLeadingBit(queen), head.trail.xy >> vec2(28u));
        head.held = held;
        head.depth++;
        head.row = rows[head.depth];
        head.options = open_in(head.row, held);
    }
}

// Queues a finished head, unless it closes a row of the tail. False if the queue is full.
fn offer(held: vec3u) -> bool {
    var words: array<u32, HEAD_WORDS>;
    words[TAIL / 2u] = held.x & 0xffff0000u;
    if TAIL % 2u == 0u {
        words[TAIL / 2u] >>= 16u;
    }
    var is_alive = true;
    for (var stage = 0u; stage < TAIL; stage++) {
        let open = open_in(tail_rows[stage], held);
        words[stage / 2u] |= open << (16u * (stage % 2u));
        is_alive &= open != 0u;
    }
    if !is_alive {
        return true;
    }
    let slot = atomicAdd(&queued, 1u);
    if slot < QUEUE {
        for (var word = 0u; word < HEAD_WORDS; word++) {
            queue[word][slot] = words[word];
        }
    }
    return slot < QUEUE;
}
