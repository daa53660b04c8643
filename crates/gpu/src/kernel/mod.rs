//! The kernel's text for one puzzle, and its compilation.
//!
//! One workgroup counts all colourings that share their black rows and their black even columns. For each
//! colour it searches every placement, and tallies them by their odd columns in a table in workgroup
//! memory. Its subtotal is the weighted dot product of the two tables. Nothing else is stored.
//!
//! The lengths of tail and queue, the lanes, the tickets and the order of the stages come from a simulation, and
//! have not been tuned on a card.

use nq_sat_engines::search::{Image, Outline};

use crate::job::{MAX_N, TAIL};
use crate::{Card, Error, Result};

const SECTIONS: [&str; 6] = [
    include_str!("memory.wgsl"),
    include_str!("head.wgsl"),
    include_str!("tail.wgsl"),
    include_str!("colour.wgsl"),
    include_str!("symmetry.wgsl"),
    include_str!("workgroup.wgsl"),
];

const LANES: u32 = 128;

/// How many finished heads may wait for a tail. The shorter queue leaves room for the tables of n = 30.
const QUEUES: [u32; 2] = [512, 256];

/// The workgroup's `rows` and its nine counters, which wgpu rounds up to 16 bytes each.
const SMALL_VARIABLES: u32 = 4 * 32 + 9 * 16;

/// The sections, after the constants that fit them to the puzzle and to the card's workgroup memory.
pub(crate) fn text(outline: &Outline, memory: u32) -> Result<String> {
    let n = outline.n();
    if n > MAX_N {
        return Err(Error::TooLarge(n));
    }
    let [.., open_odd_cols] = outline.open_lines();
    let table_words = (open_odd_cols >> 2).checked_ilog2().map_or(1, |highest| 2 << highest);
    let most_sets = outline.layers().iter().map(|[_, odd]| odd.len() as u32).fold(1, u32::max);
    let bytes = |queue: u32| {
        let words = [table_words, most_sets.div_ceil(2), (TAIL as u32 / 2 + 1) * queue];
        words.iter().map(|words| 4 * words.next_multiple_of(4)).sum::<u32>() + SMALL_VARIABLES
    };
    let Some(queue) = QUEUES.into_iter().find(|&queue| bytes(queue) <= memory) else {
        return Err(Error::TooLittleMemory { n, needs: bytes(QUEUES[1]), has: memory });
    };
    let images: Vec<_> = outline.images().iter().map(image).collect();
    let constants = format!(
        "const N = {n}u;
         const OPEN_LINES = vec4u({});
         const SYMMETRIES = {}u;
         const IMAGES = array({});
         const TABLE_WORDS = {table_words}u;
         const MOST_SETS = {most_sets}u;
         const TAIL = {TAIL}u;
         const LANES = {LANES}u;
         const QUEUE = {queue}u;\n",
        list(outline.open_lines()),
        images.len(),
        images.join(", "),
    );
    Ok(constants + &SECTIONS.concat())
}

fn image(image: &Image) -> String {
    let (sources, is_reversed) = (list(image.sources), list(image.is_reversed));
    format!("Image(vec4u({sources}), vec4({is_reversed}), {})", image.swaps_colours)
}

fn list(values: [impl ToString; 4]) -> String {
    values.map(|value| value.to_string()).join(", ")
}

pub(crate) fn compile(card: &Card, text: &str) -> Result<wgpu::ComputePipeline> {
    let source = wgpu::ShaderSource::Wgsl(text.into());
    let shader = wgpu::ShaderModuleDescriptor { label: None, source };
    let unchecked = wgpu::ShaderRuntimeChecks::unchecked();
    // SAFETY: every index comes from a `Job` or from the outline's sets, which stay within the arrays up to
    // `MAX_N`, and every loop uses up tickets, heads or options.
    #[allow(unsafe_code)]
    let module = unsafe { card.device.create_shader_module_trusted(shader, unchecked) };
    let pipeline = card.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module: &module,
        entry_point: Some("count"),
        compilation_options: wgpu::PipelineCompilationOptions {
            zero_initialize_workgroup_memory: false,
            ..Default::default()
        },
        cache: None,
    });
    card.check()?;
    Ok(pipeline)
}
