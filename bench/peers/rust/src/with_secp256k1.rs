//! libsecp256k1's `ellswift` module, one key at a time.
use crate::best;
use secp256k1::{ellswift::ElligatorSwift, PublicKey};
use std::hint::black_box;

pub fn ellswift(op: &str, n: usize) -> Option<u64> {
    let strings: Vec<_> = (0..n as u64)
        .map(|i| {
            let mut bytes = [0x5a; 64];
            bytes[..8].copy_from_slice(&i.to_le_bytes());
            ElligatorSwift::from_array(bytes)
        })
        .collect();
    let keys: Vec<_> = strings.iter().map(|&s| PublicKey::from_ellswift(s)).collect();
    assert_eq!(PublicKey::from_ellswift(ElligatorSwift::from_pubkey(keys[0])), keys[0]);
    match op {
        "ellswift-decode" => {
            Some(best(|| strings.iter().for_each(|&s| _ = black_box(PublicKey::from_ellswift(s)))))
        }
        "ellswift-encode" => {
            Some(best(|| keys.iter().for_each(|&k| _ = black_box(ElligatorSwift::from_pubkey(k)))))
        }
        _ => None,
    }
}
