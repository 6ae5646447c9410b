//! blst's pairings and batch verification. Cargo.toml turns its threads off.
use crate::{best, message};
use blst::min_pk::{PublicKey, SecretKey, Signature};
use blst::{blst_fp12, blst_p1_affine, blst_p2_affine, blst_scalar, BLST_ERROR::BLST_SUCCESS};
use std::hint::black_box;
use std::path::Path;

const ETHEREUM: &[u8] = b"BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_";

/// Key i and its signature of `message(i)`.
fn signers(n: usize) -> (Vec<PublicKey>, Vec<Signature>) {
    (0..n)
        .map(|i| {
            let secret = SecretKey::key_gen(&message(i), &[]).unwrap();
            (secret.sk_to_pk(), secret.sign(&message(i), ETHEREUM, &[]))
        })
        .unzip()
}

pub fn product(n: usize) -> Option<u64> {
    let (keys, signatures) = signers(n);
    let g1: Vec<blst_p1_affine> = keys.into_iter().map(Into::into).collect();
    let g2: Vec<blst_p2_affine> = signatures.into_iter().map(Into::into).collect();
    Some(best(|| _ = black_box(blst_fp12::miller_loop_n(&g2, &g1).final_exp())))
}

/// From compressed bytes, with subgroup checks and coefficients of 64 bits.
pub fn batch(n: usize) -> Option<u64> {
    let (keys, signatures) = signers(n);
    let keys: Vec<_> = keys.iter().map(PublicKey::compress).collect();
    let signatures: Vec<_> = signatures.iter().map(Signature::compress).collect();
    let messages: Vec<_> = (0..n).map(message).collect();
    let messages: Vec<_> = messages.iter().map(|m| m.as_slice()).collect();
    // Any bytes that look random serve to time it.
    let weights: Vec<_> =
        keys.iter().map(|key| blst_scalar { b: key[16..].try_into().unwrap() }).collect();
    Some(best(|| {
        let keys: Vec<_> = keys.iter().map(|b| PublicKey::uncompress(b).unwrap()).collect();
        let sigs: Vec<_> = signatures.iter().map(|b| Signature::uncompress(b).unwrap()).collect();
        let (keys, sigs): (Vec<_>, Vec<_>) = keys.iter().zip(&sigs).unzip();
        let verdict = Signature::verify_multiple_aggregate_signatures(
            &messages, ETHEREUM, &keys, true, &sigs, true, &weights, 64,
        );
        assert_eq!(verdict, BLST_SUCCESS);
    }))
}

/// Writes the same batch as three files of hex lines.
pub fn write_batch(n: usize, folder: &Path) {
    let write = |name: &str, records: Vec<Vec<u8>>| {
        let hex = |record: &Vec<u8>| record.iter().map(|b| format!("{b:02x}")).collect::<String>();
        let lines: String = records.iter().map(|record| hex(record) + "\n").collect();
        std::fs::write(folder.join(name), lines).unwrap();
    };
    let (keys, signatures) = signers(n);
    std::fs::create_dir_all(folder).unwrap();
    write("keys.hex", keys.iter().map(|key| key.compress().to_vec()).collect());
    write("messages.hex", (0..n).map(|i| message(i).to_vec()).collect());
    write("signatures.hex", signatures.iter().map(|each| each.compress().to_vec()).collect());
}
