//! mcl on BLS12-381. Its G1 mulVec picks AVX-512 IFMA at run time for n >= 128.
use crate::{ark_hasher, best, compressed, message, Input, DST};
use ark_ec::AffineRepr;
use ark_ff::{BigInteger, Field, PrimeField};
use mcl_rust::{CurveType, Fr, G1, G2};

const MAP_TO_MODE_HASH_TO_CURVE: i32 = 5;
const IO_DECIMAL: i32 = 10;

#[allow(improper_ctypes)]
extern "C" {
    fn mclBn_setETHserialization(enable: i32);
    fn mclBn_setMapToMode(mode: i32) -> i32;
    fn mclBn_verifyOrderG1(on: i32);
    fn mclBn_verifyOrderG2(on: i32);
}

macro_rules! group {
    ($name:ident, $size:expr, $point:ident, $hash:ident, $normalize:ident, $member:ident, $msm:ident) => {
        pub fn $name(op: &str, n: usize) -> Option<u64> {
            type C = ark_bls12_381::$name::Config;
            #[allow(improper_ctypes, clashing_extern_declarations)]
            extern "C" {
                fn $hash(
                    p: *mut $point,
                    msg: *const u8,
                    len: usize,
                    dst: *const u8,
                    dst_len: usize,
                ) -> i32;
                fn $normalize(out: *mut $point, p: *const $point, n: usize);
                fn $member(p: *const $point) -> i32;
                fn $msm(out: *mut $point, p: *mut $point, k: *const Fr, n: usize);
            }
            if op == "subgroup-batch" {
                return None;
            }
            assert!(mcl_rust::init(CurveType::BLS12_381));
            unsafe {
                mclBn_setETHserialization(1);
                assert_eq!(mclBn_setMapToMode(MAP_TO_MODE_HASH_TO_CURVE), 0);
                mclBn_verifyOrderG1(0);
                mclBn_verifyOrderG2(0);
            }
            let mut points = vec![$point::zero(); n];
            if op == "hash" {
                let mut affine = points.clone();
                let t = best(|| unsafe {
                    for (i, p) in points.iter_mut().enumerate() {
                        assert_eq!($hash(p, message(i).as_ptr(), 32, DST.as_ptr(), DST.len()), 0);
                    }
                    $normalize(affine.as_mut_ptr(), points.as_ptr(), n);
                });
                assert_eq!(affine[n - 1].serialize(), compressed(&ark_hasher::<C>()(n - 1)));
                return Some(t);
            }
            let input = Input::<C>::new(n);
            for (p, q) in points.iter_mut().zip(&input.points) {
                let (x, y) = q.xy().unwrap();
                let parts =
                    x.to_base_prime_field_elements().chain(y.to_base_prime_field_elements());
                assert!(
                    p.set_str(&parts.fold("1".to_string(), |s, c| format!("{s} {c}")), IO_DECIMAL)
                );
            }
            Some(match op {
                "subgroup" => best(|| assert!(points.iter().all(|p| unsafe { $member(p) } == 1))),
                "msm" => {
                    let mut ks = vec![Fr::zero(); n];
                    for (k, s) in ks.iter_mut().zip(&input.scalars) {
                        assert!(k.set_little_endian(&s.into_bigint().to_bytes_le()));
                    }
                    let mut out = $point::zero();
                    let t = best(|| unsafe { $msm(&mut out, points.as_mut_ptr(), ks.as_ptr(), n) });
                    assert_eq!(out.serialize(), compressed(&input.msm));
                    t
                }
                _ => {
                    let bytes: Vec<u8> = input.points.iter().flat_map(compressed).collect();
                    best(|| {
                        for (p, b) in points.iter_mut().zip(bytes.chunks($size)) {
                            assert!(p.deserialize(b));
                            assert!(op != "validate" || unsafe { $member(p) } == 1);
                        }
                    })
                }
            })
        }
    };
}

group!(
    g1,
    48,
    G1,
    mclBnG1_hashAndMapToWithDst,
    mclBnG1_normalizeVec,
    mclBnG1_isValidOrder,
    mclBnG1_mulVec
);
group!(
    g2,
    96,
    G2,
    mclBnG2_hashAndMapToWithDst,
    mclBnG2_normalizeVec,
    mclBnG2_isValidOrder,
    mclBnG2_mulVec
);
