//! Two calls for JavaScript, with no generated glue: it writes UTF-8 into a buffer, calls, and reads
//! the answer from the same buffer.

use std::cell::RefCell;

thread_local!(static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) });

/// Gives the buffer this length, and says where it is.
#[unsafe(no_mangle)]
pub extern "C" fn buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|bytes| {
        bytes.resize(length, 0);
        bytes.as_mut_ptr()
    })
}

/// The grade of the text, or -1 if it has none.
#[unsafe(no_mangle)]
pub extern "C" fn grade() -> f64 {
    let assessment =
        BUFFER.with_borrow(|bytes| edu_readability::assess(&String::from_utf8_lossy(bytes)));
    assessment.map_or(-1.0, |assessment| assessment.grade)
}

/// Replaces the text with a worksheet, or with why there is none, and gives its length.
#[unsafe(no_mangle)]
pub extern "C" fn ctest(difficulty: f64) -> usize {
    BUFFER.with_borrow_mut(|bytes| {
        let test = edu_ctest::generate_at(&String::from_utf8_lossy(bytes), difficulty);
        *bytes =
            test.map_or_else(|error| error.to_string(), |test| test.exercise.worksheet()).into();
        bytes.len()
    })
}
