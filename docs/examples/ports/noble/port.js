// @noble/curves as a port, on the curves of CURVES.
//
//     npm ci --prefix docs/examples/ports/noble
//     miracl-core crosscheck BLS12381 -- node docs/examples/ports/noble/port.js
//
// It translates values and checks nothing itself, so each verdict is about noble.

import { createInterface } from "node:readline";

import { interleavedMSMUnsafe, mulAddUnsafe, pippenger } from "@noble/curves/abstract/curve.js";
import { expand_message_xmd, hash_to_field } from "@noble/curves/abstract/hash-to-curve.js";
import { FpIsSquare } from "@noble/curves/abstract/modular.js";
import { bls12_381 } from "@noble/curves/bls12-381.js";
import { bn254 } from "@noble/curves/bn254.js";
import { ed25519, ed25519_hasher, x25519 } from "@noble/curves/ed25519.js";
import { p256, p256_hasher } from "@noble/curves/nist.js";
import { schnorr, secp256k1, secp256k1_hasher } from "@noble/curves/secp256k1.js";

// A kind says how a value is read from JSON, and written to it. A long one is {cycle, length}.
const INTEGER = { read: BigInt, write: (n) => `0x${n.toString(16)}` };
const BYTES = {
  read: (s) => (s.cycle ? Buffer.alloc(s.length, s.cycle, "hex") : Buffer.from(s, "hex")),
  write: (b) => Buffer.from(b).toString("hex"),
};
const BIG_ENDIAN = { read: (s) => BigInt(`0x0${BYTES.read(s).toString("hex")}`) };
const BOOLEAN = { write: Boolean };
const cycled = (items, length) => Array.from({ length }, (_, i) => items[i % items.length]);
const listOf = ({ read, write }) => ({
  read: (a) => cycled((a.cycle ?? a).map(read), a.length),
  write: (a) => a.map(write),
});

// An element of an extension is nested objects {c0, c1, ...}, in the shape of its field's zero.
const flatten = (a) => (typeof a === "bigint" ? [a] : Object.values(a).flatMap(flatten));
const nest = (shape, numbers) =>
  typeof shape === "bigint"
    ? numbers.shift()
    : Object.fromEntries(Object.entries(shape).map(([key, part]) => [key, nest(part, numbers)]));

function element({ ZERO }) {
  if (ZERO === 0n) return INTEGER;
  const { read, write } = listOf(INTEGER);
  return { read: (a) => nest(ZERO, read(a)), write: (a) => write(flatten(a)) };
}

function point(Point) {
  const { read, write } = listOf(element(Point.Fp));
  const affine = ([x, y]) => Point.fromAffine({ x, y });
  const isEdwards = "d" in Point.CURVE(); // There the identity is a plain point, (0, 1).
  return {
    read: (p) => (p === "infinity" ? Point.ZERO : affine(read(p))),
    write: (p) => (p.is0() && !isEdwards ? "infinity" : write([p.x, p.y])),
  };
}

/** Returns the same point with each of its projective coordinates multiplied by z. */
function scaled(p, z) {
  const coordinates = [p.X, p.Y, p.Z, p.T].filter((c) => c !== undefined);
  return new p.constructor(...coordinates.map((c) => p.constructor.Fp.mul(c, z)));
}

const table = new Map();
// `inputs` are named as in the protocol, in the order that `run` takes them.
const op = (name, inputs, output, run) => table.set(name, { inputs, output, run });

