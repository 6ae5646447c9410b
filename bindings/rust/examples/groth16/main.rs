//! Makes Groth16 proofs whose NTTs and MSMs run in pointmill, has ark-groth16 verify them, and
//! times key loading and proving beside plain arkworks on the same number of threads.

mod circuit;
#[path = "../common/mod.rs"]
mod common;
mod prover;

use std::fs;
use std::path::{Path, PathBuf};

use ark_bls12_381::{Bls12_381, Fr};
use ark_ff::{Field, UniformRand};
use ark_serialize::{CanonicalDeserialize, CanonicalSerialize, Compress, Validate};
use ark_std::rand::rngs::OsRng;
use pointmill::arkworks::load_proving_key;
use pointmill::{Engine, EngineOptions};

use circuit::Mimc;
use common::Times;
use prover::{Key, PreparedKey, Sums, Witness};

type Groth16 = ark_groth16::Groth16<Bls12_381>;
type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
type Summer<'a> = &'a dyn Fn(&Witness) -> pointmill::Result<Sums>;

const USAGE: &str = "usage: groth16 [OPTIONS]
  --log2 K        about 2^K constraints, K from 3 to 26 (16)
  --threads N     for both libraries (every core)
  --rounds N      runs of each step, of which the fastest counts (3)
  --precompute N  memory for multiples, in times the key's own (15)
  --cache FOLDER  keeps the generated key for the next run";

struct Arguments {
    log2: u32,
    threads: u32,
    rounds: u32,
    precompute: u64,
    cache: Option<PathBuf>,
}

fn parse_arguments() -> Result<Arguments> {
    let mut given = pico_args::Arguments::from_env();
    let arguments = Arguments {
        log2: given.opt_value_from_str("--log2")?.unwrap_or(16),
        threads: given.opt_value_from_str("--threads")?.unwrap_or(0),
        rounds: given.opt_value_from_str("--rounds")?.unwrap_or(3),
        precompute: given.opt_value_from_str("--precompute")?.unwrap_or(15),
        cache: given.opt_value_from_str("--cache")?,
    };
    let is_usable = given.finish().is_empty() && (3..=26).contains(&arguments.log2);
    (is_usable && arguments.rounds > 0).then_some(arguments).ok_or(USAGE.into())
}

fn serialized(key: &Key, compress: Compress) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    key.serialize_with_mode(&mut bytes, compress)?;
    Ok(bytes)
}

/// One party's setup, which serves an example: whoever runs it could forge proofs.
fn obtain_key(engine: &Engine, circuit: Mimc, cache: Option<&Path>) -> Result<Key> {
    let generate = || Groth16::generate_random_parameters_with_reduction(circuit, &mut OsRng);
    let Some(folder) = cache else { return Ok(generate()?) };
    let path = folder.join(format!("mimc-{}.key", circuit.rounds));
    let load_or_store = || -> Result<Key> {
        if path.exists() {
            return Ok(load_proving_key(engine, fs::File::open(&path)?, Compress::No)?);
        }
        let (key, partial) = (generate()?, path.with_extension("partial"));
        fs::create_dir_all(folder)?;
        fs::write(&partial, serialized(&key, Compress::No)?)?;
        fs::rename(&partial, &path)?;
        Ok(key)
    };
    load_or_store().map_err(|error| format!("{}: {error}", path.display()).into())
}

fn require(holds: bool, problem: &str) -> Result<()> {
    holds.then_some(()).ok_or(problem.into())
}

fn print_row(step: &str, theirs: Times, ours: Times) {
    let (wall, cpu) = (theirs.wall / ours.wall, theirs.cpu / ours.cpu);
    println!("{step:<28}{:>9.3} s{:>9.3} s{wall:>9.2}x{cpu:>12.2}x", theirs.wall, ours.wall);
}

