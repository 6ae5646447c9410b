// EIP-4844 commitments: MSMs with the options that the EIP fixes.
#include "host/jobs/arguments.hpp"
#include "pointmill/engine.hpp"
#include "pointmill/error.hpp"
#include "pointmill/files.hpp"

namespace pointmill {

Bases Engine::prepare_blob_setup(const std::string& path) {
  constexpr std::string_view generator =
      "97f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22"
      "c6bb";
  const auto file = open_points(path, {.group = Group::bls12_381_g1, .section = "g1_lagrange"});
  Bases setup = prepare(*file, {.checks = {.reject_infinity = true}});

  // Lagrange polynomials add up to 1. Old test setups have the powers of tau in this section.
  Bytes ones(setup.size() * scalar_size);
  for (std::size_t end = scalar_size; end <= ones.size(); end += scalar_size) ones[end - 1] = 1;
  if (msm(setup, ones) != jobs::modulus_bytes(generator)) {
    throw Error(ErrorKind::input, file->name() +
                                      ": the points of g1_lagrange do not add up to the generator, "
                                      "so they are not in Lagrange form");
  }
  return setup;
}

Bytes Engine::commit(const Bases& setup, ByteView blobs) {
  if (setup.group() != Group::bls12_381_g1 || setup.size() == 0) {
    throw Error(ErrorKind::usage, "a commitment needs the bases of prepare_blob_setup");
  }
  const std::size_t count = jobs::whole_records(blobs, setup.size() * scalar_size, "blobs").count;
  if (count == 0) return {};
  return msm(setup, blobs, {.scalars = {.strict = true, .bit_reverse = true}, .batch = count});
}

}  // namespace pointmill
