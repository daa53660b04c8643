//! The figures that outside solvers print about their work.

/// Our name for a figure, and what solvers call it.
const FIGURES: [(&str, &[&str]); 3] = [
    ("steps", &["propagations"]),
    ("decisions", &["decisions", "choices", "sat-decisions"]),
    ("conflicts", &["conflicts", "sat-conflicts"]),
];

/// Each figure that a log has, by its last line such as `c conflicts: 49 …` or `c 49 conflicts`. A
/// rounded one, such as `12K`, is left out.
pub(super) fn read(log: &str) -> impl Iterator<Item = (&'static str, u64)> {
    // Below its totals, clasp has the figures of each thread.
    let log = log.split("Thread Stats").next().unwrap_or(log);
    FIGURES.into_iter().filter_map(move |(figure, names)| {
        let is_name = |word: &str| names.iter().any(|name| word.eq_ignore_ascii_case(name));
        let number = |line: &str| {
            let words = line.strip_prefix("c ").unwrap_or(line).split([' ', '\t', ':', '(', ')']);
            match words.filter(|word| !word.is_empty()).take(3).collect::<Vec<_>>()[..] {
                [name, number, ..] | [number, name] if is_name(name) => number.parse().ok(),
                _ => None,
            }
        };
        Some((figure, log.lines().rev().find_map(number)?))
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_solver_s_layout_is_read() {
        for (log, expected) in [
            (
                "c Choices : 126\nc Conflicts : 73\nc === Thread Stats ===\nc Choices : 0",
                [0, 126, 73],
            ),
            (
                "conflicts   : 12   (inf /sec)\ndecisions  : 45  (0.00 % random)\npropagations : 300 (1 /sec)",
                [300, 45, 12],
            ),
            (
                "c  level conflicts glue\nc chronological: 8 16.3 % of conflicts\nc conflicts:  49  865.44 per second",
                [0, 0, 49],
            ),
            (
                "c conflicts : 1\nc decisions/conflicts : 2.00\nc propagations : 12K\nc conflicts : 7\nc Conflicts in UIP : 9",
                [0, 0, 7],
            ),
            ("c 5 conflicts\nc 9 decisions\nc 3 conflicts per restart", [0, 9, 5]),
            ("c Choices    : 20\nc Conflicts  : 11   (Analyzed: 11)", [0, 20, 11]),
            ("(:sat-conflicts 4\n :sat-decisions 17)", [0, 17, 4]),
        ] {
            let expected = ["steps", "decisions", "conflicts"].into_iter().zip(expected);
            assert!(super::read(log).eq(expected.filter(|(_, number)| *number > 0)), "{log}");
        }
    }
}
