//! The operations. Those here compute on big-endian bytes, until they call your library.

use crate::json::Json;

pub const CURVE: &str = "@CURVE@";
const MODULUS: &str = "@P@";
const SIZE: usize = MODULUS.len() / 2;

/// Members of the reply to `hello`.
pub const HELLO: &str = r#""name": "my port", "conventions": {}, "lacks": []"#;

/// An operation takes its inputs by name and returns its answer, all as they are in JSON. An error
/// refuses the input. A panic ends the program, and is a crash.
type Operation = fn(&Json) -> Result<Json, String>;

fn modulus() -> Vec<u8> {
    Json::from(MODULUS).bytes()
}

/// Returns a + sign * b, and the carry out of it: 1, 0 or -1.
fn combined(a: &[u8], sign: i32, b: &[u8]) -> (Vec<u8>, i32) {
    let (mut sum, mut carry) = (vec![0; SIZE], 0);
    for i in (0..SIZE).rev() {
        carry += i32::from(a[i]) + sign * i32::from(b[i]);
        sum[i] = carry as u8;
        carry >>= 8;
    }
    (sum, carry)
}

/// Writes a value that is below twice the modulus as an element.
fn reduced((value, carry): (Vec<u8>, i32)) -> Json {
    let (less, borrow) = combined(&value, -1, &modulus());
    Json::hex(if carry + borrow < 0 { &value } else { &less })
}

fn fp_add(inputs: &Json) -> Result<Json, String> {
    let (a, b) = (inputs["a"].number(SIZE), inputs["b"].number(SIZE));
    Ok(reduced(combined(&a, 1, &b)))
}

fn fp_neg(inputs: &Json) -> Result<Json, String> {
    Ok(reduced(combined(&modulus(), -1, &inputs["a"].number(SIZE))))
}

fn fp_decode(inputs: &Json) -> Result<Json, String> {
    let encoded = inputs["data"].bytes();
    if encoded.len() != SIZE || encoded >= modulus() {
        return Err("not an element".into());
    }
    Ok(Json::hex(&encoded))
}

pub const OPERATIONS: &[(&str, Operation)] = &[
    ("fp.add", fp_add),
    ("fp.neg", fp_neg),
    ("fp.decode", fp_decode),
    // @OPERATIONS@
];
