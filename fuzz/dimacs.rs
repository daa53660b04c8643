//! No text makes a reader of DIMACS panic, and the lenient one takes what the strict one does.

#![no_main]

use nq_sat_api::own::is_formula;
use nq_sat_api::{AuditOptions, Input, Settings, audit};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let input = Input::new("fuzz", String::from_utf8_lossy(bytes));
    let _ = is_formula(&input);
    // Stopped at once, an audit only reads. A strict one has a report for all that the strict reader refuses.
    let settings = Settings::default();
    settings.stop.request();
    if let Err(error) = audit(input, &AuditOptions::default().strict(true), &settings)
        && error.to_string().starts_with("fuzz: line")
    {
        // CaDiCaL lets a comment touch any literal, as in `1c2`, where we see a slip.
        let is_touched = bytes.windows(2).any(|it| it[0].is_ascii_digit() && it[1] == b'c');
        assert!(is_touched || error.to_string().contains("limit"), "{error}");
    }
});
