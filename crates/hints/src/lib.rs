//! Logic as a player uses it, in five levels. [`Hints`] takes the easiest step there is, the highest
//! level of a puzzle is its [`Grade`], and [`set_puzzle`] makes one of a grade by the same logic.
//!
//! ```
//! use nq_sat_hints::{Grade, Hints, Request, set_puzzle};
//! use nq_sat_run::Settings;
//!
//! let settings = Settings::default();
//! let request = Request { n: 7, stars: Some(1), grade: Some(Grade::Medium) };
//! let puzzle = set_puzzle(request, 1850, &settings)?;
//! let mut hints = Hints::new(&puzzle, &settings)?.expect("it has a solution");
//! while let Some(step) = hints.step()? {
//!     assert!(step.level() <= 3);
//! }
//! assert_eq!(hints.grade(), Grade::Medium);
//! # Ok::<(), nq_sat_hints::HintError>(())
//! ```

mod error;
mod grid;
mod hints;
mod levels;
mod position;
mod set;
mod setter;
mod step;

pub use error::HintError;
pub use hints::Hints;
pub use set::MAX_SIDE;
pub use setter::{Request, set_puzzle};
pub use step::{Grade, House, Reason, Step};

// Shared between the nq-sat crates, and no part of the stable interface.
#[doc(hidden)]
pub use hints::check_side;
