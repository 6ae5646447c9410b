//! arkworks' values seen as bytes. Rust does not fix the layout of its structs, so all that is
//! relied on here is asserted when the crate is compiled.

use std::mem::offset_of;

use ark_ec::short_weierstrass::Affine;
use ark_ec::AffineRepr;
use ark_ff::{Field, PrimeField};

use crate::{Encoding, Form, Group, Map, PointFormat, SCALAR_SIZE};

/// x, then y, with c0 before c1, in Montgomery form. Infinity is all zero.
pub const IN_MEMORY: PointFormat = PointFormat::new(Encoding::Montgomery, Form::Uncompressed);

/// `G1Affine` or `G2Affine` of BLS12-381, BLS12-377 or BN254. No other type can implement it.
pub trait Point: AffineRepr + Sealed {
    /// The group of these points.
    const GROUP: Group;
}

/// Its types and their scalars are nothing but 64-bit limbs: no padding, and no invalid bits.
pub trait Sealed {
    /// The map under which hashes agree with arkworks'.
    const MAP: Map;
}

/// `Fr` of BLS12-381, BLS12-377 or BN254. No other type can implement it.
pub trait Scalar: PrimeField + SealedScalar {}

/// Its types are four 64-bit limbs, in Montgomery form.
pub trait SealedScalar {
    /// A group that has these scalars.
    const GROUP: Group;
}

const _: () = assert!(cfg!(target_endian = "little"), "limbs are read as little-endian bytes");

/// Whether limbs, lowest first, are 2^bits mod p. That is how 1 is stored in Montgomery form.
const fn is_montgomery_one<const N: usize>(one: [u64; N], modulus: [u64; N]) -> bool {
    // 2^bits - one must be a multiple of p. Here p is above 2^(bits - 8), so few additions reach it.
    let mut sum = one;
    loop {
        let (mut carry, mut all_bits, mut i) = (0, 0, 0);
        while i < N {
            let limb = sum[i] as u128 + modulus[i] as u128 + carry;
            (sum[i], carry) = (limb as u64, limb >> 64);
            all_bits |= sum[i];
            i += 1;
        }
        if carry != 0 {
            return all_bits == 0;
        }
    }
}

macro_rules! curve {
    ($curve:ident, $element_size:literal, $g1:ident, $g2:ident, $g1_map:ident) => {
        const _: () = {
            use $curve::{Fq, Fq2, Fr, G1Affine, G2Affine};

            assert!(size_of::<Fr>() == SCALAR_SIZE && size_of::<Fq>() == $element_size);
            assert!(is_montgomery_one(Fr::ONE.0 .0, Fr::MODULUS.0));
            assert!(is_montgomery_one(Fq::ONE.0 .0, Fq::MODULUS.0));
            assert!(size_of::<Fq2>() == 2 * $element_size);
            assert!(offset_of!(Fq2, c0) == 0 && offset_of!(Fq2, c1) == $element_size);

            // Nothing is left for a flag, so infinity is told by its coordinates.
            assert!(size_of::<G1Affine>() == 2 * size_of::<Fq>());
            assert!(offset_of!(G1Affine, x) == 0 && offset_of!(G1Affine, y) == size_of::<Fq>());
            assert!(size_of::<G2Affine>() == 2 * size_of::<Fq2>());
            assert!(offset_of!(G2Affine, x) == 0 && offset_of!(G2Affine, y) == size_of::<Fq2>());
        };
        impl Scalar for $curve::Fr {}
        impl SealedScalar for $curve::Fr {
            const GROUP: Group = Group::$g1;
        }
        curve!(@point $curve::g1::Config, $g1, $g1_map);
        curve!(@point $curve::g2::Config, $g2, Standard);
    };
    (@point $config:ty, $group:ident, $map:ident) => {
        impl Point for Affine<$config> {
            const GROUP: Group = Group::$group;
        }
        impl Sealed for Affine<$config> {
            const MAP: Map = Map::$map;
        }
    };
}

curve!(ark_bls12_381, 48, Bls12_381G1, Bls12_381G2, Standard);
curve!(ark_bls12_377, 48, Bls12_377G1, Bls12_377G2, SswuArkworks);
curve!(ark_bn254, 32, Bn254G1, Bn254G2, Standard);

pub fn point_bytes<P: Point>(points: &[P]) -> &[u8] {
    // SAFETY: a `Sealed` point has no padding.
    unsafe { std::slice::from_raw_parts(points.as_ptr().cast(), size_of_val(points)) }
}

pub fn scalar_bytes<P: Point>(scalars: &[P::ScalarField]) -> &[u8] {
    // SAFETY: the scalar of a `Sealed` point has no padding.
    unsafe { std::slice::from_raw_parts(scalars.as_ptr().cast(), size_of_val(scalars)) }
}

pub fn scalar_bytes_mut<F: Scalar>(scalars: &mut [F]) -> &mut [u8] {
    // SAFETY: a `SealedScalar` has no padding, and any bits are a value of it.
    unsafe { std::slice::from_raw_parts_mut(scalars.as_mut_ptr().cast(), size_of_val(scalars)) }
}

/// Copies records that the engine wrote as `IN_MEMORY`.
pub fn to_points<P: Point>(records: &[u8]) -> impl ExactSizeIterator<Item = P> + '_ {
    // SAFETY: each chunk has the size of a `Sealed` point, of which any bits are a value.
    records.chunks_exact(size_of::<P>()).map(|p| unsafe { p.as_ptr().cast::<P>().read_unaligned() })
}
