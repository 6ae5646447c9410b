//! Pairing checks, and BLS signatures with keys in G1 of BLS12-381.

use crate::call::{checked, start, view, views, watched, with_options};
use crate::{sys, Buffer, Engine, Group, Options, Report, Result};

/// C takes a null tag for Ethereum's.
fn tag(dst: Option<&[u8]>) -> sys::pointmill_bytes {
    dst.map(view).unwrap_or_default()
}

impl Engine {
    /// Validates, then tells for each product of the pairings e(`g1[i]`, `g2[i]`) whether it is 1.
    /// Product k has the next `lengths[k]` pairs. With no lengths there is one product of them all.
    pub fn check_pairings(
        &self,
        group: Group,
        g1: &[u8],
        g2: &[u8],
        lengths: &[u64],
        options: &Options,
    ) -> Result<Vec<bool>> {
        // SAFETY: each pointer comes with its slice's length, and outlives the call.
        let verdicts: Buffer = with_options(self, options, |options, verdicts, error| unsafe {
            sys::pointmill_check_pairings(
                self.raw(),
                group.c_name(),
                start(g1),
                g1.len(),
                start(g2),
                g2.len(),
                lengths.as_ptr(),
                lengths.len(),
                options,
                verdicts,
                error,
            )
        })?;
        Ok(verdicts.iter().map(|&verdict| verdict != 0).collect())
    }

    /// Checks signature i of message i under key i, and lists every i that fails. With no `dst` the
    /// tag is Ethereum's.
    pub fn verify_signatures(
        &self,
        keys: &[u8],
        messages: &[impl AsRef<[u8]>],
        signatures: &[u8],
        dst: Option<&[u8]>,
        options: &Options,
    ) -> Result<Report> {
        let (messages, dst) = (views(messages), tag(dst));
        // SAFETY: each pointer comes with its slice's length, and outlives the call.
        with_options(self, options, |options, report, error| unsafe {
            sys::pointmill_verify_signatures(
                self.raw(),
                start(keys),
                keys.len(),
                messages.as_ptr(),
                messages.len(),
                start(signatures),
                signatures.len(),
                dst.data,
                dst.size,
                options,
                report,
                error,
            )
        })
    }

    /// Whether `signature` is the sum of each key's signature of its message. You must have checked
    /// each key's proof of possession, or one signer can forge for the others.
    pub fn verify_aggregate(
        &self,
        keys: &[u8],
        messages: &[impl AsRef<[u8]>],
        signature: &[u8],
        dst: Option<&[u8]>,
        options: &Options,
    ) -> Result<bool> {
        let (messages, dst, mut valid) = (views(messages), tag(dst), false);
        watched(options, |options| {
            // SAFETY: each pointer comes with its slice's length, and outlives the call.
            checked(|error| unsafe {
                sys::pointmill_verify_aggregate(
                    self.raw(),
                    start(keys),
                    keys.len(),
                    messages.as_ptr(),
                    messages.len(),
                    start(signature),
                    signature.len(),
                    dst.data,
                    dst.size,
                    options,
                    &mut valid,
                    error,
                )
            })
        })?;
        Ok(valid)
    }

    /// [`verify_aggregate`](Self::verify_aggregate) where every key signed the same message.
    pub fn verify_fast_aggregate(
        &self,
        keys: &[u8],
        message: &[u8],
        signature: &[u8],
        dst: Option<&[u8]>,
        options: &Options,
    ) -> Result<bool> {
        let (dst, mut valid) = (tag(dst), false);
        watched(options, |options| {
            // SAFETY: each pointer comes with its slice's length, and outlives the call.
            checked(|error| unsafe {
                sys::pointmill_verify_fast_aggregate(
                    self.raw(),
                    start(keys),
                    keys.len(),
                    start(message),
                    message.len(),
                    start(signature),
                    signature.len(),
                    dst.data,
                    dst.size,
                    options,
                    &mut valid,
                    error,
                )
            })
        })?;
        Ok(valid)
    }
}
