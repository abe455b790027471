//! Times a piece of work.

use std::time::Instant;

use anyhow::Result;

const MOST_RUNS: usize = 10;
/// No further run starts after this long.
const ENOUGH_SECONDS: f64 = 5.0;

/// The seconds and the result of the fastest run: other work on the machine only ever adds time.
pub fn fastest<T>(mut work: impl FnMut() -> Result<T>) -> Result<(f64, T)> {
    let began = Instant::now();
    let mut run = || -> Result<_> {
        let start = Instant::now();
        let result = work()?;
        Ok((start.elapsed().as_secs_f64(), result))
    };
    let mut best = run()?;
    for _ in (1..MOST_RUNS).take_while(|_| began.elapsed().as_secs_f64() < ENOUGH_SECONDS) {
        let next = run()?;
        if next.0 < best.0 {
            best = next;
        }
    }
    Ok(best)
}

/// The seconds of the fastest run in a pool of `threads`.
pub fn on_threads(threads: usize, mut work: impl FnMut() -> Result<()> + Send) -> Result<f64> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
    Ok(pool.install(|| fastest(&mut work))?.0)
}

/// Prints each time, and its gain over the first.
pub fn compare(
    title: &str,
    times: impl IntoIterator<Item = (&'static str, Result<f64>)>,
) -> Result<()> {
    println!("  {title}");
    let mut first = None;
    for (name, seconds) in times {
        let seconds = seconds?;
        let gain = *first.get_or_insert(seconds) / seconds;
        println!("    {name:<10}{seconds:8.3} s   {gain:.2} times as fast");
    }
    Ok(())
}
