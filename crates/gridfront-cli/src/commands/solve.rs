use std::io::Write;
use std::num::NonZeroUsize;

use anyhow::Result;
use gridfront_judge::Problem;

use super::Answer;
use crate::input::{self, Text};

/// Answer a judge's input exactly as the judge wants it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridfront solve fire examples/fire.in")]
pub struct Args {
    /// The judge's problem; `gridfront problems` describes them
    #[arg(value_parser = input::problem(), ignore_case = true)]
    problem: &'static Problem,

    #[command(flatten)]
    text: Text,

    /// Threads to share large cases among [default: 2, or 1 on one core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Result<Answer> {
        let output = self.text.read(|reader| Ok(self.problem.solve(reader, self.threads)?))?;
        out.write_all(output.as_bytes())?;
        Ok(Answer::Yes)
    }
}
