//! Links the command at a fixed address on Linux. Relocating its 17,000 pointers at every start takes
//! as long as solving a large lake. The stack, the heap and the libraries are still placed at random.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let has = |setting: &str, value: &str| {
        var(format!("CARGO_CFG_TARGET_{setting}")).is_ok_and(|own| own.contains(value))
    };
    if has("OS", "linux") && has("ENV", "gnu") && !has("FEATURE", "crt-static") {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
