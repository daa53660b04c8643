//! A program that names every released item of the libraries with its type, its traits and its
//! fields or variants. Nothing here runs: a break is a failure to compile.
#![allow(dead_code, clippy::type_complexity, clippy::needless_lifetimes)]

mod board;
mod decode;
mod encode;
mod formats;
mod run;
mod search;
mod tools;

macro_rules! has {
    ($type:ty: $($traits:tt)+) => {
        const _: () = {
            const fn has<T: $($traits)+>() {}
            has::<$type>();
        };
    };
}
use has;

fn is<T>(_: T) {}
