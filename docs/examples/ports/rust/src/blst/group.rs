// One group, with its encodings and hashing. main.rs includes this once for each.

use crate::protocol::{written, Bytes, Table, Wire};
use crate::values::Integer;
use blst::{blst_scalar, MultiPoint};
use std::ptr::{null, null_mut};

const SIZE: usize = size_of::<Element>();
const SCALAR_BITS: usize = 255;

/// Returns the same point with its Jacobian Z multiplied by z.
fn scaled(p: Point, z: Element) -> Point {
    let mul = |a: Element, b: Element| out!(Element: element_mul(&a, &b));
    Point { x: mul(p.x, mul(z, z)), y: mul(mul(p.y, z), mul(z, z)), z: mul(p.z, z) }
}

fn negated(mut p: Point) -> Point {
    unsafe { cneg(&mut p, true) };
    p
}

fn joined(scalars: Vec<Integer>) -> Vec<u8> {
    scalars.into_iter().flat_map(|k| k.0).collect()
}

/// Multiplies with a table of multiples of each point. blst reads a pointer that is followed by a
/// null one as an array.
fn with_table(points: &[Affine], scalars: &[u8], window: usize) -> Point {
    let (n, points, scalars) = (points.len(), [&points[0], null()], [&scalars[0], null()]);
    let mut table = vec![Affine::default(); unsafe { table_size(window, n) } / size_of::<Affine>()];
    unsafe { precompute(table.as_mut_ptr(), window, points.as_ptr(), n) };
    out!(mult_wbits(table.as_ptr(), window, n, scalars.as_ptr(), SCALAR_BITS, null_mut()))
}

/// The crate's type of signature has its one decoder that checks length and subgroup, and allows
/// the identity.
fn decoded(data: Bytes) -> Affine {
    Signature::sig_validate(&data.0, false).unwrap().into()
}

pub fn add_rows(table: &mut Table) {
    let name = |op| format!("{GROUP}.{op}");
    rows! { table;
        (name("is_on_curve")) (coordinates: Affine) => unsafe { affine_on_curve(&coordinates) };
        (name("is_on_curve#projective")) (coordinates: Point) => unsafe { on_curve(&coordinates) };
        (name("in_subgroup")) (p: Affine) => unsafe { affine_in_group(&p) };
        (name("in_subgroup#projective")) (p: Point) => unsafe { in_group(&p) };
        (name("double")) (p: Point) => out!(Point: double(&p));
        (name("neg")) (p: Point) => negated(p);
        (name("add")) (p: Point, q: Point) => out!(Point: add(&p, &q));
        (name("add#affine")) (p: Point, q: Affine) => out!(Point: add_affine(&p, &q));
        (name("add#batch")) (p: Affine, q: Affine) => [p, q].add();
        (name("add_any")) (p: Point, q: Point) => out!(Point: add(&p, &q));
        (name("add_any#affine")) (p: Point, q: Affine) => out!(Point: add_affine(&p, &q));
        (name("sub")) (p: Point, q: Point) => out!(Point: add(&p, &negated(q)));
        (name("double_projective")) (p: Point, pz: Element) => out!(Point: double(&scaled(p, pz)));
        (name("add_projective")) (p: Point, pz: Element, q: Point, qz: Element) =>
            out!(Point: add(&scaled(p, pz), &scaled(q, qz)));
        (name("add_mixed")) (p: Point, pz: Element, q: Affine) =>
            out!(Point: add_affine(&scaled(p, pz), &q));
        (name("equals_projective")) (p: Point, pz: Element, q: Point, qz: Element) =>
            unsafe { is_equal(&scaled(p, pz), &scaled(q, qz)) };

        // `mult` chooses its method by the number of bits, and uses an endomorphism from 176 to
        // 256. That holds only in the subgroup, so `mul_any` takes the plain method.
        (name("mul")) (p: Point, k: Integer) => out!(Point: mult(&p, k.0.as_ptr(), k.bits()));
        (name("mul#secret")) (p: Point, k: blst_scalar) => out!(Point: sign(&p, &k));
        (name("mul_any")) (p: Point, k: Integer) =>
            out!(Point: unchecked_mult(&p, k.0.as_ptr(), k.bits()));
        (name("mul_generator")) (k: blst_scalar) => out!(Point: sk_to_pk(&k));
        (name("mul2")) (p: Affine, a: Integer, q: Affine, b: Integer) =>
            [p, q].mult(&joined(vec![a, b]), SCALAR_BITS);
        (name("msm")) (points: Vec<Affine>, scalars: Vec<Integer>) =>
            points.mult(&joined(scalars), SCALAR_BITS);
        (name("msm#projective")) (points: Vec<Point>, scalars: Vec<Integer>) =>
            Affines::from(&points).mult(&joined(scalars), SCALAR_BITS);
        (name("msm#table")) (points: Vec<Affine>, scalars: Vec<Integer>) =>
            with_table(&points, &joined(scalars), 4);

        (format!("zcash.{GROUP}.encode")) (p: Affine) =>
            written(SIZE, |out| unsafe { affine_compress(out.as_mut_ptr(), &p) });
        (format!("zcash.{GROUP}.encode#projective")) (p: Point) =>
            written(SIZE, |out| unsafe { compress(out.as_mut_ptr(), &p) });
        (format!("zcash-uncompressed.{GROUP}.encode")) (p: Affine) =>
            written(2 * SIZE, |out| unsafe { affine_serialize(out.as_mut_ptr(), &p) });
        (format!("zcash-uncompressed.{GROUP}.encode#projective")) (p: Point) =>
            written(2 * SIZE, |out| unsafe { serialize(out.as_mut_ptr(), &p) });
        (format!("zcash.{GROUP}.decode")) (data: Bytes) => decoded(data);
        (format!("zcash-uncompressed.{GROUP}.decode")) (data: Bytes) => decoded(data);

        (format!("encode_to_curve.{GROUP}")) (msg: Bytes, dst: Bytes) => out!(Point:
            encode_to(msg.0.as_ptr(), msg.0.len(), dst.0.as_ptr(), dst.0.len(), null(), 0));
        (format!("hash_to_curve.{GROUP}")) (msg: Bytes, dst: Bytes) => out!(Point:
            hash_to(msg.0.as_ptr(), msg.0.len(), dst.0.as_ptr(), dst.0.len(), null(), 0));
    }
}
