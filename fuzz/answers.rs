//! No text makes the reader of solvers' answers panic, and a model has each variable once.

#![no_main]

use nq_sat_decode::Transcript;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(Transcript::Models(models)) = Transcript::parse(text) {
        assert!(!models.is_empty());
        assert!(models.iter().all(|model| model.true_variables().is_sorted_by(|a, b| a < b)));
    }
});
