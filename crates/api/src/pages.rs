//! Pages, pictures and plots, each one file that needs no other. The page of a trace comes from
//! [`TraceFormat::Html`](crate::TraceFormat::Html), and the plot of a race from [`RaceFormat::Svg`](crate::RaceFormat::Svg).
//!
//! ```
//! use nq_sat_api::{Puzzle, pages::write_page};
//!
//! let mut page = Vec::new();
//! write_page(&[Puzzle::empty(6)?.into()], Some("Six queens"), &Default::default(), &mut page)?;
//! assert!(String::from_utf8_lossy(&page).contains("<title>Six queens</title>"));
//! # Ok::<(), nq_sat_api::Error>(())
//! ```

pub use crate::compare::Plot;
pub use crate::figure::figure;
pub use crate::page::framed;
pub use crate::play::{check_page, write_page};
