//! The feature `arkworks`, with arkworks itself as the oracle.

use std::io::{self, Read};

use ark_ec::hashing::curve_maps::wb::{WBConfig, WBMap};
use ark_ec::hashing::{map_to_curve_hasher::MapToCurveBasedHasher, HashToCurve};
use ark_ec::pairing::Pairing;
use ark_ec::short_weierstrass::{Affine, Projective, SWCurveConfig};
use ark_ec::{AffineRepr, CurveGroup};
use ark_ff::field_hashers::DefaultFieldHasher;
use ark_ff::{AdditiveGroup, Field, UniformRand};
use ark_groth16::{ProvingKey, VerifyingKey};
use ark_poly::{EvaluationDomain, Radix2EvaluationDomain};
use ark_serialize::{CanonicalDeserialize, CanonicalSerialize, Compress, Valid, Validate};
use pointmill::arkworks::{self, Bases, Point, Scalar};
use pointmill::{Engine, ErrorKind, Reason};

const FORMS: [Compress; 2] = [Compress::Yes, Compress::No];

fn engine() -> Engine {
    Engine::new().unwrap()
}

/// The generator's multiples by `first` and up.
fn multiples<P: AffineRepr>(first: u64, count: usize) -> Vec<P> {
    let start = P::generator().mul_bigint([first]);
    let all = std::iter::successors(Some(start), |&point| Some(point + P::generator()));
    P::Group::normalize_batch(&all.take(count).collect::<Vec<_>>())
}

fn off_curve<C: SWCurveConfig>() -> Affine<C> {
    Affine::new_unchecked(C::GENERATOR.x, C::GENERATOR.y.double())
}

/// On the curve, and outside the subgroup unless the cofactor is 1.
fn uncleared<C: SWCurveConfig>() -> Affine<C> {
    (5u64..).find_map(|x| Affine::get_point_from_x_unchecked(x.into(), true)).unwrap()
}

fn serialized(value: &impl CanonicalSerialize, compress: Compress) -> Vec<u8> {
    let mut bytes = Vec::new();
    value.serialize_with_mode(&mut bytes, compress).unwrap();
    bytes
}

fn sums_match<C: SWCurveConfig>()
where
    Affine<C>: Point<Group = Projective<C>, ScalarField = C::ScalarField>,
{
    // Point i is i times the generator, so each sum takes one multiplication to check.
    let (engine, points, mut rng) = (engine(), multiples::<Affine<C>>(0, 70), ark_std::test_rng());
    let mut scalars: Vec<_> = points.iter().map(|_| C::ScalarField::rand(&mut rng)).collect();
    scalars[1..4].copy_from_slice(&[0, 1, -1].map(C::ScalarField::from));
    let expected = |first: u64, scalars: &[C::ScalarField]| {
        let terms = scalars.iter().zip(first..).map(|(&k, i)| k * C::ScalarField::from(i));
        C::GENERATOR * terms.sum::<C::ScalarField>()
    };

    let whole = expected(0, &scalars);
    assert_eq!(arkworks::msm(&engine, &points, &scalars).unwrap(), whole);
    assert_eq!(arkworks::msm_unchecked(&engine, &points, &scalars).unwrap(), whole);
    let bases = Bases::new(&engine, &points, 1 << 20).unwrap();
    assert_eq!((bases.count(), bases.msm(&scalars).unwrap()), (70, whole));
    assert_eq!(bases.msm_range(9..14, &scalars[..5]).unwrap(), expected(9, &scalars[..5]));

    assert_eq!(arkworks::msm(&engine, &points[..2], &scalars[..2]).unwrap(), Projective::ZERO);
    assert_eq!(arkworks::msm(&engine, &points[..0], &[]).unwrap(), Projective::ZERO);
    let none = Bases::new(&engine, &points[..0], 1 << 20).unwrap();
    assert_eq!(none.msm(&[]).unwrap(), Projective::ZERO);

    for wrong in [
        arkworks::msm(&engine, &points, &scalars[1..]),
        arkworks::msm_unchecked(&engine, &points[1..], &scalars),
        bases.msm(&scalars[..35]),
        bases.msm(&[]),
        bases.msm_range(69..71, &scalars[..2]),
        bases.msm_range(0..3, &scalars[..2]),
    ] {
        assert_eq!(wrong.unwrap_err().kind(), ErrorKind::Usage);
    }
}

