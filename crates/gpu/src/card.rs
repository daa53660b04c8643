//! Finds a card, and hears of its faults.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use nq_sat_board::Stop;
use wgpu::DeviceType;

use crate::{Error, Result};

/// How often a wait looks for a stop.
const TICK: Duration = Duration::from_millis(20);

/// A GPU that is open. Dropping it waits for the dispatches that it still has.
pub struct Card {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    info: wgpu::AdapterInfo,
    /// The first that wgpu reported. Without a handler it would panic.
    fault: Arc<OnceLock<String>>,
}

impl Card {
    /// The card of this number, from 0. Discrete ones come first.
    ///
    /// # Errors
    /// If there is none, or its driver fails.
    pub fn open(number: u32) -> Result<Self> {
        let adapters = adapters();
        if adapters.is_empty() {
            return Err(Error::NoCard);
        }
        let Some(adapter) = adapters.get(number as usize) else {
            let names = adapters.iter().map(|adapter| adapter.get_info().name).enumerate();
            let known: Vec<_> =
                names.map(|(number, name)| format!("GPU {number}, {name}")).collect();
            return Err(Error::NoSuchCard { wanted: number, known: known.join(", and ") });
        };
        let wanted =
            wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let opened = pollster::block_on(adapter.request_device(&wanted));
        let (device, queue) = opened.map_err(|error| Error::Failed(error.to_string()))?;

        let fault = Arc::new(OnceLock::new());
        let (refused, lost) = (fault.clone(), fault.clone());
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            refused.get_or_init(|| error.to_string().trim().into());
        }));
        device.set_device_lost_callback(move |reason, words| {
            lost.get_or_init(|| format!("the device was lost ({reason:?}) {words}").trim().into());
        });
        Ok(Self { device, queue, info: adapter.get_info(), fault })
    }

    /// The driver's name for it.
    pub fn name(&self) -> &str {
        &self.info.name
    }

    /// Whether it is a program on the CPU.
    pub fn is_software(&self) -> bool {
        self.info.device_type == DeviceType::Cpu
    }

    pub(crate) fn check(&self) -> Result<()> {
        match self.fault.get() {
            Some(fault) => Err(Error::Failed(fault.clone())),
            None => Ok(()),
        }
    }

    /// Until a submission is done, the card fails, or the work is stopped.
    pub(crate) fn wait_for(&self, submission: wgpu::SubmissionIndex, stop: &Stop) -> Result<()> {
        let wait = wgpu::PollType::Wait { submission_index: Some(submission), timeout: Some(TICK) };
        loop {
            stop.check()?;
            // wgpu panics if the device is lost during the call.
            let polled = catch_unwind(AssertUnwindSafe(|| self.device.poll(wait.clone())));
            self.check()?;
            match polled {
                Ok(Ok(_)) => return Ok(()),
                Ok(Err(wgpu::PollError::Timeout)) => {}
                Ok(Err(error)) => return Err(Error::Failed(error.to_string())),
                Err(_) => return Err(Error::Failed("the device was lost".into())),
            }
        }
    }
}

fn adapters() -> Vec<wgpu::Adapter> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    let adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::PRIMARY));
    in_order(adapters, wgpu::Adapter::get_info)
}

/// Each card once, the fastest kind first. Software is among them only where there is nothing else.
fn in_order<T>(mut adapters: Vec<T>, info: impl Fn(&T) -> wgpu::AdapterInfo) -> Vec<T> {
    adapters.sort_by_key(|adapter| match info(adapter).device_type {
        DeviceType::DiscreteGpu => 0,
        DeviceType::IntegratedGpu => 1,
        DeviceType::VirtualGpu | DeviceType::Other => 2,
        DeviceType::Cpu => 3,
    });
    let is_hardware = |adapter: &T| info(adapter).device_type != DeviceType::Cpu;
    if adapters.iter().any(is_hardware) {
        adapters.retain(is_hardware);
    }
    // Two drivers can offer one card. Its place on the bus tells, where the driver gives that.
    let mut places = HashSet::new();
    adapters.retain(|adapter| {
        let place = info(adapter).device_pci_bus_id;
        place.is_empty() || places.insert(place)
    });
    adapters
}

#[cfg(test)]
mod tests {
    use DeviceType::{Cpu, DiscreteGpu, IntegratedGpu};

    use super::*;

    fn names(offered: &[(&'static str, DeviceType, &str)]) -> Vec<&'static str> {
        let ordered = in_order(offered.to_vec(), |&(_, kind, place)| wgpu::AdapterInfo {
            device_pci_bus_id: place.into(),
            ..wgpu::AdapterInfo::new(kind, wgpu::Backend::Vulkan)
        });
        ordered.into_iter().map(|(name, ..)| name).collect()
    }

    #[test]
    fn a_card_with_two_drivers_has_one_number() {
        let offered = [
            ("software", Cpu, ""),
            ("on the chip", IntegratedGpu, "0000:00:02.0"),
            ("first", DiscreteGpu, "0000:03:00.0"),
            ("second", DiscreteGpu, "0000:04:00.0"),
            ("first again", DiscreteGpu, "0000:03:00.0"),
        ];
        assert_eq!(names(&offered), ["first", "second", "on the chip"]);
        assert_eq!(names(&offered[..1]), ["software"]);
        assert_eq!(names(&[("one", DiscreteGpu, ""), ("two", DiscreteGpu, "")]), ["one", "two"]);
    }
}
