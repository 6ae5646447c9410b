//! What the crate adds to a call: the module `arkworks` beside the bare C function, on the same
//! memory and one thread. usage: overhead [LOG2_POINTS [ROUNDS]]

mod common;
#[allow(dead_code, non_camel_case_types)]
#[path = "../src/sys.rs"]
mod sys;

use std::ffi::c_void;
use std::ptr::null_mut;

use ark_bls12_381::{Fr, G1Affine};
use ark_ff::UniformRand;
use pointmill::{arkworks, Encoding, Engine, EngineOptions, ScalarEncoding};

use common::Times;

const DST: &[u8] = b"OVERHEAD";

fn compare<T>(
    name: &str,
    rounds: u32,
    bare: impl Fn() -> u32,
    bound: impl Fn() -> pointmill::Result<T>,
) {
    let [mut in_c, mut in_rust] = [Times::UNMEASURED; 2];
    for _ in 0..rounds {
        assert_eq!(in_c.run(&bare), sys::POINTMILL_OK);
        in_rust.run(|| bound().map(drop)).expect(name);
    }
    let added = 100.0 * (in_rust.cpu / in_c.cpu - 1.0);
    println!("{name:<14} C {:.4} s, Rust {:.4} s of CPU time: {added:+.1}%", in_c.cpu, in_rust.cpu);
}

fn view<T>(items: &[T]) -> (*const c_void, usize) {
    (items.as_ptr().cast(), size_of_val(items))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let argument = |i, default| std::env::args().nth(i).map_or(Ok(default), |text| text.parse());
    let (count, rounds): (u32, u32) = (1 << argument(1, 16)?.min(24), argument(2, 5)?);

    let engine = Engine::with_options(&EngineOptions { threads: 1, ..Default::default() })?;
    let messages: Vec<_> = (0..count).map(u32::to_be_bytes).collect();
    let points = arkworks::hash_to_curve::<G1Affine>(&engine, &messages, DST)?;
    let mut rng = ark_std::test_rng();
    let scalars: Vec<_> = points.iter().map(|_| Fr::rand(&mut rng)).collect();

    let views = messages.iter().map(|m| sys::pointmill_bytes { data: view(m).0, size: m.len() });
    let views: Vec<_> = views.collect();
    let (group, (p, p_size), (k, k_size)) =
        (c"bls12-381-g1".as_ptr(), view(&points), view(&scalars));
    // SAFETY: zeros are the default options, and each pointer comes with its slice's size.
    unsafe {
        let size = size_of::<sys::pointmill_engine_options>();
        let setup = sys::pointmill_engine_options { size, threads: 1, ..std::mem::zeroed() };
        let mut mill = null_mut();
        assert_eq!(sys::pointmill_engine_new(&setup, &mut mill, null_mut()), sys::POINTMILL_OK);
        let mut options: sys::pointmill_options = std::mem::zeroed();
        options.size = size_of_val(&options);
        options.input.encoding = Encoding::Montgomery as u32;
        options.output.encoding = Encoding::Montgomery as u32;
        options.scalar_encoding = ScalarEncoding::Montgomery as u32;

        let validate = || {
            let mut made = null_mut();
            let status =
                sys::pointmill_validate(mill, group, p, p_size, &options, &mut made, null_mut());
            sys::pointmill_report_free(made);
            status
        };
        let buffered = |call: &dyn Fn(_) -> u32| {
            let mut made = null_mut();
            let status = call(&raw mut made);
            sys::pointmill_buffer_free(made);
            status
        };
        let msm = |made| {
            sys::pointmill_msm(mill, group, p, p_size, k, k_size, &options, made, null_mut())
        };
        let (list, length, (tag, tag_size)) = (views.as_ptr(), views.len(), view(DST));
        let hash = |made| {
            sys::pointmill_hash(
                mill,
                group,
                list,
                length,
                tag,
                tag_size,
                &options,
                made,
                null_mut(),
            )
        };

        compare("validate", rounds, validate, || arkworks::validate(&engine, &points));
        compare("msm", rounds, || buffered(&msm), || arkworks::msm(&engine, &points, &scalars));
        let hash_to_curve = || arkworks::hash_to_curve::<G1Affine>(&engine, &messages, DST);
        compare("hash_to_curve", rounds, || buffered(&hash), hash_to_curve);
        sys::pointmill_engine_free(mill);
    }
    Ok(())
}
