// BLS signatures in one group. main.rs includes this once for each `variant`.
//
// blst has the draft's core operations. A scheme is its caller's choice of a tag and of what comes
// before the message. The flags that ask blst to check keys and signatures are all set.

use crate::protocol::{Bytes, Table, Wire};
use blst::BLST_ERROR::BLST_SUCCESS;
use variant::{AggregateSignature, PublicKey, SecretKey, Signature};

fn tag(purpose: &str, scheme: &str) -> Vec<u8> {
    let group = GROUP.to_uppercase();
    format!("BLS_{purpose}_BLS12381{group}_XMD:SHA-256_SSWU_RO_{scheme}_").into()
}

fn public_key(sk: &Bytes) -> Bytes {
    Bytes(SecretKey::from_bytes(&sk.0).unwrap().sk_to_pk().compress().into())
}

fn sign(sk: &Bytes, prefix: &[u8], msg: &Bytes, tag: &[u8]) -> Bytes {
    Bytes(SecretKey::from_bytes(&sk.0).unwrap().sign(&msg.0, tag, prefix).compress().into())
}

fn signature(sig: &Bytes) -> Signature {
    Signature::uncompress(&sig.0).unwrap()
}

fn key(pk: &Bytes) -> PublicKey {
    PublicKey::uncompress(&pk.0).unwrap()
}

fn verify(pk: &Bytes, prefix: &[u8], msg: &Bytes, sig: &Bytes, tag: &[u8]) -> bool {
    signature(sig).verify(true, &msg.0, tag, prefix, &key(pk), true) == BLST_SUCCESS
}

fn aggregate(sigs: &[Bytes]) -> Bytes {
    let sigs: Vec<_> = sigs.iter().map(signature).collect();
    let sum = AggregateSignature::aggregate(&Vec::from_iter(&sigs), true).unwrap();
    Bytes(sum.to_signature().compress().into())
}

fn slices(list: &[Bytes]) -> Vec<&[u8]> {
    list.iter().map(|bytes| &bytes.0[..]).collect()
}

fn aggregate_verify(pks: &[Bytes], msgs: &[Bytes], sig: &Bytes, tag: &[u8]) -> bool {
    let keys: Vec<_> = pks.iter().map(key).collect();
    let keys = Vec::from_iter(&keys);
    signature(sig).aggregate_verify(true, &slices(msgs), tag, &keys, true) == BLST_SUCCESS
}

pub fn add_rows(table: &mut Table) {
    let name = |scheme, op| format!("bls.{scheme}-{GROUP}.{op}");
    for scheme in ["basic", "aug", "pop"] {
        rows! { table;
            (name(scheme, "public_key")) (sk: Bytes) => public_key(&sk);
            (name(scheme, "aggregate")) (sigs: Vec<Bytes>) => aggregate(&sigs);
        }
    }
    rows! { table;
        (name("basic", "sign")) (sk: Bytes, msg: Bytes) => sign(&sk, &[], &msg, &tag("SIG", "NUL"));
        (name("basic", "verify")) (pk: Bytes, msg: Bytes, sig: Bytes) =>
            verify(&pk, &[], &msg, &sig, &tag("SIG", "NUL"));
        (name("basic", "aggregate_verify")) (pks: Vec<Bytes>, msgs: Vec<Bytes>, sig: Bytes) =>
            aggregate_verify(&pks, &msgs, &sig, &tag("SIG", "NUL")) && blst::uniq(&slices(&msgs));

        (name("aug", "sign")) (sk: Bytes, msg: Bytes) =>
            sign(&sk, &public_key(&sk).0, &msg, &tag("SIG", "AUG"));
        (name("aug", "verify")) (pk: Bytes, msg: Bytes, sig: Bytes) =>
            verify(&pk, &pk.0, &msg, &sig, &tag("SIG", "AUG"));
        (name("aug", "aggregate_verify")) (pks: Vec<Bytes>, msgs: Vec<Bytes>, sig: Bytes) => {
            msgs.iter_mut().zip(&pks).for_each(|(msg, pk)| msg.0 = [&pk.0[..], &msg.0].concat());
            aggregate_verify(&pks, &msgs, &sig, &tag("SIG", "AUG"))
        };

        (name("pop", "sign")) (sk: Bytes, msg: Bytes) => sign(&sk, &[], &msg, &tag("SIG", "POP"));
        (name("pop", "verify")) (pk: Bytes, msg: Bytes, sig: Bytes) =>
            verify(&pk, &[], &msg, &sig, &tag("SIG", "POP"));
        (name("pop", "aggregate_verify")) (pks: Vec<Bytes>, msgs: Vec<Bytes>, sig: Bytes) =>
            aggregate_verify(&pks, &msgs, &sig, &tag("SIG", "POP"));
        (name("pop", "prove_possession")) (sk: Bytes) =>
            sign(&sk, &[], &public_key(&sk), &tag("POP", "POP"));
        (name("pop", "verify_possession")) (pk: Bytes, proof: Bytes) =>
            verify(&pk, &[], &pk, &proof, &tag("POP", "POP"));
        // This one has no flag for keys, which it expects to have passed `validate`.
        (name("pop", "fast_aggregate_verify")) (pks: Vec<Bytes>, msg: Bytes, sig: Bytes) => {
            let keys: Vec<_> = pks.iter().map(key).collect();
            keys.iter().for_each(|key| key.validate().unwrap());
            let (keys, tag) = (Vec::from_iter(&keys), tag("SIG", "POP"));
            signature(&sig).fast_aggregate_verify(true, &msg.0, &tag, &keys) == BLST_SUCCESS
        };
    }
}
