// One curve's values and operations. main.rs includes this once for each `curve`.

use crate::protocol::{big_endian, written, Bytes, Table, Wire};
use curve::big::{BASEBITS, BIG, MODBYTES, NLEN};
use curve::{bls, dbig::DBIG, ecp::ECP, ecp::G2_TABLE, ecp2::ECP2, pair, rom};
use curve::{fp::FP, fp12::FP12, fp2::FP2, fp4::FP4};
use miracl_core::hmac;
use serde_json::{json, Value};

impl Wire for BIG {
    fn read(json: &Value) -> Self {
        BIG::frombytes(&big_endian(json, MODBYTES))
    }
    fn write(self) -> Value {
        written(MODBYTES, |out| self.tobytes(out)).write()
    }
}

impl Wire for FP {
    fn read(json: &Value) -> Self {
        FP::new_big(&BIG::read(json))
    }
    fn write(mut self) -> Value {
        self.reduce(); // The crate reduces lazily.
        self.redc().write()
    }
}

/// An element of an extension is the coefficients of its parts, each of `$degree`, joined.
macro_rules! extension {
    ($type:ty, $new:ident, $degree:literal, $($i:literal $part:ident),*) => {
        impl Wire for $type {
            fn read(json: &Value) -> Self {
                let part = |c: &[Value]| if c.len() == 1 { json!(c[0]) } else { json!(c) };
                let parts: Vec<_> = json.as_array().unwrap().chunks($degree).map(part).collect();
                Self::$new($(&Wire::read(&parts[$i])),*)
            }
            #[allow(unused_mut)]
            fn write(mut self) -> Value {
                let parts = [$(self.$part().write()),*].into_iter();
                parts.flat_map(|part| part.as_array().cloned().unwrap_or(vec![part])).collect()
            }
        }
    };
}
extension!(FP2, new_fps, 1, 0 getA, 1 getB);
extension!(FP4, new_fp2s, 2, 0 geta, 1 getb);
extension!(FP12, new_fp4s, 4, 0 geta, 1 getb, 2 getc);

macro_rules! point {
    ($type:ty, $new:ident) => {
        impl Wire for $type {
            fn read(json: &Value) -> Self {
                match json.as_array() {
                    Some(xy) => Self::$new(&Wire::read(&xy[0]), &Wire::read(&xy[1])),
                    None => Self::new(),
                }
            }
            fn write(self) -> Value {
                match self.is_infinity() {
                    true => json!("infinity"),
                    false => vec![self.getx(), self.gety()].write(),
                }
            }
        }
    };
}
point!(ECP, new_bigs);
point!(ECP2, new_fp2s);

