//! Which engines have all that a job and its settings ask for.

use crate::job::Job;
use crate::{Cause, Conflict, Engine, Error, Instance, Need, Result, Settings};

/// The engines that can do the job on this instance. There is one at least.
pub(crate) fn allowed(
    instance: &dyn Instance,
    job: Job,
    settings: &Settings,
) -> Result<Vec<Engine>> {
    let (puzzle, asked) =
        (instance.puzzle(), asked(settings, instance.own_formula().is_some(), &job.needs()));
    let mut engines = classic_engines(&asked, settings)?;
    if puzzle.is_classic() {
        return Ok(engines);
    }
    for need in asked {
        let meets = |engine: &Engine| engine.meets_under_other_rules(need);
        engines.retain(meets);
        if engines.is_empty() {
            let another_can = Engine::ALL.iter().any(meets);
            let with = if another_can { settings.engine.map(Need::Engine) } else { None };
            return Err(Conflict::ClassicOnly { need, with }.into());
        }
    }
    if puzzle.queens().is_none() && matches!(job, Job::Count(options) if options.needs_pieces()) {
        let message = "a shard or a journal is about one number of queens, and none is given";
        return Err(Error::Refused(Cause::PiecesNeedQueens, message.into()));
    }
    Ok(engines)
}

impl Settings {
    /// The engines that can do a job on a classic puzzle with these settings. There is one at least. An
    /// empty job is finding a solution.
    ///
    /// # Errors
    /// Two needs that no engine meets together.
    pub fn engines_for(&self, job: &[Need]) -> Result<Vec<Engine>, Conflict> {
        classic_engines(&asked(self, false, job), self)
    }
}

fn classic_engines(asked: &[Need], settings: &Settings) -> Result<Vec<Engine>, Conflict> {
    if settings.solver.as_ref().is_some_and(|it| !it.writes_proof()) && asked.contains(&Need::Proof)
    {
        return Err(Conflict::OutsideProof);
    }
    let changes_clauses = |need: &&Need| matches!(need, Need::Amo | Need::Card | Need::Classes);
    if let Some(&need) =
        asked.iter().find(changes_clauses).filter(|_| asked.contains(&Need::Formula))
    {
        return Err(Conflict::OwnFormula(need));
    }
    let mut engines =
        if settings.engine.is_some() { Engine::ALL } else { Engine::AUTOMATIC }.to_vec();
    let mut narrowest = None;
    for &need in asked {
        let before = engines.len();
        engines.retain(|engine| engine.meets(need));
        if engines.is_empty() {
            return Err(Conflict::NoEngine { need, with: narrowest.unwrap_or(need) });
        } else if engines.len() < before {
            narrowest = Some(need);
        }
    }
    Ok(engines)
}

fn asked(settings: &Settings, has_formula: bool, job: &[Need]) -> Vec<Need> {
    let set = [
        settings.engine.map(Need::Engine),
        has_formula.then_some(Need::Formula),
        settings.amo.map(|_| Need::Amo),
        settings.card.map(|_| Need::Card),
        settings.solver.as_ref().map(|_| Need::Solver),
        settings.steps.map(|_| Need::Steps),
        settings.start.as_ref().map(|_| Need::Start),
        settings.set.first().map(|_| Need::Set),
        job.is_empty().then_some(Need::Solve),
    ];
    set.into_iter().flatten().chain(settings.needs.iter().chain(job).copied()).collect()
}
