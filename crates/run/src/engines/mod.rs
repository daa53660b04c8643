//! The table of engines: what each can do, by the method that it gives.

use nq_sat_local::Setting;

use crate::engine::engines;
use crate::method::{Counting, Method, Tracing};
use crate::{Engine, Need};

macro_rules! declare {
    ((mod $file:ident)) => {
        mod $file;
    };
    ($elsewhere:tt) => {};
}

macro_rules! method {
    ((mod $file:ident)) => {
        $file::METHOD
    };
    ((local $heuristic:ident)) => {
        crate::local::method!(nq_sat_local::$heuristic)
    };
    (($module:ident::$method:ident)) => {
        crate::$module::$method
    };
}

macro_rules! methods {
    ($($engine:ident, $name:literal, $method:tt, $doc:literal;)*) => {
        $(declare!($method);)*

        pub(crate) fn method_of(engine: Engine) -> &'static Method {
            match engine {
                $(Engine::$engine => &const { method!($method) },)*
            }
        }
    };
}
engines!(methods);

impl Engine {
    /// Whether it can do a job, or has a setting.
    pub fn meets(self, need: Need) -> bool {
        let method = method_of(self);
        match need {
            Need::Engine(engine) => engine == self,
            Need::Amo | Need::Card | Need::Solver | Need::Shard | Need::Journal | Need::Steps => {
                method.takes.contains(&need)
            }
            Need::First => method.solve_first.is_some(),
            Need::List => method.list.is_some(),
            Need::Count => method.count.is_some(),
            Need::Proof => method.prove.is_some(),
            Need::CountProof => method.prove_no_other.is_some(),
            Need::Trace => method.trace.is_some(),
            Need::Solve => method.solve.is_some(),
            Need::Classes => method.count.is_some_and(|it| !matches!(it, Counting::Whole(_))),
            Need::Exhaust => method.trace.is_some_and(|it| !matches!(it, Tracing::Local(_))),
            Need::Set => !method.tuning.is_empty(),
        }
    }

    /// Like [`Self::meets`], for a problem that is not classic.
    pub fn meets_under_other_rules(self, need: Need) -> bool {
        method_of(self).general.is_some_and(|general| match need {
            Need::First | Need::Shard | Need::Journal => false,
            Need::Proof | Need::CountProof => general.prove_no_other.is_some(),
            Need::List | Need::Count | Need::Classes => general.classes.is_some(),
            _ => self.meets(need),
        })
    }

    pub(crate) fn automatic() -> Vec<Self> {
        Self::ALL.iter().copied().filter(|engine| engine.is_automatic()).collect()
    }

    /// Whether it can be chosen for a caller who names no engine.
    pub(crate) fn is_automatic(self) -> bool {
        !method_of(self).only_by_name
    }

    /// The numbers that tune it.
    pub fn tuning(self) -> &'static [Setting] {
        method_of(self).tuning
    }

    /// The most rows without a given queen that it takes, where memory is not its only limit.
    pub fn max_open_rows(self) -> Option<u32> {
        method_of(self).max_open_rows
    }
}

pub(crate) fn engines_that_meet(need: Need) -> impl Iterator<Item = Engine> {
    Engine::ALL.iter().copied().filter(move |engine| engine.meets(need))
}
