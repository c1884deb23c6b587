//! The `gridfront` binary.

use std::process::ExitCode;

fn main() -> ExitCode {
    gridfront_cli::run(std::env::args_os()).into()
}
