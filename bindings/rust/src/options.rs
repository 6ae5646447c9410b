//! Options of the engine and its operations. Later releases add fields, so end each literal with
//! `..Default::default()`.

use std::ops::Range;
use std::path::Path;
use std::ptr;
use std::sync::atomic::AtomicBool;

use crate::{
    sys, Backend, Construction, Encoding, FileFormat, Form, Group, InvalidPoint, Map, Method,
    ScalarEncoding, Scheme, SCALAR_SIZE,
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
    /// Of signatures, and of a pairing's points in G2. `input` is then of those in G1.
    pub g2_input: PointFormat,
    /// Of points in the result.
    pub output: PointFormat,

    /// Of the subgroup test.
    pub method: Method,
    /// A bad point is missed with probability at most 2^-`soundness_bits`. 1 to 256; 128 by default.
    pub soundness_bits: u32,
    /// Count infinity as a bad point.
    pub reject_infinity: bool,
    /// Count a point that equals an earlier one of its section as bad.
    pub reject_duplicates: bool,
    /// If set, a conversion leaves out the bad points, and calls this with each.
    pub drop_invalid: Option<&'a (dyn Fn(InvalidPoint) + Sync)>,
    /// Skip the subgroup test, except in validation. If a point would fail it, the result is
    /// unspecified, but nothing crashes.
    pub vouched_unchecked: bool,

    /// Of the scalars of an MSM, a transform or a witness.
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
    /// For `encode`, `decode` and `keygen`.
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
            reject_duplicates: false,
            drop_invalid: None,
            g2_input: PointFormat::default(),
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

impl Options<'_> {
    /// All but the rows and callbacks, which a call must lend.
    pub(crate) fn to_raw(self) -> sys::pointmill_options {
        sys::pointmill_options {
            size: size_of::<sys::pointmill_options>(),
            input: self.input.to_raw(),
            output: self.output.to_raw(),
            method: self.method as u32,
            soundness_bits: self.soundness_bits,
            reject_infinity: self.reject_infinity.into(),
            vouched_unchecked: self.vouched_unchecked.into(),
            scalar_encoding: self.scalar_encoding as u32,
            strict_scalars: self.strict_scalars.into(),
            scalar_stride: self.scalar_stride,
            bit_reverse: self.bit_reverse.into(),
            batch: self.batch,
            precompute_bytes: self.precompute_bytes,
            map: self.map as u32,
            construction: self.construction as u32,
            scheme: self.scheme as u32,
            reject_duplicates: self.reject_duplicates.into(),
            drop_invalid: self.drop_invalid.is_some().into(),
            g2_input: self.g2_input.to_raw(),
            ..Default::default()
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
    /// In place of `format`: any name that the command line's `--format` takes.
    pub format_name: Option<&'a str>,
    /// In a CSV file the column of points, and in JSON their member.
    pub column: Option<&'a str>,
    /// Accept infinity even where no honest file has it.
    pub allow_infinity: bool,

    /// Validate the points, and not the structure of a setup, key or deposit file.
    pub points_only: bool,
    /// The `.r1cs` that a Groth16 `.zkey` should come from.
    pub circuit: Option<&'a Path>,
    /// The prepared `.ptau` that it should come from.
    pub setup: Option<&'a Path>,
    /// The file of tau G2, for a file that has only powers in G1.
    pub tau_g2: Option<&'a Path>,
    /// Refuse a beacon of more than 2^`beacon_limit` iterations. 0: 32.
    pub beacon_limit: u32,
}

/// Which transform [`Engine::ntt`](crate::Engine::ntt) computes.
#[derive(Clone, Copy, Debug, Default)]
pub struct NttOptions {
    /// Undo the transform that the other options describe.
    pub inverse: bool,
    /// The root is `generator`^((r - 1) / n). 0: that of gnark and arkworks.
    pub generator: u64,
    /// In place of `generator`: a big-endian scalar of order n.
    pub root: Option<[u8; SCALAR_SIZE]>,
    /// Evaluate at this big-endian scalar times each power of the root.
    pub coset: Option<[u8; SCALAR_SIZE]>,
}

impl NttOptions {
    /// It points into `self`.
    pub(crate) fn as_raw(&self) -> sys::pointmill_ntt_options {
        sys::pointmill_ntt_options {
            size: size_of::<sys::pointmill_ntt_options>(),
            inverse: self.inverse.into(),
            generator: self.generator,
            root: self.root.as_ref().map_or(ptr::null(), |root| root.as_ptr()),
            coset: self.coset.as_ref().map_or(ptr::null(), |coset| coset.as_ptr()),
        }
    }
}
