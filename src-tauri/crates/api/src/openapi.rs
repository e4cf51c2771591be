use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

use crate::{Error, OPERATIONS};

/// The OpenAPI 3.1 document of every operation.
pub fn openapi() -> Value {
    let settings = SchemaSettings::draft2020_12().with(|it| it.definitions_path = "/components/schemas".into());
    let mut generator = settings.into_generator();
    let content = |schema: Value| json!({ "application/json": { "schema": schema } });
    let object =
        |field: &str, schema: Value| json!({ "type": "object", "required": [field], "properties": { field: schema } });
    let failure = content(object("error", generator.subschema_for::<Error>().into()));
    let post = |name: &str, description: &str, input: Value, output: Value| {
        json!({ "post": {
            "operationId": name,
            "description": description,
            "requestBody": { "required": true, "content": content(input) },
            "responses": {
                "200": { "description": "The result.", "content": content(output) },
                "default": { "description": "The cause and the next step.", "content": failure },
            },
        } })
    };

    let mut paths = Map::new();
    let string = || json!({ "type": "string" });
    let mut pair =
        post("pair", "Trades a one-use pairing code for a token.", object("code", string()), object("token", string()));
    pair["post"]["security"] = json!([]);
    paths.insert("/api/v1/pair".into(), pair);
    for spec in OPERATIONS {
        let (input, output) = ((spec.input_schema)(&mut generator), (spec.output_schema)(&mut generator));
        paths
            .insert(format!("/api/v1/{}", spec.name), post(spec.name, spec.description(), input.into(), output.into()));
    }
    json!({
        "openapi": "3.1.0",
        "info": { "title": "Nudge", "version": env!("CARGO_PKG_VERSION") },
        "security": [{ "token": [] }],
        "paths": paths,
        "components": {
            "securitySchemes": { "token": { "type": "http", "scheme": "bearer" } },
            "schemas": generator.take_definitions(true),
        },
    })
}
