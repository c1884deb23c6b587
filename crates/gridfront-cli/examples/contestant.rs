//! `contestant PROBLEM [MISTAKE]`: a program to try `gridfront check` on.

fn main() {
    gridfront_oracle::contestant::main(std::env::args().skip(1));
}
