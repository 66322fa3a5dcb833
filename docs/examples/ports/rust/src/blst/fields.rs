//! The fields.

use crate::protocol::{Bytes, Table, Wire};
use blst::*;

/// Adds the rows that Fp, Fr and Fp2 share.
macro_rules! field {
    ($table:ident, $name:literal, $F:ty:
     $add:ident $sub:ident $mul:ident $sqr:ident $cneg:ident $lshift:ident $inverse:ident) => {
        rows! { $table;
            (concat!($name, ".add")) (a: $F, b: $F) => out!($F: $add(&a, &b));
            (concat!($name, ".sub")) (a: $F, b: $F) => out!($F: $sub(&a, &b));
            (concat!($name, ".mul")) (a: $F, b: $F) => out!($F: $mul(&a, &b));
            (concat!($name, ".square")) (a: $F) => out!($F: $sqr(&a));
            (concat!($name, ".neg")) (a: $F) => out!($F: $cneg(&a, true));
            (concat!($name, ".double")) (a: $F) => out!($F: $lshift(&a, 1));
            (concat!($name, ".inverse")) (a: $F) => out!($F: $inverse(&a));
        }
    };
}

/// Returns what a function writes, unless it returns false.
fn checked<T: Default>(function: impl FnOnce(&mut T) -> bool) -> T {
    let mut out = T::default();
    function(&mut out).then_some(out).expect("refused")
}

pub fn add_rows(table: &mut Table) {
    field!(table, "fp", blst_fp: blst_fp_add blst_fp_sub blst_fp_mul blst_fp_sqr blst_fp_cneg
        blst_fp_lshift blst_fp_inverse);
    field!(table, "fr", blst_fr: blst_fr_add blst_fr_sub blst_fr_mul blst_fr_sqr blst_fr_cneg
        blst_fr_lshift blst_fr_inverse);
    field!(table, "fp2", blst_fp2: blst_fp2_add blst_fp2_sub blst_fp2_mul blst_fp2_sqr blst_fp2_cneg
        blst_fp2_lshift blst_fp2_inverse);
    rows! { table;
        "fp.is_square" (a: blst_fp) => unsafe { blst_fp_is_square(&a) };
        "fp.sqrt" (a: blst_fp) => checked::<blst_fp>(|out| unsafe { blst_fp_sqrt(out, &a) });
        "fp.reduce" (data: Bytes) =>
            out!(blst_fp: blst_fp_from_be_bytes(data.0.as_ptr(), data.0.len()));
        "fr.halve" (a: blst_fr) => out!(blst_fr: blst_fr_rshift(&a, 1));
        "fr.reduce" (data: Bytes) =>
            out!(blst_scalar: blst_scalar_from_be_bytes(data.0.as_ptr(), data.0.len()));
        // Secret keys have arithmetic of their own. Its result says only whether the answer is 0.
        "fr.add#key" (a: blst_scalar, b: blst_scalar) =>
            out!(blst_scalar: blst_sk_add_n_check(&a, &b));
        "fr.sub#key" (a: blst_scalar, b: blst_scalar) =>
            out!(blst_scalar: blst_sk_sub_n_check(&a, &b));
        "fr.mul#key" (a: blst_scalar, b: blst_scalar) =>
            out!(blst_scalar: blst_sk_mul_n_check(&a, &b));
        "fr.inverse#key" (a: blst_scalar) => out!(blst_scalar: blst_sk_inverse(&a));
        "fp2.is_square" (a: blst_fp2) => unsafe { blst_fp2_is_square(&a) };
        "fp2.sqrt" (a: blst_fp2) => checked::<blst_fp2>(|out| unsafe { blst_fp2_sqrt(out, &a) });
        "fp12.mul" (a: blst_fp12, b: blst_fp12) => a * b;
        "fp12.mul#in-place" (a: blst_fp12, b: blst_fp12) => { a *= b; a };
        "fp12.square" (a: blst_fp12) => out!(blst_fp12: blst_fp12_sqr(&a));
        "fp12.inverse" (a: blst_fp12) => out!(blst_fp12: blst_fp12_inverse(&a));
        "fp12.frobenius" (a: blst_fp12) => out!(blst_fp12: blst_fp12_frobenius_map(&a, 1));
    }
}
