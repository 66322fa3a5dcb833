//! As much JSON as the protocol needs. It panics on a request that `crosscheck` would not send.

use std::collections::BTreeMap;
use std::fmt;
use std::iter::Peekable;
use std::str::Chars;

#[derive(Clone)]
pub enum Json {
    /// A number, `true`, `false` or `null`, as it is spelled.
    Word(String),
    Text(String),
    List(Vec<Json>),
    Object(BTreeMap<String, Json>),
}

impl Json {
    /// Reads a request, and expands its compact values.
    pub fn parse(line: &str) -> Json {
        Reader(line.chars().peekable()).value()
    }

    pub fn text(&self) -> &str {
        match self {
            Json::Text(text) => text,
            _ => panic!("not a string: {self}"),
        }
    }

    pub fn items(&self) -> &[Json] {
        match self {
            Json::List(items) => items,
            _ => panic!("not a list: {self}"),
        }
    }

    pub fn bytes(&self) -> Vec<u8> {
        let digits = self.text();
        let byte = |i| u8::from_str_radix(&digits[i..i + 2], 16).expect("hex digits");
        (0..digits.len()).step_by(2).map(byte).collect()
    }

    /// Reads an integer, or an element of a prime field, as at least `size` big-endian bytes.
    pub fn number(&self, size: usize) -> Vec<u8> {
        let digits = self.text().trim_start_matches("0x");
        let width = 2 * size.max(digits.len().div_ceil(2));
        Json::Text(format!("{digits:0>width$}")).bytes()
    }

    /// Writes bytes, or the number that they are in big-endian order.
    pub fn hex(bytes: &[u8]) -> Json {
        Json::Text(bytes.iter().map(|byte| format!("{byte:02x}")).collect())
    }

    /// Returns the list or the hex that a compact value stands for, and any other as it is.
    fn expanded(self) -> Json {
        if !matches!(&self, Json::Object(members) if members.contains_key("cycle")) {
            return self;
        }
        let length: usize = self["length"].to_string().parse().expect("a length");
        match &self["cycle"] {
            Json::Text(digits) => Json::Text(digits.chars().cycle().take(2 * length).collect()),
            list => Json::List(list.items().iter().cycle().take(length).cloned().collect()),
        }
    }
}

impl From<&str> for Json {
    fn from(text: &str) -> Json {
        Json::Text(text.into())
    }
}

impl From<bool> for Json {
    fn from(flag: bool) -> Json {
        Json::Word(flag.to_string())
    }
}

impl std::ops::Index<&str> for Json {
    type Output = Json;

    fn index(&self, key: &str) -> &Json {
        match self {
            Json::Object(members) if members.contains_key(key) => &members[key],
            _ => panic!("no member is named {key}"),
        }
    }
}

impl fmt::Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let escaped = |c| match c {
            '"' | '\\' | '\0'..='\x1f' => format!("\\u{:04x}", c as u32),
            _ => c.to_string(),
        };
        let member = |(key, value): (&String, _)| format!("{}: {value}", Json::from(&key[..]));
        let (open, parts, between, close): (_, Vec<_>, _, _) = match self {
            Json::Word(word) => return f.write_str(word),
            Json::Text(text) => ('"', text.chars().map(escaped).collect(), "", '"'),
            Json::List(items) => ('[', items.iter().map(Json::to_string).collect(), ", ", ']'),
            Json::Object(members) => ('{', members.iter().map(member).collect(), ", ", '}'),
        };
        write!(f, "{open}{}{close}", parts.join(between))
    }
}

struct Reader<'a>(Peekable<Chars<'a>>);

impl Reader<'_> {
    fn next(&mut self) -> char {
        self.0.next().expect("more JSON")
    }

    /// Passes any spaces and separators, and then `mark` if it is next.
    fn takes(&mut self, mark: char) -> bool {
        while self.0.next_if(|c| " \t\r,:".contains(*c)).is_some() {}
        self.0.next_if_eq(&mark).is_some()
    }

    fn value(&mut self) -> Json {
        if self.takes('"') {
            Json::Text(self.text())
        } else if self.takes('[') {
            Json::List(std::iter::from_fn(|| (!self.takes(']')).then(|| self.value())).collect())
        } else if self.takes('{') {
            let mut members = BTreeMap::new();
            while !self.takes('}') {
                members.insert(self.value().text().into(), self.value());
            }
            Json::Object(members).expanded()
        } else {
            let mut word = self.next().to_string();
            word.extend(std::iter::from_fn(|| {
                self.0.next_if(|c| c.is_alphanumeric())
            }));
            Json::Word(word)
        }
    }

    /// Reads the rest of a string. Requests have no control characters, and so no `\n` or `\t`.
    fn text(&mut self) -> String {
        let mut units = Vec::new();
        loop {
            match self.next() {
                '"' => return String::from_utf16_lossy(&units),
                '\\' if self.0.next_if_eq(&'u').is_some() => {
                    let digits: String = self.0.by_ref().take(4).collect();
                    units.push(u16::from_str_radix(&digits, 16).expect("four hex digits"));
                }
                '\\' => units.push(self.next() as u16),
                c => units.extend_from_slice(c.encode_utf16(&mut [0; 2])),
            }
        }
    }
}
