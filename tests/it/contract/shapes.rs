//! Holds JSON to the `shapes` block of docs/scripting.md, and notes which keys have been met.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

enum Part {
    /// All the keys of another shape.
    All(&'static str),
    Key {
        name: &'static str,
        kind: &'static str,
        may_be_absent: bool,
    },
}

pub struct Shapes {
    shapes: BTreeMap<&'static str, Vec<Part>>,
    /// As "Shape.key": the keys that no checked value has had.
    unmet: BTreeSet<String>,
}

fn parts(clause: &'static str) -> Vec<Part> {
    if let Some(shape) = clause.strip_prefix("+ ") {
        return vec![Part::All(shape)];
    }
    let (names, kind) = clause.split_once(": ").expect("keys, a colon and a type");
    let key = |name: &'static str| Part::Key {
        name: name.trim_end_matches('?'),
        kind,
        may_be_absent: name.ends_with('?'),
    };
    names.split(' ').map(key).collect()
}

impl Shapes {
    pub fn read(page: &'static str) -> Shapes {
        let (_, block) = page.split_once("```shapes\n").unwrap();
        let (mut shapes, mut shape) = (BTreeMap::<_, Vec<Part>>::new(), "");
        for line in block.lines().take_while(|line| *line != "```") {
            let Some((name, clauses)) = line.split_once(' ') else {
                continue;
            };
            if !name.is_empty() {
                shape = name;
            }
            let clauses = clauses.split_terminator(';').map(str::trim);
            shapes
                .entry(shape)
                .or_default()
                .extend(clauses.flat_map(parts));
        }
        let keys = shapes.iter().flat_map(|(shape, parts)| {
            parts.iter().filter_map(move |part| match part {
                Part::Key { name, .. } => Some(format!("{shape}.{name}")),
                Part::All(_) => None,
            })
        });
        Shapes {
            unmet: keys.collect(),
            shapes,
        }
    }

    /// The first way in which the value is not of this type.
    pub fn check(&mut self, kind: &str, value: &Value) -> Result<(), String> {
        let mut met = Vec::new();
        self.walk(kind, value, &mut met)?;
        self.unmet.retain(|key| !met.contains(key));
        Ok(())
    }

    pub fn unmet(&self) -> Vec<&str> {
        self.unmet.iter().map(String::as_str).collect()
    }

    fn walk(&self, kind: &str, value: &Value, met: &mut Vec<String>) -> Result<(), String> {
        let inner = kind.get(1..kind.len() - 1).unwrap_or_default();
        match (kind, value) {
            (_, Value::Null) if kind.ends_with('?') => Ok(()),
            _ if kind.ends_with('?') => self.walk(&kind[..kind.len() - 1], value, met),
            ("text", Value::String(_))
            | ("bool", Value::Bool(_))
            | ("number", Value::Number(_)) => Ok(()),
            ("int", Value::Number(number)) if !number.is_f64() => Ok(()),
            (_, Value::Array(items)) if kind.starts_with('[') => items
                .iter()
                .try_for_each(|item| self.walk(inner, item, met)),
            (_, Value::Object(items)) if kind.starts_with('{') => items
                .values()
                .try_for_each(|item| self.walk(inner, item, met)),
            (_, Value::Object(_)) if self.shapes.contains_key(kind) => {
                let mut parts = self.shapes[kind].iter();
                parts.try_for_each(|part| self.walk_part(kind, part, value, met))
            }
            _ => Err(format!("{value} is not {kind}")),
        }
    }

    fn walk_part(
        &self,
        shape: &str,
        part: &Part,
        object: &Value,
        met: &mut Vec<String>,
    ) -> Result<(), String> {
        match *part {
            Part::All(other) => self.walk(other, object, met),
            Part::Key {
                name,
                kind,
                may_be_absent,
            } => {
                let key = format!("{shape}.{name}");
                let value = match object.get(name) {
                    Some(value) => value,
                    None if may_be_absent => return Ok(()),
                    None => return Err(format!("{key} is missing")),
                };
                self.walk(kind, value, met)
                    .map_err(|fault| format!("{key}: {fault}"))?;
                // A null shows nothing of the type.
                if !value.is_null() && self.unmet.contains(&key) && !met.contains(&key) {
                    met.push(key);
                }
                Ok(())
            }
        }
    }
}

#[test]
fn a_lost_key_or_a_changed_type_is_found_and_a_new_key_is_not() {
    let mut shapes = Shapes::read("```shapes\nA  + B; n: int;\n   all?: [B]\nB  b: text?\n```");
    let mut check = |json: &str| shapes.check("A", &serde_json::from_str(json).unwrap());
    assert_eq!(check(r#"{"n": 1, "b": null, "new": 2}"#), Ok(()));
    assert_eq!(check(r#"{"n": 1}"#).unwrap_err(), "B.b is missing");
    assert_eq!(
        check(r#"{"n": 1.5, "b": ""}"#).unwrap_err(),
        "A.n: 1.5 is not int"
    );
    assert_eq!(
        check(r#"{"n": 1, "b": "", "all": [{"b": 2}]}"#).unwrap_err(),
        "A.all: B.b: 2 is not text"
    );
    assert_eq!(shapes.unmet(), ["A.all", "B.b"]);
}
