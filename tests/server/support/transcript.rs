//! What a server answered, in a form that is the same on every run and short enough to read.

use std::{collections::HashMap, fmt::Write, fs, path::Path};

use super::{Request, Server, Value, json};

/// Fields whose values are random, and masked wherever they turn up.
const SECRETS: [&str; 4] = ["id", "token", "invite", "rematch"];
/// Fields that depend on the time, the machine or a secret.
const UNSTEADY: [&str; 8] =
    ["white_ms", "black_ms", "clock_ms", "created_ms", "updated_ms", "qr", "depth", "version"];
/// A longer value is written only once. A longer list or text is cut, and its checksum stands for the rest.
const LONG: usize = 300;

pub struct Transcript {
    text: String,
    masks: Vec<(String, String)>,
    /// Where each long value first stood.
    written: HashMap<String, String>,
    /// As "GET /api/games".
    pub requests: Vec<String>,
}

impl Transcript {
    pub fn new(server: &Server) -> Transcript {
        let masks = vec![(server.address.to_string(), "<host>".into())];
        Transcript { text: String::new(), masks, written: HashMap::new(), requests: Vec::new() }
    }

    /// Notes the answer and gives it back: its JSON, a stream's last line, or else its text.
    pub fn ask(&mut self, label: &str, request: Request) -> Value {
        self.ask_masking(label, request, &[])
    }

    pub fn ask_masking(&mut self, label: &str, request: Request, fields: &[&str]) -> Value {
        let asked = request.line.rsplit_once(' ').unwrap().0.split('?').next().unwrap().to_owned();
        let (reply, bytes) = request.download();
        let media_type = reply.header("content-type").unwrap_or_default();
        let answer: Value = match media_type.split(';').next().unwrap() {
            "application/json" => serde_json::from_str(&reply.body).unwrap(),
            "application/x-ndjson" => serde_json::from_str(reply.body.lines().last().unwrap()).unwrap(),
            "image/png" | "image/gif" => checksum(&bytes).into(),
            "text/html" => between(&reply.body, "<main", "</main>").into(),
            _ => reply.body.as_str().into(),
        };
        let mut shown = answer.clone();
        for field in fields {
            *shown.get_mut(field).expect("the field to mask") = "<masked>".into();
        }
        self.note(label, &format!("{asked} {} {media_type}", reply.status), shown);
        self.requests.push(asked);
        answer
    }

    pub fn note(&mut self, label: &str, source: &str, mut answer: Value) {
        for field in SECRETS {
            self.masks.extend(answer[field].as_str().map(|secret| (secret.into(), format!("<{field}>"))));
        }
        self.mask(&mut answer);
        let source = self.masked(source);
        writeln!(self.text, "\n# {label}: {source}").unwrap();
        self.write(label, "", answer);
    }

    /// Compares with `snapshots/NAME.txt`, or writes that file if `UPDATE_SNAPSHOTS` is set.
    pub fn check(&self, name: &str) {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/server/snapshots/{name}.txt"));
        if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
            fs::write(&path, &self.text).unwrap();
        }
        let expected = fs::read_to_string(&path).unwrap();
        let advice = "If the change is meant, run the test with UPDATE_SNAPSHOTS=1 and read the diff";
        for (number, (now, before)) in (1..).zip(self.text.lines().zip(expected.lines())) {
            assert_eq!(now, before, "{}:{number}. {advice}", path.display());
        }
        assert_eq!(self.text.len(), expected.len(), "{}. {advice}", path.display());
    }

    fn mask(&self, value: &mut Value) {
        match value {
            Value::String(text) => *text = self.masked(text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.mask(item)),
            Value::Object(fields) => {
                for (key, field) in fields {
                    if UNSTEADY.contains(&key.as_str()) && !field.is_null() {
                        *field = "<masked>".into();
                    }
                    self.mask(field);
                }
            }
            _ => {}
        }
    }

    fn masked(&self, text: &str) -> String {
        let text = self.masks.iter().fold(text.to_owned(), |text, (secret, mask)| text.replace(secret, mask));
        let text = without(&text, "[Date \"", '"');
        // A file's address holds a hash of the site's files.
        without(&text, "\"/assets/", '/')
    }

    /// The short fields of an object share a line, and each long one has its own.
    fn write(&mut self, label: &str, path: &str, value: Value) {
        let whole = value.to_string();
        let line = match value {
            _ if whole.len() <= LONG => whole,
            _ if self.written.contains_key(&whole) => format!("as {}", self.written[&whole]),
            long => {
                self.written.insert(whole.clone(), format!("{label}{path}"));
                match long {
                    Value::Object(fields) => {
                        let (long, short): (Vec<_>, Vec<_>) =
                            fields.into_iter().partition(|(_, field)| field.to_string().len() > LONG);
                        writeln!(self.text, "{path}. {}", Value::from_iter(short)).unwrap();
                        return long
                            .into_iter()
                            .for_each(|(key, field)| self.write(label, &format!("{path}.{key}"), field));
                    }
                    Value::Array(mut items) => {
                        writeln!(self.text, "{path}[] {} items, {}", items.len(), checksum(whole.as_bytes()))
                            .unwrap();
                        return self.write(label, &format!("{path}[0]"), items.swap_remove(0));
                    }
                    _ => format!(
                        "{}… {}",
                        json!(whole.chars().skip(1).take(80).collect::<String>()),
                        checksum(whole.as_bytes())
                    ),
                }
            }
        };
        writeln!(self.text, "{}", format!("{path} {line}").trim_start()).unwrap();
    }
}

fn checksum(bytes: &[u8]) -> String {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    format!("{} bytes, crc {:08x}", bytes.len(), crc.sum())
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.find(start).zip(text.rfind(end)).map_or(text, |(start, end)| &text[start..end])
}

/// Drops what stands between each `start` and the next `end`.
fn without(text: &str, start: &str, end: char) -> String {
    let mut parts = text.split(start);
    let first = parts.next().unwrap().to_owned();
    parts.fold(first, |kept, part| kept + start + &part[part.find(end).unwrap_or(0)..])
}
