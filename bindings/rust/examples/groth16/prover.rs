//! A Groth16 prover for ark-groth16's keys. arkworks builds the circuit's matrices, and the seven
//! NTTs and five MSMs run in pointmill.

use ark_bls12_381::{Bls12_381, Fr, G1Affine, G1Projective, G2Affine, G2Projective};
use ark_ec::{CurveGroup, VariableBaseMSM};
use ark_ff::{AdditiveGroup, FftField, Field};
use ark_groth16::r1cs_to_qap::evaluate_constraint;
use ark_groth16::{Proof, ProvingKey};
use ark_relations::gr1cs::{
    ConstraintSynthesizer, ConstraintSystem, OptimizationGoal, SynthesisMode, R1CS_PREDICATE_LABEL,
};
use pointmill::arkworks::{inverse_ntt, msm_unchecked, ntt, Bases, Point};
use pointmill::{Engine, Result};
use rayon::prelude::*;

pub type Key = ProvingKey<Bls12_381>;

/// The scalars of a proof's MSMs.
pub struct Witness {
    /// 1, the public inputs, then the private values.
    assignment: Vec<Fr>,
    first_private: usize,
    /// The coefficients of (a b - c) / t.
    quotient: Vec<Fr>,
}

impl Witness {
    pub fn of(
        engine: &Engine,
        circuit: impl ConstraintSynthesizer<Fr>,
    ) -> std::result::Result<Self, Box<dyn std::error::Error>> {
        // As ark-groth16 sets it up, or the variables would not be the key's.
        let cs = ConstraintSystem::new_ref();
        cs.set_optimization_goal(OptimizationGoal::Constraints);
        cs.set_mode(SynthesisMode::Prove {
            construct_matrices: true,
            generate_lc_assignments: false,
        });
        circuit.generate_constraints(cs.clone())?;
        cs.finalize();

        let assignment = [cs.instance_assignment()?, cs.witness_assignment()?].concat();
        let first_private = cs.num_instance_variables();
        let matrices = &cs.to_matrices()?[R1CS_PREDICATE_LABEL];
        let mut rows: [Vec<Fr>; 3] = std::array::from_fn(|side| {
            matrices[side].par_iter().map(|row| evaluate_constraint(row, &assignment)).collect()
        });
        // The key has one more constraint for each public value, which makes those independent.
        rows[0].extend(&assignment[..first_private]);
        Ok(Self { quotient: quotient(engine, rows)?, assignment, first_private })
    }

    fn private(&self) -> &[Fr] {
        &self.assignment[self.first_private..]
    }
}

/// Divides a b - c by t = x^n - 1, on a coset where t is one constant other than 0.
fn quotient(engine: &Engine, mut rows: [Vec<Fr>; 3]) -> Result<Vec<Fr>> {
    let (size, offset) = (rows[0].len().next_power_of_two(), Fr::GENERATOR);
    for values in &mut rows {
        values.resize(size, Fr::ZERO);
        inverse_ntt(engine, values, None)?;
        ntt(engine, values, Some(offset))?;
    }
    let [mut a, b, c] = rows;
    let scale = Fr::ONE / (offset.pow([size as u64]) - Fr::ONE);
    a.par_iter_mut().zip(b).zip(c).for_each(|((a, b), c)| *a = (*a * b - c) * scale);
    inverse_ntt(engine, &mut a, Some(offset))?;
    a.pop(); // The top coefficient is 0, and the key has no point for it.
    Ok(a)
}

/// The five MSMs, named after the key's queries.
#[derive(PartialEq)]
pub struct Sums {
    a: G1Projective,
    b_g1: G1Projective,
    b_g2: G2Projective,
    h: G1Projective,
    l: G1Projective,
}

impl Sums {
    /// Straight from the key, whose points were validated when it was loaded.
    pub fn plain(engine: &Engine, key: &Key, witness: &Witness) -> Result<Self> {
        Ok(Self {
            a: msm_unchecked(engine, &key.a_query, &witness.assignment)?,
            b_g1: msm_unchecked(engine, &key.b_g1_query, &witness.assignment)?,
            b_g2: msm_unchecked(engine, &key.b_g2_query, &witness.assignment)?,
            h: msm_unchecked(engine, &key.h_query, &witness.quotient)?,
            l: msm_unchecked(engine, &key.l_query, witness.private())?,
        })
    }

    pub fn prepared(key: &PreparedKey, witness: &Witness) -> Result<Self> {
        Ok(Self {
            a: key.a.msm(&witness.assignment)?,
            b_g1: key.b_g1.msm(&witness.assignment)?,
            b_g2: key.b_g2.msm(&witness.assignment)?,
            h: key.h.msm(&witness.quotient)?,
            l: key.l.msm(witness.private())?,
        })
    }

    /// For comparison only.
    pub fn by_arkworks(key: &Key, witness: &Witness) -> Self {
        Self {
            a: G1Projective::msm_unchecked(&key.a_query, &witness.assignment),
            b_g1: G1Projective::msm_unchecked(&key.b_g1_query, &witness.assignment),
            b_g2: G2Projective::msm_unchecked(&key.b_g2_query, &witness.assignment),
            h: G1Projective::msm_unchecked(&key.h_query, &witness.quotient),
            l: G1Projective::msm_unchecked(&key.l_query, witness.private()),
        }
    }

    /// Blinds the sums with r and s, which must be secret, uniform and fresh.
    pub fn into_proof(self, key: &Key, r: Fr, s: Fr) -> Proof<Bls12_381> {
        let a = self.a + key.vk.alpha_g1 + key.delta_g1 * r;
        let b = self.b_g2 + key.vk.beta_g2 + key.vk.delta_g2 * s;
        // The paper's r B - r s delta: B's own s delta cancels the second term.
        let c = self.l + self.h + a * s + (self.b_g1 + key.beta_g1) * r;
        Proof { a: a.into_affine(), b: b.into_affine(), c: c.into_affine() }
    }
}

/// A key's queries with precomputed multiples, for a prover that makes many proofs.
pub struct PreparedKey {
    a: Bases<G1Affine>,
    b_g1: Bases<G1Affine>,
    b_g2: Bases<G2Affine>,
    h: Bases<G1Affine>,
    l: Bases<G1Affine>,
}

impl PreparedKey {
    /// The multiples take up to `factor` times the memory of the points.
    pub fn new(engine: &Engine, key: &Key, factor: u64) -> Result<Self> {
        fn prepare<P: Point>(engine: &Engine, points: &[P], factor: u64) -> Result<Bases<P>> {
            Bases::new_unchecked(engine, points, factor.saturating_mul(size_of_val(points) as u64))
        }
        Ok(Self {
            a: prepare(engine, &key.a_query, factor)?,
            b_g1: prepare(engine, &key.b_g1_query, factor)?,
            b_g2: prepare(engine, &key.b_g2_query, factor)?,
            h: prepare(engine, &key.h_query, factor)?,
            l: prepare(engine, &key.l_query, factor)?,
        })
    }

    pub fn memory_bytes(&self) -> u64 {
        let g1 = [&self.a, &self.b_g1, &self.h, &self.l].map(Bases::memory_bytes);
        g1.iter().sum::<u64>() + self.b_g2.memory_bytes()
    }
}
