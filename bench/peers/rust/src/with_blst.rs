//! blst through its C functions, which start no threads.
use crate::{ark_hasher, best, compressed, message, uncompressed, Input, DST};
use blst::{BLST_ERROR::BLST_SUCCESS, *};
use std::ptr::null;

macro_rules! group {
    ($name:ident, $size:expr, $point:ty, $affine:ty, $hash:ident, $to_affine:ident, $compress:ident,
     $uncompress:ident, $deserialize:ident, $member:ident, $scratch:ident, $msm:ident) => {
        pub fn $name(op: &str, n: usize) -> Option<u64> {
            type C = ark_bls12_381::$name::Config;
            let encode = |p: &$point| {
                let mut b = [0u8; $size];
                unsafe { $compress(b.as_mut_ptr(), p) };
                b.to_vec()
            };
            let mut out = <$point>::default();
            if op == "subgroup-batch" {
                return None;
            }
            if op == "hash" {
                // One batched inversion gives the affine outputs.
                let (mut all, mut affine) = (vec![out; n], vec![<$affine>::default(); n]);
                let t = best(|| unsafe {
                    for (i, p) in all.iter_mut().enumerate() {
                        $hash(p, message(i).as_ptr(), 32, DST.as_ptr(), DST.len(), null(), 0);
                    }
                    $to_affine(affine.as_mut_ptr(), [all.as_ptr(), null()].as_ptr(), n);
                });
                assert_eq!(encode(&all[n - 1]), compressed(&ark_hasher::<C>()(n - 1)));
                return Some(t);
            }
            let input = Input::<C>::new(n);
            let mut points = vec![<$affine>::default(); n];
            for (p, q) in points.iter_mut().zip(&input.points) {
                assert_eq!(unsafe { $deserialize(p, uncompressed(q).as_ptr()) }, BLST_SUCCESS);
            }
            Some(match op {
                "subgroup" => best(|| assert!(points.iter().all(|p| unsafe { $member(p) }))),
                "msm" => {
                    let ks: Vec<u8> = input.scalars.iter().flat_map(compressed).collect();
                    let mut scratch =
                        vec![0 as limb_t; unsafe { $scratch(n) } / size_of::<limb_t>()];
                    let (ps, kp) = ([points.as_ptr(), null()], [ks.as_ptr(), null()]);
                    let t = best(|| unsafe {
                        $msm(&mut out, ps.as_ptr(), n, kp.as_ptr(), 255, scratch.as_mut_ptr())
                    });
                    assert_eq!(encode(&out), compressed(&input.msm));
                    t
                }
                _ => {
                    let bytes: Vec<u8> = input.points.iter().flat_map(compressed).collect();
                    best(|| unsafe {
                        for (p, b) in points.iter_mut().zip(bytes.chunks($size)) {
                            assert_eq!($uncompress(p, b.as_ptr()), BLST_SUCCESS);
                            assert!(op != "validate" || $member(p));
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
    blst_p1,
    blst_p1_affine,
    blst_hash_to_g1,
    blst_p1s_to_affine,
    blst_p1_compress,
    blst_p1_uncompress,
    blst_p1_deserialize,
    blst_p1_affine_in_g1,
    blst_p1s_mult_pippenger_scratch_sizeof,
    blst_p1s_mult_pippenger
);
group!(
    g2,
    96,
    blst_p2,
    blst_p2_affine,
    blst_hash_to_g2,
    blst_p2s_to_affine,
    blst_p2_compress,
    blst_p2_uncompress,
    blst_p2_deserialize,
    blst_p2_affine_in_g2,
    blst_p2s_mult_pippenger_scratch_sizeof,
    blst_p2s_mult_pippenger
);
