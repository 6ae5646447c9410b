// Making a Groth16 proof, as snarkjs defines it.
#pragma once

#include <string>

#include "host/jobs/prove/proving_key.hpp"
#include "pointmill/secrets.hpp"

namespace pointmill::jobs {

/// The witness is little-endian, and each value is below r. `name` is for errors about it.
Proof prove(const Context& caller, const detail::ProvingKey& key, const SecretBytes& witness,
            const std::string& name);

}  // namespace pointmill::jobs
