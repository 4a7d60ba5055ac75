//! Reading strategies in think-aloud responses.
