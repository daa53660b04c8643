//! The jobs on a problem that is not classic.

use std::ops::ControlFlow;

use nq_sat_board::{Square, Stopped};
use nq_sat_rules::{Board, Constraint, Images, Known, Plain, System, Variant};
use nq_sat_search::Explorer;
use rand::seq::IndexedRandom;

use crate::engines::method_of;
use crate::method::{General, Method, Task};
use crate::{Count, Engine, Error, Result, Settings, sat, turns};

/// With more queens no listing ends, so it should not wait for the leader of a class.
const CLASSES_UP_TO_QUEENS: u32 = 24;

/// On smaller boards an engine is as quick as a theorem, and shows more than one pattern.
const CONSTRUCT_ABOVE_SIDE: u32 = 12;

/// The engines that the settings allow, of which there is one at least.
pub(crate) struct Allowed<'a> {
    pub(crate) engines: Vec<Engine>,
    pub(crate) settings: &'a Settings,
}

impl Allowed<'_> {
    fn is_free(&self) -> bool {
        self.engines.len() > 1
    }

    fn start(&self, method: &Method) -> Result<&'static General> {
        (method.announce)(self.settings);
        method.general.ok_or_else(|| Error::Internal("an engine lacks rules that it offers".into()))
    }

    pub(crate) fn first(&self) -> Result<&'static General> {
        self.settings.monitor.set("engine", self.engines[0]);
        self.start(method_of(self.engines[0]))
    }

    /// The task and the method for it, or `None` if it needs no search to see that there is no solution.
    fn plan<'v>(
        &self,
        variant: &'v Variant,
        images: Images,
    ) -> Result<Option<(Task<'v>, &'static General)>> {
        if self.is_free() && matches!(variant.known(), Some(Known::Impossible(_))) {
            self.settings.monitor.set("engine", "theorem");
            return Ok(None);
        }
        variant.check_memory()?;
        self.plan_for(Task { variant, system: System::of(variant), images })
    }

    fn plan_for<'v>(&self, task: Task<'v>) -> Result<Option<(Task<'v>, &'static General)>> {
        self.settings.stop.check()?;
        if task.system.is_overfull() {
            self.settings.monitor.set("engine", "counting");
            return Ok(None);
        }
        let takes_turns = self.is_free() && Explorer::takes(&task.system);
        Ok(Some((task, if takes_turns { self.start(&turns::METHOD)? } else { self.first()? })))
    }

    /// A solution, which under domination has the fewest queens unless their number is given.
    pub(crate) fn solve(&self, variant: &Variant) -> Result<Option<Board<'static>>> {
        if variant.queens().is_none() {
            return Ok(self.fewest(variant)?.map(|(_, board)| board));
        }
        if self.is_free()
            && variant.shape().longer_side() > CONSTRUCT_ABOVE_SIDE
            && let Some(Known::Queens(queens)) = variant.known()
        {
            self.settings.monitor.set("engine", "formula");
            let images = self
                .settings
                .random()
                .map(|random| (Images::of(variant).class_of(&queens), random));
            let image = images.and_then(|(images, mut random)| images.choose(&mut random).cloned());
            return completed(variant, image.unwrap_or(queens)).map(Some);
        }
        let Some((task, method)) = self.plan(variant, Images::of(variant))? else {
            return Ok(None);
        };
        (method.solve)(&task, self.settings)?.map(|queens| completed(variant, queens)).transpose()
    }

    /// Whether some queens obey these constraints in place of the variant's own.
    pub(crate) fn has_model(
        &self,
        variant: &Variant,
        constraints: Vec<Constraint>,
    ) -> Result<bool> {
        let (system, images) =
            (System::under(variant, constraints), Images::trivial(variant.shape()));
        let Some((task, method)) = self.plan_for(Task { variant, system, images })? else {
            return Ok(false);
        };
        Ok((method.solve)(&task, self.settings)?.is_some())
    }

    /// The variant with the fewest queens that can dominate its board, and such queens.
    fn fewest(&self, variant: &Variant) -> Result<Option<(Variant, Board<'static>)>> {
        variant.check_memory()?;
        let (setup, system) = (variant.setup(), System::of(variant));
        // Without blocked squares, a queen on each square that is still undominated will do.
        let task = Task { variant, system, images: Images::trivial(setup.shape) };
        if task.system.is_overfull()
            || (!setup.blocked.is_empty() && sat::general::solve(&task, self.settings)?.is_none())
        {
            return Ok(None);
        }
        let given = setup.givens.len() as u32;
        for queens in given..=given + task.system.open.len() as u32 {
            self.settings.monitor.set_fewest_queens(queens);
            let fixed =
                variant.edited(|setup| setup.queens = Some(queens)).map_err(Error::internal)?;
            if let Some(board) = self.solve(&fixed)? {
                return Ok(Some((fixed, board)));
            }
        }
        Err(Error::Internal("two engines disagree on whether the board can be dominated".into()))
    }

    /// The variant with its number of queens, or `None` if no number has a solution.
    fn fixed(&self, variant: &Variant) -> Result<Option<Variant>> {
        match variant.queens() {
            Some(_) => Ok(Some(variant.clone())),
            None => Ok(self.fewest(variant)?.map(|(fixed, _)| fixed)),
        }
    }

    pub(crate) fn enumerate(
        &self,
        variant: &Variant,
        fundamental: bool,
        visit: &mut dyn FnMut(&Board) -> ControlFlow<()>,
    ) -> Result<Count> {
        let mut show = |queens| {
            visit(&completed(variant, queens)?).continue_value().ok_or(Stopped::Interrupted.into())
        };
        self.count_by(variant, fundamental, Some(&mut show))
    }

    pub(crate) fn count(&self, variant: &Variant, fundamental: bool) -> Result<Count> {
        self.count_by(variant, fundamental, None)
    }

    fn count_by(
        &self,
        variant: &Variant,
        fundamental: bool,
        mut show: Option<Show>,
    ) -> Result<Count> {
        let fixed = match self.fixed(variant) {
            Ok(Some(fixed)) => fixed,
            ended => return Count::of(0, ended.map(drop)),
        };
        let by_classes =
            fundamental || show.is_none() || fixed.queens() <= Some(CLASSES_UP_TO_QUEENS);
        let images = if by_classes { Images::of(&fixed) } else { Images::trivial(fixed.shape()) };
        let (task, method) = match self.plan(&fixed, images) {
            Ok(Some(plan)) => plan,
            ended => return Count::of(0, ended.map(drop)),
        };
        if let Some(count) = method.count.filter(|_| !fundamental && show.is_none()) {
            return count(&task, self.settings);
        }
        let (mut total, mut shown) = (0, Ok(()));
        let classes = method
            .classes
            .ok_or_else(|| Error::internal("an engine lacks a job that it offers"))?;
        let ended = classes(&task, self.settings, &mut |mut class| {
            class.truncate(if fundamental { 1 } else { class.len() });
            shown = class.into_iter().try_for_each(|queens| {
                total += 1;
                show.as_mut().map_or(Ok(()), |show| show(queens))
            });
            self.settings.monitor.set_found(total);
            if shown.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        Count::of(total, shown.and(ended))
    }
}

type Show<'a> = &'a mut dyn FnMut(Vec<Square>) -> Result<()>;

/// Adds the givens to the queens that an engine found, and verifies them.
pub(crate) fn completed(variant: &Variant, mut queens: Vec<Square>) -> Result<Board<'static>> {
    queens.extend(&variant.setup().givens);
    variant.verify(queens).map_err(|breach| {
        let breach = breach.describe(&Plain(variant.setup().regions.as_ref()));
        Error::Internal(format!("in a board that was found, {breach}"))
    })
}
