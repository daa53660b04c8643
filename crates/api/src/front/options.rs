//! What the command line and Python share: the names of options and of their values, and which options
//! cannot go together. A front end only spells them, as a flag or as a keyword.

use nq_sat_encode::{Amo, Card};
use nq_sat_formats::{Form, Format, Part};
use nq_sat_run::{
    Cause, CountOptions, Device, Engine, Error, Need, Result, Settings, SolveOptions, SolverCommand,
};

use crate::hint::Grade;

/// Something that a user can ask for.
#[derive(Clone, Copy)]
pub enum Name {
    /// An option.
    Option(&'static str),
    /// An option with one of its values.
    Choice(&'static str, &'static str),
    /// An option, as the heading of an error in what it was given.
    Heading(&'static str),
    /// A command, or a method.
    Job(&'static str),
}

/// An error that is about options alone, in a front end's spelling.
pub fn describe(error: &Error, spell: fn(Name) -> String) -> Option<String> {
    let option = |name| spell(Name::Option(name));
    let choice = |name, value| spell(Name::Choice(name, value));
    let among = |name, cause| format!("{}: {cause}", spell(Name::Heading(name)));
    Some(match error {
        Error::Conflict(conflict) => conflict.describe(|need| match name_of(need) {
            Some(name) => spell(name),
            None if need == Need::Formula => need.to_string(),
            None => "solving a puzzle".into(),
        }),
        Error::Refused(Cause::Apart(one, other), _) => {
            format!("{} cannot go with {}", option(one), option(other))
        }
        Error::Square(Part::Givens, cause) => among("fix", cause),
        Error::Square(Part::Blocked, cause) => among("block", cause),
        Error::Square(Part::Pawns, cause) => among("pawn", cause),
        Error::Refused(Cause::Needs(one, other, value), _) => {
            format!("{} needs {}", option(one), choice(other, value))
        }
        Error::Refused(Cause::NotForDiagonals, _) => {
            let (rules, unique) = (choice("rules", "regions"), choice("kind", "unique"));
            format!("{rules}, {} and {} go with {unique}", option("stars"), option("difficulty"))
        }
        _ => return None,
    })
}

fn name_of(need: Need) -> Option<Name> {
    Some(match need {
        Need::Engine(engine) => Name::Choice("engine", engine.name()),
        Need::List => Name::Job("all"),
        Need::Count => Name::Job("count"),
        Need::Trace => Name::Job("trace"),
        Need::Amo => Name::Option("amo"),
        Need::Card => Name::Option("card"),
        Need::Solver => Name::Option("solver"),
        Need::First => Name::Option("first"),
        Need::Shard => Name::Option("shard"),
        Need::Journal => Name::Option("journal"),
        Need::Proof | Need::CountProof => Name::Option("proof"),
        Need::Classes => Name::Option("fundamental"),
        Need::Exhaust => Name::Option("all"),
        Need::Steps => Name::Option("steps"),
        Need::Gpu => Name::Choice("device", "gpu"),
        Need::Start => Name::Option("start"),
        Need::Set => Name::Option("set"),
        _ => return None,
    })
}

/// A seed has nothing to vary in the first solution, and a proof is of the formula as it is written.
///
/// # Errors
/// If the settings have a seed beside either.
pub fn check_solve(options: SolveOptions, has_proof: bool, settings: &Settings) -> Result<()> {
    apart(("seed", settings.seed.is_some()), &[("first", options.first), ("proof", has_proof)])
}

/// A proof lists every solution in one run, and so may a count for each square.
///
/// # Errors
/// If two options cannot go together.
pub fn check_count(options: &CountOptions, has_proof: bool, per_square: bool) -> Result<()> {
    let others = [
        ("fundamental", options.fundamental),
        ("shard", options.shard.is_some()),
        ("journal", options.journal.is_some()),
        ("device", options.device != Device::Cpu),
    ];
    let (per_square, proof) = (("per_square", per_square), ("proof", has_proof));
    apart(per_square, &others)?;
    apart(per_square, &[proof])?;
    apart(proof, &others)
}

fn apart((name, is_given): (&'static str, bool), others: &[(&'static str, bool)]) -> Result<()> {
    match others.iter().find(|(_, is_given)| *is_given) {
        Some((other, _)) if is_given => Err(Error::Refused(
            Cause::Apart(name, other),
            format!("the options `{name}` and `{other}` cannot go together"),
        )),
        _ => Ok(()),
    }
}

/// Takes the user's encoding and solver. Naming the default still asks for an engine that has a choice.
pub fn choose(
    settings: &mut Settings,
    amo: Option<Option<Amo>>,
    solver: Option<Option<SolverCommand>>,
) {
    settings.needs.extend(amo.map(|_| Need::Amo));
    settings.needs.extend(solver.as_ref().map(|_| Need::Solver));
    (settings.amo, settings.solver) = (amo.flatten(), solver.flatten());
}

/// `None` is varisat, in process.
///
/// # Errors
/// If the text is no command.
pub fn solver(command: &str) -> Result<Option<SolverCommand>> {
    if command == "varisat" { Ok(None) } else { Ok(Some(command.parse()?)) }
}

/// The values of an option, each with its name.
pub type Values<T> = Vec<(&'static str, T)>;

/// The entries of one of the libraries' tables.
pub fn named<T: Copy>(table: &[T], name: fn(T) -> &'static str) -> Values<T> {
    table.iter().map(|&entry| (name(entry), entry)).collect()
}

/// The engines, with `None` for the automatic choice.
pub fn engines() -> Values<Option<Engine>> {
    let engines = Engine::ALL.iter().map(|&engine| (engine.name(), Some(engine)));
    [("auto", None)].into_iter().chain(engines).collect()
}

/// The at-most-one encodings, with `None` for the automatic choice.
pub fn amos() -> Values<Option<Amo>> {
    Amo::ALL.iter().map(|&amo| (amo.name(), Some(amo))).chain([("auto", None)]).collect()
}

/// The cardinality encodings.
pub fn cards() -> Values<Card> {
    named(Card::ALL, Card::name)
}

/// The forms that are read.
pub fn forms() -> Values<Form> {
    named(Form::ALL, Form::name)
}

/// The grades of new puzzles.
pub fn difficulties() -> Values<Grade> {
    named(&Grade::TO_SET, Grade::name)
}

/// Whether a new puzzle is a benchmark.
pub const KINDS: [(&str, bool); 2] = [("unique", false), ("diagonals", true)];

/// The formats of boards.
pub fn formats() -> Values<Format> {
    named(&[Format::ALL, Format::FOR_REGIONS].concat(), Format::name)
}

/// How puzzles are shown.
#[derive(Clone, Copy, PartialEq)]
pub enum Shown {
    /// In a format of boards.
    As(Format),
    /// On a page to play on.
    Page,
}

/// The formats of puzzles.
pub fn puzzle_formats() -> Values<Shown> {
    let formats = formats().into_iter().map(|(name, format)| (name, Shown::As(format)));
    formats.chain([("html", Shown::Page)]).collect()
}
