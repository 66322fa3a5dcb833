//! blst as a port, on BLS12381.
//!
//!     cargo build --release --manifest-path docs/examples/ports/rust/Cargo.toml
//!     miracl-core crosscheck BLS12381 -- docs/examples/ports/rust/target/release/blst-port
//!
//! It translates values and checks nothing itself, so each verdict is about blst.

#[macro_use]
#[path = "../protocol.rs"]
mod protocol;

/// Calls one of blst's C functions, and returns what it writes through its first argument.
/// Its type comes first where it cannot be inferred.
macro_rules! out {
    ($function:ident($($argument:expr),*)) => {
        out!(_: $function($($argument),*))
    };
    ($type:ty: $function:ident($($argument:expr),*)) => {{
        let mut out: $type = Default::default();
        unsafe { $function(&mut out, $($argument),*) };
        out
    }};
}

mod fields;
mod pairing;
mod values;

// The two groups, and the two variants of signatures, differ only in names.
mod g1 {
    use blst::{
        blst_encode_to_g1 as encode_to, blst_fp as Element, blst_fp_mul as element_mul,
        blst_hash_to_g1 as hash_to, blst_p1 as Point, blst_p1_add_or_double as add,
        blst_p1_add_or_double_affine as add_affine, blst_p1_affine as Affine,
        blst_p1_affine_compress as affine_compress, blst_p1_affine_in_g1 as affine_in_group,
        blst_p1_affine_on_curve as affine_on_curve, blst_p1_affine_serialize as affine_serialize,
        blst_p1_cneg as cneg, blst_p1_compress as compress, blst_p1_double as double,
        blst_p1_in_g1 as in_group, blst_p1_is_equal as is_equal, blst_p1_mult as mult,
        blst_p1_on_curve as on_curve, blst_p1_serialize as serialize,
        blst_p1_unchecked_mult as unchecked_mult, blst_p1s_mult_wbits as mult_wbits,
        blst_p1s_mult_wbits_precompute as precompute,
        blst_p1s_mult_wbits_precompute_sizeof as table_size, blst_sign_pk_in_g2 as sign,
        blst_sk_to_pk_in_g1 as sk_to_pk, min_sig::Signature, p1_affines as Affines,
    };
    const GROUP: &str = "g1";
    include!("group.rs");
}
mod g2 {
    use blst::{
        blst_encode_to_g2 as encode_to, blst_fp2 as Element, blst_fp2_mul as element_mul,
        blst_hash_to_g2 as hash_to, blst_p2 as Point, blst_p2_add_or_double as add,
        blst_p2_add_or_double_affine as add_affine, blst_p2_affine as Affine,
        blst_p2_affine_compress as affine_compress, blst_p2_affine_in_g2 as affine_in_group,
        blst_p2_affine_on_curve as affine_on_curve, blst_p2_affine_serialize as affine_serialize,
        blst_p2_cneg as cneg, blst_p2_compress as compress, blst_p2_double as double,
        blst_p2_in_g2 as in_group, blst_p2_is_equal as is_equal, blst_p2_mult as mult,
        blst_p2_on_curve as on_curve, blst_p2_serialize as serialize,
        blst_p2_unchecked_mult as unchecked_mult, blst_p2s_mult_wbits as mult_wbits,
        blst_p2s_mult_wbits_precompute as precompute,
        blst_p2s_mult_wbits_precompute_sizeof as table_size, blst_sign_pk_in_g1 as sign,
        blst_sk_to_pk_in_g2 as sk_to_pk, min_pk::Signature, p2_affines as Affines,
    };
    const GROUP: &str = "g2";
    include!("group.rs");
}
mod signatures_in_g1 {
    use blst::min_sig as variant;
    const GROUP: &str = "g1";
    include!("signatures.rs");
}
mod signatures_in_g2 {
    use blst::min_pk as variant;
    const GROUP: &str = "g2";
    include!("signatures.rs");
}

fn main() {
    protocol::serve(|curve| {
        let mut table = protocol::Table::new();
        fields::add_rows(&mut table);
        g1::add_rows(&mut table);
        g2::add_rows(&mut table);
        pairing::add_rows(&mut table);
        signatures_in_g1::add_rows(&mut table);
        signatures_in_g2::add_rows(&mut table);
        let hello = serde_json::json!({
            "name": "blst",
            "conventions": {"tower": "2-6-12", "inv0": true},
            "lacks": ["empty-list:*.msm", "empty-list:pairing.*"],
        });
        (curve == "BLS12381").then_some((table, hello))
    })
}
