//! Groth16 for circom circuits, on BN254 and BLS12-381. Points here are uncompressed in the group's
//! standard encoding, and scalars are big-endian.

use std::ffi::c_void;
use std::path::Path;
use std::{fmt, ptr};

use crate::call::{c_path, checked, list, start, text, view, with_options, Failure, Outcome};
use crate::{sys, Buffer, Engine, Group, Options, Report, Result};

/// A proof with its public inputs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    /// G1 of the curve.
    pub group: Group,
    /// In G1.
    pub a: Vec<u8>,
    /// In G2.
    pub b: Vec<u8>,
    /// In G1.
    pub c: Vec<u8>,
    /// Scalars back to back, without the constant 1.
    pub public_inputs: Vec<u8>,
}

/// What a verifier needs of a key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VerifyingKey {
    /// G1 of the curve.
    pub group: Group,
    /// In G1.
    pub alpha: Vec<u8>,
    /// In G2.
    pub beta: Vec<u8>,
    /// In G2.
    pub gamma: Vec<u8>,
    /// In G2.
    pub delta: Vec<u8>,
    /// snarkjs's IC: a point for the constant 1, and one for each public input.
    pub inputs: Vec<u8>,
}

/// For [`Engine::verify_proofs`].
#[derive(Clone, Copy, Debug, Default)]
pub struct ProofOptions {
    /// Accept a key with gamma = delta or -delta, under which anyone can prove anything.
    pub allow_insecure_key: bool,
}

/// # Safety
/// The bytes are live.
unsafe fn copy(bytes: sys::pointmill_bytes) -> Vec<u8> {
    // SAFETY: the caller's promise.
    unsafe { list(bytes.data.cast(), bytes.size) }.to_vec()
}

impl Proof {
    /// From the texts of snarkjs's `proof.json` and `public.json`. `group` serves a proof that names
    /// no curve, as rapidsnark's.
    pub fn from_json(proof: &str, public: &str, group: Group) -> Result<Self> {
        let (proof, public, mut raw) =
            (view(proof.as_bytes()), view(public.as_bytes()), ptr::null_mut());
        // SAFETY: the texts outlive the call, and the result has no other owner.
        unsafe {
            checked(|error| {
                sys::pointmill_proof_parse(
                    proof.data,
                    proof.size,
                    public.data,
                    public.size,
                    group.c_name(),
                    &mut raw,
                    error,
                )
            })?;
            Self::take(raw)
        }
    }

    /// The text of snarkjs's `proof.json`.
    pub fn proof_json(&self) -> Result<String> {
        self.json(sys::pointmill_proof_json)
    }

    /// The text of snarkjs's `public.json`.
    pub fn public_json(&self) -> Result<String> {
        self.json(sys::pointmill_public_json)
    }

    fn json(
        &self,
        write: unsafe extern "C" fn(
            *const sys::pointmill_proof,
            *mut *mut sys::pointmill_buffer,
            Failure,
        ) -> u32,
    ) -> Result<String> {
        let mut json = Buffer(ptr::null_mut());
        // SAFETY: the proof outlives the call.
        checked(|error| unsafe { write(&self.as_raw(), &mut json.0, error) })?;
        Ok(String::from_utf8_lossy(&json).into())
    }

    fn as_raw(&self) -> sys::pointmill_proof {
        let [a, b, c, public_inputs] =
            [&self.a, &self.b, &self.c, &self.public_inputs].map(|part| view(part));
        sys::pointmill_proof { group: self.group.c_name(), a, b, c, public_inputs }
    }

    /// # Safety
    /// `raw` comes from a successful call, and nothing else frees it.
    unsafe fn take(raw: *mut sys::pointmill_proof) -> Result<Self> {
        // SAFETY: the caller's promise.
        unsafe {
            let made = *raw;
            let [a, b, c, public_inputs] =
                [made.a, made.b, made.c, made.public_inputs].map(|part| copy(part));
            let group = text(made.group);
            sys::pointmill_proof_free(raw);
            Ok(Self { group: group.parse()?, a, b, c, public_inputs })
        }
    }
}

impl Outcome for Proof {
    type Handle = sys::pointmill_proof;

    unsafe fn own(raw: *mut Self::Handle, _: &Engine) -> Result<Self> {
        // SAFETY: the caller's promise.
        unsafe { Self::take(raw) }
    }
}

impl VerifyingKey {
    /// From the text of snarkjs's `verification_key.json`.
    pub fn from_json(json: &str) -> Result<Self> {
        // SAFETY: the text outlives the call.
        Self::made_by(|key, error| unsafe {
            sys::pointmill_verifying_key_parse(json.as_ptr().cast(), json.len(), key, error)
        })
    }

    fn made_by(
        function: impl FnOnce(&mut *mut sys::pointmill_verifying_key, Failure) -> u32,
    ) -> Result<Self> {
        let mut raw = ptr::null_mut();
        checked(|error| function(&mut raw, error))?;
        // SAFETY: the call succeeded, and the key has no other owner.
        unsafe {
            let made = *raw;
            let [alpha, beta, gamma, delta, inputs] =
                [made.alpha, made.beta, made.gamma, made.delta, made.inputs].map(|part| copy(part));
            let group = text(made.group);
            sys::pointmill_verifying_key_free(raw);
            Ok(Self { group: group.parse()?, alpha, beta, gamma, delta, inputs })
        }
    }

