//! Gathers the blocks of a document into plain text.

/// The part that a block plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Block {
    #[default]
    Paragraph,
    /// With its level, from 1.
    Heading(usize),
    ListItem,
    /// An item of a numbered list.
    Numbered(usize),
    /// Text in a table. Unless it is a sentence it becomes a list item, so as not to read as a heading.
    Cell,
}

#[derive(Default)]
pub(super) struct Prose {
    text: String,
    /// The kind of the block that is being written, or will be at the next letter.
    block: Block,
    is_open: bool,
    /// Where the open block begins in `text`.
    start: usize,
    /// The space or line break that goes before the next letter.
    separator: Option<char>,
}

impl Prose {
    /// Ends the block, and says what the next is. A block with no text leaves no trace.
    pub(super) fn start(&mut self, block: Block) {
        let is_sentence =
            self.text.trim_end_matches(['"', '”', '’', ')']).ends_with(['.', '!', '?']);
        if self.is_open && self.block == Block::Cell && !is_sentence {
            self.text.insert_str(self.start, "- ");
        }
        (self.block, self.is_open) = (block, false);
    }

    /// Adds to the block, with each run of white space as one space.
    pub(super) fn push(&mut self, text: &str) {
        for (at, word) in text.split(|c: char| c.is_whitespace() || c.is_control()).enumerate() {
            if at > 0 {
                self.separator.get_or_insert(' ');
            }
            if word.is_empty() {
                continue;
            }
            let separator = self.separator.take();
            if std::mem::replace(&mut self.is_open, true) {
                self.text.extend(separator);
            } else {
                self.text += if self.text.is_empty() { "" } else { "\n\n" };
                self.start = self.text.len();
                match self.block {
                    Block::Paragraph | Block::Cell => {}
                    Block::Numbered(number) => self.text += &format!("{number}. "),
                    Block::Heading(level) => {
                        self.text.extend([&"######"[..level.clamp(1, 6)], " "])
                    }
                    Block::ListItem => self.text += "- ",
                }
            }
            self.text += word;
        }
    }

    /// A break that the author made, as in verse. Two in a row end a paragraph.
    pub(super) fn break_line(&mut self) {
        match (self.block, self.separator) {
            (Block::Heading(_), _) => self.separator = Some(' '),
            (_, Some('\n')) => self.start(Block::Paragraph),
            _ => self.separator = Some('\n'),
        }
    }

    /// Drops the finished blocks that are not wanted.
    pub(super) fn retain(&mut self, is_wanted: impl Fn(&str) -> bool) {
        self.start(Block::Paragraph);
        self.text = self
            .text
            .split("\n\n")
            .filter(|block| is_wanted(block))
            .collect::<Vec<_>>()
            .join("\n\n");
    }

    pub(super) fn finish(mut self) -> String {
        self.start(Block::Paragraph);
        self.text.extend((!self.text.is_empty()).then_some('\n'));
        self.text
    }
}
