//! Makes three C-tests of rising difficulty from one text.

fn main() -> Result<(), edu_ctest::Error> {
    let book = include_str!("../tests/ctest/almanac.txt");
    for test in edu_ctest::Designer::default().battery(book, &[0.15, 0.3, 0.45])? {
        println!("Error rate {:.2?}\n{}", test.difficulty, test.exercise.worksheet());
    }
    Ok(())
}