    fn as_raw(&self) -> sys::pointmill_verifying_key {
        let [alpha, beta, gamma, delta, inputs] =
            [&self.alpha, &self.beta, &self.gamma, &self.delta, &self.inputs]
                .map(|part| view(part));
        sys::pointmill_verifying_key {
            group: self.group.c_name(),
            alpha,
            beta,
            gamma,
            delta,
            inputs,
        }
    }
}

impl Engine {
    /// Checks proofs under one key, and lists the bad ones. A key under which anyone can forge
    /// proofs is a [`Problem`](crate::Problem).
    pub fn verify_proofs(
        &self,
        key: &VerifyingKey,
        proofs: &[Proof],
        policy: &ProofOptions,
        options: &Options,
    ) -> Result<Report> {
        let (key, proofs) = (key.as_raw(), proofs.iter().map(Proof::as_raw).collect::<Vec<_>>());
        let policy = sys::pointmill_proof_options {
            size: size_of::<sys::pointmill_proof_options>(),
            allow_insecure_key: policy.allow_insecure_key.into(),
        };
        // SAFETY: the key and the proofs outlive the call.
        with_options(self, options, |options, report, error| unsafe {
            sys::pointmill_verify_proofs(
                self.raw(),
                &key,
                proofs.as_ptr(),
                proofs.len(),
                &policy,
                options,
                report,
                error,
            )
        })
    }
}

/// A snarkjs `.zkey`, validated once and kept for any number of proofs, from any threads.
///
/// Each proof is blinded with fresh randomness, and verified before it is returned. A witness that
/// breaks the circuit is [`ErrorKind::InvalidWitness`](crate::ErrorKind::InvalidWitness). Proving is
/// not constant-time.
pub struct Prover {
    raw: *mut sys::pointmill_prover,
    engine: Engine,
}

// SAFETY: the C API lets any threads use a handle at once.
unsafe impl Send for Prover {}
// SAFETY: as above.
unsafe impl Sync for Prover {}

/// A C function from a witness in memory to a proof.
type Proving = unsafe extern "C" fn(
    *const sys::pointmill_prover,
    *const c_void,
    usize,
    *const sys::pointmill_options,
    *mut *mut sys::pointmill_proof,
    Failure,
) -> u32;

impl Prover {
    /// Loads the key, and validates its points.
    pub fn new(engine: &Engine, zkey: impl AsRef<Path>, options: &Options) -> Result<Self> {
        let path = c_path(zkey.as_ref())?;
        // SAFETY: the path outlives the call.
        with_options(engine, options, |options, prover, error| unsafe {
            sys::pointmill_prover_new(engine.raw(), path.as_ptr(), options, prover, error)
        })
    }

    /// From a scalar for each wire, in [`Options::scalar_encoding`]. The first is 1.
    pub fn prove(&self, witness: &[u8], options: &Options) -> Result<Proof> {
        self.on_bytes(sys::pointmill_prove, witness, options)
    }

    /// From the bytes of a `.wtns` file.
    pub fn prove_wtns(&self, wtns: &[u8], options: &Options) -> Result<Proof> {
        self.on_bytes(sys::pointmill_prove_wtns, wtns, options)
    }

    /// From a `.wtns` file.
    pub fn prove_file(&self, wtns: impl AsRef<Path>, options: &Options) -> Result<Proof> {
        let path = c_path(wtns.as_ref())?;
        // SAFETY: the handle is live, and the path outlives the call.
        with_options(&self.engine, options, |options, proof, error| unsafe {
            sys::pointmill_prove_file(self.raw, path.as_ptr(), options, proof, error)
        })
    }

    /// The one within the proving key.
    pub fn verifying_key(&self) -> Result<VerifyingKey> {
        // SAFETY: the handle is live.
        VerifyingKey::made_by(|key, error| unsafe {
            sys::pointmill_prover_verifying_key(self.raw, key, error)
        })
    }

    /// The length of a witness, the constant 1 included.
    pub fn wires(&self) -> u64 {
        // SAFETY: the handle is live.
        unsafe { sys::pointmill_prover_wires(self.raw) }
    }

    /// How many of those wires are public.
    pub fn public_inputs(&self) -> u64 {
        // SAFETY: the handle is live.
        unsafe { sys::pointmill_prover_public_inputs(self.raw) }
    }

    fn on_bytes(&self, prove: Proving, bytes: &[u8], options: &Options) -> Result<Proof> {
        // SAFETY: the handle is live, and the pointer comes with its slice's length.
        with_options(&self.engine, options, |options, proof, error| unsafe {
            prove(self.raw, start(bytes), bytes.len(), options, proof, error)
        })
    }
}

impl Outcome for Prover {
    type Handle = sys::pointmill_prover;

    unsafe fn own(raw: *mut Self::Handle, engine: &Engine) -> Result<Self> {
        Ok(Self { raw, engine: engine.clone() })
    }
}

impl fmt::Debug for Prover {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prover").field("wires", &self.wires()).finish_non_exhaustive()
    }
}

impl Drop for Prover {
    fn drop(&mut self) {
        // SAFETY: this is the handle's only owner.
        unsafe { sys::pointmill_prover_free(self.raw) }
    }
}