fn bad_points_are_found<C: SWCurveConfig>()
where
    Affine<C>: Point<ScalarField = C::ScalarField>,
{
    let (engine, mut points) = (engine(), multiples::<Affine<C>>(0, 300));
    let ones = vec![C::ScalarField::ONE; points.len()];
    assert!(arkworks::validate(&engine, &points).unwrap().is_valid());

    points[17] = uncleared();
    let has_cofactor = points[17].check().is_err();
    assert_eq!(has_cofactor, !C::cofactor_is_one());
    assert_eq!(arkworks::msm(&engine, &points, &ones).is_err(), has_cofactor);
    assert_eq!(Bases::new(&engine, &points, 0).is_err(), has_cofactor);
    assert!(arkworks::msm_unchecked(&engine, &points, &ones).is_ok());
    assert!(Bases::new_unchecked(&engine, &points, 0).is_ok());

    points[299] = off_curve();
    let report = arkworks::validate(&engine, &points).unwrap();
    let found: Vec<_> = report.invalid.iter().map(|point| (point.index, point.reason)).collect();
    let planted = [(17, Reason::NotInSubgroup), (299, Reason::NotOnCurve)];
    assert_eq!(found, planted[usize::from(!has_cofactor)..]);
    let error = arkworks::msm_unchecked(&engine, &points, &ones).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidPoints);
}

/// Each record, with every value of the flag bits at either end.
fn spellings(records: Vec<Vec<u8>>) -> std::collections::BTreeSet<Vec<u8>> {
    let mut all = std::collections::BTreeSet::new();
    for record in records {
        for (at, flags) in (0..8).flat_map(|flags| [(0, flags), (record.len() - 1, flags)]) {
            let mut changed = record.clone();
            changed[at] = (changed[at] & 0x1f) | (flags << 5);
            all.insert(changed);
        }
    }
    all
}

fn loading_gives_arkworks_verdicts<C: SWCurveConfig>()
where
    Affine<C>: Point,
{
    let engine = engine();
    for compress in FORMS {
        let size = C::serialized_size(compress);
        let points = [Affine::identity(), C::GENERATOR, uncleared(), off_curve()];
        let mut records = points.map(|point| serialized(&point, compress)).to_vec();
        records.extend([vec![0; size], vec![0xff; size]]);

        let (mut accepted, mut refused) = (0, 0);
        for record in spellings(records) {
            let infinity = serialized(&Affine::<C>::identity(), compress);
            let bytes = [&2u64.to_le_bytes()[..], &infinity, &record].concat();
            let theirs = Vec::<Affine<C>>::deserialize_with_mode(&*bytes, compress, Validate::Yes);
            let ours = arkworks::load_points(&engine, &*bytes, compress);
            match &ours {
                Ok(_) => accepted += 1,
                Err(error) => {
                    assert_eq!(error.report().unwrap().invalid[0].index, 1);
                    refused += 1;
                }
            }
            assert_eq!(ours.ok(), theirs.ok(), "{record:02x?}");
        }
        assert!(accepted >= 3 && refused >= 3);
    }
}

fn vectors_load<P: Point>() {
    for (compress, count) in FORMS.into_iter().flat_map(|form| [(form, 0), (form, 300)]) {
        let points = multiples::<P>(0, count);
        let bytes = [&serialized(&points, compress)[..], b"rest"].concat();
        let mut reader = &bytes[..];
        assert_eq!(arkworks::load_points::<P>(&engine(), &mut reader, compress).unwrap(), points);
        assert_eq!(reader, b"rest");
    }
}

macro_rules! for_groups {
    ($($name:ident: $config:ty,)*) => {$(
        mod $name {
            #[test]
            fn sums_match() {
                super::sums_match::<$config>();
            }
            #[test]
            fn bad_points_are_found() {
                super::bad_points_are_found::<$config>();
            }
            #[test]
            fn loading_gives_arkworks_verdicts() {
                super::loading_gives_arkworks_verdicts::<$config>();
            }
            #[test]
            fn vectors_load() {
                super::vectors_load::<super::Affine<$config>>();
            }
        }
    )*};
}

