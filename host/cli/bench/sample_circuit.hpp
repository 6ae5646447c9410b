// A Groth16 key of any size for `bench`, made in seconds and with no setup.
//
// Its points are arbitrary, but each query's sum with the one witness is infinity. So a proof
// costs what a real one does, and verifies only if all its steps were right. It proves nothing.
#pragma once

#include <cstddef>
#include <cstdio>
#include <memory>
#include <string>

#include "pointmill/engine.hpp"

namespace pointmill::cli {

class SampleCircuit {
 public:
  /// It has at least 4 wires, and two entries in each row of A and of B.
  SampleCircuit(Engine& engine, Group g1, std::size_t wires, std::uint64_t seed,
                Distribution distribution);

  /// Of the `.zkey`, a temporary file with no name of its own.
  [[nodiscard]] std::string path() const;
  [[nodiscard]] const Bytes& witness() const { return witness_; }  ///< Big-endian.

 private:
  struct Closer {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  void write(ByteView bytes) const;
  void write_section(std::uint32_t id, ByteView content) const;

  std::unique_ptr<std::FILE, Closer> file_;
  Bytes witness_;
};

}  // namespace pointmill::cli
