//! Options of the engine and its operations. Later releases add fields, so end each literal with
//! `..Default::default()`.

use std::ops::Range;
use std::sync::atomic::AtomicBool;

use crate::{
    sys, Backend, Construction, Encoding, FileFormat, Form, Group, Map, Method, ScalarEncoding,
    Scheme,
};

/// The resources of an [`Engine`](crate::Engine).
#[derive(Clone, Debug, Default)]
pub struct EngineOptions {
    /// One that is named and missing is an error.
    pub backend: Backend,
    /// 0: one for each core that the process may use.
    pub threads: u32,
    /// CUDA ordinals. Empty: all of them.
    pub devices: Vec<i32>,
    /// Working memory in bytes, on the host and on each device. 0: a default for each job.
    pub memory_limit: u64,
    /// Told when a GPU is given up and its work goes elsewhere. A panic in it ends there.
    pub on_warning: Option<fn(&str)>,
}

/// The layout of a buffer of points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PointFormat {
    /// The layout of one record.
    pub encoding: Encoding,
    /// Compressed or not.
    pub form: Form,
    /// Input only: bytes from one record to the next, or 0 for records back to back.
    pub stride: usize,
}

impl PointFormat {
    /// Records back to back.
    pub const fn new(encoding: Encoding, form: Form) -> Self {
        Self { encoding, form, stride: 0 }
    }

    pub(crate) fn to_raw(self) -> sys::pointmill_point_format {
        sys::pointmill_point_format {
            encoding: self.encoding as u32,
            form: self.form as u32,
            stride: self.stride,
        }
    }
}

/// The options of every operation. Each reads the fields that concern it.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    /// Of points in a buffer.
    pub input: PointFormat,
    /// Of points in the result.
    pub output: PointFormat,

    /// Of the subgroup test.
    pub method: Method,
    /// A bad point is missed with probability at most 2^-`soundness_bits`. 1 to 256; 128 by default.
    pub soundness_bits: u32,
    /// Count infinity as a bad point.
    pub reject_infinity: bool,
    /// Skip the subgroup test, except in validation. If a point would fail it, the result is
    /// unspecified, but nothing crashes.
    pub vouched_unchecked: bool,

    /// Of an MSM's scalars.
    pub scalar_encoding: ScalarEncoding,
    /// Bytes from one scalar to the next, or 0 for scalars back to back.
    pub scalar_stride: usize,
    /// Refuse scalars of r and above, which are otherwise reduced.
    pub strict_scalars: bool,
    /// Permute each row of scalars, as EIP-4844 does.
    pub bit_reverse: bool,
    /// Splits the scalars into this many equal rows, with one sum for each. The points are one row
    /// that all share, or as many rows. 1 by default.
    pub batch: u64,
    /// In place of `batch`: one sum for each range of the points, times the next scalars.
    pub rows: &'a [Range<u64>],
    /// Bytes that multiples of prepared bases may take, beyond the points themselves.
    pub precompute_bytes: u64,

    /// For `hash` and `map`.
    pub map: Map,
    /// For `hash`.
    pub construction: Construction,
    /// For `encode` and `decode`.
    pub scheme: Scheme,

    /// Called on the calling thread with the items done and an estimate of all, or 0. A panic in it
    /// stops the call and then goes on unwinding.
    pub on_progress: Option<&'a (dyn Fn(u64, u64) + Sync)>,
    /// Once this is set, the call stops with [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled).
    pub cancel: Option<&'a AtomicBool>,
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self {
            input: PointFormat::default(),
            output: PointFormat::default(),
            method: Method::default(),
            soundness_bits: 128,
            reject_infinity: false,
            vouched_unchecked: false,
            scalar_encoding: ScalarEncoding::default(),
            scalar_stride: 0,
            strict_scalars: false,
            bit_reverse: false,
            batch: 1,
            rows: &[],
            precompute_bytes: 0,
            map: Map::default(),
            construction: Construction::default(),
            scheme: Scheme::default(),
            on_progress: None,
            cancel: None,
        }
    }
}

/// How to read a file. Containers are recognised by content, and need none of this.
#[derive(Clone, Debug, Default)]
pub struct FileOptions<'a> {
    /// Of a plain list; BLS12-381 G1 if unset.
    pub group: Option<Group>,
    /// Read only this section of a container.
    pub section: Option<&'a str>,
    /// Where the content cannot tell.
    pub format: FileFormat,
    /// Of a plain list.
    pub encoding: Encoding,
    /// Needed only where the flag bits cannot tell.
    pub uncompressed: bool,
    /// Within the one section. Points keep their indices.
    pub range: Option<Range<u64>>,
}
