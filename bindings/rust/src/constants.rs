//! The C API's constants, as enums.

use std::fmt;

use crate::{call, sys, Error, Result};

/// Bytes in a scalar.
pub const SCALAR_SIZE: usize = sys::POINTMILL_SCALAR_SIZE as usize;

macro_rules! c_enums {
    ($(
        $(#[$attribute:meta])*
        enum $name:ident {
            $($(#[$variant_attribute:meta])* $variant:ident = $constant:ident,)*
        }
    )*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $(#[$attribute])*
        #[non_exhaustive]
        #[repr(u32)]
        pub enum $name { $($(#[$variant_attribute])* $variant = sys::$constant,)* }

        impl TryFrom<u32> for $name {
            type Error = Error;

            fn try_from(value: u32) -> Result<Self> {
                match value {
                    $(sys::$constant => Ok(Self::$variant),)*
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
        Usage = POINTMILL_ERROR_USAGE,
        /// A file or buffer is not what it claims to be.
        Input = POINTMILL_ERROR_INPUT,
        /// An operation that needs valid points met others. [`Error::report`] lists them.
        InvalidPoints = POINTMILL_ERROR_INVALID_POINTS,
        /// A back end is missing or failed.
        Device = POINTMILL_ERROR_DEVICE,
        /// Even small pieces of the job did not fit.
        Memory = POINTMILL_ERROR_MEMORY,
        /// The operating system refused randomness or a thread.
        System = POINTMILL_ERROR_SYSTEM,
        /// By [`Options::cancel`](crate::Options::cancel).
        Cancelled = POINTMILL_ERROR_CANCELLED,
        /// A bug in pointmill.
        Internal = POINTMILL_ERROR_INTERNAL,
        /// The witness does not satisfy the circuit.
        InvalidWitness = POINTMILL_ERROR_INVALID_WITNESS,
    }

    /// How a point is laid out in bytes. `docs/formats.md` has each layout.
    #[derive(Default)]
    enum Encoding {
        /// The group's default.
        #[default]
        Standard = POINTMILL_ENCODING_STANDARD,
        /// As blst and zkcrypto write.
        Zcash = POINTMILL_ENCODING_ZCASH,
        /// As gnark-crypto writes.
        Gnark = POINTMILL_ENCODING_GNARK,
        /// As `CanonicalSerialize` writes.
        Arkworks = POINTMILL_ENCODING_ARKWORKS,
        /// EIP-2537 or EIP-196/197. Never compressed.
        Evm = POINTMILL_ENCODING_EVM,
        /// As in `.ptau` and `.zkey` files. Never compressed.
        Snarkjs = POINTMILL_ENCODING_SNARKJS,
        /// An affine point in the memory of blst, gnark or arkworks 0.6.
        Montgomery = POINTMILL_ENCODING_MONTGOMERY,
        /// The same, then an infinity byte and 7 of padding: arkworks 0.5.
        MontgomeryFlagged = POINTMILL_ENCODING_MONTGOMERY_FLAGGED,
        /// SEC 1. Infinity is a record of zeros.
        Sec1 = POINTMILL_ENCODING_SEC1,
        /// The usual bytes of Curve25519, of GLS254 or of a ternary curve.
        Native = POINTMILL_ENCODING_NATIVE,
        /// The constant term of x in one byte, then y.
        TernaryCompressed = POINTMILL_ENCODING_TERNARY_COMPRESSED,
        /// As pasta_curves writes Pallas and Vesta.
        Pasta = POINTMILL_ENCODING_PASTA,
    }

    /// Ignored by encodings that are never compressed.
    #[derive(Default)]
    enum Form {
        /// One coordinate and a sign.
        #[default]
        Compressed = POINTMILL_FORM_COMPRESSED,
        /// Both coordinates.
        Uncompressed = POINTMILL_FORM_UNCOMPRESSED,
        /// Input only: records of the uncompressed size, whose flags tell.
        Mixed = POINTMILL_FORM_MIXED,
    }

    /// How a scalar is laid out in its 32 bytes.
    #[derive(Default)]
    enum ScalarEncoding {
        /// As in Ethereum.
        #[default]
        BigEndian = POINTMILL_SCALARS_BIG_ENDIAN,
        /// Also blst's MSM scalars and arkworks' `BigInt`.
        LittleEndian = POINTMILL_SCALARS_LITTLE_ENDIAN,
        /// k 2^256 mod r, little-endian: arkworks' `Fr`.
        Montgomery = POINTMILL_SCALARS_MONTGOMERY,
    }

    /// Where jobs run. All back ends give the same bytes.
    #[derive(Default)]
    enum Backend {
        /// Chosen for each job from its size.
        #[default]
        Auto = POINTMILL_BACKEND_AUTO,
        /// NVIDIA GPUs. It is an error if none is usable.
        Cuda = POINTMILL_BACKEND_CUDA,
        /// The best vector code that this processor runs; `Scalar` if there is none.
        Cpu = POINTMILL_BACKEND_CPU,
        /// One point at a time.
        Scalar = POINTMILL_BACKEND_SCALAR,
        /// AVX-512 IFMA. It is an error if the processor lacks it.
        Ifma = POINTMILL_BACKEND_IFMA,
        /// AVX2, likewise.
        Avx2 = POINTMILL_BACKEND_AVX2,
    }

    /// How subgroup membership is tested. `docs/soundness.md` has the arguments.
    #[derive(Default)]
    enum Method {
        /// The cheapest for the batch's size.
        #[default]
        Auto = POINTMILL_METHOD_AUTO,
        /// Random bucket sums.
        Bucket = POINTMILL_METHOD_BUCKET,
        /// A Tate pairing filter, then random sums.
        Tate = POINTMILL_METHOD_TATE,
        /// Each point by itself.
        Exact = POINTMILL_METHOD_EXACT,
    }

    /// What is wrong with a point. It displays as the command line spells it.
    enum Reason {
        /// Wrong flags, or a coordinate that is out of range.
        BadEncoding = POINTMILL_REASON_BAD_ENCODING,
        /// It fails the curve's equation.
        NotOnCurve = POINTMILL_REASON_NOT_ON_CURVE,
        /// On the curve, but outside the subgroup of prime order.
        NotInSubgroup = POINTMILL_REASON_NOT_IN_SUBGROUP,
        /// Infinity, where it is not allowed.
        Infinity = POINTMILL_REASON_INFINITY,
        /// It has no string under [`Scheme::Elligator2`].
        NoRepresentative = POINTMILL_REASON_NO_REPRESENTATIVE,
        /// An earlier point is the same.
        Duplicate = POINTMILL_REASON_DUPLICATE,
        /// Well formed, but not this key's signature of this message.
        BadSignature = POINTMILL_REASON_BAD_SIGNATURE,
        /// Well formed, but no proof of these public inputs.
        BadProof = POINTMILL_REASON_BAD_PROOF,
        /// One of a proof's public inputs is r or above.
        BadPublicInput = POINTMILL_REASON_BAD_PUBLIC_INPUT,
    }

    /// What can be checked of a file. It displays as the command line spells it.
    enum Check {
        /// Each point by itself.
        Points = POINTMILL_CHECK_POINTS,
        /// Fails if tau is 0 or 1, or gamma is plus or minus delta.
        KnownSecret = POINTMILL_CHECK_KNOWN_SECRET,
        /// The parts of a key or deposit agree with each other.
        Consistency = POINTMILL_CHECK_CONSISTENCY,
        /// The points are successive powers of one secret.
        Powers = POINTMILL_CHECK_POWERS,
        /// The Lagrange form belongs to those powers.
        Lagrange = POINTMILL_CHECK_LAGRANGE,
        /// Each one proves its secret, and the chain ends at the file's values.
        Contributions = POINTMILL_CHECK_CONTRIBUTIONS,
        /// The key comes from the circuit and setup that were given.
        Circuit = POINTMILL_CHECK_CIRCUIT,
    }

    /// A map from the field to the curve. `docs/hashing.md` defines each.
    #[derive(Default)]
    enum Map {
        /// That of the group's standard suite.
        #[default]
        Standard = POINTMILL_MAP_STANDARD,
        /// RFC 9380's simplified SWU.
        Sswu = POINTMILL_MAP_SSWU,
        /// RFC 9380's Shallue-van de Woestijne.
        Svdw = POINTMILL_MAP_SVDW,
        /// Wahby and Boneh's simplified SWU.
        SswuPaper = POINTMILL_MAP_SSWU_PAPER,
        /// Wahby and Boneh's Shallue-van de Woestijne.
        SvdwPaper = POINTMILL_MAP_SVDW_PAPER,
        /// Hash-and-check. Its time depends on the message.
        Check = POINTMILL_MAP_CHECK,
        /// RFC 9380's Elligator 2.
        Elligator2 = POINTMILL_MAP_ELLIGATOR2,
        /// arkworks' map to G1 of BLS12-377.
        SswuArkworks = POINTMILL_MAP_SSWU_ARKWORKS,
        /// For the ternary curves. Its time depends on the message.
        Map2Group = POINTMILL_MAP_MAP2GROUP,
        /// The same, by solving a cubic.
        Map3Group = POINTMILL_MAP_MAP3GROUP,
    }

    /// How a hash uses its map.
    #[derive(Default)]
    enum Construction {
        /// That of the suite that the tag names, and otherwise `RandomOracle`.
        #[default]
        Standard = POINTMILL_CONSTRUCTION_DEFAULT,
        /// RFC 9380's `hash_to_curve`: the sum of two maps.
        RandomOracle = POINTMILL_CONSTRUCTION_RANDOM_ORACLE,
        /// RFC 9380's `encode_to_curve`: one map.
        Nonuniform = POINTMILL_CONSTRUCTION_NONUNIFORM,
        /// One map, plus a 128-bit multiple of a fixed base.
        OneTimePad = POINTMILL_CONSTRUCTION_ONE_TIME_PAD,
    }

    /// A way to write points as strings that look random.
    #[derive(Default)]
    enum Scheme {
        /// `Squared`, or for keys the group's first. Decoding refuses it where the strings could be
        /// those of another scheme.
        #[default]
        Standard = POINTMILL_SCHEME_DEFAULT,
        /// Elligator Squared.
        Squared = POINTMILL_SCHEME_SQUARED,
        /// On Curve25519. About half of all points have no string.
        Elligator2 = POINTMILL_SCHEME_ELLIGATOR2,
        /// On GLS254: the same strings as `Squared`, with constant-time field arithmetic.
        SquaredConstantTime = POINTMILL_SCHEME_SQUARED_CONSTANT_TIME,
        /// On secp256k1: ElligatorSwift, as in BIP 324.
        EllSwift = POINTMILL_SCHEME_ELLSWIFT,
    }

    /// Layouts of a file that content alone cannot always tell apart.
    #[derive(Default)]
    enum FileFormat {
        /// Recognised by content.
        #[default]
        Auto = POINTMILL_FILE_AUTO,
        /// Records back to back.
        Raw = POINTMILL_FILE_RAW,
        /// One record a line.
        Hex = POINTMILL_FILE_HEX,
        /// A 32-bit count, then points.
        GnarkSlice = POINTMILL_FILE_GNARK_SLICE,
        /// gnark's `kzg.SRS`.
        GnarkSrs = POINTMILL_FILE_GNARK_SRS,
        /// A 64-bit count, then points.
        ArkworksVec = POINTMILL_FILE_ARKWORKS_VEC,
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // SAFETY: every value has a static name.
        f.pad(&unsafe { call::text(sys::pointmill_reason_name(*self as u32)) })
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // SAFETY: every value has a static name.
        f.pad(&unsafe { call::text(sys::pointmill_check_name(*self as u32)) })
    }
}
