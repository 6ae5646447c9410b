// The C API's signatures on the ternary curves.
#include "pointmill/ternary.hpp"

#include "host/c_api/boundary.hpp"
#include "host/c_api/constants.hpp"
#include "host/c_api/results.hpp"

using namespace pointmill;
using namespace pointmill::c_api;

namespace {

std::string_view dst_of(const void* dst, std::size_t size) {
  return dst == nullptr && size == 0 ? ternary::default_dst : text_of(dst, size, "dst");
}

}  // namespace

pointmill_status pointmill_ternary_sizes(const char* group, pointmill_signature_sizes* sizes,
                                         pointmill_error** error) {
  return producing(sizes, error, [&] {
    const ternary::Sizes found = ternary::sizes(group_named(group));
    return pointmill_signature_sizes{found.secret_key, found.public_key, found.signature};
  });
}

pointmill_status pointmill_ternary_keygen(const char* group, pointmill_buffer** key_pair,
                                          pointmill_error** error) {
  return producing(key_pair, error, [&] {
    ternary::KeyPair pair = ternary::keygen(group_named(group));
    SecretBytes both(pair.secret_key.begin(), pair.secret_key.end());
    wipe(pair.secret_key.data(), pair.secret_key.size());
    both.insert(both.end(), pair.public_key.begin(), pair.public_key.end());
    return new_buffer(std::move(both));
  });
}

pointmill_status pointmill_ternary_public_key(const char* group, const void* secret_key,
                                              size_t secret_key_size, pointmill_buffer** public_key,
                                              pointmill_error** error) {
  return producing(public_key, error, [&] {
    return new_buffer(ternary::public_key(group_named(group),
                                          bytes_of(secret_key, secret_key_size, "secret_key")));
  });
}

pointmill_status pointmill_ternary_sign(const char* group, const void* secret_key,
                                        size_t secret_key_size, const void* message,
                                        size_t message_size, const void* dst, size_t dst_size,
                                        pointmill_buffer** signature, pointmill_error** error) {
  return producing(signature, error, [&] {
    return new_buffer(
        ternary::sign(group_named(group), bytes_of(secret_key, secret_key_size, "secret_key"),
                      bytes_of(message, message_size, "message"), dst_of(dst, dst_size)));
  });
}

pointmill_status pointmill_ternary_verify(const char* group, const void* public_key,
                                          size_t public_key_size, const void* message,
                                          size_t message_size, const void* signature,
                                          size_t signature_size, const void* dst, size_t dst_size,
                                          uint32_t* verdict, pointmill_error** error) {
  // Not `producing`, whose zero after a failure would read as valid.
  return guarded(error, [&] {
    uint32_t& place = required(verdict, "verdict");
    place = POINTMILL_VERDICT_MISMATCH;
    place = constant_of(
        ternary::verify(group_named(group), bytes_of(public_key, public_key_size, "public_key"),
                        bytes_of(message, message_size, "message"),
                        bytes_of(signature, signature_size, "signature"), dst_of(dst, dst_size)));
  });
}
