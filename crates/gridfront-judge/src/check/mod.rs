//! Finds a small input on which someone's program fails.
//!
//! The program is run on ever larger inputs until it fails. That input is then cut down for as long
//! as it stays legal and fails the same way. The program runs with the user's own rights: this is
//! no sandbox.

mod compare;
mod group;
mod hints;
mod plan;
mod runner;
mod shrink;
mod traps;

use std::ffi::OsString;
use std::time::{Duration, Instant};
use std::{fmt, io};

pub use plan::Stage;
pub use runner::Run;

use crate::sketch::Sketch;
use crate::{Case, Problem};

/// Larger inputs are not kept as evidence for a hint, and a failure on one gets none.
const EVIDENCE_CELLS: usize = 2000;

/// A program, and what it is held to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Check<'p> {
    /// The problem that it claims to solve.
    pub problem: &'p Problem,
    /// The program and its arguments. No shell is involved.
    pub command: Vec<OsString>,
    /// Decides the inputs.
    pub seed: u64,
    /// Wall time for one run.
    pub time_limit: Duration,
    /// Resident memory of the program and its children together, in units of 2^20 bytes.
    pub memory_limit_mb: u64,
    /// How long to go on cutting down a failing input.
    pub shrink_time: Duration,
}

/// How a run failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It printed something else than the answer.
    WrongAnswer,
    /// It was killed by a signal, or exited with a status other than 0.
    Crash,
    /// It ran too long.
    TimeLimit,
    /// It used too much memory.
    MemoryLimit,
    /// It printed far more than any answer needs.
    OutputLimit,
}

/// What a check found.
#[derive(Debug)]
#[non_exhaustive]
pub struct Report {
    /// How many inputs passed in each stage that was begun.
    pub passed: Vec<(Stage, usize)>,
    /// The longest that a passing run took.
    pub worst_time: Duration,
    /// The most memory that a passing run was seen to use, in bytes.
    pub worst_memory: u64,
    /// `None` if everything passed.
    pub failure: Option<Failure>,
}

/// The smallest failing input that was found.
#[derive(Debug)]
#[non_exhaustive]
pub struct Failure {
    /// How it fails.
    pub verdict: Verdict,
    /// What the input was before it was cut down, in words.
    pub origin: String,
    /// How many cells it had then.
    pub original_cells: usize,
    /// The input, in the judge's format.
    pub input: String,
    /// Its cases.
    pub cases: Vec<Case>,
    /// The index of the first case whose answer is not in the output.
    pub first_wrong: usize,
    /// The right output.
    pub expected: String,
    /// What the program did.
    pub run: Run,
    /// A mistake that explains every answer that the program gave.
    pub hint: Option<&'static str>,
}

/// What a check is busy with.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress {
    /// Trying input number `done` of `all` in a stage.
    #[allow(missing_docs)]
    Trying { stage: Stage, done: usize, all: usize },
    /// Cutting down a failing input, which has this many cells by now.
    #[allow(missing_docs)]
    Shrinking { cells: usize },
}

/// Why a check came to no result.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The program is missing, or may not be run.
    #[error("cannot run `{}`: {cause}", program.display())]
    #[allow(missing_docs)]
    Start { program: OsString, cause: io::Error },
    /// The caller asked to stop.
    #[error("the check was interrupted")]
    Interrupted,
    /// A temporary file or a system call failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// gridfront could not answer an input of its own.
    #[error(transparent)]
    Judge(#[from] crate::Error),
}

/// A check under way.
struct Checker<'c> {
    check: &'c Check<'c>,
    progress: &'c dyn Fn(Progress),
    stop: &'c dyn Fn() -> bool,
    /// The evidence for a hint.
    answered: Vec<hints::Answered>,
}

/// One input, and what came of it.
struct Trial {
    cases: Vec<Sketch>,
    expected: Vec<String>,
    run: Run,
    verdict: Option<Verdict>,
}

impl<'p> Check<'p> {
    /// A check with the default limits: 5 s, and the problem's memory.
    pub fn new(problem: &'p Problem, command: Vec<OsString>) -> Self {
        let (time_limit, shrink_time) = (Duration::from_secs(5), Duration::from_secs(10));
        Self {
            problem,
            command,
            seed: 1,
            time_limit,
            memory_limit_mb: problem.memory_limit_mb(),
            shrink_time,
        }
    }

    /// Runs the check. Once `stop` returns true, the program is killed and the check fails.
    pub fn run(
        &self,
        progress: impl Fn(Progress),
        stop: impl Fn() -> bool,
    ) -> Result<Report, Error> {
        let mut checker =
            Checker { check: self, progress: &progress, stop: &stop, answered: Vec::new() };
        let mut report = Report {
            passed: Vec::new(),
            worst_time: Duration::ZERO,
            worst_memory: 0,
            failure: None,
        };
        for stage in Stage::all(self.problem) {
            let (started, mut passed) = (Instant::now(), 0);
            let (all, inputs) = stage.inputs(self.problem, self.seed);
            for (origin, cases) in inputs.take_while(|_| started.elapsed() < stage.budget()) {
                progress(Progress::Trying { stage, done: passed, all });
                let trial = checker.try_input(cases)?;
                if let Some(verdict) = trial.verdict {
                    report.failure = Some(checker.examine(trial, verdict, origin)?);
                    break;
                }
                passed += 1;
                report.worst_time = report.worst_time.max(trial.run.time);
                report.worst_memory = report.worst_memory.max(trial.run.memory);
            }
            report.passed.push((stage, passed));
            if report.failure.is_some() {
                break;
            }
        }
        Ok(report)
    }
}

impl Checker<'_> {
    fn try_input(&mut self, cases: Vec<Sketch>) -> Result<Trial, Error> {
        let problem = self.check.problem;
        let expected = cases
            .iter()
            .map(|case| problem.answer(case.to_case()))
            .collect::<Result<Vec<_>, _>>()?;
        let (run, broke) = runner::run(self.check, &problem.write(&cases), self.stop)?;
        let wrong = broke.is_none()
            && compare::first_wrong(problem, &cases, &expected, &run.output).is_some();
        if broke.is_none() && cells(&cases) <= EVIDENCE_CELLS {
            let output = run.output.chars().take(10_000).collect();
            let missed = wrong.then(|| expected.concat());
            self.answered.push(hints::Answered { cases: cases.clone(), output, missed });
        }
        Ok(Trial { verdict: broke.or(wrong.then_some(Verdict::WrongAnswer)), cases, expected, run })
    }

    fn examine(
        &mut self,
        trial: Trial,
        verdict: Verdict,
        origin: String,
    ) -> Result<Failure, Error> {
        let (problem, original_cells) = (self.check.problem, cells(&trial.cases));
        let Trial { cases, expected, run, .. } = self.shrink(trial)?;
        Ok(Failure {
            verdict,
            origin,
            original_cells,
            hint: if verdict == Verdict::WrongAnswer && cells(&cases) <= EVIDENCE_CELLS {
                self.hint(&cases, &run.output)?
            } else {
                None
            },
            input: problem.write(&cases),
            first_wrong: compare::first_wrong(problem, &cases, &expected, &run.output).unwrap_or(0),
            cases: cases.iter().map(Sketch::to_case).collect(),
            expected: expected.concat(),
            run,
        })
    }
}

fn cells(cases: &[Sketch]) -> usize {
    cases.iter().map(|case| case.tiles.size().count()).sum()
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::WrongAnswer => "wrong answer",
            Self::Crash => "crash",
            Self::TimeLimit => "time limit",
            Self::MemoryLimit => "memory limit",
            Self::OutputLimit => "output limit",
        })
    }
}
