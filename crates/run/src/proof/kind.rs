//! The formats of proofs. An outside solver's flags choose its format, and each solver has its own.

const FRAT: &str = "proof.frat";

/// Every name that the file of a proof may have.
pub const PROOF_NAMES: [&str; 3] = [ProofFormat::Drat.file(), ProofFormat::Lrat.file(), FRAT];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ProofKind {
    /// As text or in binary, which checkers tell apart themselves.
    Drat,
    Lrat,
    BinaryLrat,
    Frat,
}

impl ProofKind {
    /// From the start of a proof, which may end in the middle of a step.
    pub(crate) fn of(start: &[u8]) -> Option<Self> {
        if start.contains(&0) { of_binary(start) } else { of_text(&String::from_utf8_lossy(start)) }
    }

    pub(crate) fn is(self, format: ProofFormat) -> bool {
        matches!((self, format), (Self::Drat, ProofFormat::Drat) | (Self::Lrat, ProofFormat::Lrat))
    }

    pub(crate) fn file(self) -> &'static str {
        match self {
            Self::Drat => ProofFormat::Drat.file(),
            Self::Lrat | Self::BinaryLrat => ProofFormat::Lrat.file(),
            Self::Frat => FRAT,
        }
    }
}

/// A step of DRAT is one list that ends in 0. One of LRAT has a number, and then two lists or a deletion.
fn of_text(text: &str) -> Option<ProofKind> {
    let step =
        text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('c'))?;
    let words = Vec::from_iter(step.split_whitespace());
    let is_number = |word: &str| word.parse::<i64>().is_ok();
    let lists = words.iter().filter(|&&word| word == "0").count();
    match words[..] {
        ["o" | "a" | "f", ..] => Some(ProofKind::Frat),
        ["d", ..] => Some(ProofKind::Drat),
        [first, ..] if !is_number(first) => None,
        [_, "d", ..] => Some(ProofKind::Lrat),
        [first, ..] if lists == 2 && first != "0" => Some(ProofKind::Lrat),
        _ => Some(ProofKind::Drat),
    }
}

/// Each list ends in a zero byte. A step starts with `a` or `d`, and in LRAT one that adds has a second list.
fn of_binary(bytes: &[u8]) -> Option<ProofKind> {
    let whole_lists =
        || bytes.split_inclusive(|&byte| byte == 0).filter(|list| list.ends_with(&[0]));
    let starts_a_step = |list: &[u8]| matches!(list[0], b'a' | b'd');
    if bytes[0] == b'o' {
        return Some(ProofKind::Frat);
    } else if whole_lists().all(starts_a_step) {
        return Some(ProofKind::Drat);
    }
    let mut lists = whole_lists();
    while let Some(list) = lists.next() {
        if !starts_a_step(list) {
            return None;
        } else if list[0] == b'a' {
            lists.next();
        }
    }
    Some(ProofKind::BinaryLrat)
}

/// How a proof is written, as text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ProofFormat {
    /// The lemmas alone.
    #[default]
    Drat,
    /// Each lemma with the clauses that force it, as verified checkers take it.
    Lrat,
}

impl ProofFormat {
    /// Each format with its name.
    pub const NAMED: &[(&str, Self)] = &[("drat", Self::Drat), ("lrat", Self::Lrat)];

    /// What a proof is called as a file.
    pub const fn file(self) -> &'static str {
        match self {
            Self::Drat => "proof.drat",
            Self::Lrat => "proof.lrat",
        }
    }
}
