//! Times a piece of work.

use std::fmt;
use std::time::Instant;

use anyhow::Result;
use cpu_time::ProcessTime;

const MOST_RUNS: usize = 10;
/// No further run starts after this long.
const ENOUGH_SECONDS: f64 = 5.0;

/// On a shared machine, only the processor's time means much.
#[derive(Clone, Copy)]
pub struct Seconds {
    pub wall: f64,
    pub cpu: f64,
}

impl Seconds {
    pub fn of(work: impl FnOnce() -> Result<()>) -> Result<Self> {
        let (wall, cpu) = (Instant::now(), ProcessTime::try_now()?);
        work()?;
        Ok(Seconds { wall: wall.elapsed().as_secs_f64(), cpu: cpu.try_elapsed()?.as_secs_f64() })
    }
}

impl fmt::Display for Seconds {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:8.3} s {:8.3} s CPU", self.wall, self.cpu)
    }
}

/// The fastest of several runs: other work on the machine only ever adds time.
pub fn fastest<T>(mut run: impl FnMut() -> Result<T>, wall: impl Fn(&T) -> f64) -> Result<T> {
    let began = Instant::now();
    let mut best = run()?;
    for _ in (1..MOST_RUNS).take_while(|_| began.elapsed().as_secs_f64() < ENOUGH_SECONDS) {
        best = std::cmp::min_by(best, run()?, |a, b| wall(a).total_cmp(&wall(b)));
    }
    Ok(best)
}

/// The fastest run in a pool of `threads`.
pub fn on_threads(threads: usize, mut work: impl FnMut() -> Result<()> + Send) -> Result<Seconds> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
    pool.install(|| fastest(|| Seconds::of(&mut work), |seconds| seconds.wall))
}

/// Prints each time, and its gain over the first.
pub fn compare(
    title: &str,
    times: impl IntoIterator<Item = (&'static str, Result<Seconds>)>,
) -> Result<()> {
    println!("  {title}");
    let mut first: Option<Seconds> = None;
    for (name, seconds) in times {
        let seconds = seconds?;
        let gain = |first: Seconds| {
            let (wall, cpu) = (first.wall / seconds.wall, first.cpu / seconds.cpu);
            format!("   {wall:.2} times as fast, {cpu:.2} by CPU")
        };
        println!("    {name:<10}{seconds}{}", first.map(gain).unwrap_or_default());
        first.get_or_insert(seconds);
    }
    Ok(())
}
