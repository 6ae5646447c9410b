//! Points that are validated once and used in many MSMs.

use std::fmt;

use crate::call::{start, with_options, Outcome};
use crate::{sys, Buffer, Engine, Options, Result};

/// Points that stay where they are used, from [`Engine::prepare`]. They keep their engine alive.
pub struct Bases {
    raw: *mut sys::pointmill_bases,
    engine: Engine,
}

// SAFETY: the C API lets any threads use a handle at once.
unsafe impl Send for Bases {}
// SAFETY: as above.
unsafe impl Sync for Bases {}

impl Bases {
    /// How many points there are.
    pub fn count(&self) -> u64 {
        // SAFETY: the handle is live.
        unsafe { sys::pointmill_bases_count(self.raw) }
    }

    /// What they take, precomputed multiples included.
    pub fn memory_bytes(&self) -> u64 {
        // SAFETY: the handle is live.
        unsafe { sys::pointmill_bases_memory_bytes(self.raw) }
    }

    /// As [`Engine::msm`], over these points.
    pub fn msm(&self, scalars: &[u8], options: &Options) -> Result<Buffer> {
        // SAFETY: both handles are live, and the pointer comes with its slice's length.
        with_options(&self.engine, options, |options, sums, error| unsafe {
            let (engine, scalars, size) = (self.engine.raw(), start(scalars), scalars.len());
            sys::pointmill_msm_prepared(engine, self.raw, scalars, size, options, sums, error)
        })
    }

    /// The 48-byte EIP-4844 commitment of each blob, if these are from [`Engine::prepare_blob_setup`].
    pub fn commit(&self, blobs: &[u8], options: &Options) -> Result<Buffer> {
        // SAFETY: both handles are live, and the pointer comes with its slice's length.
        with_options(&self.engine, options, |options, sums, error| unsafe {
            let (engine, blobs, size) = (self.engine.raw(), start(blobs), blobs.len());
            sys::pointmill_commit(engine, self.raw, blobs, size, options, sums, error)
        })
    }
}

impl Outcome for Bases {
    type Handle = sys::pointmill_bases;

    unsafe fn own(raw: *mut Self::Handle, engine: &Engine) -> Result<Self> {
        Ok(Self { raw, engine: engine.clone() })
    }
}

impl fmt::Debug for Bases {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bases").field("count", &self.count()).finish_non_exhaustive()
    }
}

impl Drop for Bases {
    fn drop(&mut self) {
        // SAFETY: this is the handle's only owner.
        unsafe { sys::pointmill_bases_free(self.raw) }
    }
}
