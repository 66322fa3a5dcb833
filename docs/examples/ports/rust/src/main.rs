//! The miracl_core crate (MIRACL Core's Rust edition) as a port, on BLS12381 and BN254.
//!
//!     cargo build --release --manifest-path docs/examples/ports/rust/Cargo.toml
//!     miracl-core crosscheck BLS12381 -- docs/examples/ports/rust/target/release/rust-port
//!
//! It translates values and checks nothing itself, so each verdict is about the crate.

#[macro_use]
mod protocol;

// The crate's curves are modules with the same names in them, so one text serves for each.
mod bls12381 {
    use miracl_core::bls12381 as curve;
    include!("curve.rs");
}
mod bn254 {
    use miracl_core::bn254 as curve;
    include!("curve.rs");
}

fn main() {
    protocol::serve(|curve| match curve {
        // The crate's signatures on BLS12381 have a tag and a format that are not the standard's.
        "BLS12381" => Some(bls12381::load(false)),
        "BN254" => Some(bn254::load(true)),
        _ => None,
    })
}
