use std::time::Duration;

use jiff::Timestamp;

/// A moment, to the millisecond; RFC 3339 on the wire.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize, schemars::JsonSchema,
)]
#[schemars(with = "String", inline)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub struct Time(pub Timestamp);

impl Time {
    pub fn now() -> Self {
        Self::from_milliseconds(Timestamp::now().as_millisecond())
    }

    pub fn from_milliseconds(milliseconds: i64) -> Self {
        Self(Timestamp::from_millisecond(milliseconds).unwrap_or(Timestamp::MAX))
    }

    pub fn milliseconds(self) -> i64 {
        self.0.as_millisecond()
    }

    pub fn after(self, duration: Duration) -> Self {
        Self(self.0.checked_add(duration).unwrap_or(Timestamp::MAX))
    }

    /// How long until this moment; zero once it has passed.
    pub fn remaining(self) -> Duration {
        Timestamp::now().duration_until(self.0).try_into().unwrap_or_default()
    }
}
