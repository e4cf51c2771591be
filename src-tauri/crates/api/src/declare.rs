//! How an operation is declared. Its tool, route, OpenAPI entry and TypeScript type all come from here.

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::{Caller, CallerKind, Error, Result};

/// The input of an operation, which also stands for the operation itself.
pub trait Operation: Serialize + DeserializeOwned + JsonSchema + Send + 'static {
    type Output: Serialize + DeserializeOwned + JsonSchema + Send + 'static;
    const SPEC: Spec;
}

pub struct Spec {
    pub name: &'static str,
    pub role: Role,
    pub effect: Effect,
    pub callers: &'static [CallerKind],
    pub documentation: &'static str,
    pub input_schema: fn(&mut SchemaGenerator) -> Schema,
    pub output_schema: fn(&mut SchemaGenerator) -> Schema,
}

/// The part of Nudge that answers an operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Board,
    Companion,
    Host,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Reads,
    /// Makes something new at every call.
    Adds,
    /// Replaces what was there; a second, equal call changes nothing more.
    Changes,
}

impl Spec {
    pub fn description(&self) -> &'static str {
        self.documentation.trim()
    }

    pub fn admits(&self, kind: CallerKind) -> bool {
        self.callers.contains(&kind)
    }
}

/// The gate in front of every handler: checks who is calling, then what they sent.
pub fn decode<O: Operation>(caller: &Caller, input: Value) -> Result<O> {
    let name = O::SPEC.name;
    if !O::SPEC.admits(caller.kind) {
        return Err(Error::forbidden(format!("{} may not use {name}.", caller.kind.in_words())));
    }
    serde_path_to_error::deserialize(input).map_err(|error| Error::invalid(format!("{name}: {error}")))
}

pub fn encode(value: impl Serialize) -> Result<Value> {
    serde_json::to_value(value).map_err(Error::internal)
}

/// Data that crosses a link.
macro_rules! wire {
    ($(#[$attribute:meta])* pub enum $($item:tt)*) => {
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
        $(#[$attribute])* pub enum $($item)*
    };
    ($($item:tt)*) => {
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(rename_all = "camelCase")]
        $($item)*
    };
}

/// Turns a struct into an operation. Its doc comment is the description that people and models read.
macro_rules! operation {
    (
        $(#[doc = $documentation:literal])+
        #[declare($role:ident::$name:ident -> $output:ty, $effect:ident, for $($caller:ident)|+)]
        $(#[$attribute:meta])*
        pub struct $input:ident $fields:tt
    ) => {
        wire! {
            $(#[doc = $documentation])+
            // A misspelt field must be an error: ignoring it would drop what the caller meant to save.
            #[serde(deny_unknown_fields)]
            #[cfg_attr(test, ts(optional_fields))]
            $(#[$attribute])*
            pub struct $input $fields
        }

        impl $crate::Operation for $input {
            type Output = $output;
            const SPEC: $crate::Spec = $crate::Spec {
                name: stringify!($name),
                role: $crate::Role::$role,
                effect: $crate::Effect::$effect,
                callers: &[$($crate::CallerKind::$caller),+],
                documentation: concat!($($documentation),+),
                input_schema: schemars::SchemaGenerator::subschema_for::<$input>,
                output_schema: schemars::SchemaGenerator::subschema_for::<$output>,
            };
        }
    };
}
