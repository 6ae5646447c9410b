// EIP-4844 commitments: MSMs with the options that the EIP fixes.
#include <algorithm>

#include "host/formats/point_file.hpp"
#include "host/jobs/arguments.hpp"
#include "pointmill/engine.hpp"
#include "pointmill/error.hpp"

namespace pointmill {

Bases Engine::prepare_blob_setup(const std::string& path) {
  const auto file = formats::open_file(path);
  const auto refuse = [&](const std::string& cause) {
    throw Error(ErrorKind::input, file->name() + ": " + cause);
  };
  const auto& forms = file->structure().lagrange;
  if (forms.empty() || forms.front().points.section != "g1_lagrange") {
    refuse("this is not an Ethereum KZG setup with its points in Lagrange form");
  }
  const Checks checks{.reject_infinity = true};
  Bases setup = prepare(*file->reread(forms.front().points), {.checks = checks});

  // The right points in another order would give wrong commitments, and nothing later would tell.
  const Report report = validate(*file, {.checks = checks});
  if (report.invalid_count != 0) {
    throw InvalidPoints(file->name() + ": the setup has invalid points; validate lists them",
                        report);
  }
  for (const Problem& problem : report.problems) {
    if (problem.check != Check::known_secret) refuse(problem.section + ": " + problem.message);
  }
  if (std::ranges::count(report.checks, Check::lagrange) == 0) {
    refuse("it lacks the powers against which its Lagrange points are checked");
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
