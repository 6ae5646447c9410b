//! The C API's constants, as enums.

use std::fmt;

use crate::{call, sys, Error, Result};

/// Bytes in a scalar.
pub const SCALAR_SIZE: usize = 32;

/// Each variant has its value and its name in the header, less `POINTMILL_`.
macro_rules! c_enums {
    ($(
        $(#[$attribute:meta])*
        enum $name:ident {
            $($(#[$variant_attribute:meta])* $variant:ident = $value:literal as $constant:ident,)*
        }
    )*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $(#[$attribute])*
        #[non_exhaustive]
        #[repr(u32)]
        pub enum $name { $($(#[$variant_attribute])* $variant = $value,)* }

        impl $name {
            #[cfg(test)]
            pub(crate) const CONSTANTS: &[(&str, u32)] = &[$((stringify!($constant), $value),)*];
        }

        impl TryFrom<u32> for $name {
            type Error = Error;

            fn try_from(value: u32) -> Result<Self> {
                match value {
                    $($value => Ok(Self::$variant),)*
                    _ => Err(Error::usage(format!(
                        "{value} is no {} that this crate knows",
                        stringify!($name)
                    ))),
                }
            }
        }
    )*};
}

c_enums! {
    /// Why a call failed.
    enum ErrorKind {
        /// The arguments make no sense together.
        Usage = 1 as ERROR_USAGE,
        /// A file or buffer is not what it claims to be.
        Input = 2 as ERROR_INPUT,
        /// An operation that needs valid points met others. [`Error::report`] lists them.
        InvalidPoints = 3 as ERROR_INVALID_POINTS,
        /// A back end is missing or failed.
        Device = 4 as ERROR_DEVICE,
        /// Even small pieces of the job did not fit.
        Memory = 5 as ERROR_MEMORY,
        /// The operating system refused randomness or a thread.
        System = 6 as ERROR_SYSTEM,
        /// By [`Options::cancel`](crate::Options::cancel).
        Cancelled = 7 as ERROR_CANCELLED,
        /// A bug in pointmill.
        Internal = 9 as ERROR_INTERNAL,
    }

    /// How a point is laid out in bytes. `docs/formats.md` has each layout.
    #[derive(Default)]
    enum Encoding {
        /// The group's default.
        #[default]
        Standard = 0 as ENCODING_STANDARD,
        /// As blst and zkcrypto write.
        Zcash = 1 as ENCODING_ZCASH,
        /// As gnark-crypto writes.
        Gnark = 2 as ENCODING_GNARK,
        /// As `CanonicalSerialize` writes.
        Arkworks = 3 as ENCODING_ARKWORKS,
        /// EIP-2537 or EIP-196/197. Never compressed.
        Evm = 4 as ENCODING_EVM,
        /// As in `.ptau` and `.zkey` files. Never compressed.
        Snarkjs = 5 as ENCODING_SNARKJS,
        /// An affine point in the memory of blst, gnark or arkworks 0.6.
        Montgomery = 6 as ENCODING_MONTGOMERY,
        /// The same, then an infinity byte and 7 of padding: arkworks 0.5.
        MontgomeryFlagged = 7 as ENCODING_MONTGOMERY_FLAGGED,
        /// SEC 1. Infinity is a record of zeros.
        Sec1 = 8 as ENCODING_SEC1,
        /// The usual bytes of Curve25519, of GLS254 or of a ternary curve.
        Native = 9 as ENCODING_NATIVE,
        /// The constant term of x in one byte, then y.
        TernaryCompressed = 10 as ENCODING_TERNARY_COMPRESSED,
        /// As pasta_curves writes Pallas and Vesta.
        Pasta = 11 as ENCODING_PASTA,
    }

    /// Ignored by encodings that are never compressed.
    #[derive(Default)]
    enum Form {
        /// One coordinate and a sign.
        #[default]
        Compressed = 0 as FORM_COMPRESSED,
        /// Both coordinates.
        Uncompressed = 1 as FORM_UNCOMPRESSED,
        /// Input only: records of the uncompressed size, whose flags tell.
        Mixed = 2 as FORM_MIXED,
    }

    /// How a scalar is laid out in its 32 bytes.
    #[derive(Default)]
    enum ScalarEncoding {
        /// As in Ethereum.
        #[default]
        BigEndian = 0 as SCALARS_BIG_ENDIAN,
        /// Also blst's MSM scalars and arkworks' `BigInt`.
        LittleEndian = 1 as SCALARS_LITTLE_ENDIAN,
        /// k 2^256 mod r, little-endian: arkworks' `Fr`.
        Montgomery = 2 as SCALARS_MONTGOMERY,
    }

    /// Where jobs run. All back ends give the same bytes.
    #[derive(Default)]
    enum Backend {
        /// Chosen for each job from its size.
        #[default]
        Auto = 0 as BACKEND_AUTO,
        /// NVIDIA GPUs. It is an error if none is usable.
        Cuda = 1 as BACKEND_CUDA,
        /// The best vector code that this processor runs; `Scalar` if there is none.
        Cpu = 2 as BACKEND_CPU,
        /// One point at a time.
        Scalar = 3 as BACKEND_SCALAR,
    }

    /// How subgroup membership is tested. `docs/soundness.md` has the arguments.
    #[derive(Default)]
    enum Method {
        /// The cheapest for the batch's size.
        #[default]
        Auto = 0 as METHOD_AUTO,
        /// Random bucket sums.
        Bucket = 1 as METHOD_BUCKET,
        /// A Tate pairing filter, then random sums.
        Tate = 2 as METHOD_TATE,
        /// Each point by itself.
        Exact = 3 as METHOD_EXACT,
    }

    /// What is wrong with a point. It displays as the command line spells it.
    enum Reason {
        /// Wrong flags, or a coordinate that is out of range.
        BadEncoding = 0 as REASON_BAD_ENCODING,
        /// It fails the curve's equation.
        NotOnCurve = 1 as REASON_NOT_ON_CURVE,
        /// On the curve, but outside the subgroup of prime order.
        NotInSubgroup = 2 as REASON_NOT_IN_SUBGROUP,
        /// Infinity, where it is not allowed.
        Infinity = 3 as REASON_INFINITY,
        /// It has no string under [`Scheme::Elligator2`].
        NoRepresentative = 4 as REASON_NO_REPRESENTATIVE,
    }

    /// A map from the field to the curve. `docs/hashing.md` defines each.
    #[derive(Default)]
    enum Map {
        /// That of the group's standard suite.
        #[default]
        Standard = 0 as MAP_STANDARD,
        /// RFC 9380's simplified SWU.
        Sswu = 1 as MAP_SSWU,
        /// RFC 9380's Shallue-van de Woestijne.
        Svdw = 2 as MAP_SVDW,
        /// Wahby and Boneh's simplified SWU.
        SswuPaper = 3 as MAP_SSWU_PAPER,
        /// Wahby and Boneh's Shallue-van de Woestijne.
        SvdwPaper = 4 as MAP_SVDW_PAPER,
        /// Hash-and-check. Its time depends on the message.
        Check = 5 as MAP_CHECK,
        /// RFC 9380's Elligator 2.
        Elligator2 = 6 as MAP_ELLIGATOR2,
        /// arkworks' map to G1 of BLS12-377.
        SswuArkworks = 7 as MAP_SSWU_ARKWORKS,
        /// For the ternary curves. Its time depends on the message.
        Map2Group = 8 as MAP_MAP2GROUP,
        /// The same, by solving a cubic.
        Map3Group = 9 as MAP_MAP3GROUP,
    }

    /// How a hash uses its map.
    #[derive(Default)]
    enum Construction {
        /// RFC 9380's `hash_to_curve`: the sum of two maps.
        #[default]
        RandomOracle = 0 as CONSTRUCTION_RANDOM_ORACLE,
        /// RFC 9380's `encode_to_curve`: one map.
        Nonuniform = 1 as CONSTRUCTION_NONUNIFORM,
        /// One map, plus a 128-bit multiple of a fixed base.
        OneTimePad = 2 as CONSTRUCTION_ONE_TIME_PAD,
    }

    /// A way to write points as strings that look random.
    #[derive(Default)]
    enum Scheme {
        /// Elligator Squared.
        #[default]
        Squared = 1 as SCHEME_SQUARED,
        /// On Curve25519. About half of all points have no string.
        Elligator2 = 2 as SCHEME_ELLIGATOR2,
        /// On GLS254: the same strings as `Squared`, with constant-time field arithmetic.
        SquaredConstantTime = 3 as SCHEME_SQUARED_CONSTANT_TIME,
    }

    /// Layouts of a file that content alone cannot always tell apart.
    #[derive(Default)]
    enum FileFormat {
        /// Recognised by content.
        #[default]
        Auto = 0 as FILE_AUTO,
        /// Records back to back.
        Raw = 1 as FILE_RAW,
        /// One record a line.
        Hex = 2 as FILE_HEX,
        /// A 32-bit count, then points.
        GnarkSlice = 3 as FILE_GNARK_SLICE,
        /// gnark's `kzg.SRS`.
        GnarkSrs = 4 as FILE_GNARK_SRS,
        /// A 64-bit count, then points.
        ArkworksVec = 5 as FILE_ARKWORKS_VEC,
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // SAFETY: every value has a static name.
        f.pad(&unsafe { call::text(sys::pointmill_reason_name(*self as u32)) })
    }
}
