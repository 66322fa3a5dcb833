// An adapter for `miracl-core crosscheck`. README.md says how to run it and fill it in.

import { createInterface } from "node:readline";

const CURVE = "@CURVE@";
const MODULUS = Buffer.from("@P@", "hex");
const P = BigInt(`0x${MODULUS.toString("hex")}`);

const HELLO = { name: "my port", conventions: {}, lacks: [] };

/** The library refuses the input. Any other error ends the program, and is a crash. */
class Refusal extends Error {}

const hex = (n) => `0x${n.toString(16)}`;

// An operation takes an object of its inputs and returns its answer, all as they are in JSON.

function fpAdd({ a, b }) {
  return hex((BigInt(a) + BigInt(b)) % P);
}

function fpNeg({ a }) {
  return hex((P - BigInt(a)) % P);
}

function fpDecode({ data }) {
  const encoded = Buffer.from(data, "hex");
  if (encoded.length !== MODULUS.length || encoded.compare(MODULUS) >= 0) {
    throw new Refusal("not an element");
  }
  return hex(BigInt(`0x${data}`));
}

const OPERATIONS = {
  "fp.add": fpAdd,
  "fp.neg": fpNeg,
  "fp.decode": fpDecode,
  // @OPERATIONS@
};

// The rest is the protocol, and needs no change.

/** Returns the list or the hex that a compact value stands for, and any other as it is. */
function expanded(_key, value) {
  if (value?.cycle === undefined) return value;
  const { cycle, length } = value;
  if (typeof cycle === "string") return "".padEnd(2 * length, cycle);
  return Array.from({ length }, (_, i) => cycle[i % cycle.length]);
}

async function reply({ id, op, curve, in: inputs }) {
  if (op === "hello") {
    if (curve !== CURVE) return { error: "this adapter is for another curve" };
    return { ...HELLO, suite: 2, compact: true, operations: Object.keys(OPERATIONS) };
  }
  try {
    return { id, out: await OPERATIONS[op](inputs) };
  } catch (error) {
    if (error instanceof Refusal) return { id, error: error.message };
    throw error;
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(await reply(JSON.parse(line, expanded))));
}
