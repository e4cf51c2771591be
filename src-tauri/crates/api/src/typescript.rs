//! Writes the page's types from the declarations, and fails when the committed file is out of date.

use std::{collections::BTreeMap, fmt::Write, fs, path::Path};

use ts_rs::{Config, TS, TypeVisitor};

use crate::{CallerKind, Error, Operation, catalog};

pub(crate) struct Types {
    config: Config,
    declarations: BTreeMap<String, String>,
    operations: String,
}

impl Types {
    pub(crate) fn operation<O: Operation<Output: TS> + TS>(&mut self) {
        if O::SPEC.callers == [CallerKind::Runner] {
            return;
        }
        self.visit::<O>();
        self.visit::<O::Output>();
        let (input, output) = (O::name(&self.config), O::Output::name(&self.config));
        writeln!(self.operations, "  {}: {{ input: {input}; output: {output} }};", O::SPEC.name).unwrap();
    }
}

impl TypeVisitor for Types {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some() {
            let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
            if self.declarations.insert(T::ident(&self.config), declaration).is_none() {
                T::visit_dependencies(self);
            }
        }
    }
}

#[test]
fn the_committed_typescript_matches_the_declarations() {
    let config = Config::new().with_large_int("number");
    let mut types = Types { config, declarations: BTreeMap::new(), operations: String::new() };
    catalog::declare_all(&mut types);
    types.visit::<Error>();
    let declarations = types.declarations.into_values().collect::<Vec<_>>().join("\n");
    let text = format!(
        "// Generated from the operations by scripts/generate. Do not edit.\n\n\
         export interface Operations {{\n{}}}\n\n{declarations}",
        types.operations
    );
    let expected: String = text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../ui/src/api/types.ts");
    if std::env::var_os("NUDGE_GENERATE").is_some() {
        fs::write(&path, &expected).unwrap();
    }
    assert!(fs::read_to_string(&path).unwrap() == expected, "ui/src/api/types.ts is out of date: run scripts/generate");
}
