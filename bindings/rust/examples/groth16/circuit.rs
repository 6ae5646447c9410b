//! "I know an input from which these MiMC rounds lead to this output." Each round is
//! x -> (x + c)^5, in three constraints, and every witness value is a full-size field element.

use ark_bls12_381::Fr;
use ark_ff::Field;
use ark_relations::gr1cs::{
    ConstraintSynthesizer, ConstraintSystemRef, LinearCombination, SynthesisError, Variable,
};

#[derive(Clone, Copy)]
pub struct Mimc {
    pub rounds: usize,
    pub input: Fr,
}

impl Mimc {
    /// The most rounds whose constraints, with one for each of the two public values (1 and the
    /// output), fit a domain of 2^log2.
    pub fn filling(log2: u32, input: Fr) -> Self {
        Self { rounds: ((1 << log2) - 2) / 3, input }
    }

    pub fn output(&self) -> Fr {
        (0..self.rounds).fold(self.input, |x, round| (x + round_constant(round)).pow([5]))
    }
}

/// A real hash would derive these from a seed. That costs the prover the same.
fn round_constant(round: usize) -> Fr {
    Fr::from(round as u64 + 1)
}

impl ConstraintSynthesizer<Fr> for Mimc {
    fn generate_constraints(self, cs: ConstraintSystemRef<Fr>) -> Result<(), SynthesisError> {
        let mut value = self.input;
        let mut x = cs.new_witness_variable(|| Ok(value))?;
        for round in 0..self.rounds {
            let constant = round_constant(round);
            let base = || LinearCombination::from(x) + (constant, Variable::One);
            value += constant;
            let squared = value.square();
            let square = cs.new_witness_variable(|| Ok(squared))?;
            let fourth = cs.new_witness_variable(|| Ok(squared.square()))?;
            value *= squared.square();
            let fifth = if round + 1 == self.rounds {
                cs.new_input_variable(|| Ok(value))?
            } else {
                cs.new_witness_variable(|| Ok(value))?
            };
            cs.enforce_r1cs_constraint(base, base, || square.into())?;
            cs.enforce_r1cs_constraint(|| square.into(), || square.into(), || fourth.into())?;
            cs.enforce_r1cs_constraint(|| fourth.into(), base, || fifth.into())?;
            x = fifth;
        }
        Ok(())
    }
}
