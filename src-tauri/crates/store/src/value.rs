//! Values on their way into and out of a database.

use std::borrow::Cow;

use nudge_api::{Error, Result, Time};
use serde::{Serialize, de::DeserializeOwned};

#[derive(Clone, Debug)]
pub enum Value<'a> {
    Null,
    Integer(i64),
    Real(f64),
    Text(Cow<'a, str>),
}

/// A plain enum, stored under the name it has on the wire.
pub struct Named<T>(pub T);

/// A row, read left to right.
pub struct Row(pub(crate) std::vec::IntoIter<Value<'static>>);

impl Row {
    pub fn take<T: FromValue>(&mut self) -> Result<T> {
        self.0.next().and_then(T::from_value).ok_or_else(|| {
            Error::internal(format!("The store holds something that is not a {}.", std::any::type_name::<T>()))
        })
    }

    pub fn json<T: DeserializeOwned>(&mut self) -> Result<T> {
        Ok(serde_json::from_str(self.take::<Option<String>>()?.as_deref().unwrap_or("null"))?)
    }

    pub fn named<T: DeserializeOwned>(&mut self) -> Result<T> {
        let name = self.take::<Option<String>>()?;
        Ok(serde_json::from_value(name.into())?)
    }
}

pub trait FromValue: Sized {
    fn from_value(value: Value<'static>) -> Option<Self>;
}

macro_rules! convert {
    ($($type:ty: $variant:ident, $into:expr, $from:expr;)*) => {$(
        impl From<$type> for Value<'_> {
            fn from(value: $type) -> Self {
                Self::$variant($into(value))
            }
        }

        impl FromValue for $type {
            fn from_value(value: Value<'static>) -> Option<Self> {
                if let Value::$variant(value) = value { Some($from(value)) } else { None }
            }
        }
    )*};
}

convert! {
    i64: Integer, i64::from, i64::from;
    f64: Real, f64::from, f64::from;
    bool: Integer, i64::from, |value| value != 0;
    Time: Integer, Time::milliseconds, Time::from_milliseconds;
    String: Text, Cow::Owned, Cow::into_owned;
}

impl<T: FromValue> FromValue for Option<T> {
    fn from_value(value: Value<'static>) -> Option<Self> {
        if let Value::Null = value { Some(None) } else { T::from_value(value).map(Some) }
    }
}

impl<'a> From<&'a str> for Value<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

impl<'a> From<&'a String> for Value<'a> {
    fn from(text: &'a String) -> Self {
        text.as_str().into()
    }
}

impl<'a> From<&'a Option<String>> for Value<'a> {
    fn from(text: &'a Option<String>) -> Self {
        text.as_ref().into()
    }
}

impl<'a, T: Into<Value<'a>>> From<Option<T>> for Value<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

impl<T: Serialize> From<Named<T>> for Value<'_> {
    fn from(Named(value): Named<T>) -> Self {
        match serde_json::to_value(value) {
            Ok(serde_json::Value::String(name)) => name.into(),
            _ => Self::Null,
        }
    }
}
