//! English word forms that several tasks need: articles, capitals and pronouns.

use super::is_one_of;
use crate::key::without_ligatures;

/// Whether a word, number or abbreviation begins with a vowel when it is read aloud.
pub fn takes_an(word: &str) -> bool {
    let word = word.trim_start_matches(|c: char| !c.is_alphanumeric());
    let first = word.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
    let lower = first.to_lowercase();
    let starts = |list: &str| list.split(' ').any(|start| lower.starts_with(start));
    let digits = first.bytes().take_while(u8::is_ascii_digit).count();
    if digits > 0 {
        return starts("8") || (matches!(digits, 2 | 4 | 5) && starts("11 18"));
    }
    if first.len() == 1 || (first.len() <= 3 && !first.contains(char::is_lowercase)) {
        return starts("a e f h i l m n o r s x");
    }
    // *Uni-* is said with a *y*, but not where *un-* comes before an *i*.
    let sounds_consonant = is_one_of(&lower, "one ones oneself once")
        || (starts("eu ew ubi ufo uk unanim uni ura ure uri uru usa use usi usu ute uti uto")
            && !starts("unid unim unin"));
    starts("heir honest honor honour hour") || (starts("a e i o u é") && !sounds_consonant)
}

/// *A* or *an*, as the word needs.
pub fn indefinite_article(word: &str) -> &'static str {
    if takes_an(word) { "an" } else { "a" }
}

/// The text with a capital first letter, unless its first word has its own case: *pH*, *iPhone*.
pub fn capitalised(text: &str) -> String {
    let text = &*without_ligatures(text);
    let (marks, rest) = text.split_at(text.find(char::is_alphanumeric).unwrap_or(0));
    let first = rest.split([' ', '-']).next().unwrap_or_default();
    let mut letters = rest.chars();
    match letters.next() {
        Some(letter) if !first.contains(char::is_uppercase) && !('α'..='ω').contains(&letter) => {
            format!("{marks}{}{}", letter.to_uppercase(), letters.as_str())
        }
        _ => text.into(),
    }
}

/// `word` with the capitals of `model`.
pub fn cased_as(model: &str, word: &str) -> String {
    if model.chars().nth(1).is_some() && !model.contains(char::is_lowercase) {
        word.to_uppercase()
    } else if model.starts_with(char::is_uppercase) {
        capitalised(word)
    } else {
        word.into()
    }
}

/// [`cased_as`] for a phrase: each word takes the case of the model's word in its place.
pub fn phrase_cased_as(model: &str, phrase: &str) -> String {
    let models = model.split_whitespace().chain(std::iter::repeat(""));
    Vec::from_iter(models.zip(phrase.split(' ')).map(|(model, word)| cased_as(model, word)))
        .join(" ")
}

/// Nouns and titles for someone who is *he*.
pub const MALE: &str = "mr mr. sir lord king prince emperor uncle grandpa grandad grandfather dad \
    daddy papa father man gentleman boy brother son husband nephew";
/// Nouns and titles for someone who is *she*.
pub const FEMALE: &str = "mrs mrs. ms ms. miss lady queen princess aunt grandma granny gran \
    grandmother mum mom mummy mama mother woman girl sister daughter wife niece";

/// A personal pronoun, named by its subject form. Every `key` is in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Pronoun {
    I,
    You,
    He,
    She,
    It,
    We,
    They,
}

impl Pronoun {
    const ALL: [Self; 7] =
        [Self::I, Self::You, Self::He, Self::She, Self::It, Self::We, Self::They];

    /// Its subject, object, possessive determiner, possessive and reflexive forms.
    pub fn forms(self) -> [&'static str; 5] {
        match self {
            Self::I => ["i", "me", "my", "mine", "myself"],
            Self::You => ["you", "you", "your", "yours", "yourself"],
            Self::He => ["he", "him", "his", "his", "himself"],
            Self::She => ["she", "her", "her", "hers", "herself"],
            Self::It => ["it", "it", "its", "its", "itself"],
            Self::We => ["we", "us", "our", "ours", "ourselves"],
            Self::They => ["they", "them", "their", "theirs", "themselves"],
        }
    }

    /// The pronoun that has this form, other than a reflexive.
    pub fn of(key: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.forms()[..4].contains(&key))
    }

    /// The pronoun whose subject form this is: *she*, *they*.
    pub fn subject(key: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.forms()[0] == key)
    }

    /// The pronoun whose object form this is: *her*, *them*.
    pub fn object(key: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.forms()[1] == key)
    }

    /// The pronoun whose possessive determiner this is: *her*, *their*.
    pub fn determiner(key: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.forms()[2] == key)
    }

    /// *He*, *she*, *it* or *they*.
    pub fn is_third_person(self) -> bool {
        !matches!(self, Self::I | Self::You | Self::We)
    }

    /// *We* or *they*.
    pub fn is_plural(self) -> bool {
        matches!(self, Self::We | Self::They)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_article_follows_the_sound() {
        let an =
            "hour Honest unimportant ugly utter usher onerous unusual 8 11th 1890s FBI x-ray “odd”";
        an.split(' ').for_each(|word| assert!(takes_an(word), "{word}"));
        let a =
            "huge useful usual unit one-time euro young unanimous 110 1990s UN U.S. NASA u-turn";
        a.split(' ').for_each(|word| assert!(!takes_an(word), "{word}"));
    }

    #[test]
    fn capitals_are_copied() {
        let cased = ["big", "Big", "BIG", "A"].map(|model| cased_as(model, "large"));
        assert_eq!(cased, ["large", "Large", "LARGE", "Large"]);
        assert_eq!(["“yes”", "pH scale"].map(capitalised), ["“Yes”", "pH scale"]);
    }
}
