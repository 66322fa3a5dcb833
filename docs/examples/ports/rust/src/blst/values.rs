//! blst's values, as they are read from JSON and written to it.

use crate::protocol::{big_endian, written, Wire};
use blst::*;
use serde_json::{json, Value};

/// An integer of any size, as little-endian bytes. There are at least 32.
pub struct Integer(pub Vec<u8>);

impl Integer {
    pub fn bits(&self) -> usize {
        let top = self.0.iter().rposition(|&byte| byte != 0);
        top.map_or(0, |i| 8 * i + 8 - self.0[i].leading_zeros() as usize)
    }
}

impl Wire for Integer {
    fn read(json: &Value) -> Self {
        Integer(big_endian(json, 32).into_iter().rev().collect())
    }
    fn write(self) -> Value {
        hex::encode(self.0.into_iter().rev().collect::<Vec<_>>()).into()
    }
}

impl Wire for blst_scalar {
    fn read(json: &Value) -> Self {
        out!(blst_scalar_from_bendian(big_endian(json, 32).as_ptr()))
    }
    fn write(self) -> Value {
        Integer(self.b.into()).write()
    }
}

impl Wire for blst_fr {
    fn read(json: &Value) -> Self {
        out!(blst_fr_from_scalar(&blst_scalar::read(json)))
    }
    fn write(self) -> Value {
        blst_scalar::write(out!(blst_scalar_from_fr(&self)))
    }
}

impl Wire for blst_fp {
    fn read(json: &Value) -> Self {
        out!(blst_fp_from_bendian(big_endian(json, 48).as_ptr()))
    }
    fn write(self) -> Value {
        written(48, |out| unsafe { blst_bendian_from_fp(out.as_mut_ptr(), &self) }).write()
    }
}

impl Wire for blst_fp2 {
    fn read(json: &Value) -> Self {
        Self { fp: [0, 1].map(|i| blst_fp::read(&json[i])) }
    }
    fn write(self) -> Value {
        self.fp.to_vec().write()
    }
}

impl Wire for blst_fp12 {
    fn read(json: &Value) -> Self {
        let fp2 = |i| blst_fp2 { fp: [i, i + 1].map(|i: usize| blst_fp::read(&json[i])) };
        Self { fp6: [0, 6].map(|i| blst_fp6 { fp2: [i, i + 2, i + 4].map(fp2) }) }
    }
    fn write(self) -> Value {
        let coefficients = self.fp6.iter().flat_map(|a| a.fp2).flat_map(|a| a.fp);
        coefficients.map(Wire::write).collect()
    }
}

macro_rules! points {
    ($Point:ty, $Affine:ty, $from_affine:ident, $to_affine:ident, $is_infinity:ident) => {
        impl Wire for $Affine {
            fn read(json: &Value) -> Self {
                match json.as_array() {
                    Some(xy) => Self { x: Wire::read(&xy[0]), y: Wire::read(&xy[1]) },
                    None => Self::default(),
                }
            }
            fn write(self) -> Value {
                match unsafe { $is_infinity(&self) } {
                    true => json!("infinity"),
                    false => vec![self.x, self.y].write(),
                }
            }
        }

        impl Wire for $Point {
            fn read(json: &Value) -> Self {
                out!($from_affine(&<$Affine>::read(json)))
            }
            fn write(self) -> Value {
                <$Affine>::write(out!($to_affine(&self)))
            }
        }
    };
}
points!(blst_p1, blst_p1_affine, blst_p1_from_affine, blst_p1_to_affine, blst_p1_affine_is_inf);
points!(blst_p2, blst_p2_affine, blst_p2_from_affine, blst_p2_to_affine, blst_p2_affine_is_inf);
