//! The levels of logic, one file each. Each has `step`, its shortest step from a position that has a
//! solution, where no lower level has one.

pub(crate) mod confine;
pub(crate) mod rounds;
pub(crate) mod search;
pub(crate) mod starve;
pub(crate) mod suppose;
pub(crate) mod tight;
