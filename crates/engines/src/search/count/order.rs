//! What every release keeps of a cut: up to which size, and the order of its pieces.

/// Up to so many open rows, every release cuts a puzzle alike. Above, older ones chose cubes.
pub const MAX_ROWS_OF_A_FIXED_CUT: u32 = 28;

/// The place of each of so many pieces in a method's own order, where neighbours cost alike. Steps of the
/// golden ratio spread them, and a stride that shares no factor with their number reaches each once.
pub fn spread(pieces: u64) -> impl Fn(u64) -> u64 {
    let golden = (u128::from(pieces) * 0x9e37_79b9 / (1 << 32)) as u64;
    let stride = (golden..).find(|&stride| gcd(stride, pieces) == 1).unwrap_or(1);
    move |piece| (u128::from(piece) * u128::from(stride) % u128::from(pieces.max(1))) as u64
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