function addField(name, field) {
  const F = element(field);
  for (const f of ["add", "sub", "mul"]) {
    op(`${name}.${f}`, { a: F, b: F }, F, (a, b) => field[f](a, b));
  }
  op(`${name}.neg`, { a: F }, F, (a) => field.neg(a));
  op(`${name}.square`, { a: F }, F, (a) => field.sqr(a));
  op(`${name}.inverse`, { a: F }, F, (a) => field.inv(a));
  if (name === "fp2" || name === "fp12") {
    op(`${name}.frobenius`, { a: F }, F, (a) => field.frobeniusMap(a, 1));
  }
  if (name === "fp6" || name === "fp12") return;

  op(`${name}.batch_inverse`, { values: listOf(F) }, listOf(F), (all) => field.invertBatch(all));
  op(`${name}.is_square`, { a: F }, BOOLEAN, (a) => FpIsSquare(field, a));
  op(`${name}.sqrt`, { a: F }, F, (a) => field.sqrt(a));
  op(`${name}.sgn0`, { a: F }, BOOLEAN, (a) => field.isOdd(a));
  if (name === "fp2") return;

  op(`${name}.equalities`, { a: F, b: F, c: F }, listOf(BOOLEAN), (a, b, c) =>
    [field.add(a, b), field.sub(a, b), field.mul(a, b), field.neg(a)].map((x) => field.eql(x, c)));
  op(`${name}.pow`, { a: F, k: INTEGER }, F, (a, k) => field.pow(a, k));
  op(`${name}.decode`, { data: BYTES }, F, (data) =>
    field.fromBytes(field.isLE ? data.reverse() : data));
  op(`${name}.reduce`, { data: BIG_ENDIAN }, F, (n) => field.create(n));
}

function addGroup(name, { Point, ...hasher }, format) {
  const [F, G] = [element(Point.Fp), point(Point)];
  op(`${name}.double`, { p: G }, G, (p) => p.double());
  op(`${name}.neg`, { p: G }, G, (p) => p.negate());
  op(`${name}.add`, { p: G, q: G }, G, (p, q) => p.add(q));
  op(`${name}.sub`, { p: G, q: G }, G, (p, q) => p.subtract(q));
  const both = { p: G, pz: F, q: G, qz: F };
  op(`${name}.double_projective`, { p: G, pz: F }, G, (p, pz) => scaled(p, pz).double());
  op(`${name}.add_projective`, both, G, (p, pz, q, qz) => scaled(p, pz).add(scaled(q, qz)));
  op(`${name}.equals_projective`, both, BOOLEAN, (p, pz, q, qz) =>
    scaled(p, pz).equals(scaled(q, qz)));
  op(`${name}.mul`, { p: G, k: INTEGER }, G, (p, k) => p.multiply(k));
  op(`${name}.mul#unsafe`, { p: G, k: INTEGER }, G, (p, k) => p.multiplyUnsafe(k));
  // The generator has a precomputed table.
  op(`${name}.mul_generator`, { k: INTEGER }, G, (k) => Point.BASE.multiply(k));
  op(`${name}.mul_generator#unsafe`, { k: INTEGER }, G, (k) => Point.BASE.multiplyUnsafe(k));
  op(`${name}.mul2`, { p: G, a: INTEGER, q: G, b: INTEGER }, G, (p, a, q, b) =>
    p.mulAddUnsafe?.(a, q, b) ?? mulAddUnsafe(Point, [p, q], [a, b]));
  op(`${name}.mul_any`, { p: G, k: INTEGER }, G, (p, k) => p.multiplyUnsafe(k));
  const terms = { points: listOf(G), scalars: listOf(INTEGER) };
  op(`${name}.msm`, terms, G, (points, scalars) => pippenger(Point, points, scalars));
  op(`${name}.msm#table`, terms, G, (points, scalars) =>
    interleavedMSMUnsafe(Point, points, 4)(scalars));
  op(`${name}.in_subgroup`, { p: G }, BOOLEAN, (p) => p.isTorsionFree());
  op(`${name}.clear_cofactor`, { p: G }, G, (p) => p.clearCofactor());
  if (Point.CURVE().h > 1n) {
    op(`${name}.add_any`, { p: G, q: G }, G, (p, q) => p.add(q));
    op(`${name}.clear_sum`, { p: G, q: G }, G, (p, q) => p.add(q).clearCofactor());
  }
  if (!format) return; // On ALT_BN128 noble has neither Ethereum's encoding nor hashing.

  for (const compressed of format === "rfc8032" ? [true] : [true, false]) {
    const form = compressed ? format : `${format}-uncompressed`;
    op(`${form}.${name}.encode`, { p: G }, BYTES, (p) => p.toBytes(compressed));
    op(`${form}.${name}.decode`, { data: BYTES }, G, (data) => Point.fromBytes(data));
  }
  const [suite, message] = [hasher.defaults, { msg: BYTES, dst: BYTES }];
  op("expand_message", { ...message, length: INTEGER }, BYTES, (msg, dst, length) =>
    expand_message_xmd(msg, dst, Number(length), suite.hash));
  op(`hash_to_field.${name}`, message, listOf(F), (msg, DST) =>
    hash_to_field(msg, 2, { ...suite, DST }).map((u) => nest(Point.Fp.ZERO, u)));
  op(`map_to_curve.${name}`, { u: F }, G, (u) => hasher.mapToCurve(suite.m > 1 ? flatten(u) : u));
  op(`encode_to_curve.${name}`, message, G, (msg, DST) => hasher.encodeToCurve(msg, { DST }));
  op(`hash_to_curve.${name}`, message, G, (msg, DST) => hasher.hashToCurve(msg, { DST }));
}

