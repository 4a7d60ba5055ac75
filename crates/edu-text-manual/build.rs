//! Has Cargo make the documentation again when a page changes.

fn main() {
    println!("cargo::rerun-if-changed=pages");
}
