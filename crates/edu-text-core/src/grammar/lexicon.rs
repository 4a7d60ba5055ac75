//! What the tagger and the parser know about a token before they look at its neighbours.

use crate::key::write_key;
use crate::segment::chars::leading_lower_case;
use crate::support::floor_boundary;
use crate::table::{fingerprint, packed};

/// The number of clusters of words with like neighbours on one side, and on both. Cluster 0 is for
/// words too rare to place.
pub(super) const SIDE_CLUSTERS: usize = 128;
pub(super) const CLUSTERS: usize = 512;
pub(super) const SHAPES: usize = 64;
const LOWER_CASE: u8 = 0b10000;
/// Keys are cut to this many bytes.
const LONGEST_KEY: usize = 48;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Lexeme {
    /// Its place by frequency in the treebank, from 1; 0 if it is rare there.
    pub rank: u16,
    pub cluster: u16,
    pub left_cluster: u8,
    pub right_cluster: u8,
    /// A bit for each form that the inflection tables allow it to be.
    pub forms: u8,
    /// How often it has a capital inside a sentence, in steps from 1; 0 if that is unknown.
    pub capitals: u8,
    /// Its place in the tagger's list of label sets. Set 0 is for words rare in the treebank.
    pub labels: u16,
}

impl Lexeme {
    pub const BYTES: usize = 10;

    #[inline]
    pub fn from_bytes(bytes: [u8; Self::BYTES]) -> Self {
        let [rank, cluster, labels] =
            [0, 2, 8].map(|at| u16::from_le_bytes([bytes[at], bytes[at + 1]]));
        let [_, _, _, _, left_cluster, right_cluster, forms, capitals, _, _] = bytes;
        Self { rank, cluster, left_cluster, right_cluster, forms, capitals, labels }
    }

    #[cfg(feature = "train")]
    pub fn to_bytes(self) -> [u8; Self::BYTES] {
        let [[a, b], [c, d], [e, f]] = [self.rank, self.cluster, self.labels].map(u16::to_le_bytes);
        [a, b, c, d, self.left_cluster, self.right_cluster, self.forms, self.capitals, e, f]
    }
}

/// A token as the tagger sees it.
#[derive(Clone, Copy, Default)]
pub(super) struct Observed {
    pub lexeme: Lexeme,
    pub shape: u8,
    /// Up to four bytes from each end of the key, the outermost lowest.
    pub prefix: u32,
    pub suffix: u32,
}

impl Observed {
    #[inline]
    pub fn has_capital(&self) -> bool {
        self.shape & 0b01100 != 0
    }

    /// What stands before and after a sentence.
    pub const EDGE: Self = Self {
        lexeme: Lexeme {
            rank: 0,
            cluster: 0,
            left_cluster: 0,
            right_cluster: 0,
            forms: 0,
            capitals: 0,
            labels: 0,
        },
        shape: SHAPES as u8 - 1,
        prefix: 0,
        suffix: 0,
    };

    /// `key` is a buffer to reuse, and `look_up` is given the key's fingerprint.
    #[inline]
    pub fn new(token: &str, key: &mut String, look_up: impl FnOnce(u64) -> Option<Lexeme>) -> Self {
        // Most tokens are their own keys.
        let (key, shape) = if leading_lower_case(packed(token.as_bytes())) == token.len() {
            (token, LOWER_CASE)
        } else {
            write_token_key(token, key);
            (&**key, shape(token))
        };
        let ending = &key.as_bytes()[key.len().saturating_sub(4)..];
        Self {
            lexeme: look_up(fingerprint(key)).unwrap_or_default(),
            shape,
            prefix: packed(key.as_bytes()) as u32,
            suffix: ((packed(ending) << (32 - 8 * ending.len())) as u32).swap_bytes(),
        }
    }
}

/// The lookup key, with every digit a zero and every style of quotation mark or dash alike.
#[inline]
pub(super) fn write_token_key(token: &str, key: &mut String) {
    let plain = match token {
        "“" | "”" | "``" | "''" | "«" | "»" => "\"",
        "—" | "–" => "--",
        _ => &token[..floor_boundary(token, LONGEST_KEY)],
    };
    write_key(plain, key);
    if key.len() > 1 && key.bytes().any(|byte| byte.is_ascii_digit()) {
        *key = key.replace(|c: char| c.is_ascii_digit(), "0");
    }
}

/// From the highest bit: lower case, a first capital, a later capital, a digit, an inner mark.
#[inline]
fn shape(token: &str) -> u8 {
    let (mut lower, mut upper, mut digit, mut mark) = (false, 0_usize, false, false);
    for c in token.chars().take(LONGEST_KEY) {
        lower |= c.is_lowercase();
        upper += usize::from(c.is_uppercase());
        digit |= c.is_ascii_digit();
        mark |= matches!(c, '-' | '.' | '@' | '/' | ':');
    }
    let opens_upper = token.starts_with(char::is_uppercase);
    let has_inner_upper = upper > usize::from(opens_upper);
    [lower, opens_upper, has_inner_upper, digit, mark]
        .iter()
        .fold(0, |bits, &bit| bits << 1 | u8::from(bit))
}
