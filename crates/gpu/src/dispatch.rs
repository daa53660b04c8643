//! Some jobs on their way through the card.

use std::time::Instant;

use bytemuck::{Pod, Zeroable};
use nq_sat_board::Stop;
use wgpu::BufferUsages as Usage;

use crate::job::Job;
use crate::{Card, Error, Result};

/// What the workgroups of one job add up.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Subtotal {
    digits: [u32; 3],
    overflow: u32,
    completed: u32,
}

pub(crate) struct Dispatch {
    pub(crate) sent: Instant,
    /// The piece of each job, and its number of workgroups.
    jobs: Vec<(u64, u32)>,
    submission: wgpu::SubmissionIndex,
    subtotals: wgpu::Buffer,
}

fn buffer(card: &Card, size: usize, usage: Usage) -> wgpu::Buffer {
    let size = size as u64;
    let descriptor = wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
    card.device.create_buffer(&descriptor)
}

/// A buffer for the kernel to read. wgpu's `create_buffer_init` would panic on a lost device.
pub(crate) fn input(card: &Card, contents: &[impl Pod]) -> wgpu::Buffer {
    let input = buffer(card, size_of_val(contents), Usage::STORAGE | Usage::COPY_DST);
    card.queue.write_buffer(&input, 0, bytemuck::cast_slice(contents));
    input
}

impl Dispatch {
    /// Each job comes with its piece. There is one at least.
    pub(crate) fn send(
        card: &Card,
        kernel: &wgpu::ComputePipeline,
        sets: &wgpu::Buffer,
        mut batch: Vec<(u64, Job)>,
    ) -> Result<Self> {
        // Lopsided layers have few workgroups and long ones, so they start first.
        batch.sort_by_key(|(_, job)| job.even_cols.count);
        let jobs: Vec<_> = batch.iter().map(|(_, job)| *job).collect();
        let widest = jobs.last().map_or(0, |job| job.even_cols.count);

        let (device, size) = (&card.device, size_of::<Subtotal>() * jobs.len());
        let read = input(card, &jobs);
        let written = buffer(card, size, Usage::STORAGE | Usage::COPY_SRC);
        let subtotals = buffer(card, size, Usage::MAP_READ | Usage::COPY_DST);
        let mut entries = Vec::new();
        for (binding, buffer) in (0..).zip([&read, sets, &written]) {
            entries.push(wgpu::BindGroupEntry { binding, resource: buffer.as_entire_binding() });
        }
        let layout = &kernel.get_bind_group_layout(0);
        let bound = wgpu::BindGroupDescriptor { label: None, layout, entries: &entries };

        let mut encoder = device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(kernel);
        pass.set_bind_group(0, &device.create_bind_group(&bound), &[]);
        pass.dispatch_workgroups(widest, jobs.len() as u32, 1);
        drop(pass);
        encoder.copy_buffer_to_buffer(&written, 0, &subtotals, 0, size as u64);
        let submission = card.queue.submit([encoder.finish()]);
        // A failure shows when `receive` asks for the bytes.
        subtotals.map_async(wgpu::MapMode::Read, .., |_| {});
        card.check()?;
        let submission = submission.ok_or(Error::Failed("it took no more work".into()))?;
        let jobs = batch.iter().map(|(piece, job)| (*piece, job.even_cols.count)).collect();
        Ok(Self { sent: Instant::now(), jobs, submission, subtotals })
    }

    pub(crate) fn workgroups(&self) -> u32 {
        self.jobs.iter().map(|(_, workgroups)| workgroups).sum()
    }

    /// Waits for the sum of each job, with its piece. Every solution counts in it, in whole orbits.
    pub(crate) fn receive(self, card: &Card, stop: &Stop) -> Result<Vec<(u64, u128)>> {
        card.wait_for(self.submission, stop)?;
        let bytes = self.subtotals.get_mapped_range(..);
        let bytes = bytes.map_err(|error| Error::Failed(error.to_string()))?;
        let subtotals: &[Subtotal] = bytemuck::cast_slice(&bytes);
        let mut sums = Vec::new();
        for (&(piece, workgroups), subtotal) in self.jobs.iter().zip(subtotals) {
            // Work that was cut short may look like an overflow too.
            if subtotal.completed != workgroups {
                return Err(Error::CutShort(piece));
            }
            if subtotal.overflow != 0 {
                return Err(Error::Overflow(piece));
            }
            let [low, middle, high] = subtotal.digits.map(u128::from);
            sums.push((piece, low + (middle << 16) + (high << 32)));
        }
        Ok(sums)
    }
}
