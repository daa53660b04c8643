//! A map as the squares of each region: a list for each, or a line with its stars before a bar.

use nq_sat_board::Regions;

use super::rows::{Found, Row};
use crate::read::words::line_of;

/// It is one only if n groups of squares fill the n×n board.
pub(super) fn read(text: &str) -> Option<Found<'_>> {
    let inner =
        |list| ["[{", "[[", "[("].iter().find_map(|start| Some(str::rsplit_once(list, start)?.1));
    let lists = text
        .split_inclusive("}]")
        .flat_map(|it| it.split_inclusive("]]"))
        .flat_map(|it| it.split_inclusive(")]"));
    let lines = text.lines().filter(|line| line.contains(','));
    let lines = lines.map(|line| line.split_once(':').map_or(line, |(_, squares)| squares));
    of_groups(text, lists.filter_map(inner).collect()).or_else(|| of_groups(text, lines.collect()))
}

fn numbers(text: &str) -> Vec<usize> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

fn of_groups<'a>(text: &'a str, groups: Vec<&'a str>) -> Option<Found<'a>> {
    let stars = Vec::from_iter(
        groups.iter().map(|it| it.split_once('|').map_or(0, |it| numbers(it.0).len() / 2)),
    );
    let squares = Vec::from_iter(groups.iter().map(|group| numbers(group)));
    let (n, base) = (groups.len(), *squares.iter().flatten().min()?);
    if n < 4 || base > 1 || squares.iter().map(Vec::len).sum::<usize>() != 2 * n * n {
        return None;
    }
    let is_column_first = groups[0].trim_start_matches(['"', '\'', ' ']).starts_with(['c', 'x']);
    let mut labels = vec![None; n * n];
    for (region, numbers) in squares.iter().enumerate() {
        for pair in numbers.chunks_exact(2) {
            let (row, col) = if is_column_first { (pair[1], pair[0]) } else { (pair[0], pair[1]) };
            let is_on_board = row - base < n && col - base < n;
            labels[is_on_board.then(|| (row - base) * n + col - base)?] =
                Some(format!("room {region}"));
        }
    }
    let regions =
        Regions::new(n as u32, &labels).ok().filter(|map| map.holes().next().is_none())?;
    let rows = groups.iter().map(|&group| Row {
        line: line_of(text, group),
        text: group,
        labels: vec![group],
    });
    let stars =
        Some(stars[0] as u32).filter(|&first| first > 0 && stars.iter().all(|&it| it == stars[0]));
    Some(Found { rows: rows.collect(), regions: Ok(regions), stars, marks: Vec::new() })
}
