//! The engine on arkworks 0.6's own types, for G1 and G2 of BLS12-381, BLS12-377 and BN254.
//!
//! Slices of points and scalars are read where they lie. Subgroup tests are batched, and miss a bad
//! point with probability at most 2^-128. Infinity is a valid point.

mod layout;
mod load;

use std::marker::PhantomData;
use std::ops::Range;

use ark_ec::pairing::Pairing;
use ark_ff::BigInteger;

use layout::{point_bytes, scalar_bytes, scalar_bytes_mut, to_points, IN_MEMORY};
pub use layout::{Point, Scalar};
pub use load::{load_points, load_proving_key};

use crate::{Engine, Error, ErrorKind, NttOptions, Options, Report, Result, ScalarEncoding};

fn in_memory<'a>() -> Options<'a> {
    Options {
        input: IN_MEMORY,
        g2_input: IN_MEMORY,
        output: IN_MEMORY,
        scalar_encoding: ScalarEncoding::Montgomery,
        ..Options::default()
    }
}

fn only_sum<P: Point>(sums: &[u8]) -> Result<P::Group> {
    let sum = to_points::<P>(sums).next().map(P::into_group);
    sum.ok_or_else(|| Error::new(ErrorKind::Internal, "the MSM gave no sum".into(), None))
}

/// Checks the curve equation and subgroup membership, as `Valid::check` does, and lists every bad
/// point.
pub fn validate<P: Point>(engine: &Engine, points: &[P]) -> Result<Report> {
    engine.validate(P::GROUP, point_bytes(points), &in_memory())
}

/// Validates the points, then sums scalar times point. Lengths that do not match are an error. Not
/// constant-time.
pub fn msm<P: Point>(
    engine: &Engine,
    points: &[P],
    scalars: &[P::ScalarField],
) -> Result<P::Group> {
    let (points, scalars) = (point_bytes(points), scalar_bytes::<P>(scalars));
    only_sum::<P>(&engine.msm(P::GROUP, points, scalars, &in_memory())?)
}

/// [`msm`] without the subgroup test, for points that have passed one. Lengths and the curve
/// equation are still checked. With a point outside the subgroup the sum is unspecified.
pub fn msm_unchecked<P: Point>(
    engine: &Engine,
    points: &[P],
    scalars: &[P::ScalarField],
) -> Result<P::Group> {
    let (points, scalars) = (point_bytes(points), scalar_bytes::<P>(scalars));
    let options = Options { vouched_unchecked: true, ..in_memory() };
    only_sum::<P>(&engine.msm(P::GROUP, points, scalars, &options)?)
}

/// RFC 9380's `hash_to_curve` with SHA-256. On the BLS curves it gives the points of arkworks'
/// `MapToCurveBasedHasher` with `WBMap`. On BN254, where arkworks has no map, it gives gnark's.
pub fn hash_to_curve<P: Point>(
    engine: &Engine,
    messages: &[impl AsRef<[u8]>],
    dst: &[u8],
) -> Result<Vec<P>> {
    let options = Options { map: P::MAP, ..in_memory() };
    Ok(to_points(&engine.hash(P::GROUP, messages, dst, &options)?).collect())
}

/// Replaces coefficients by values, as `Radix2EvaluationDomain::fft_in_place` does on the coset with
/// this offset. The length must be a power of two.
pub fn ntt<F: Scalar>(engine: &Engine, scalars: &mut [F], offset: Option<F>) -> Result<()> {
    transform(engine, scalars, offset, false)
}

/// The reverse of [`ntt`].
pub fn inverse_ntt<F: Scalar>(engine: &Engine, scalars: &mut [F], offset: Option<F>) -> Result<()> {
    transform(engine, scalars, offset, true)
}

fn transform<F: Scalar>(
    engine: &Engine,
    scalars: &mut [F],
    offset: Option<F>,
    inverse: bool,
) -> Result<()> {
    let coset = offset.map(|offset| {
        let bytes = offset.into_bigint().to_bytes_be();
        std::array::from_fn(|i| bytes[i])
    });
    let ntt = NttOptions { inverse, coset, ..Default::default() };
    engine.ntt(F::GROUP, scalar_bytes_mut(scalars), &ntt, &in_memory())
}

/// Validates the points, then tells whether the product of their pairings is 1.
pub fn check_pairing<E>(engine: &Engine, g1: &[E::G1Affine], g2: &[E::G2Affine]) -> Result<bool>
where
    E: Pairing<G1Affine: Point, G2Affine: Point>,
{
    let (g1, g2) = (point_bytes(g1), point_bytes(g2));
    Ok(engine.check_pairings(E::G1Affine::GROUP, g1, g2, &[], &in_memory())? == [true])
}

/// Points that are validated once and stay where they are used, for many MSMs.
#[derive(Debug)]
pub struct Bases<P> {
    bases: crate::Bases,
    point: PhantomData<P>,
}

impl<P: Point> Bases<P> {
    /// Validates and copies the points. Multiples of them, which shorten each MSM, take up to
    /// `precompute_bytes` more.
    pub fn new(engine: &Engine, points: &[P], precompute_bytes: u64) -> Result<Self> {
        Self::prepare(engine, points, &Options { precompute_bytes, ..in_memory() })
    }

    /// [`new`](Self::new) without the subgroup test, as in [`msm_unchecked`].
    pub fn new_unchecked(engine: &Engine, points: &[P], precompute_bytes: u64) -> Result<Self> {
        let options = Options { precompute_bytes, vouched_unchecked: true, ..in_memory() };
        Self::prepare(engine, points, &options)
    }

    fn prepare(engine: &Engine, points: &[P], options: &Options) -> Result<Self> {
        let bases = engine.prepare(P::GROUP, point_bytes(points), options)?;
        Ok(Self { bases, point: PhantomData })
    }

    /// How many points there are.
    pub fn count(&self) -> usize {
        self.bases.count() as usize
    }

    /// What they take, precomputed multiples included.
    pub fn memory_bytes(&self) -> u64 {
        self.bases.memory_bytes()
    }

    /// The sum of scalar times point, with one scalar for each point. Not constant-time.
    pub fn msm(&self, scalars: &[P::ScalarField]) -> Result<P::Group> {
        only_sum::<P>(&self.bases.msm(scalar_bytes::<P>(scalars), &in_memory())?)
    }

    /// The same over a range of the points, as a commitment to a short polynomial needs.
    pub fn msm_range(&self, points: Range<usize>, scalars: &[P::ScalarField]) -> Result<P::Group> {
        let row = points.start as u64..points.end as u64;
        let options = Options { rows: std::slice::from_ref(&row), ..in_memory() };
        only_sum::<P>(&self.bases.msm(scalar_bytes::<P>(scalars), &options)?)
    }
}
