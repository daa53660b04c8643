//! No text makes a reader of DIMACS panic, and the lenient one takes what the strict one does.

#![no_main]

use std::io;

use nq_sat_tools::{Cnf, Strict};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut strict = Strict::new(bytes);
    io::copy(&mut strict, &mut io::sink()).unwrap();
    let text = String::from_utf8_lossy(bytes);
    let _ = Cnf::is_in(&text);
    if let (None, Err(error)) = (strict.fault(), Cnf::parse(&text)) {
        // CaDiCaL lets a comment touch any literal, as in `1c2`, where we see a slip.
        let is_touched = bytes.windows(2).any(|it| it[0].is_ascii_digit() && it[1] == b'c');
        assert!(is_touched || error.to_string().contains("limit"), "{error}");
    }
});
