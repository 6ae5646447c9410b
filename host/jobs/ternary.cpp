// The public face of the ternary signature: checks arguments, and draws secrets.
#include "pointmill/ternary.hpp"

#include <array>
#include <string>

#include "host/jobs/arguments.hpp"
#include "host/jobs/keys.hpp"
#include "host/types/names.hpp"
#include "kernels/api/ternary_signature.hpp"
#include "pointmill/error.hpp"

namespace pointmill::ternary {
namespace {

void require_size(Group group, const std::string& what, ByteView bytes, std::size_t size) {
  if (bytes.size() == size) return;
  throw Error(ErrorKind::input, "a " + what + " of " + std::string(info(group).name) + " has " +
                                    std::to_string(size) + " bytes, not " +
                                    std::to_string(bytes.size()));
}

void require_secret(Group group, ByteView secret_key) {
  require_size(group, "secret key", secret_key, sizes(group).secret_key);
  if (!kernels::is_ternary_secret(group, secret_key)) {
    throw Error(ErrorKind::input, "the secret key is 0, or not below the order of the group");
  }
}

void require_dst(std::string_view dst) {
  if (dst.empty()) throw Error(ErrorKind::usage, "the domain separation tag must not be empty");
}

}  // namespace

Sizes sizes(Group group) {
  jobs::require_operation(group, "the short signature",
                          [](const GroupInfo& each) { return each.name.starts_with("ternary-"); });
  const std::size_t element = info(group).element_size;
  return {element, 2 * element, 1 + element};
}

KeyPair keygen(Group group) {
  Bytes secret(sizes(group).secret_key);
  const kernels::Key key = jobs::fresh_key();
  // By rejection. At worst, where m = 97, one draw in 536 is in range.
  for (std::uint64_t block = 0; !kernels::is_ternary_secret(group, secret); ++block) {
    kernels::fill_from_key(key, block, secret);
  }
  return {secret, kernels::ternary_public_key(group, secret)};
}

Bytes public_key(Group group, ByteView secret_key) {
  require_secret(group, secret_key);
  return kernels::ternary_public_key(group, secret_key);
}

Bytes sign(Group group, ByteView secret_key, ByteView message, std::string_view dst) {
  require_secret(group, secret_key);
  require_dst(dst);
  return kernels::ternary_sign(group, secret_key, message, dst);
}

Verdict verify(Group group, ByteView public_key, ByteView message, ByteView signature,
               std::string_view dst) {
  require_size(group, "public key", public_key, sizes(group).public_key);
  require_size(group, "signature", signature, sizes(group).signature);
  require_dst(dst);
  return kernels::ternary_verify(group, public_key, message, signature, dst);
}

std::string_view to_string(Verdict verdict) {
  static constexpr auto names =
      std::to_array<std::string_view>({"valid", "bad_public_key", "bad_signature", "mismatch"});
  return name_of(verdict, names);
}

}  // namespace pointmill::ternary
