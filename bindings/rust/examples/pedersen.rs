//! Commits to the numbers 1 to 100, under generators that are hashed to the curve.
//! usage: pedersen [GROUP]

use pointmill::{Engine, Group, Options, SCALAR_SIZE};

fn main() -> pointmill::Result<()> {
    let group = std::env::args().nth(1).map_or(Ok(Group::Bls12_381G1), |name| name.parse())?;
    let (engine, options) = (Engine::new()?, Options::default());

    let indices: Vec<_> = (0..100).map(u64::to_be_bytes).collect();
    let generators = engine.hash(group, &indices, b"PEDERSEN-EXAMPLE-V01", &options)?;
    let mut values = [[0; SCALAR_SIZE]; 100];
    for (scalar, value) in values.iter_mut().zip(1..) {
        scalar[SCALAR_SIZE - 1] = value;
    }

    let commitment = engine.msm(group, &generators, values.as_flattened(), &options)?;
    println!("{}", commitment.iter().map(|byte| format!("{byte:02x}")).collect::<String>());
    Ok(())
}
