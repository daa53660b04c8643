//! The guard on what is released. A failure here is a broken promise: mend the product, not the test.

mod commands;