fn compare_loading(engine: &Engine, key: &Key, rounds: u32) -> Result<()> {
    for (compress, form) in [(Compress::No, "uncompressed"), (Compress::Yes, "compressed")] {
        let bytes = serialized(key, compress)?;
        let [mut theirs, mut ours] = [Times::UNMEASURED; 2];
        for _ in 0..rounds {
            let loaded = [
                theirs.run(|| Key::deserialize_with_mode(&*bytes, compress, Validate::Yes))?,
                ours.run(|| load_proving_key(engine, &*bytes, compress))?,
            ];
            require(loaded.iter().all(|loaded| loaded == key), "a loaded key differs")?;
        }
        print_row(&format!("load the key, {form}"), theirs, ours);
    }
    Ok(())
}

fn compare_proving(engine: &Engine, key: &Key, circuit: Mimc, arguments: &Arguments) -> Result<()> {
    let mut preparing = Times::UNMEASURED;
    let prepared = preparing.run(|| PreparedKey::new(engine, key, arguments.precompute))?;
    let ways: [Summer; 2] = [&|witness| Sums::plain(engine, key, witness), &|witness| {
        Sums::prepared(&prepared, witness)
    }];
    let (verifier, output) = (ark_groth16::prepare_verifying_key(&key.vk), circuit.output());
    let witness = Witness::of(engine, circuit)?;

    let [mut their_msms, mut their_proof] = [Times::UNMEASURED; 2];
    let [mut msms, mut proofs] = [[Times::UNMEASURED; 2]; 2];
    for _ in 0..arguments.rounds {
        let (r, s) = (Fr::rand(&mut OsRng), Fr::rand(&mut OsRng));
        let their_sums = their_msms.run(|| Sums::by_arkworks(key, &witness));
        let theirs =
            their_proof.run(|| Groth16::create_proof_with_reduction(circuit, key, r, s))?;
        for (i, way) in ways.iter().enumerate() {
            let proof = proofs[i].run(|| -> Result<_> {
                let witness = Witness::of(engine, circuit)?;
                let sums = msms[i].run(|| way(&witness))?;
                require(sums == their_sums, "the sums differ from arkworks'")?;
                Ok(sums.into_proof(key, r, s))
            })?;
            let accepts = |output| Groth16::verify_proof(&verifier, &proof, &[output]);
            require(accepts(output)?, "the verifier refused the proof")?;
            require(!accepts(output + Fr::ONE)?, "the verifier accepted another statement")?;
            require(proof == theirs, "the proof differs from arkworks'")?;
        }
    }

    print_row("five MSMs", their_msms, msms[0]);
    print_row("five MSMs, prepared", their_msms, msms[1]);
    print_row("whole proof", their_proof, proofs[0]);
    print_row("whole proof, prepared", their_proof, proofs[1]);
    let mebibytes = prepared.memory_bytes() >> 20;
    println!("\nPreparing the bases, once, took {:.3} s and {mebibytes} MiB.", preparing.wall);
    println!("ark-groth16's verifier accepted every proof. Back end: {}.", engine.backend());
    Ok(())
}

fn run() -> Result<()> {
    let arguments = parse_arguments()?;
    let engine =
        Engine::with_options(&EngineOptions { threads: arguments.threads, ..Default::default() })?;
    rayon::ThreadPoolBuilder::new().num_threads(engine.threads() as usize).build_global()?;

    let circuit = Mimc::filling(arguments.log2, Fr::rand(&mut OsRng));
    println!("BLS12-381, {} constraints, threads: {}\n", 3 * circuit.rounds, engine.threads());
    let key = obtain_key(&engine, circuit, arguments.cache.as_deref())?;
    println!("{:>39}{:>11}{:>10}{:>13}", "arkworks", "pointmill", "speedup", "in CPU time");
    compare_loading(&engine, &key, arguments.rounds)?;
    compare_proving(&engine, &key, circuit, &arguments)
}

fn main() {
    if let Err(error) = run() {
        eprintln!("{error}");
        std::process::exit(1);
    }
}
