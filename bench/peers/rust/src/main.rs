//! The blst, arkworks, mcl and libsecp256k1 side of the peer harness. Run it through ../../peers,
//! which checks the arguments. On the pairing curves, inputs and answers come from arkworks.
mod pairings;
mod with_blst;
#[cfg(feature = "mcl")]
mod with_mcl;
mod with_secp256k1;

use ark_ec::hashing::curve_maps::wb::{WBConfig, WBMap};
use ark_ec::hashing::{map_to_curve_hasher::MapToCurveBasedHasher, HashToCurve};
use ark_ec::short_weierstrass::{Affine, Projective, SWCurveConfig};
use ark_ec::{CurveGroup, PrimeGroup, VariableBaseMSM};
use ark_ff::{field_hashers::DefaultFieldHasher, PrimeField, UniformRand};
use ark_serialize::{CanonicalDeserialize, CanonicalSerialize};
use ark_std::rand::{rngs::StdRng, Rng, SeedableRng};
use std::hint::black_box;

const DST: &[u8] = b"POINTMILL-PEERS-V01-CS01-with-XMD:SHA-256_RO_";

fn cpu_ns() -> u64 {
    let mut t = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    unsafe { libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &mut t) };
    t.tv_sec as u64 * 1_000_000_000 + t.tv_nsec as u64
}

/// The least process CPU time of `f`: at least 3 runs and 1 s, but no new run after 10 s.
fn best(mut f: impl FnMut()) -> u64 {
    let (mut least, mut spent, mut runs) = (u64::MAX, 0, 0);
    while (runs < 3 || spent < 1_000_000_000) && spent < 10_000_000_000 {
        let start = cpu_ns();
        f();
        let t = cpu_ns() - start;
        (least, spent, runs) = (least.min(t), spent + t, runs + 1);
    }
    least
}

fn message(i: usize) -> [u8; 32] {
    let mut m = [0; 32];
    m[..8].copy_from_slice(&(i as u64).to_le_bytes());
    m
}

fn compressed(item: &impl CanonicalSerialize) -> Vec<u8> {
    let mut out = vec![];
    item.serialize_compressed(&mut out).unwrap();
    out
}

fn uncompressed(item: &impl CanonicalSerialize) -> Vec<u8> {
    let mut out = vec![];
    item.serialize_uncompressed(&mut out).unwrap();
    out
}

/// Subgroup points from a random walk, uniform scalars, and their MSM by way of discrete logs.
struct Input<C: SWCurveConfig> {
    points: Vec<Affine<C>>,
    scalars: Vec<C::ScalarField>,
    msm: Affine<C>,
}

impl<C: SWCurveConfig> Input<C> {
    fn new(n: usize) -> Self {
        let rng = &mut StdRng::seed_from_u64(1);
        let g = Projective::<C>::generator();
        let logs: Vec<_> = (0..256).map(|_| C::ScalarField::rand(rng)).collect();
        let steps = Projective::normalize_batch(&logs.iter().map(|k| g * k).collect::<Vec<_>>());
        let scalars: Vec<_> = (0..n).map(|_| C::ScalarField::rand(rng)).collect();
        let (mut p, mut log, mut sum) = (g, C::ScalarField::from(1u8), C::ScalarField::from(0u8));
        let mut walk = Vec::with_capacity(n);
        for s in &scalars {
            let j = rng.gen_range(0..256);
            p += steps[j];
            log += logs[j];
            sum += log * s;
            walk.push(p);
        }
        Input { points: Projective::normalize_batch(&walk), scalars, msm: (g * sum).into_affine() }
    }
}

fn ark_hasher<C: WBConfig>() -> impl Fn(usize) -> Affine<C> {
    type H<C> =
        MapToCurveBasedHasher<Projective<C>, DefaultFieldHasher<sha2::Sha256, 128>, WBMap<C>>;
    let h = H::<C>::new(DST).unwrap();
    move |i| h.hash(&message(i)).unwrap()
}

