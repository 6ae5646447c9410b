#include "host/cli/commands/table.hpp"

namespace pointmill::cli {

std::span<const CommandRow> command_table() {
  static constexpr CommandRow rows[] = {
      {"info", "Show the back ends, devices and groups", declare_info},
      {"validate", "Check the points of files, and the structure of setups, keys and deposits",
       declare_validate},
      {"verify", "Verify signatures or a proof"},
      {"verify signatures", "List the bad ones among BLS signatures", declare_verify_signatures},
      {"verify proof", "Check a Groth16 proof in snarkjs's JSON", declare_verify_proof},
      {"prove", "Make a Groth16 proof from a snarkjs key and a witness", declare_prove},
      {"ntt", "Transform scalars: from coefficients to values, or back", declare_ntt},
      {"commit", "Make the EIP-4844 commitments of blobs", declare_commit},
      {"hash", "Hash messages to points (by default, RFC 9380)", declare_hash},
      {"map", "Map field elements to points, clearing the cofactor", declare_map},
      {"generators", "Hash 0, 1, ... (as 8 big-endian bytes) to points", declare_generators},
      {"msm", "Sum scalars times points", declare_msm},
      {"encode", "Turn points into uniform-looking strings (Elligator)", declare_encode},
      {"decode", "Turn strings back into points", declare_decode},
      {"convert", "Validate points, then write them in another encoding", declare_convert},
      {"keygen", "Make key pairs, with a uniform string for each public key", declare_keygen},
      {"ternary", "Short signatures on the broken ternary curves: for study only"},
      {"ternary keygen", "Make a key pair", declare_ternary_keygen},
      {"ternary sign", "Sign each message", declare_ternary_sign},
      {"ternary verify", "List the signatures that fail", declare_ternary_verify},
      {"generate", "Make test data, whose discrete logarithms are no secret", declare_generate},
      {"bench", "Time operations, and check their results", declare_bench},
      {"demo", "Run the whole pipeline on data that it makes", declare_demo},
  };
  return rows;
}

}  // namespace pointmill::cli
