//! A trace as a page. steps.js reads what is written here.

use std::collections::HashMap;
use std::hash::Hash;
use std::io::{self, Write};
use std::ops::Deref;

use nq_sat_board::{Col, Naming, Row};
use nq_sat_formats::SVG_SHAPES;
use nq_sat_run::Event;
use serde::Serialize;

use super::medium::{Ending, Medium};
use super::narrator::Narrator;
use super::told::{Kind, Told};
use crate::json;
use crate::page::{Template, ground, region_names, write_json};

const TEMPLATE: Template = Template {
    body: |title, boards| {
        format!(include_str!("body.html"), title = title, shapes = SVG_SHAPES, boards = boards)
    },
    style: include_str!("trace.css"),
    scripts: &[
        include_str!("steps.js"),
        include_str!("tree.js"),
        include_str!("curve.js"),
        include_str!("graph.js"),
        include_str!("layout.js"),
        include_str!("drawing.js"),
        include_str!("lesson.js"),
        include_str!("card.js"),
        include_str!("main.js"),
    ],
};

/// A browser holds the tables, and after a stop they must be written within a second.
const MOST_BYTES: usize = 64_000_000;

/// Sentences and clauses come again and again, so a step has only their numbers.
#[derive(Default)]
struct Table<T> {
    numbers: HashMap<T, usize>,
    bytes: usize,
}

impl<T: Eq + Hash + Deref> Table<T> {
    fn number(&mut self, item: T) -> usize {
        let (next, bytes) = (self.numbers.len(), size_of::<(T, usize)>() + size_of_val(&*item));
        let number = *self.numbers.entry(item).or_insert(next);
        self.bytes += if number == next { bytes } else { 0 };
        number
    }

    fn items(&self) -> Vec<&T> {
        let mut items: Vec<_> = self.numbers.iter().collect();
        items.sort_unstable_by_key(|&(_, number)| number);
        items.into_iter().map(|(item, _)| item).collect()
    }
}

#[derive(Serialize)]
struct Tables<'a> {
    learns: bool,
    local: bool,
    key: Option<String>,
    summary: String,
    rows: Vec<String>,
    regions: Vec<(usize, String)>,
    columns: Vec<String>,
    squares: Vec<String>,
    variables: Vec<isize>,
    texts: Vec<&'a String>,
    lists: Vec<&'a Vec<isize>>,
}

pub(super) struct Page<'a> {
    narrator: Narrator<'a>,
    texts: Table<String>,
    lists: Table<Vec<isize>>,
    out: &'a mut dyn Write,
}

impl<'a> Page<'a> {
    pub(super) fn begin(
        narrator: Narrator<'a>,
        name: Option<&str>,
        out: &'a mut dyn Write,
    ) -> io::Result<Self> {
        let heading = narrator.heading();
        let title = name.map_or(heading.clone(), |name| format!("{name} · {heading}"));
        TEMPLATE.begin(&title, &ground(narrator.names.puzzle)?, out)?;
        out.write_all(b"[[")?;
        let start = Told::new(Kind::Start, narrator.introduction());
        let mut this = Self { narrator, texts: Table::default(), lists: Table::default(), out };
        this.step(start)?;
        Ok(this)
    }

    fn step(&mut self, told: Told) -> io::Result<()> {
        let shape = self.narrator.names.puzzle.shape();
        let clause = told.clause.iter().flatten().map(|literal| literal.to_dimacs());
        let involved = told.involved.iter().map(|&square| shape.index(square) as isize);
        let changes = self.narrator.marks.take_changes().into_iter();
        let step = (
            self.texts.number(told.kind.name().into()),
            self.texts.number(told.words),
            self.narrator.gauge(),
            told.literal.map_or(0, |literal| literal.to_dimacs()),
            self.lists.number(clause.collect()),
            self.lists.number(involved.collect()),
            changes.flat_map(|(on, mark)| [shape.index(on), mark as usize]).collect::<Vec<_>>(),
            self.lists.number(
                told.moves.as_flattened().iter().map(|&it| shape.index(it) as isize).collect(),
            ),
            self.texts.number(told.family.as_ref().map(json::line).unwrap_or_default()),
        );
        write_json(&step, self.out)
    }
}

impl Medium for Page<'_> {
    fn event(&mut self, event: Event) -> io::Result<()> {
        let Some(told) = self.narrator.tell(event) else { return Ok(()) };
        self.out.write_all(b",\n")?;
        self.step(told)
    }

    fn is_full(&self) -> bool {
        self.texts.bytes + self.lists.bytes > MOST_BYTES
    }

    fn end(&mut self, ending: Ending) -> io::Result<()> {
        if let Ending::FalseModel(model) = ending {
            self.out.write_all(b",\n")?;
            self.step(self.narrator.tell_false(model))?;
        }
        let names = self.narrator.names;
        let shape = names.puzzle.shape();
        let rows = (0..shape.height).map(Row);
        let tables = Tables {
            learns: self.narrator.learns,
            local: self.narrator.is_local(),
            key: self.narrator.key(),
            summary: self.narrator.summary(ending),
            rows: rows.map(|row| names.notation.row(row, shape.height)).collect(),
            regions: region_names(names.puzzle),
            columns: (0..shape.width).map(|col| names.notation.col(Col(col))).collect(),
            squares: shape.squares().map(|square| names.square(square)).collect(),
            variables: (shape.squares())
                .map(|square| names.queen_on(square).map_or(0, |queen| queen.to_dimacs()))
                .collect(),
            texts: self.texts.items(),
            lists: self.lists.items(),
        };
        self.out.write_all(b"],\n")?;
        write_json(&tables, self.out)?;
        self.out.write_all(b"]")?;
        TEMPLATE.end(self.out)
    }
}
