//! `measure SECONDS BYTES PROGRAM...` runs a program within that CPU time and memory, where 0 is
//! no limit. It ends standard error with the exit status (-1 for a signal), the CPU seconds, the
//! seconds by the clock and the peak bytes.
//!
//! It is a program of its own because a child's peak memory starts from its parent's.

use std::process::Command;
use std::time::Instant;

use anyhow::{Result, bail};
use nix::sys::resource::{Resource, UsageWho, getrusage, setrlimit};
use nix::sys::time::TimeValLike;

fn main() -> Result<()> {
    let [_, seconds, bytes, program, arguments @ ..] = &Vec::from_iter(std::env::args())[..] else {
        bail!("usage: measure SECONDS BYTES PROGRAM...");
    };
    for (resource, limit) in [(Resource::RLIMIT_CPU, seconds), (Resource::RLIMIT_DATA, bytes)] {
        if let limit @ 1.. = limit.parse()? {
            setrlimit(resource, limit, limit)?;
        }
    }
    let start = Instant::now();
    let status = Command::new(program).args(arguments).status()?.code().unwrap_or(-1);
    let (clock, usage) = (start.elapsed().as_secs_f64(), getrusage(UsageWho::RUSAGE_CHILDREN)?);
    let cpu = (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6;
    eprintln!("\n{status} {cpu} {clock} {}", usage.max_rss() * 1024);
    Ok(())
}
