//! The `gridfront` command.

mod commands;
mod input;
mod interrupt;
mod json;
mod landscape;
mod output;
mod picture;
mod print;
mod progress;
mod verdict;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::Parser;

use commands::{Answer, Command};

/// A front spreads over a grid and gives every cell a time.
///
/// Fire closes cells: can I get out, by which route, and how late may I leave? Thaw opens them:
/// when are two places first joined?
#[derive(Parser)]
#[command(name = "gridfront", version, max_term_width = 100, after_help = EXIT_STATUS)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXIT_STATUS: &str = "Exit status: 0 yes or done, 1 the answer is no, 2 bad input or usage.";

fn main() -> ExitCode {
    let mut out = BufWriter::new(io::stdout());
    let answer = Cli::parse_from(landscape::protect_negative_places(std::env::args_os()))
        .command
        .run(&mut out);
    match answer.and_then(|answer| Ok(out.flush().map(|()| answer)?)) {
        Ok(Answer::Yes) => ExitCode::SUCCESS,
        Ok(Answer::No) => ExitCode::from(1),
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            print::note(format_args!("error: {error:#}"));
            ExitCode::from(2)
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
