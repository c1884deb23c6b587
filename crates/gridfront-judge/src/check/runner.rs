//! Runs a program once, and holds it to its limits.
//!
//! Its three streams are temporary files, not pipes. So a program that never reads, or a child
//! that outlives it, can block nothing.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::process::{Command, ExitStatus};
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::group::{self, Group};
use super::{Check, Error, Verdict};

/// For standard output and standard error each. The longest right answer is 1 MB.
const MOST_OUTPUT: u64 = 16 << 20;

/// How much of the end of standard error is kept. A sanitizer's report fits.
const KEPT_ERRORS: u64 = 8 << 10;

/// What a program did with one input.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Run {
    /// Its standard output.
    pub output: String,
    /// The end of its standard error.
    pub errors: String,
    /// How it ended.
    pub status: ExitStatus,
    /// Wall time.
    pub time: Duration,
    /// The most resident memory that it was seen to use, in bytes.
    pub memory: u64,
}

impl Run {
    /// The name of the signal that ended it, if one did.
    pub fn signal(&self) -> Option<String> {
        group::signal_name(self.status)
    }
}

/// The run, and the verdict if it crashed or broke a limit.
pub(super) fn run(
    check: &Check,
    input: &str,
    stop: &dyn Fn() -> bool,
) -> Result<(Run, Option<Verdict>), Error> {
    let (mut stdin, stdout, stderr) =
        (tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?);
    stdin.write_all(input.as_bytes())?;
    stdin.rewind()?;
    let program = check.command.first().cloned().unwrap_or_default();
    let mut command = Command::new(&program);
    command
        .args(check.command.iter().skip(1))
        .stdin(stdin)
        .stdout(stdout.try_clone()?)
        .stderr(stderr.try_clone()?);

    let broken_limit = |time: Duration, memory: u64| -> io::Result<Option<Verdict>> {
        Ok(if stdout.metadata()?.len().max(stderr.metadata()?.len()) > MOST_OUTPUT {
            Some(Verdict::OutputLimit)
        } else if memory > check.memory_limit_mb.saturating_mul(1 << 20) {
            Some(Verdict::MemoryLimit)
        } else {
            (time > check.time_limit).then_some(Verdict::TimeLimit)
        })
    };

    let mut group = Group::spawn(command).map_err(|cause| Error::Start { program, cause })?;
    let (started, mut memory) = (Instant::now(), 0);
    while !group.has_exited()? && broken_limit(started.elapsed(), memory)?.is_none() && !stop() {
        memory = memory.max(group.memory());
        // Most runs are over in a millisecond, and the long ones need no such close watch.
        sleep((started.elapsed() / 8).clamp(Duration::from_micros(50), Duration::from_millis(2)));
    }
    let time = started.elapsed();
    let (status, peak) = group.end()?;
    if stop() {
        return Err(Error::Interrupted);
    }

    let memory = memory.max(peak);
    let verdict = broken_limit(time, memory)?.or((!status.success()).then_some(Verdict::Crash));
    let errors_start = stderr.metadata()?.len().saturating_sub(KEPT_ERRORS);
    let (output, errors) =
        (read(&stdout, 0, MOST_OUTPUT)?, read(&stderr, errors_start, KEPT_ERRORS)?);
    Ok((Run { output, errors, status, time, memory }, verdict))
}

fn read(mut file: &File, start: u64, most: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
