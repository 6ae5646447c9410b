//! Batch validation, multi-scalar multiplication (MSM), hashing, signatures and proofs on elliptic
//! curves, on CPU threads or CUDA. `docs/rust.md` in the repository is the guide.
//!
//! An [`Engine`] works on bytes: records back to back, in an encoding that [`Options`] names. With
//! the feature `arkworks`, the module of that name takes and returns arkworks' own types.
//!
//! ```
//! use pointmill::{Engine, Group, Options};
//!
//! let (engine, group, options) = (Engine::new()?, Group::Bls12_381G1, Options::default());
//! let points = engine.hash(group, &["abc", ""], b"MY-APP-V01", &options)?;
//! assert!(engine.validate(group, &points, &options)?.is_valid());
//! # Ok::<(), pointmill::Error>(())
//! ```
#![warn(missing_docs, unsafe_op_in_unsafe_fn, clippy::undocumented_unsafe_blocks)]

#[cfg(feature = "arkworks")]
pub mod arkworks;
mod bases;
mod buffer;
mod call;
mod constants;
mod engine;
mod error;
mod group;
mod options;
mod pairings;
mod proofs;
mod report;
#[allow(dead_code, non_camel_case_types, clippy::undocumented_unsafe_blocks)]
mod sys;

pub use bases::Bases;
pub use buffer::Buffer;
pub use constants::*;
pub use engine::Engine;
pub use error::{Error, Result};
pub use group::{Group, KeySizes};
pub use options::{EngineOptions, FileOptions, NttOptions, Options, PointFormat};
pub use proofs::{Proof, ProofOptions, Prover, VerifyingKey};
pub use report::{Contribution, Deposit, InvalidPoint, Problem, Report, Section};

/// The version of the C++ library that is linked.
pub fn version() -> String {
    // SAFETY: the string is static.
    unsafe { call::text(sys::pointmill_version()) }
}

#[cfg(all(doctest, feature = "arkworks"))]
#[doc = include_str!("../../../docs/rust.md")]
struct Guide;
