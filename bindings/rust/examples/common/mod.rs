//! Timing, for the examples.

use std::time::Instant;

/// The least times of several runs, in seconds.
#[derive(Clone, Copy)]
pub struct Times {
    pub wall: f64,
    /// Of all threads. It suffers less than `wall` from other work on the machine.
    pub cpu: f64,
}

impl Times {
    pub const UNMEASURED: Self = Self { wall: f64::INFINITY, cpu: f64::INFINITY };

    pub fn run<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let (wall, cpu) = (Instant::now(), cpu_seconds());
        let result = work();
        self.cpu = self.cpu.min(cpu_seconds() - cpu);
        self.wall = self.wall.min(wall.elapsed().as_secs_f64());
        result
    }
}

fn cpu_seconds() -> f64 {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: it writes only to `time`.
    assert_eq!(unsafe { libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &mut time) }, 0);
    time.tv_sec as f64 + time.tv_nsec as f64 * 1e-9
}
