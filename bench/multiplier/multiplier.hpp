// A hardware multiplier, and the loops that show how busy BLS12-381's field keeps it.
#pragma once

namespace pointmill::bench {

/// Multiplier instructions in each part of a Montgomery multiplication, for each element.
struct InstructionCounts {
  double product;
  double square;
  double reduction;
};

struct Chain {
  void (*run)();
  unsigned multiplications;  ///< In one run, over all lanes.
  unsigned squarings;
};

struct FieldChains {
  Chain multiplication;
  Chain squaring;
  Chain exponentiation;
  bool (*are_right)();  ///< Once each has run.
};

inline constexpr unsigned bare_instructions = 1U << 18;

struct Multiplier {
  const char* name;
  const char* backend;  ///< The one that uses it.
  void (*run_bare)();   ///< `bare_instructions` of them, with nothing to wait for.
  InstructionCounts counts;
  FieldChains chains;
};

// Each needs a processor that has the instructions.
Multiplier ifma_multiplier();
Multiplier mulx_multiplier();

}  // namespace pointmill::bench