fn ark_hash<C: WBConfig>(n: usize) -> Option<u64> {
    let h = ark_hasher::<C>();
    Some(best(|| (0..n).for_each(|i| _ = black_box(h(i)))))
}

fn ark<C: SWCurveConfig>(op: &str, n: usize) -> Option<u64> {
    if matches!(op, "hash" | "subgroup-batch") {
        return None;
    }
    let input = Input::<C>::new(n);
    let member = |p: &Affine<C>| assert!(black_box(p).is_in_correct_subgroup_assuming_on_curve());
    Some(match op {
        "subgroup" => best(|| input.points.iter().for_each(member)),
        "msm" => {
            let ks: Vec<_> = input.scalars.iter().map(|s| s.into_bigint()).collect();
            best(|| assert_eq!(Projective::<C>::msm_bigint(&input.points, &ks), input.msm))
        }
        _ => {
            let bytes: Vec<_> = input.points.iter().flat_map(compressed).collect();
            best(|| {
                for b in bytes.chunks(bytes.len() / n) {
                    let p = black_box(Affine::<C>::deserialize_compressed_unchecked(b).unwrap());
                    if op == "validate" {
                        member(&p);
                    }
                }
            })
        }
    })
}

/// The version cargo resolved; the lock file exists only in the build cache.
fn version(package: &str) -> &'static str {
    let rest =
        include_str!("../Cargo.lock").split(&format!("name = \"{package}\"\nversion = \"")).nth(1);
    rest.and_then(|s| s.split('"').next()).unwrap_or("unknown")
}

fn main() {
    let args: Vec<String> = std::env::args().collect();
    if args[1] == "gen-signatures" {
        return pairings::write_batch(args[2].parse().unwrap(), args[3].as_ref());
    }
    let (lib, op, group) = (&*args[2], &*args[3], &*args[4]);
    let n = 1usize << args[5].parse::<u32>().unwrap();
    let time = match (lib, op, group) {
        ("blst", "pairing", "bls12-381-g1") => pairings::product(n),
        ("blst", "signatures", "bls12-381-g1") => pairings::batch(n),
        ("blst", _, "bls12-381-g1") => with_blst::g1(op, n),
        ("blst", _, "bls12-381-g2") => with_blst::g2(op, n),
        #[cfg(feature = "mcl")]
        ("mcl", _, "bls12-381-g1") => with_mcl::g1(op, n),
        #[cfg(feature = "mcl")]
        ("mcl", _, "bls12-381-g2") => with_mcl::g2(op, n),
        ("arkworks", "hash", "bls12-381-g1") => ark_hash::<ark_bls12_381::g1::Config>(n),
        ("arkworks", "hash", "bls12-381-g2") => ark_hash::<ark_bls12_381::g2::Config>(n),
        ("arkworks", "hash", "bls12-377-g1") => ark_hash::<ark_bls12_377::g1::Config>(n),
        ("arkworks", _, "bls12-381-g1") => ark::<ark_bls12_381::g1::Config>(op, n),
        ("arkworks", _, "bls12-381-g2") => ark::<ark_bls12_381::g2::Config>(op, n),
        ("arkworks", _, "bls12-377-g1") => ark::<ark_bls12_377::g1::Config>(op, n),
        ("arkworks", _, "bn254-g1") => ark::<ark_bn254::g1::Config>(op, n),
        ("arkworks", _, "bn254-g2") => ark::<ark_bn254::g2::Config>(op, n),
        ("secp256k1", _, "secp256k1") => with_secp256k1::ellswift(op, n),
        _ => None,
    };
    let Some(time) = time else {
        eprintln!("peers: no {op} on {group} for {lib}");
        std::process::exit(3);
    };
    let version = version(match lib {
        "arkworks" => "ark-ec",
        "mcl" => "mcl_rust",
        other => other,
    });
    println!(
        r#"{{"lib":"{lib}","version":"{version}","op":"{op}","group":"{group}","n":{n},"threads":1,"ns_per_item":{:.1}}}"#,
        time as f64 / n as f64
    );
}
