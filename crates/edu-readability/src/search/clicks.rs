use chrono::{DateTime, FixedOffset, NaiveDateTime};
use edu_text_core::OutOfRange;
use serde::{Deserialize, Serialize};

use super::user::Reaction;
use super::{Level, Profile, UserLevel};
use crate::Error;

/// A longer pause begins a new visit.
const IDLE_SECONDS: f64 = 30.0 * 60.0;
/// A user who stays this long was satisfied.
const SATISFIED_SECONDS: f64 = 30.0;
/// Readers grow, so a click counts half as much as one made this much later.
const HALF_LIFE_SECONDS: f64 = 180.0 * 86_400.0;
/// The year 5138 in seconds, and 1973 in milliseconds.
const LATEST_TIME: f64 = 1e11;
/// None leaves the order of day and month in doubt.
const TIME_FORMATS: [&str; 6] =
    ["%FT%T%.f", "%F %T%.f", "%FT%R", "%F %R", "%Y/%m/%d %T", "%d %b %Y %T"];

/// A user's opening of a page.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Click {
    /// When, in seconds from any fixed moment.
    pub time: f64,
    /// The seconds spent on the page. If it is not known, the time to the next click stands in.
    pub dwell: Option<f64>,
    /// The page's level, if it has one.
    pub page: Option<Level>,
}

impl Click {
    /// A click at `time` seconds on a page of this level.
    pub fn new(time: f64, page: impl Into<Option<Level>>) -> Self {
        Self { time, dwell: None, page: page.into() }
    }

    /// The same click, where the user is known to have stayed this many seconds.
    #[must_use]
    pub fn with_dwell(self, seconds: impl Into<Option<f64>>) -> Self {
        Self { dwell: seconds.into(), ..self }
    }

    /// The seconds since 1970 of a log's ISO 8601 time, which is taken as UTC if it names no zone.
    ///
    /// ```
    /// use edu_readability::search::Click;
    ///
    /// assert_eq!(Click::parse_time("1970-01-01 00:02:05"), Some(125.0));
    /// assert_eq!(Click::parse_time("1970-01-01T01:00:00.5+01:00"), Some(0.5));
    /// ```
    pub fn parse_time(text: &str) -> Option<f64> {
        let zoned = text.parse::<DateTime<FixedOffset>>().ok().map(|time| time.naive_utc());
        let plain = |format| NaiveDateTime::parse_from_str(text, format).ok();
        let time = zoned.or_else(|| TIME_FORMATS.into_iter().find_map(plain));
        Some(time?.and_utc().timestamp_millis() as f64 / 1e3)
    }
}

/// A run of clicks with no pause of over 30 minutes.
#[derive(Clone, Copy, Debug)]
pub struct Visit<'l>(&'l [Click]);

impl<'l> Visit<'l> {
    /// Each click in order, with whether it satisfied: it lasted 30 seconds, or ended the visit.
    pub fn clicks(self) -> impl Iterator<Item = (&'l Click, bool)> {
        self.reactions().map(|(click, reaction)| (click, reaction != Reaction::Left))
    }

    fn reactions(self) -> impl Iterator<Item = (&'l Click, Reaction)> {
        self.0.iter().enumerate().map(move |(i, click)| {
            let next = self.0.get(i + 1);
            let dwell = click.dwell.or(next.map(|next| next.time - click.time));
            match (dwell >= Some(SATISFIED_SECONDS), next) {
                (true, _) => (click, Reaction::Stayed),
                (false, None) => (click, Reaction::Ended),
                (false, Some(_)) => (click, Reaction::Left),
            }
        })
    }
}

/// One user's clicks.
///
/// ```
/// use edu_readability::search::{Click, ClickLog, Level};
///
/// let click = |time, grade| Level::new(grade, 0.0).map(|page| Click::new(time, page));
/// // The user leaves a hard page after eight seconds, and stays on three easier ones.
/// let clicks = [click(0.0, 11.0)?, click(8.0, 4.0)?, click(200.0, 5.0)?, click(9000.0, 4.5)?];
/// let log = ClickLog::new(clicks)?;
/// assert_eq!((log.visits().count(), log.profile().pages()), (2, 3));
/// assert!((4.0..8.0).contains(&log.user_level().grade().unwrap()));
/// # Ok::<(), edu_readability::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Click>", into = "Vec<Click>")]
pub struct ClickLog(Vec<Click>);

impl TryFrom<Vec<Click>> for ClickLog {
    type Error = Error;

    fn try_from(clicks: Vec<Click>) -> Result<Self, Error> {
        Self::new(clicks)
    }
}

impl From<ClickLog> for Vec<Click> {
    fn from(log: ClickLog) -> Self {
        log.0
    }
}

impl ClickLog {
    /// Takes clicks in any order.
    ///
    /// # Errors
    ///
    /// If a time is out of range, or a dwell time is negative or not finite.
    pub fn new(clicks: impl IntoIterator<Item = Click>) -> Result<Self, Error> {
        let mut clicks = Vec::from_iter(clicks);
        for click in &clicks {
            OutOfRange::unless(
                click.time.abs() < LATEST_TIME,
                "time",
                "in seconds, and not milliseconds",
            )?;
            let is_sound = click.dwell.is_none_or(|dwell| (0.0..LATEST_TIME).contains(&dwell));
            OutOfRange::unless(is_sound, "dwell", "a number of seconds, from 0")?;
        }
        clicks.sort_by(|a, b| a.time.total_cmp(&b.time));
        Ok(Self(clicks))
    }

    /// Its visits, in order. Time spent on a page is not idle.
    pub fn visits(&self) -> impl Iterator<Item = Visit<'_>> {
        let idle =
            |click: &Click, next: &Click| next.time - click.time - click.dwell.unwrap_or(0.0);
        self.0.chunk_by(move |click, next| idle(click, next) <= IDLE_SECONDS).map(Visit)
    }

    /// The profile of the pages that satisfied the user.
    pub fn profile(&self) -> Profile {
        let satisfied = self.visits().flat_map(Visit::clicks).filter(|&(_, satisfied)| satisfied);
        satisfied.filter_map(|(click, _)| click.page.map(Profile::from)).sum()
    }

    /// The user's level, from the pages that satisfied them and those that did not.
    pub fn user_level(&self) -> UserLevel {
        let latest = self.0.last().map_or(0.0, |click| click.time);
        let evidence = self.visits().flat_map(Visit::reactions).filter_map(|(click, reaction)| {
            let weight = ((click.time - latest) / HALF_LIFE_SECONDS).exp2();
            Some((click.page?.grade(), reaction, weight))
        });
        UserLevel::infer(&Vec::from_iter(evidence))
    }
}
