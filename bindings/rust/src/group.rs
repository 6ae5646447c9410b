//! Groups, with their names and record sizes.

use std::ffi::{c_char, CStr};
use std::{fmt, str::FromStr};

use crate::{call, sys, Error, PointFormat, Result, Scheme};

macro_rules! groups {
    ($($variant:ident = $name:literal,)*) => {
        /// A group of points. It parses from and displays as its name, such as `bls12-381-g1`.
        /// Using one that `POINTMILL_GROUPS` left out of the build is an error.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Group { $(#[doc = concat!("`", $name, "`")] $variant,)* }

        impl Group {
            /// Every group, built or not.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// As the command line spells it.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            pub(crate) fn c_name(self) -> *const c_char {
                match self { $(Self::$variant => const { terminated(concat!($name, "\0")) },)* }
                    .as_ptr()
            }
        }
    };
}

const fn terminated(name: &str) -> &CStr {
    match CStr::from_bytes_with_nul(name.as_bytes()) {
        Ok(name) => name,
        Err(_) => panic!("a C string ends at its only zero byte"),
    }
}

groups! {
    Bls12_381G1 = "bls12-381-g1",
    Bls12_381G2 = "bls12-381-g2",
    Bls12_377G1 = "bls12-377-g1",
    Bls12_377G2 = "bls12-377-g2",
    Bn254G1 = "bn254-g1",
    Bn254G2 = "bn254-g2",
    Bls12_377KefG1 = "bls12-377-kef-g1",
    Bls12_376KefG1 = "bls12-376-kef-g1",
    Secp256k1 = "secp256k1",
    P256 = "p256",
    Curve25519 = "curve25519",
    Gls254 = "gls254",
    Ternary79 = "ternary-79",
    Ternary97 = "ternary-97",
    Ternary163 = "ternary-163",
    Pallas = "pallas",
    Vesta = "vesta",
}

/// A record of [`Engine::keygen`](crate::Engine::keygen), in this order and in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeySizes {
    /// The secret key.
    pub secret_key: usize,
    /// The compressed public key.
    pub public_key: usize,
    /// The public key's uniform string.
    pub string: usize,
}

impl Group {
    /// The layout of this group's key pairs.
    pub fn key_sizes(self, scheme: Scheme) -> Result<KeySizes> {
        let mut raw = sys::pointmill_key_sizes::default();
        // SAFETY: the name is static, and the other pointers are to locals.
        call::checked(|error| unsafe {
            sys::pointmill_key_layout(self.c_name(), scheme as u32, &mut raw, error)
        })?;
        Ok(KeySizes { secret_key: raw.secret_key, public_key: raw.public_key, string: raw.string })
    }

    /// Bytes in one record, not counting what a stride adds.
    pub fn point_size(self, format: PointFormat) -> Result<usize> {
        let (mut size, format) = (0, format.to_raw());
        // SAFETY: the name is static, and the other pointers are to locals.
        call::checked(|error| unsafe {
            sys::pointmill_point_size(self.c_name(), &format, &mut size, error)
        })?;
        Ok(size)
    }

    /// Bytes in a string of [`Engine::encode`](crate::Engine::encode).
    pub fn string_size(self, scheme: Scheme) -> Result<usize> {
        let mut size = 0;
        // SAFETY: the name is static, and the other pointers are to locals.
        call::checked(|error| unsafe {
            sys::pointmill_string_size(self.c_name(), scheme as u32, &mut size, error)
        })?;
        Ok(size)
    }
}

impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Group {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::ALL.iter().copied().find(|group| group.name() == name).ok_or_else(|| {
            let known: Vec<_> = Self::ALL.iter().map(|group| group.name()).collect();
            Error::usage(format!("unknown group {name:?}; the groups are {}", known.join(", ")))
        })
    }
}