for_groups! {
    bls12_381_g1: ark_bls12_381::g1::Config,
    bls12_381_g2: ark_bls12_381::g2::Config,
    bls12_377_g1: ark_bls12_377::g1::Config,
    bls12_377_g2: ark_bls12_377::g2::Config,
    bn254_g1: ark_bn254::g1::Config,
    bn254_g2: ark_bn254::g2::Config,
}

#[test]
fn hashes_match() {
    fn check<C: WBConfig>()
    where
        Affine<C>: Point,
    {
        type Hasher<C> =
            MapToCurveBasedHasher<Projective<C>, DefaultFieldHasher<sha2::Sha256>, WBMap<C>>;
        let (hasher, messages) = (Hasher::<C>::new(b"tag").unwrap(), [&b""[..], b"abc"]);
        let expected = messages.map(|message| hasher.hash(message).unwrap());
        let hashed = arkworks::hash_to_curve::<Affine<C>>(&engine(), &messages, b"tag");
        assert_eq!(hashed.unwrap(), expected);
    }
    check::<ark_bls12_381::g1::Config>();
    check::<ark_bls12_381::g2::Config>();
    check::<ark_bls12_377::g1::Config>();
    check::<ark_bls12_377::g2::Config>();
}

/// arkworks has no map for BN254, but it can read the points that the API on bytes gives.
#[test]
fn hashes_to_bn254_are_the_standard_ones() {
    fn check<P: Point>() {
        use pointmill::{Encoding, Form, Options, PointFormat};
        let output = PointFormat::new(Encoding::Arkworks, Form::Compressed);
        let bytes =
            engine().hash(P::GROUP, &["abc"], b"tag", &Options { output, ..Options::default() });
        let expected = P::deserialize_compressed(&*bytes.unwrap()).unwrap();
        assert_eq!(arkworks::hash_to_curve::<P>(&engine(), &["abc"], b"tag").unwrap(), [expected]);
    }
    check::<ark_bn254::G1Affine>();
    check::<ark_bn254::G2Affine>();
}

/// No two of its points are equal, so a field that is read out of place shows.
fn small_key<E: Pairing>() -> ProvingKey<E> {
    let (g1, g2) = (multiples::<E::G1Affine>(0, 14), multiples::<E::G2Affine>(0, 5));
    ProvingKey {
        vk: VerifyingKey {
            alpha_g1: g1[11],
            beta_g2: g2[2],
            gamma_g2: g2[3],
            delta_g2: g2[4],
            gamma_abc_g1: g1[10..11].to_vec(),
        },
        beta_g1: g1[12],
        delta_g1: g1[13],
        a_query: g1[0..2].to_vec(),
        b_g1_query: g1[2..4].to_vec(),
        b_g2_query: g2[0..2].to_vec(),
        h_query: g1[4..7].to_vec(),
        l_query: g1[7..10].to_vec(),
    }
}

#[test]
fn proving_keys_load() {
    fn check<E: Pairing<G1Affine: Point, G2Affine: Point>>() {
        let key = small_key::<E>();
        for compress in FORMS {
            let loaded =
                arkworks::load_proving_key(&engine(), &*serialized(&key, compress), compress);
            assert!(loaded.unwrap() == key);
        }
    }
    check::<ark_bls12_381::Bls12_381>();
    check::<ark_bls12_377::Bls12_377>();
    check::<ark_bn254::Bn254>();
}

type Key = ProvingKey<ark_bls12_381::Bls12_381>;

fn load_key(reader: impl Read, compress: Compress) -> pointmill::Result<Key> {
    arkworks::load_proving_key(&engine(), reader, compress)
}

#[test]
fn a_bad_point_in_a_key_is_named() {
    let mut key: Key = small_key();
    key.b_g2_query[1] = uncleared();
    for compress in FORMS {
        let error = load_key(&*serialized(&key, compress), compress).unwrap_err();
        let report = error.report().unwrap();
        assert_eq!((&*report.sections[0].name, report.invalid[0].index), ("b_g2_query", 1));
        assert!(error.to_string().starts_with("b_g2_query: "), "{error}");
    }
}

