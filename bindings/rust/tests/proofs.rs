//! Structure checks, signatures, commitments and proofs, on the files in `POINTMILL_VECTORS`.

use std::fs;
use std::path::PathBuf;

use pointmill::*;

fn vector(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("POINTMILL_VECTORS").expect("POINTMILL_VECTORS is set"))
        .join(name)
}

fn text(name: &str) -> String {
    fs::read_to_string(vector(name)).unwrap()
}

/// Each `0x...` of the file, in order.
fn hex_values(name: &str) -> Vec<Vec<u8>> {
    let bytes = |rest: &str| {
        let pairs = (0..).map_while(|i| rest.get(2 * i..2 * i + 2));
        pairs.map_while(|pair| u8::from_str_radix(pair, 16).ok()).collect()
    };
    text(name).split("0x").skip(1).map(bytes).collect()
}

fn setting() -> (Engine, Options<'static>) {
    (Engine::new().unwrap(), Options::default())
}

#[test]
fn a_forgeable_key_is_not_valid() {
    let ((engine, plain), path) = (setting(), vector("circom/bn254/no_contribution.zkey"));
    let report = engine.validate_file(&path, &FileOptions::default(), &plain).unwrap();
    assert!(!report.is_valid() && report.invalid.is_empty());
    assert_eq!(report.problems[0].check.to_string(), "known_secret");

    let points = FileOptions { points_only: true, ..Default::default() };
    let report = engine.validate_file(&path, &points, &plain).unwrap();
    assert!(report.is_valid() && report.not_checked.contains(&Check::KnownSecret));
}

#[test]
fn a_key_is_checked_against_its_circuit() {
    let (engine, plain) = setting();
    let circuit = vector("circom/bn254/circuit.r1cs");
    let setup = vector("hermez-ptau/powersOfTau28_hez_final_08.ptau");
    let file = FileOptions { circuit: Some(&circuit), setup: Some(&setup), ..Default::default() };
    let report = engine.validate_file(vector("circom/bn254/circuit.zkey"), &file, &plain).unwrap();
    assert!(report.is_valid() && report.checks.contains(&Check::Circuit));
    assert_eq!(
        report.contributions.iter().map(|each| each.beacon).collect::<Vec<_>>(),
        [false, false, true]
    );
}

#[test]
fn deposits_are_reported() {
    let ((engine, plain), path) = (setting(), vector("staking/deposit_data.json"));
    let report = engine.validate_file(path, &FileOptions::default(), &plain).unwrap();
    assert!(report.is_valid() && report.deposits[0].network == "holesky");
}

#[test]
fn signatures_and_aggregates() {
    let (engine, plain) = setting();
    let values = hex_values("eth-bls/batch_verify/batch_verify_valid_simple_signature_set.json");
    let (keys, mut messages, signatures) =
        (values[..3].concat(), values[3..6].to_vec(), values[6..].concat());
    messages[1][0] ^= 1;
    let report = engine.verify_signatures(&keys, &messages, &signatures, None, &plain).unwrap();
    let [bad] = &report.invalid[..] else { panic!("{report:?}") };
    assert_eq!((bad.index, bad.reason), (1, Reason::BadSignature));

    let each = hex_values("eth-bls/aggregate_verify/aggregate_verify_valid.json");
    let same = hex_values(
        "eth-bls/fast_aggregate_verify/fast_aggregate_verify_valid_3d7576f3c0e3570a.json",
    );
    let [keys @ .., message, signature] = &same[..] else { panic!("{same:?}") };
    for dst in [None, Some(b"OTHER".as_slice())] {
        let valid =
            engine.verify_aggregate(&each[..3].concat(), &each[3..6], &each[6], dst, &plain);
        assert_eq!(valid.unwrap(), dst.is_none());
        let valid = engine.verify_fast_aggregate(&keys.concat(), message, signature, dst, &plain);
        assert_eq!(valid.unwrap(), dst.is_none());
    }
}

#[test]
fn a_commitment_is_c_kzgs() {
    let (engine, plain) = setting();
    let values = hex_values("c-kzg/blob_to_kzg_commitment/valid_blob_2.yaml");
    let setup = engine.prepare_blob_setup(vector("c-kzg/trusted_setup.txt"), &plain).unwrap();
    assert_eq!(setup.commit(&values[0], &plain).unwrap(), values[1]);
}

#[test]
fn proofs_verify_and_survive_json() {
    let ((engine, plain), strict) = (setting(), ProofOptions::default());
    let prover = Prover::new(&engine, vector("circom/bn254/circuit.zkey"), &plain).unwrap();
    let key = VerifyingKey::from_json(&text("circom/bn254/verification_key.json")).unwrap();
    assert_eq!(prover.verifying_key().unwrap(), key);

    let path = vector("circom/bn254/witness.wtns");
    let wtns = fs::read(&path).unwrap();
    let mut witness = wtns[wtns.len() - SCALAR_SIZE * prover.wires() as usize..].to_vec();
    let little = Options { scalar_encoding: ScalarEncoding::LittleEndian, ..plain };
    let mut proofs = [
        prover.prove_file(path, &plain),
        prover.prove_wtns(&wtns, &plain),
        prover.prove(&witness, &little),
    ]
    .map(Result::unwrap);
    let (proof, public) = (proofs[0].proof_json().unwrap(), proofs[0].public_json().unwrap());
    assert_eq!(Proof::from_json(&proof, &public, key.group).unwrap(), proofs[0]);
    assert!(engine.verify_proofs(&key, &proofs, &strict, &plain).unwrap().is_valid());

    proofs[1].c = proofs[0].c.clone();
    let report = engine.verify_proofs(&key, &proofs, &strict, &plain).unwrap();
    let [bad] = &report.invalid[..] else { panic!("{report:?}") };
    assert_eq!((bad.index, bad.reason), (1, Reason::BadProof));

    witness[SCALAR_SIZE] ^= 1;
    assert_eq!(prover.prove(&witness, &little).unwrap_err().kind(), ErrorKind::InvalidWitness);
}

#[test]
fn a_proof_under_a_key_without_contributions_is_valid_only_on_request() {
    let (engine, plain) = setting();
    let prover = Prover::new(&engine, vector("circom/bn254/no_contribution.zkey"), &plain).unwrap();
    let proofs = [prover.prove_file(vector("circom/bn254/witness.wtns"), &plain).unwrap()];
    for allow_insecure_key in [false, true] {
        let (key, policy) = (prover.verifying_key().unwrap(), ProofOptions { allow_insecure_key });
        let report = engine.verify_proofs(&key, &proofs, &policy, &plain).unwrap();
        assert_eq!(report.is_valid(), allow_insecure_key);
    }
}
