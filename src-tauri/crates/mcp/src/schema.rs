//! Input schemas in the small subset of JSON Schema that every MCP client and model accepts.

use nudge_api::Spec;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

pub fn for_tool(spec: &Spec) -> Map<String, Value> {
    let mut generator =
        SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true).into_generator();
    let mut schema = plain((spec.input_schema)(&mut generator).as_value());
    // The tool carries the description already.
    schema.shift_remove("description");
    schema.entry("properties").or_insert(json!({}));
    schema
}

/// Optional fields lose their "or null": leaving them out says the same.
fn plain(schema: &Value) -> Map<String, Value> {
    let is_null = |value: &&Value| value.is_null() || *value == "null" || value["type"] == "null";
    let without_null =
        |list: &Value| list.as_array().into_iter().flatten().filter(|it| !is_null(it)).cloned().collect::<Vec<_>>();
    let mut kept = without_null(&schema["anyOf"]).first().map(plain).unwrap_or_default();
    for (keyword, value) in schema.as_object().into_iter().flatten() {
        let value = match (keyword.as_str(), value) {
            ("type", Value::Array(_)) => without_null(value).into_iter().next().unwrap_or_default(),
            ("enum", _) => without_null(value).into(),
            ("items", _) => plain(value).into(),
            ("properties", Value::Object(fields)) => fields.iter().map(|(name, field)| (name, plain(field))).collect(),
            ("type" | "description" | "required", _) => value.clone(),
            _ => continue,
        };
        kept.insert(keyword.clone(), value);
    }
    kept
}