function addPairing({ G1, G2, fields: { Fp12 }, pairing, pairingBatch }) {
  const [P, Q, GT] = [point(G1.Point), point(G2.Point), element(Fp12)];
  op("pairing.final_exp", { f: GT }, GT, (f) => Fp12.finalExponentiate(f));
  op("pairing.pair", { p: P, q: Q }, GT, pairing);
  op("pairing.product", { ps: listOf(P), qs: listOf(Q) }, GT, (ps, qs) =>
    pairingBatch(ps.map((g1, i) => ({ g1, g2: qs[i] }))));
  // GT has no type of its own.
  for (const f of ["mul", "square", "inverse"]) table.set(`gt.${f}`, table.get(`fp12.${f}`));
  op("gt.pow", { a: GT, k: INTEGER }, GT, (a, k) => Fp12.pow(a, k));
}

/** noble's own tag is that of the basic scheme. */
function addSignatures(name, bls) {
  const [many, write] = [listOf(BYTES), bls.Signature.toBytes];
  op(`${name}.public_key`, { sk: BYTES }, BYTES, (sk) => bls.getPublicKey(sk).toBytes());
  op(`${name}.sign`, { sk: BYTES, msg: BYTES }, BYTES, (sk, msg) =>
    write(bls.sign(bls.hash(msg), sk)));
  op(`${name}.verify`, { pk: BYTES, msg: BYTES, sig: BYTES }, BOOLEAN, (pk, msg, sig) =>
    bls.verify(sig, bls.hash(msg), pk));
  op(`${name}.aggregate`, { sigs: many }, BYTES, (sigs) => write(bls.aggregateSignatures(sigs)));
  op(`${name}.aggregate_verify`, { pks: many, msgs: many, sig: BYTES }, BOOLEAN, (pks, msgs, sig) =>
    bls.verifyBatch(sig, pks.map((publicKey, i) => ({ publicKey, message: bls.hash(msgs[i]) }))));
}

/** Adds an operation whose inputs are all bytes, as is its output unless it verifies. */
function onBytes(name, inputs, run) {
  const kinds = Object.fromEntries(inputs.split(" ").map((key) => [key, BYTES]));
  op(name, kinds, name.includes("verify") ? BOOLEAN : BYTES, run);
}

function addEcdsa(ecdsa) {
  const options = { prehash: false, lowS: false, format: "der" };
  onBytes("ecdh.public_key", "sk", (sk) => ecdsa.getPublicKey(sk));
  onBytes("ecdh.exchange", "sk pk", (sk, pk) => ecdsa.getSharedSecret(sk, pk).subarray(1));
  onBytes("ecdsa.sign", "digest sk", (digest, sk) => ecdsa.sign(digest, sk, options));
  onBytes("ecdsa.verify", "sig digest pk", (...inputs) => ecdsa.verify(...inputs, options));
  op("ecdsa.recover", { digest: BYTES, sig: BYTES, id: INTEGER }, BYTES, (digest, sig, id) => {
    const signature = ecdsa.Signature.fromBytes(sig, "der").addRecoveryBit(Number(id));
    return ecdsa.recoverPublicKey(signature.toBytes("recovered"), digest, { prehash: false });
  });
}

