//! The colours of regions.

use nq_sat_board::Regions;

/// All are light enough for a black queen. The first nine are those that emoji have.
const COLOURS: [[u8; 3]; 21] = [
    [255, 150, 140],
    [255, 200, 140],
    [245, 240, 140],
    [170, 220, 155],
    [150, 190, 255],
    [195, 165, 230],
    [200, 170, 140],
    [175, 175, 175],
    [240, 240, 240],
    [150, 220, 215],
    [250, 180, 215],
    [200, 210, 110],
    [205, 225, 255],
    [110, 190, 160],
    [235, 190, 80],
    [238, 215, 250],
    [215, 140, 175],
    [215, 250, 205],
    [120, 175, 205],
    [255, 228, 190],
    [225, 150, 100],
];

const EMOJI: [&str; 9] =
    ["🟥🔴", "🟧🟠🧡", "🟨🟡💛", "🟩🟢💚", "🟦🔵💙", "🟪🟣💜", "🟫🟤🤎", "⬛⚫🖤", "⬜⚪🤍"];

/// The words for the first colours.
const WORDS: [&str; 12] = [
    "red",
    "orange",
    "yellow",
    "green",
    "blue",
    "purple violet",
    "brown",
    "grey gray black",
    "white",
    "cyan teal",
    "pink magenta",
    "lime",
];

/// The colour of each region. One that an emoji or a word names has that colour, if no other has it yet.
pub(super) fn colours(map: &Regions) -> Vec<[u8; 3]> {
    let mut free: Vec<_> = (0..COLOURS.len()).collect();
    let mut claim = |region| {
        let own = match map.colour(region) {
            Some(colour) => WORDS.iter().position(|words| words.contains(colour))?,
            None => EMOJI.iter().position(|emoji| emoji.contains(&map.name(region)))?,
        };
        Some(free.remove(free.iter().position(|&colour| colour == own)?))
    };
    let claimed: Vec<_> = (0..map.shape().height).map(&mut claim).collect();
    let mut free = free.into_iter().cycle();
    claimed.into_iter().map(|own| COLOURS[own.or_else(|| free.next()).unwrap_or(0)]).collect()
}

/// The nearest colour in the 6×6×6 cube of a terminal with 256.
pub(super) fn on_terminal(colour: [u8; 3]) -> u8 {
    let [red, green, blue] = colour.map(|level| level.saturating_sub(35) / 40);
    16 + 36 * red + 6 * green + blue
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_colours_stay_apart_on_a_terminal() {
        let distinct: std::collections::HashSet<_> = COLOURS.map(on_terminal).into();
        assert_eq!(distinct.len(), COLOURS.len());
    }
}
