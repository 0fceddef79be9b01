//! Writes the TypeScript declarations of what the page sends and gets, from their Rust types.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs;

use ts_rs::{Config, TS, TypeVisitor};

use super::book;
use crate::game::{Foul, OpeningRule, Rule, Size, named_openings};
use crate::study::requests::{self, Routes};
use crate::study::review::Fault;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/toolbox/web/static/requests.d.ts");

struct Declarations {
    config: Config,
    /// By their names.
    types: BTreeMap<String, String>,
    routes: String,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some() {
            let text = format!("{}{}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
            match self.types.insert(T::ident(&self.config), text.clone()) {
                Some(old) => assert_eq!(old, text, "two types have one name"),
                None => T::visit_dependencies(self),
            }
        }
        T::visit_generics(self);
    }
}

impl Routes for Declarations {
    fn add<Question: TS + 'static, Answer: TS + 'static>(&mut self, route: &str) {
        self.visit::<Question>();
        self.visit::<Answer>();
        let (question, answer) = (Question::name(&self.config), Answer::name(&self.config));
        self.routes += &format!("  {route:?}: [{question}, {answer}];\n");
    }
}

fn union(name: &str, values: impl IntoIterator<Item = impl Display>) -> String {
    let values = Vec::from_iter(values.into_iter().map(|value| format!("\"{value}\"")));
    format!("type {name} = {};\n", values.join(" | "))
}

#[test]
fn the_pages_declarations_are_current() {
    let config = Config::new().with_large_int("number");
    let mut all = Declarations { config, types: BTreeMap::new(), routes: String::new() };
    requests::declare(&mut all);
    book::declare(&mut all);
    let parts = [
        "// Written by `cargo test --lib declarations`, from the Rust types. Points are labels, such as \"h8\".\n".to_owned(),
        format!("/** Each route's question, and a line of its answer. */\ninterface Routes {{\n{}}}\n", all.routes),
        union("Rule", Rule::ALL),
        union("Foul", [Foul::Overline, Foul::DoubleFour, Foul::DoubleThree]),
        union("Fault", Fault::ALL.map(Fault::name)),
        union("OpeningRule", OpeningRule::ALL),
        union("OpeningName", named_openings(Size::default()).map(|(name, _)| name)),
    ];
    let text = Vec::from_iter(parts.into_iter().chain(all.types.into_values())).join("\n");
    let text = String::from_iter(text.lines().flat_map(|line| [line.trim_end(), "\n"]));
    if fs::read_to_string(FILE).unwrap_or_default().replace('\r', "") != text {
        fs::write(FILE, text).unwrap();
        panic!("{FILE} was out of date, and has been written anew");
    }
}
