//! Calls for JavaScript, with no generated glue: it writes UTF-8 into a buffer, calls, and reads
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

/// Replaces the text with a C-test, or with why there is none, and gives its length.
#[unsafe(no_mangle)]
pub extern "C" fn ctest(difficulty: f64) -> usize {
    reply(|text| Ok(edu_ctest::generate_at(text, difficulty)?.exercise.worksheet()))
}

/// The same for a multiple-choice worksheet.
#[cfg(feature = "cloze")]
#[unsafe(no_mangle)]
pub extern "C" fn cloze() -> usize {
    reply(|text| Ok(edu_cloze::generate(text)?.worksheet()))
}

fn reply(answer: impl FnOnce(&str) -> Result<String, Box<dyn std::error::Error>>) -> usize {
    BUFFER.with_borrow_mut(|bytes| {
        *bytes = answer(&String::from_utf8_lossy(bytes)).unwrap_or_else(|it| it.to_string()).into();
        bytes.len()
    })
}
