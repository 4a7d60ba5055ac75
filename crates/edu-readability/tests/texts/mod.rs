//! Passages written for these tests, easiest first.

pub const FIRST_READER: &str = "Ben has a red hen. The hen is in a box. \"Come out, hen,\" said \
    Ben. The hen did not come. Ben got a cup. He put corn in it. \"Look, hen! It is for you.\" The \
    hen ran to Ben. She ate it all up. Then Ben saw an egg in the box. He ran to get Mom. \"See \
    what my hen did!\" Mom was glad. Ben was glad, too.";

pub const PRIMARY: &str = "Every autumn, wild geese leave the cold lakes of the north and fly \
    toward warmer lands. They travel in a line shaped like the letter V. The bird at the front \
    works hardest, because it has to push through the wind. When it grows tired, it drops back \
    and another goose takes its place. In this way the flock can cover hundreds of miles in a \
    single day. Young geese learn the route by following their parents, and they remember it for \
    the rest of their lives.";

pub const SECONDARY: &str = "Rivers shape the land through erosion and deposition. Near its \
    source, a river flows quickly down steep slopes and cuts a narrow valley into the rock. As \
    the gradient decreases, the current loses energy and begins to drop the sediment that it has \
    been carrying. Over many centuries these deposits build a broad, fertile plain, which \
    explains why so many early settlements developed beside large rivers despite the constant \
    risk of flooding.";

pub const COLLEGE: &str = "When a central bank raises its policy rate, the resulting contraction \
    in aggregate demand is transmitted through several interdependent channels. Commercial \
    lenders, confronted with higher funding costs, ration credit to marginal borrowers; asset \
    valuations decline as anticipated earnings are discounted more heavily; and an appreciating \
    currency erodes the competitiveness of domestic exporters. Because these mechanisms operate \
    with substantial and variable lags, policymakers must rely on econometric forecasts whose \
    underlying assumptions are frequently contested.";

pub const ALL: [&str; 4] = [FIRST_READER, PRIMARY, SECONDARY, COLLEGE];

/// Each passage whole and sentence by sentence, at grades 1, 4, 8 and 13.
#[cfg(feature = "train")]
#[allow(dead_code, reason = "only the tests of training need labels")]
pub fn labelled() -> Vec<edu_readability::LabelledText> {
    let pieces = |(text, level): (&'static str, f64)| {
        text.split_inclusive(". ")
            .chain([text])
            .map(move |piece| edu_readability::LabelledText::new(piece, level))
    };
    ALL.into_iter().zip([1.0, 4.0, 8.0, 13.0]).flat_map(pieces).collect()
}
