//! The table of rule sets. Each file has its `constraints`, and a verifier, `breaches`.

use crate::Rules;

macro_rules! rule_sets {
    ($($name:ident, mod $file:ident, $doc:literal;)*) => {
        $(mod $file;)*

        impl Rules {
            $(#[doc = $doc] pub const $name: Self = $file::RULES;)*

            /// Every rule set.
            pub const ALL: &[Self] = &[$(Self::$name),*];
        }
    };
}

rule_sets! {
    QUEENS, mod queens, "No two queens attack each other.";
    TORUS, mod torus, "The same, with diagonals that wrap round a square board.";
    SUPERQUEENS, mod superqueens, "No two queens attack each other, or are a knight's move apart.";
    DOMINATE, mod dominate, "Every square holds a queen or is attacked by one.";
    INDEPENDENT, mod independent, "The same, and no two queens attack each other.";
    REGIONS, mod regions, "Equally many queens in each row, column and region, and no two touch.";
}

impl Rules {
    /// The rule set of this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|rules| rules.name == name)
    }
}

#[cfg(test)]
mod tests {
    use crate::{Regions, Rules, Setup, Variant};

    #[test]
    fn every_constraint_has_a_shape_that_the_engines_know() {
        let rows: Vec<_> = (0..64).map(|square| Some((square / 8).to_string())).collect();
        for &rules in Rules::ALL {
            let mut setup = Setup::empty(8);
            match rules.has_stars() {
                true => (setup.regions, setup.stars) = (Regions::new(8, &rows).ok(), Some(2)),
                false => setup.queens = Some(5),
            }
            for each in Variant::new(rules, setup).unwrap().constraints() {
                let is_known = match (each.least, each.most) {
                    (0, Some(1)) => true,
                    (1, None) => rules.is_domination(),
                    (least, most) => Some(least) == most,
                };
                assert!(is_known, "{rules}: {each:?}");
            }
        }
    }
}
