// The puzzle's symmetries. A colouring is its black even rows, even columns, odd rows and odd columns, compared
// in that order, and only the least of an orbit is counted.

// What a symmetry makes of each of the four sets.
struct Image {
    sources: vec4u,
    is_reversed: vec4<bool>,
    swaps_colours: bool,
}

// The size of the orbit if the colouring is its least member, else 0. With `known` below 4, only the 0 is sure.
fn weight(colouring: vec4u, known: u32) -> u32 {
    var keeping = 1u;
    var leads = true;
    for (var symmetry = 1u; symmetry < SYMMETRIES; symmetry++) {
        let action = IMAGES[symmetry];
        var is_tied = true;
        for (var part = 0u; part < 4u; part++) {
            let source = action.sources[part];
            let lines = select(ODD_COLS, EVEN_COLS, part < 2u);
            var image = colouring[source] ^ select(0u, OPEN_LINES[source], action.swaps_colours);
            image = select(image, reverseBits(image) >> (32u - lines), action.is_reversed[part]);
            is_tied &= max(part, source) < known;
            leads &= !is_tied | (image >= colouring[part]);
            is_tied &= image == colouring[part];
        }
        keeping += u32(is_tied);
    }
    return select(0u, SYMMETRIES >> firstLeadingBit(keeping), leads);
}
