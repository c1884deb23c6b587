//! Makes the command start sooner on Linux, where starting is most of the time of a large lake.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let has = |setting: &str, value: &str| {
        var(format!("CARGO_CFG_TARGET_{setting}")).is_ok_and(|own| own.contains(value))
    };
    if has("OS", "linux") && has("ENV", "gnu") && !has("FEATURE", "crt-static") {
        // At a fixed address, its 17,000 pointers need no relocating. The stack, the heap and the
        // libraries are still placed at random.
        println!("cargo::rustc-link-arg-bins=-no-pie");
        // With the unwinder linked in, there is one library fewer to load.
        println!(
            "cargo::rustc-link-arg-bins=-Wl,--whole-archive,-l:libgcc_eh.a,--no-whole-archive"
        );
    }
}
