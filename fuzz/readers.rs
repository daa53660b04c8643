//! No text makes a reader panic, and what is read reads back the same from JSON.

#![no_main]

use nq_sat_formats::{
    Format, Printer, ReadOptions, load_text, read_boards, read_collection, read_problem,
};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = load_text(bytes, None) else { return };
    let mut options = ReadOptions::default();
    (options.shape, options.stars) =
        [(None, None), (Some(8.into()), None), (None, Some(1))][bytes.len() % 3];
    let _ = read_boards(&text, &options);
    let _ = read_collection(&text, &options);
    let Ok(read) = read_problem(&text, &options) else { return };
    let mut json = Vec::new();
    Printer::new(Format::JSON, &read.value).unwrap().print_puzzle(&mut json).unwrap();
    let again = read_problem(str::from_utf8(&json).unwrap(), &ReadOptions::default());
    assert_eq!(again.unwrap().value, read.value);
});
