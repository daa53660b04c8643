//! What [`decode()`](crate::decode()) takes and gives.

mod claims;
pub(crate) mod job;
mod numbered;

pub use claims::NoModel;
pub use job::Decoded;
pub use numbered::Numbered;
