// Commits to EIP-4844 blobs.
//
//     commit_blob trusted_setup.txt BLOB...
//
// A blob is 4096 big-endian scalars, as raw bytes or one hex number a line. The setup is validated
// and prepared once; after that only scalars travel.
#include <cstdio>
#include <exception>
#include <pointmill/pointmill.hpp>

int main(int argc, char** argv) try {
  if (argc < 3) {
    std::fputs("usage: commit_blob trusted_setup.txt BLOB...\n", stderr);
    return 2;
  }

  pointmill::Engine engine;
  const auto setup = pointmill::open_points(argv[1], {.section = "g1_lagrange"});
  const pointmill::Bases bases = engine.prepare(*setup, {.precompute_bytes = 16 << 20});

  for (int i = 2; i < argc; ++i) {
    // The EIP refuses scalars of r and above, and keeps a blob in bit-reversed order.
    const auto blob = pointmill::read_scalars(argv[i], {.group = bases.group(), .strict = true});
    const pointmill::Bytes commitment =
        engine.msm(bases, blob.bytes, {.scalars = {.format = blob.format, .bit_reverse = true}});

    for (const unsigned byte : commitment) std::printf("%02x", byte);
    std::putchar('\n');
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "commit_blob: %s\n", error.what());
  return 1;
}