function addSchnorr() {
  onBytes("schnorr.public_key", "sk", schnorr.getPublicKey);
  onBytes("schnorr.sign", "msg sk aux", schnorr.sign);
  onBytes("schnorr.verify", "sig msg pk", schnorr.verify);
}

/** Without `zip215: false`, it would verify by Zcash's rules and not by RFC 8032's. */
function addEddsa(eddsa) {
  onBytes("eddsa.public_key", "sk", eddsa.getPublicKey);
  onBytes("eddsa.sign", "msg sk", eddsa.sign);
  onBytes("eddsa.verify", "sig msg pk", (...inputs) => eddsa.verify(...inputs, { zip215: false }));
}

function plainCurve(hasher, format) {
  addField("fp", hasher.Point.Fp);
  addField("fr", hasher.Point.Fn);
  addGroup("g1", hasher, format);
}

function pairingCurve(curve, format) {
  for (const name of ["Fp", "Fr", "Fp2", "Fp6", "Fp12"]) {
    addField(name.toLowerCase(), curve.fields[name]);
  }
  addGroup("g1", curve.G1, format);
  addGroup("g2", curve.G2, format);
  addPairing(curve);
  if (curve.longSignatures) addSignatures("bls.basic-g2", curve.longSignatures);
  if (curve.shortSignatures) addSignatures("bls.basic-g1", curve.shortSignatures);
}

// Each fills the table, and returns any conventions.
const CURVES = {
  BLS12381() {
    pairingCurve(bls12_381, "zcash");
    return { tower: "2-6-12" };
  },
  ALT_BN128() {
    pairingCurve(bn254);
    return { tower: "2-6-12", pairing_power: "2x(6x^2 + 3x + 1)", g2_cofactor: "h" };
  },
  NIST256() {
    plainCurve(p256_hasher, "sec1");
    addEcdsa(p256);
  },
  SECP256K1() {
    plainCurve(secp256k1_hasher, "sec1");
    addEcdsa(secp256k1);
    addSchnorr();
  },
  ED25519() {
    plainCurve(ed25519_hasher, "rfc8032");
    addEddsa(ed25519);
    return { subgroup_check: false };
  },
  C25519() {
    onBytes("ecdh.public_key", "sk", x25519.getPublicKey);
    onBytes("ecdh.exchange", "sk pk", x25519.getSharedSecret);
  },
};

// What noble refuses on purpose, or documents that it leaves to its caller.
const LACKS = [
  "large-scalar",
  "zero-scalar:*.mul",
  "zero-scalar:*.mul_generator",
  "identity:pairing.*",
  "identity:sec1*",
  "distinct-messages",
  "checks-counts",
];
// On BLS12381 it reduces an element of Fr, and so a secret key, that is not below the order.
const REDUCES = ["fr.decode", "bls.*.public_key", "bls.*.sign"].map((op) => `checks-range:${op}`);

function hello({ curve }) {
  if (!Object.hasOwn(CURVES, curve)) return { error: `this adapter has no ${curve}` };
  const [conventions, operations] = [CURVES[curve](), [...table.keys()]];
  const lacks = curve === "BLS12381" ? [...LACKS, ...REDUCES] : LACKS;
  const protocol = { suite: 2, compact: true, max_terms: 100, lacks };
  return { name: "@noble/curves", operations, conventions, ...protocol };
}

function answer({ id, op: name, in: values }) {
  const { inputs, output, run } = table.get(name);
  try {
    const args = Object.entries(inputs).map(([key, kind]) => kind.read(values[key]));
    return { id, out: output.write(run(...args)) };
  } catch (error) {
    return { id, error: String(error) };
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  console.log(JSON.stringify(request.op === "hello" ? hello(request) : answer(request)));
}
