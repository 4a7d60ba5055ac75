//! A program without edu-text, whose size `first-call` is compared with.

fn main() {
    println!("{}", std::env::args().count());
}