/// (4x, 8y) lies on an isomorphic curve, where arkworks' subgroup test passes.
#[test]
fn a_lone_point_off_the_curve_is_refused_though_arkworks_takes_it() {
    let mut key: Key = small_key();
    let (x, y) = key.delta_g1.xy().unwrap();
    key.delta_g1 = Affine::new_unchecked(x.double().double(), y.double().double().double());
    let bytes = serialized(&key, Compress::No);
    assert!(Key::deserialize_uncompressed(&*bytes).is_ok());
    let error = load_key(&*bytes, Compress::No).unwrap_err();
    assert_eq!(error.report().unwrap().invalid[0].reason, Reason::NotOnCurve);
}

#[test]
fn truncation_is_an_error() {
    let bytes = serialized(&small_key::<ark_bls12_381::Bls12_381>(), Compress::No);
    // Every field starts at a multiple of 8, so this cuts between all fields and inside each.
    for length in (0..bytes.len()).step_by(4) {
        let error = load_key(&bytes[..length], Compress::No).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Input, "{error}");
    }
    let error = load_key(&bytes[..bytes.len() - 1], Compress::No).unwrap_err();
    assert_eq!(error.to_string(), "l_query: the input ends after 2 of 3 points");
    assert!(load_key(&*bytes, Compress::Yes).is_err());
}

#[test]
fn hostile_lengths_are_errors() {
    let point = serialized(&ark_bls12_381::G1Affine::generator(), Compress::Yes);
    // The last times 48 wraps around to one point's size.
    for count in [2, 1 << 40, u64::MAX, (1 << 60) + 1] {
        let bytes = [&u64::to_le_bytes(count)[..], &point].concat();
        let loaded =
            arkworks::load_points::<ark_bls12_381::G1Affine>(&engine(), &*bytes, Compress::Yes);
        let expected = format!("points: the input ends after 1 of {count} points");
        assert_eq!(loaded.unwrap_err().to_string(), expected);
    }
}

#[test]
fn a_readers_failure_is_the_errors_source() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("unplugged"))
        }
    }
    let error = load_key(Broken, Compress::Yes).unwrap_err();
    assert_eq!(error.to_string(), "vk.alpha_g1: cannot read: unplugged");
    assert!(std::error::Error::source(&error).is_some());
}

fn transforms_match<F: Scalar>() {
    let (engine, mut random) = (engine(), ark_std::test_rng());
    for size in [1, 2, 64, 512] {
        let domain = Radix2EvaluationDomain::<F>::new(size).unwrap();
        for offset in [None, Some(F::rand(&mut random))] {
            let coefficients: Vec<_> = (0..size).map(|_| F::rand(&mut random)).collect();
            let mut ours = coefficients.clone();
            arkworks::ntt(&engine, &mut ours, offset).unwrap();
            assert_eq!(
                ours,
                domain.get_coset(offset.unwrap_or(F::ONE)).unwrap().fft(&coefficients)
            );
            arkworks::inverse_ntt(&engine, &mut ours, offset).unwrap();
            assert_eq!(ours, coefficients);
        }
    }
    assert!(arkworks::ntt(&engine, &mut [F::ONE; 3], None).is_err());
}

#[test]
fn transforms_are_arkworks() {
    transforms_match::<ark_bn254::Fr>();
    transforms_match::<ark_bls12_381::Fr>();
    transforms_match::<ark_bls12_377::Fr>();
}

#[test]
fn pairings_are_bilinear() {
    use ark_bn254::{Bn254, G1Affine, G2Affine};
    let (p, q) = (multiples::<G1Affine>(1, 6), multiples::<G2Affine>(1, 3));
    let check = |g1: [G1Affine; 2]| arkworks::check_pairing::<Bn254>(&engine(), &g1, &[q[0], q[2]]);
    assert!(check([p[5], -p[1]]).unwrap());
    assert!(!check([p[4], -p[1]]).unwrap());
}
