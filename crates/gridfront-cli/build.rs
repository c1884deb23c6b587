//! Links the command statically on Linux, where starting is most of the time of a large lake.
//!
//! Rust's own `crt-static` is set for a whole build, and so would break the Python module and the
//! procedural macros. Link arguments can be given to one binary.

use std::path::Path;
use std::process::Command;
use std::{env, fs, io};

/// What the standard library asks the linker for.
const SYSTEM_LIBRARIES: [&str; 7] = ["c", "dl", "gcc_s", "m", "pthread", "rt", "util"];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    if !can_link_statically() {
        return Ok(());
    }
    // The linker finds these scripts before the shared libraries of the same names.
    let folder = env::var("OUT_DIR").map_err(io::Error::other)?;
    for name in SYSTEM_LIBRARIES {
        let archives = "GROUP(libm.a libc.a libpthread.a libdl.a libgcc_eh.a libgcc.a)";
        fs::write(format!("{folder}/lib{name}.so"), archives)?;
    }
    // At a fixed address, its 17,000 pointers need no relocating.
    for argument in ["-static", "-no-pie", "-L", &folder] {
        println!("cargo::rustc-link-arg-bins={argument}");
    }
    Ok(())
}

/// Some systems, such as Fedora, keep glibc's archives in a package that may be missing.
fn can_link_statically() -> bool {
    let is = |name: &str, value: &str| env::var(name).is_ok_and(|own| own.contains(value));
    let linker = env::var("RUSTC_LINKER").unwrap_or_else(|_| "cc".into());
    let finds_glibc = || {
        let answer = Command::new(linker).arg("-print-file-name=libc.a").output();
        answer
            .is_ok_and(|answer| Path::new(String::from_utf8_lossy(&answer.stdout).trim()).exists())
    };
    is("TARGET", "linux-gnu") && !is("CARGO_CFG_TARGET_FEATURE", "crt-static") && finds_glibc()
}
