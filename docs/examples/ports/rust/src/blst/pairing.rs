//! The pairing and GT, and the rest of what belongs to neither group.

use crate::protocol::{written, Bytes, Table, Wire};
use blst::min_pk::SecretKey;
use blst::{blst_fp12 as Fp12, blst_p1_affine as P, blst_p2_affine as Q, *};

fn with_lines(p: &P, q: &Q) -> Fp12 {
    let mut lines = [blst_fp6::default(); 68];
    unsafe { blst_precompute_lines(lines.as_mut_ptr(), q) };
    out!(blst_miller_loop_lines(lines.as_ptr(), p))
}

/// Runs the Miller loops in the context that verifies signatures.
fn accumulated(ps: &[P], qs: &[Q]) -> Fp12 {
    let mut context = Pairing::new(true, &[]);
    ps.iter().zip(qs).for_each(|(p, q)| context.raw_aggregate(q, p));
    context.as_fp12()
}

pub fn add_rows(table: &mut Table) {
    rows! { table;
        "expand_message" (msg: Bytes, dst: Bytes, length: usize) => written(length, |out| unsafe {
            let (out, msg, dst) = (out.as_mut_ptr(), &msg.0, &dst.0);
            blst_expand_message_xmd(out, length, msg.as_ptr(), msg.len(), dst.as_ptr(), dst.len())
        });
        "pairing.final_exp" (f: Fp12) => f.final_exp();
        "pairing.pair" (p: P, q: Q) => Fp12::miller_loop(&q, &p).final_exp();
        "pairing.pair#lines" (p: P, q: Q) => with_lines(&p, &q).final_exp();
        "pairing.product" (ps: Vec<P>, qs: Vec<Q>) => Fp12::miller_loop_n(&qs, &ps).final_exp();
        "pairing.check" (ps: Vec<P>, qs: Vec<Q>) =>
            Fp12::finalverify(&accumulated(&ps, &qs), &Fp12::default());
        "gt.mul" (a: Fp12, b: Fp12) => a * b;
        "gt.square" (a: Fp12) => out!(Fp12: blst_fp12_cyclotomic_sqr(&a));
        "gt.inverse" (a: Fp12) => { unsafe { blst_fp12_conjugate(&mut a) }; a };
        "gt.in_subgroup" (f: Fp12) => f.in_group();
        // The format of this name is the value as it lies in memory.
        "blst.gt.encode" (a: Fp12) => {
            let limbs = a.fp6.iter().flat_map(|a| a.fp2).flat_map(|a| a.fp).flat_map(|a| a.l);
            Bytes(limbs.flat_map(u64::to_le_bytes).collect())
        };
        "bls.derive_key" (ikm: Bytes) =>
            Bytes(SecretKey::key_gen(&ikm.0, &[]).unwrap().to_bytes().into());
        "bls.derive_key#eip2333" (ikm: Bytes) =>
            Bytes(SecretKey::derive_master_eip2333(&ikm.0).unwrap().to_bytes().into());
        "bls.derive_child" (sk: Bytes, index: usize) => {
            let parent = SecretKey::from_bytes(&sk.0).unwrap();
            Bytes(parent.derive_child_eip2333(index.try_into().unwrap()).to_bytes().into())
        };
    }
}
