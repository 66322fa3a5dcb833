//! The protocol, which both adapters of this package share.

use serde_json::{json, Value};
use std::collections::BTreeMap;
use std::panic::catch_unwind;

/// How a value is read from JSON, and written to it.
pub trait Wire {
    fn read(json: &Value) -> Self;
    fn write(self) -> Value;
}

/// Returns the length of a compact value, which repeats its `cycle`.
fn compact_length(json: &Value) -> Option<usize> {
    json["length"].as_u64().map(|length| length as usize)
}

pub struct Bytes(pub Vec<u8>);

impl Wire for Bytes {
    fn read(json: &Value) -> Self {
        Bytes(match compact_length(json) {
            Some(length) => Self::read(&json["cycle"]).0.into_iter().cycle().take(length).collect(),
            None => hex::decode(json.as_str().unwrap()).unwrap(),
        })
    }
    fn write(self) -> Value {
        hex::encode(self.0).into()
    }
}

/// Returns a number as at least `size` big-endian bytes.
pub fn big_endian(json: &Value, size: usize) -> Vec<u8> {
    let digits = json.as_str().unwrap().trim_start_matches("0x");
    let width = 2 * size.max(digits.len().div_ceil(2));
    hex::decode(format!("{digits:0>width$}")).unwrap()
}

/// Returns what a function writes into a buffer.
pub fn written<T>(length: usize, write: impl FnOnce(&mut [u8]) -> T) -> Bytes {
    let mut out = vec![0; length];
    write(&mut out);
    Bytes(out)
}

impl Wire for usize {
    fn read(json: &Value) -> Self {
        usize::from_str_radix(json.as_str().unwrap().trim_start_matches("0x"), 16).unwrap()
    }
    fn write(self) -> Value {
        format!("{self:#x}").into()
    }
}

impl Wire for bool {
    fn read(json: &Value) -> Self {
        json.as_bool().unwrap()
    }
    fn write(self) -> Value {
        self.into()
    }
}

impl<T: Wire> Wire for Vec<T> {
    fn read(json: &Value) -> Self {
        let items = json.get("cycle").unwrap_or(json).as_array().unwrap();
        let length = compact_length(json).unwrap_or(items.len());
        items.iter().cycle().take(length).map(T::read).collect()
    }
    fn write(self) -> Value {
        self.into_iter().map(T::write).collect()
    }
}

pub type Table = BTreeMap<String, fn(&Value) -> Value>;

/// Adds rows `"name" (input: Type, ...) => answer;`, with the inputs named as in the protocol.
/// A name may be an expression in parentheses. An answer refuses its inputs by a panic.
macro_rules! rows {
    ($table:ident; $($name:tt ($($input:ident: $type:ty),*) => $answer:expr;)*) => {$(
        #[allow(unused_mut, unused_parens)]
        $table.insert($name.to_string(), |values| {
            $(let mut $input = <$type>::read(&values[stringify!($input)]);)*
            Wire::write($answer)
        });
    )*};
}

/// Answers requests. `load` gives a curve's operations, and what else to say in reply to `hello`.
pub fn serve(load: fn(&str) -> Option<(Table, Value)>) {
    let lines = std::io::stdin().lines();
    let mut requests = lines.map(|line| line.unwrap().parse::<Value>().unwrap());
    let curve = &requests.next().unwrap()["curve"];
    let Some((table, mut hello)) = load(curve.as_str().unwrap()) else {
        return println!("{}", json!({"error": format!("this adapter has no {curve}")}));
    };
    hello["suite"] = 2.into();
    hello["compact"] = true.into();
    hello["operations"] = table.keys().cloned().collect();
    println!("{hello}");

    std::panic::set_hook(Box::new(|_| ())); // A panic goes into the reply, not the log.
    for request in requests {
        let operation = table[request["op"].as_str().unwrap()];
        let reply = match catch_unwind(|| operation(&request["in"])) {
            Ok(out) => json!({"id": request["id"], "out": out}),
            Err(panic) => {
                let why = panic.downcast_ref::<String>().map_or("panic", String::as_str);
                json!({"id": request["id"], "error": why})
            }
        };
        println!("{reply}");
    }
}
