//! An adapter for `miracl-core crosscheck`. README.md says how to run it and fill it in.
//!
//! This file is the protocol, and needs no change.

mod json;
mod operations;

use json::Json;
use operations::{CURVE, HELLO, OPERATIONS};

/// Returns the members of the reply.
fn reply(request: &Json) -> String {
    let op = request["op"].text();
    if op == "hello" {
        if request["curve"].text() != CURVE {
            return r#""error": "this adapter is for another curve""#.into();
        }
        let names = Json::List(OPERATIONS.iter().map(|row| row.0.into()).collect());
        return format!(r#"{HELLO}, "suite": 2, "compact": true, "operations": {names}"#);
    }
    let (id, row) = (&request["id"], OPERATIONS.iter().find(|row| row.0 == op));
    match row.expect("an operation of the table").1(&request["in"]) {
        Ok(out) => format!(r#""id": {id}, "out": {out}"#),
        Err(why) => format!(r#""id": {id}, "error": {}"#, Json::Text(why)),
    }
}

fn main() {
    for line in std::io::stdin().lines() {
        let request = Json::parse(&line.expect("a line of text"));
        println!("{{{}}}", reply(&request)); // Standard output is flushed after each line.
    }
}
