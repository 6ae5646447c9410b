//! Reads what `CanonicalSerialize` wrote, with batched validation.

use std::io::Read;

use ark_ec::pairing::Pairing;
use ark_groth16::{ProvingKey, VerifyingKey};
use ark_serialize::{Compress, Validate};

use super::layout::{to_points, Point, IN_MEMORY};
use crate::{
    Buffer, Encoding, Engine, Error, ErrorKind, Form, Options, PointFormat, Reason, Report, Result,
};

/// Reads a `Vec<P>`, with the verdict of `deserialize_with_mode(reader, compress, Validate::Yes)`,
/// and leaves the reader just after it. Memory grows with the bytes that arrive, not with the
/// length that they claim.
pub fn load_points<P: Point>(
    engine: &Engine,
    mut reader: impl Read,
    compress: Compress,
) -> Result<Vec<P>> {
    Loader { engine, reader: &mut reader, compress }.list("points")
}

/// Reads a Groth16 proving key as [`load_points`] reads a vector. An error names the key's field.
///
/// It refuses one thing that arkworks lets through: a point off the curve among the uncompressed
/// alpha, beta, gamma and delta of BLS12-381. Valid points do not prove that a key is honestly made.
pub fn load_proving_key<E>(
    engine: &Engine,
    mut reader: impl Read,
    compress: Compress,
) -> Result<ProvingKey<E>>
where
    E: Pairing<G1Affine: Point, G2Affine: Point>,
{
    let mut loader = Loader { engine, reader: &mut reader, compress };
    // Fields are evaluated in the order written, which is the file's.
    Ok(ProvingKey {
        vk: VerifyingKey {
            alpha_g1: loader.point("vk.alpha_g1")?,
            beta_g2: loader.point("vk.beta_g2")?,
            gamma_g2: loader.point("vk.gamma_g2")?,
            delta_g2: loader.point("vk.delta_g2")?,
            gamma_abc_g1: loader.list("vk.gamma_abc_g1")?,
        },
        beta_g1: loader.point("beta_g1")?,
        delta_g1: loader.point("delta_g1")?,
        a_query: loader.list("a_query")?,
        b_g1_query: loader.list("b_g1_query")?,
        b_g2_query: loader.list("b_g2_query")?,
        h_query: loader.list("h_query")?,
        l_query: loader.list("l_query")?,
    })
}

struct Loader<'a> {
    engine: &'a Engine,
    reader: &'a mut dyn Read,
    compress: Compress,
}

impl Loader<'_> {
    fn point<P: Point>(&mut self, name: &str) -> Result<P> {
        Ok(self.points(name, 1)?[0])
    }

    fn list<P: Point>(&mut self, name: &str) -> Result<Vec<P>> {
        match self.up_to(name, 8)?.try_into() {
            Ok(count) => self.points(name, u64::from_le_bytes(count)),
            Err(_) => Err(truncated(name, "before the end of the length")),
        }
    }

    fn points<P: Point>(&mut self, name: &str, count: u64) -> Result<Vec<P>> {
        let size = P::zero().serialized_size(self.compress);
        let mut records = self.up_to(name, count.saturating_mul(size as u64))?;
        let found = records.len() / size;
        if (found as u64) < count {
            return Err(truncated(name, &format!("after {found} of {count} points")));
        }
        let decoded = self.decode::<P>(&mut records).map_err(|error| error.within(name))?;
        drop(records);
        Ok(to_points(&decoded).collect())
    }

    fn up_to(&mut self, name: &str, size: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let read = self.reader.take(size).read_to_end(&mut bytes);
        read.map(|_| bytes).map_err(|error| Error::reading(name, error))
    }

    fn decode<P: Point>(&self, records: &mut [u8]) -> Result<Buffer> {
        let form = match self.compress {
            Compress::Yes => Form::Compressed,
            Compress::No => Form::Uncompressed,
        };
        let input = PointFormat::new(Encoding::Arkworks, form);
        let options = Options { input, output: IN_MEMORY, ..Options::default() };
        let decoded = self.engine.convert(P::GROUP, records, &options);
        match decoded.as_ref().err().and_then(Error::report) {
            Some(report) if respell::<P>(records, report, self.compress) => {
                self.engine.convert(P::GROUP, records, &options)
            }
            _ => decoded,
        }
    }
}

/// The engine takes one spelling of each point, and arkworks several: it ignores the coordinates
/// under an infinity flag, for one. Rewrites each refused record that arkworks can read as arkworks
/// would write it, to be validated again, and tells whether any changed.
fn respell<P: Point>(records: &mut [u8], report: &Report, compress: Compress) -> bool {
    let size = P::zero().serialized_size(compress);
    let mut changed = false;
    for refused in report.invalid.iter().filter(|point| point.reason != Reason::NotInSubgroup) {
        let record = &mut records[refused.index as usize * size..][..size];
        let mut canonical = Vec::with_capacity(size);
        let rewritten = P::deserialize_with_mode(&*record, compress, Validate::No)
            .and_then(|point| point.serialize_with_mode(&mut canonical, compress));
        if rewritten.is_ok() && canonical != record {
            record.copy_from_slice(&canonical);
            changed = true;
        }
    }
    changed
}

fn truncated(name: &str, place: &str) -> Error {
    Error::new(ErrorKind::Input, format!("{name}: the input ends {place}"), None)
}
