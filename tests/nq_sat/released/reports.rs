//! Reports in JSON lines or CSV. They may gain keys, and columns at the end.
//!
//! Some of their values are wording, times, or one choice among several. A `*` stands for such a
//! value, so only its presence is promised.

use serde_json::Value;

/// The report with a `*` for each value under one of these keys or columns.
pub(super) fn masked(report: &str, names: &[&str]) -> String {
    if !report.starts_with('{') {
        return masked_table(report, names);
    }
    let mut lines = String::new();
    for line in report.lines() {
        let mut value = serde_json::from_str(line).unwrap();
        mask(&mut value, names);
        lines += &format!("{value}\n");
    }
    lines
}

fn mask(value: &mut Value, names: &[&str]) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| mask(item, names)),
        Value::Object(object) => {
            for (key, inner) in object {
                if names.contains(&key.as_str()) && !inner.is_null() {
                    *inner = "*".into();
                } else {
                    mask(inner, names);
                }
            }
        }
        _ => {}
    }
}

fn masked_table(table: &str, names: &[&str]) -> String {
    let mut reader = csv::Reader::from_reader(table.as_bytes());
    let header = reader.headers().unwrap().clone();
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(&header).unwrap();
    for row in reader.records() {
        for (name, cell) in header.iter().zip(&row.unwrap()) {
            let is_masked = names.contains(&name) && !cell.is_empty();
            writer.write_field(if is_masked { "*" } else { cell }).unwrap();
        }
        writer.write_record(None::<&str>).unwrap();
    }
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

/// Whether each line of today's report says all that the released one did.
pub(super) fn only_adds_to(released: &str, today: &str) -> bool {
    let line_holds = |(released, today): (&str, &str)| match (
        serde_json::from_str(released),
        serde_json::from_str(today),
    ) {
        (Ok(released), Ok(today)) => holds(&released, &today),
        _ => today == released || today.starts_with(&format!("{released},")),
    };
    released.lines().count() == today.lines().count()
        && released.lines().zip(today.lines()).all(line_holds)
}

fn holds(released: &Value, today: &Value) -> bool {
    match (released, today) {
        (Value::Object(released), Value::Object(today)) => {
            released.iter().all(|(key, old)| today.get(key).is_some_and(|new| holds(old, new)))
        }
        (Value::Array(released), Value::Array(today)) => {
            released.len() == today.len()
                && released.iter().zip(today).all(|(old, new)| holds(old, new))
        }
        _ => released == today,
    }
}
