//! Cuts pieces into jobs, keeps the card busy with them, and adds up what comes back.

use std::collections::{BTreeMap, VecDeque};
use std::time::Instant;

use nq_sat_board::Stop;
use nq_sat_engines::search::Outline;

use crate::dispatch::{Dispatch, input};
use crate::job::{Board, Job, Span};
use crate::pace::Pace;
use crate::turns::kept_by_turns;
use crate::{Card, Error, Result, kernel};

/// With others queued behind it, the card need not wait for the CPU.
const DISPATCHES_AT_ONCE: usize = 3;

/// Far below the 65,535 that every card takes.
const MOST_JOBS: usize = 4_096;

/// A count with its kernel compiled.
pub struct GpuCounter<'a> {
    card: &'a Card,
    outline: Outline<'a>,
    board: Board,
    kernel: wgpu::ComputePipeline,
    /// Every set of columns, and where each layer has its even and its odd ones.
    sets: wgpu::Buffer,
    layers: Vec<[Span; 2]>,
}

/// The pieces that are begun and not finished.
#[derive(Default)]
struct Ledger {
    /// Jobs that are not sent yet, with their pieces.
    waiting: VecDeque<(u64, Job)>,
    accounts: BTreeMap<u64, Account>,
}

#[derive(Default)]
struct Account {
    sum: u128,
    /// Jobs that wait, or are on the card.
    jobs: usize,
}

impl<'a> GpuCounter<'a> {
    /// Compiles the kernel for a puzzle.
    ///
    /// # Errors
    /// If the board is too large for the kernel or for this card, or the card fails.
    pub fn new(card: &'a Card, outline: Outline<'a>) -> Result<Self> {
        let memory = card.device.limits().max_compute_workgroup_storage_size;
        Self::with_kernel(card, outline, &kernel::text(&outline, memory)?)
    }

    pub(crate) fn with_kernel(card: &'a Card, outline: Outline<'a>, text: &str) -> Result<Self> {
        // A buffer must not be empty.
        let (mut sets, mut layers) = (vec![0], Vec::new());
        for layer in outline.layers() {
            layers.push(layer.map(|cols| {
                let span = Span { start: sets.len() as u32, count: cols.len() as u32 };
                sets.extend(cols);
                span
            }));
        }
        let (kernel, sets) = (kernel::compile(card, text)?, input(card, &sets));
        Ok(Self { card, outline, board: Board::new(&outline), kernel, sets, layers })
    }

    /// Counts distinct pieces, and calls `done` with the number and the subtotal of each as it finishes.
    ///
    /// # Errors
    /// After a stop, or if the card's work cannot be trusted. Pieces under way are lost.
    pub fn count(
        &self,
        pieces: &mut dyn Iterator<Item = u64>,
        stop: &Stop,
        done: &mut dyn FnMut(u64, u128),
    ) -> Result<()> {
        let (mut ledger, mut on_card) = (Ledger::default(), VecDeque::new());
        let (mut pace, mut free_since) = (Pace::new(self.card.is_software()), Instant::now());
        loop {
            while on_card.len() < DISPATCHES_AT_ONCE {
                let batch = self.batch(&mut ledger, pieces, pace.workgroups(), stop)?;
                if batch.is_empty() {
                    break;
                }
                on_card.push_back(Dispatch::send(self.card, &self.kernel, &self.sets, batch)?);
            }
            if let Some(dispatch) = on_card.pop_front() {
                let (begun, workgroups) = (free_since.max(dispatch.sent), dispatch.workgroups());
                for (piece, sum) in dispatch.receive(self.card, stop)? {
                    let account = ledger.accounts.entry(piece).or_default();
                    account.sum += sum;
                    account.jobs -= 1;
                }
                free_since = Instant::now();
                pace.measured(workgroups, free_since - begun);
            }
            for (piece, account) in ledger.accounts.extract_if(.., |_, account| account.jobs == 0) {
                done(piece, self.subtotal(piece, account.sum)?);
            }
            if on_card.is_empty() && ledger.accounts.is_empty() {
                return Ok(());
            }
        }
    }

    /// The next jobs, with so many workgroups between them. It is empty only at the end of the pieces.
    fn batch(
        &self,
        ledger: &mut Ledger,
        pieces: &mut dyn Iterator<Item = u64>,
        mut workgroups: u32,
        stop: &Stop,
    ) -> Result<Vec<(u64, Job)>> {
        let mut batch = Vec::new();
        while workgroups > 0 && batch.len() < MOST_JOBS {
            let Some((piece, mut job)) = ledger.waiting.pop_front() else {
                let Some(piece) = pieces.next() else { break };
                self.begin(ledger, piece, stop)?;
                continue;
            };
            let part = job.take(workgroups);
            workgroups -= part.even_cols.count;
            batch.push((piece, part));
            if job.even_cols.count > 0 {
                ledger.accounts.entry(piece).or_default().jobs += 1;
                ledger.waiting.push_front((piece, job));
            }
        }
        Ok(batch)
    }

    fn begin(&self, ledger: &mut Ledger, piece: u64, stop: &Stop) -> Result<()> {
        stop.check()?;
        let (layer, choices) = self.outline.piece(piece);
        let mut account = Account::default();
        for black_rows in choices {
            let Some(job) = self.board.job(black_rows, self.layers[layer]) else { continue };
            ledger.waiting.push_back((piece, job));
            account.jobs += 1;
            if self.outline.is_fundamental() {
                account.sum += kept_by_turns(&self.outline, &self.board, black_rows, stop)?;
            }
        }
        ledger.accounts.insert(piece, account);
        Ok(())
    }

    fn subtotal(&self, piece: u64, sum: u128) -> Result<u128> {
        if !self.outline.is_fundamental() {
            return Ok(sum);
        }
        let symmetries = self.outline.images().len() as u128;
        if !sum.is_multiple_of(symmetries) {
            return Err(Error::Impossible(piece));
        }
        Ok(sum / symmetries)
    }
}
