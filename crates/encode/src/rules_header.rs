//! The header of version 2, which carries the rules. It heads every formula but the DIMACS of a
//! classic puzzle, so a program that knows only version 1 refuses just what it would misread.

use std::error::Error;
use std::io::{self, Write};

use nq_sat_rules::{Problem, Regions, Rules, Setup, Shape, Variant};

use crate::header::{square, write_squares};
use crate::{Header, HeaderError, Numbering};

/// What starts a comment in DIMACS, OPB and SMT-LIB.
const COMMENTS: [&str; 3] = ["c", "*", ";"];

const HOLE: &str = "#";

#[derive(Clone, Debug)]
pub(crate) struct RulesHeader {
    pub(crate) variant: Variant,
    pub(crate) compact: bool,
}

/// Reads a header of any version, from the start of a formula in any language.
///
/// # Errors
/// If the header is missing, damaged, or of a later version.
pub fn read_header(formula: &str) -> Result<(Problem, Numbering), HeaderError> {
    let mut lines = (1..).zip(formula.lines()).filter_map(|(line, text)| {
        let mut words = text.split_whitespace();
        let is_ours = COMMENTS.contains(&words.next()?) && words.next()? == "nq-sat";
        is_ours.then(|| (line, words.collect::<Vec<_>>()))
    });
    match lines.next() {
        Some((line, words)) if words.first() == Some(&"2") => {
            RulesHeader::read(line, &words[1..], lines)
        }
        Some((line, words)) if words.first().is_some_and(|&version| version != "1") => {
            let cause =
                format!("this nq-sat reads headers of version 1 and 2, not {:.20}", words[0]);
            Err(HeaderError::new(line, cause))
        }
        _ => {
            let header = Header::parse(formula)?;
            let numbering = Numbering::new(header.puzzle(), header.options().compact);
            let numbering = numbering.map_err(|error| HeaderError::new(1, error.to_string()))?;
            Ok((header.puzzle().clone().into(), numbering))
        }
    }
}

impl RulesHeader {
    /// `encodings` are more keys for the first line, which say how the formula was made.
    pub(crate) fn write(
        &self,
        comment: &str,
        encodings: &str,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let (rules, setup) = (self.variant.rules(), self.variant.setup());
        let Shape { height, width } = setup.shape;
        write!(out, "{comment} nq-sat 2 rules={rules} height={height} width={width}")?;
        match (setup.stars, self.variant.queens()) {
            (Some(stars), _) => write!(out, " stars={stars}")?,
            (_, Some(queens)) => write!(out, " k={queens}")?,
            _ => {}
        }
        writeln!(out, " compact={}{encodings}", u8::from(self.compact))?;
        write_squares(comment, "queens", &setup.givens, out)?;
        write_squares(comment, "blocked", &setup.blocked, out)?;
        write_squares(comment, "pawns", &setup.pawns, out)?;
        if let Some(map) = &setup.regions {
            let name = |square| map.of(square).map_or(HOLE.into(), |region| map.ascii_name(region));
            let names: Vec<_> = setup.shape.squares().map(name).collect();
            for row in names.chunks(width as usize) {
                writeln!(out, "{comment} nq-sat regions {}", row.join(" "))?;
            }
        }
        writeln!(out, "{comment} nq-sat end")
    }

    fn read<'a>(
        mut line: usize,
        keys: &[&str],
        rest: impl Iterator<Item = (usize, Vec<&'a str>)>,
    ) -> Result<(Problem, Numbering), HeaderError> {
        let (rules, mut setup, compact) =
            first_line(keys).map_err(|cause| HeaderError::new(line, cause))?;
        let mut labels = Vec::new();
        for (number, words) in rest {
            line = number;
            let fail = |cause| HeaderError::new(line, cause);
            let list = match words.first().copied() {
                Some("queens") => &mut setup.givens,
                Some("blocked") => &mut setup.blocked,
                Some("pawns") => &mut setup.pawns,
                Some("regions") => {
                    labels.extend(words[1..].iter().map(|&label| (label != HOLE).then_some(label)));
                    continue;
                }
                Some("end") => {
                    return complete(rules, setup, &labels, compact)
                        .map_err(|error| fail(error.to_string()));
                }
                _ => {
                    let cause = "expected `queens`, `blocked`, `pawns`, `regions` or `end`";
                    return Err(fail(cause.into()));
                }
            };
            for word in &words[1..] {
                list.push(square(word, setup.shape).map_err(fail)?);
            }
        }
        Err(HeaderError::new(line, "the header is cut short: there is no `nq-sat end` line".into()))
    }
}

fn first_line(keys: &[&str]) -> Result<(Rules, Setup, bool), String> {
    let value = |key: &str| keys.iter().find_map(|word| word.strip_prefix(key)?.strip_prefix('='));
    let number = |key: &str| {
        let number = value(key).and_then(|value| value.parse::<u32>().ok());
        number.ok_or_else(|| format!("expected `{key}=` and a number in the header"))
    };
    let name = value("rules").ok_or("expected `rules=` in the header")?;
    let rules = Rules::named(name).ok_or_else(|| format!("`{name:.20}` is not a rule set"))?;
    let mut setup = Setup::empty(Shape { height: number("height")?, width: number("width")? });
    if rules.has_stars() {
        setup.stars = Some(number("stars")?)
    } else if value("k").is_some() || ![Rules::DOMINATE, Rules::INDEPENDENT].contains(&rules) {
        setup.queens = Some(number("k")?)
    }
    match number("compact")? {
        flag @ (0 | 1) => Ok((rules, setup, flag == 1)),
        other => Err(format!("expected 0 or 1, found `{other}`")),
    }
}

fn complete(
    rules: Rules,
    mut setup: Setup,
    labels: &[Option<&str>],
    compact: bool,
) -> Result<(Problem, Numbering), Box<dyn Error>> {
    if !labels.is_empty() {
        setup.regions = Some(Regions::new(setup.shape.height, labels)?);
    }
    let variant = Variant::new(rules, setup.clone())?;
    if compact {
        variant.check_memory()?;
    }
    let numbering = Numbering::of_variant(&variant, compact);
    Ok((Problem::new(rules, setup)?, numbering))
}