/// Returns the curve's operations and what else to say in reply to `hello`.
pub fn load(has_standard_signatures: bool) -> (Table, Value) {
    let mut table = Table::new();
    macro_rules! field {
        ($name:literal, $F:ty) => {
            rows! { table;
                (concat!($name, ".mul")) (a: $F, b: $F) => { a.mul(&b); a };
                (concat!($name, ".square")) (a: $F) => { a.sqr(); a };
            }
        };
        ($name:literal, $F:ty, with sums) => {
            field!($name, $F);
            rows! { table;
                (concat!($name, ".add")) (a: $F, b: $F) => { a.add(&b); a };
                (concat!($name, ".sub")) (a: $F, b: $F) => { a.sub(&b); a };
                (concat!($name, ".neg")) (a: $F) => { a.neg(); a };
                (concat!($name, ".double")) (a: $F) => { a.dbl(); a };
                (concat!($name, ".halve")) (a: $F) => { a.div2(); a };
                (concat!($name, ".inverse")) (a: $F) => { a.inverse(None); a };
            }
        };
    }
    macro_rules! group {
        ($name:literal, $G:ty, $F:ty, $size:expr, $mul:ident, $member:ident) => {
            rows! { table;
                // The crate's constructors and decoders refuse by returning the point at infinity.
                (concat!($name, ".is_on_curve")) (coordinates: $G) => !coordinates.is_infinity();
                (concat!($name, ".double")) (p: $G) => { p.dbl(); p };
                (concat!($name, ".neg")) (p: $G) => { p.neg(); p };
                (concat!($name, ".add")) (p: $G, q: $G) => { p.add(&q); p };
                (concat!($name, ".sub")) (p: $G, q: $G) => { p.sub(&q); p };
                (concat!($name, ".add_any")) (p: $G, q: $G) => { p.add(&q); p };
                (concat!($name, ".mul")) (p: $G, k: BIG) => pair::$mul(&p, &k);
                (concat!($name, ".mul_any")) (p: $G, k: BIG) => p.mul(&k);
                (concat!($name, ".in_subgroup")) (p: $G) => pair::$member(&p);
                (concat!($name, ".clear_cofactor")) (p: $G) => { p.cfp(); p };
                (concat!("map_to_curve.", $name)) (u: $F) => <$G>::map2point(&u);
                (concat!("miracl.", $name, ".encode")) (p: $G) =>
                    written(1 + $size, |out| p.tobytes(out, true));
                (concat!("miracl-uncompressed.", $name, ".encode")) (p: $G) =>
                    written(1 + 2 * $size, |out| p.tobytes(out, false));
                (concat!("miracl.", $name, ".decode")) (data: Bytes) =>
                    Some(<$G>::frombytes(&data.0)).filter(|p| !p.is_infinity()).expect("refused");
            }
            let decode = table[concat!("miracl.", $name, ".decode")];
            table.insert(concat!("miracl-uncompressed.", $name, ".decode").into(), decode);
        };
    }
    field!("fp", FP, with sums);
    field!("fp2", FP2, with sums);
    field!("fp4", FP4, with sums);
    field!("fp12", FP12);
    group!("g1", ECP, FP, MODBYTES, g1mul, g1member);
    group!("g2", ECP2, FP2, 2 * MODBYTES, g2mul, g2member);
    rows! { table;
        "fp.is_square" (a: FP) => a.qr(None) == 1;
        "fp.sgn0" (a: FP) => a.sign() == 1;
        "fp.sqrt" (a: FP) => a.sqrt(None);
        "fp.pow" (a: FP, k: BIG) => a.pow(&k);
        "fp.decode" (data: Bytes) => FP::frombytes(&data.0);
        "fp.reduce" (data: Bytes) => DBIG::frombytes(&data.0).dmod(&BIG::new_ints(&rom::MODULUS));
        "fp2.is_square" (a: FP2) => a.qr(None) == 1;
        "fp2.sgn0" (a: FP2) => a.sign() == 1;
        "fp2.sqrt" (a: FP2) => { a.sqrt(None); a };
        "fp2.frobenius" (a: FP2) => { a.conj(); a };
        "fp12.inverse" (a: FP12) => { a.inverse(); a };
        "g1.mul2" (p: ECP, a: BIG, q: ECP, b: BIG) => p.mul2(&a, &q, &b);
        "g1.msm" (points: Vec<ECP>, scalars: Vec<BIG>) =>
            ECP::muln(points.len(), &points, &scalars);
        "expand_message" (msg: Bytes, dst: Bytes, length: usize) => written(length, |out| {
            hmac::xmd_expand(hmac::MC_SHA2, hmac::SHA256, out, length, &dst.0, &msg.0)
        });
        "pairing.final_exp" (f: FP12) => pair::fexp(&f);
        "pairing.pair" (p: ECP, q: ECP2) => pair::fexp(&pair::ate(&q, &p));
        "pairing.pair#precomputed" (p: ECP, q: ECP2) => {
            let mut table = [FP4::new(); G2_TABLE];
            pair::precomp(&mut table, &q);
            let mut lines = pair::initmp();
            pair::another_pc(&mut lines, &table, &p);
            pair::fexp(&pair::miller(&mut lines))
        };
        "pairing.product" (ps: Vec<ECP>, qs: Vec<ECP2>) => {
            let mut lines = pair::initmp();
            ps.iter().zip(&qs).for_each(|(p, q)| pair::another(&mut lines, q, p));
            pair::fexp(&pair::miller(&mut lines))
        };
        "gt.mul" (a: FP12, b: FP12) => { a.mul(&b); a };
        "gt.square" (a: FP12) => { a.usqr(); a };
        "gt.inverse" (a: FP12) => { a.conj(); a };
        "gt.pow" (a: FP12, k: BIG) => pair::gtpow(&a, &k);
        "gt.in_subgroup" (f: FP12) => pair::gtmember(&f);
    }
    if has_standard_signatures {
        assert_eq!(bls::init(), 0);
        rows! { table;
            "bls.basic-g1.sign" (sk: Bytes, msg: Bytes) =>
                written(1 + MODBYTES, |out| bls::core_sign(out, &msg.0, &sk.0));
            "bls.basic-g1.verify" (pk: Bytes, msg: Bytes, sig: Bytes) =>
                bls::core_verify(&sig.0, &msg.0, &pk.0) == 0;
        }
    }
    let hello = json!({
        "name": "miracl_core crate",
        "conventions": {"limb_bits": BASEBITS, "limbs": NLEN, "inv0": true},
        "max_terms": 300,
        // A BIG has a fixed size, and the crate leaves most checks to its caller.
        "lacks": [
            "long-scalar", "long-exponent", "empty-list:g1.msm", "identity:*.in_subgroup",
            "identity:miracl*", "checks-square", "checks-length", "checks-subgroup",
            "checks-range:fp.decode", "checks-range:*.g2.decode", "checks-range:bls.*.sign",
        ],
    });
    (table, hello)
}
