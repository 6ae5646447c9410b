// The C API's pairing checks and BLS signatures.
#include "host/c_api/call.hpp"
#include "host/c_api/results.hpp"

using namespace pointmill;
using namespace pointmill::c_api;

pointmill_status pointmill_check_pairings(pointmill_engine* engine, const char* group,
                                          const void* g1, size_t g1_size, const void* g2,
                                          size_t g2_size, const uint64_t* lengths,
                                          size_t product_count, const pointmill_options* options,
                                          pointmill_buffer** verdicts, pointmill_error** error) {
  return call(engine, options, verdicts, error, [&](Engine& mill, const CallOptions& chosen) {
    const auto listed = array_of(lengths, product_count, "lengths");
    PairingOptions pairing = chosen.pairing();
    pairing.lengths.assign(listed.begin(), listed.end());
    const std::vector<bool> holds = mill.check_pairings(
        group_named(group), bytes_of(g1, g1_size, "g1"), bytes_of(g2, g2_size, "g2"), pairing);
    return new_buffer(Bytes(holds.begin(), holds.end()));
  });
}

pointmill_status pointmill_verify_signatures(pointmill_engine* engine, const void* keys,
                                             size_t keys_size, const pointmill_bytes* messages,
                                             size_t message_count, const void* signatures,
                                             size_t signatures_size, const void* dst,
                                             size_t dst_size, const pointmill_options* options,
                                             pointmill_report** report, pointmill_error** error) {
  return call(engine, options, report, error, [&](Engine& mill, const CallOptions& chosen) {
    return new_report(mill.verify_signatures(
        bytes_of(keys, keys_size, "keys"), messages_of(messages, message_count),
        bytes_of(signatures, signatures_size, "signatures"), chosen.signatures(dst, dst_size)));
  });
}

pointmill_status pointmill_verify_aggregate(pointmill_engine* engine, const void* keys,
                                            size_t keys_size, const pointmill_bytes* messages,
                                            size_t message_count, const void* signature,
                                            size_t signature_size, const void* dst, size_t dst_size,
                                            const pointmill_options* options, bool* valid,
                                            pointmill_error** error) {
  return call(engine, options, valid, error, [&](Engine& mill, const CallOptions& chosen) {
    return mill.verify_aggregate(
        bytes_of(keys, keys_size, "keys"), messages_of(messages, message_count),
        bytes_of(signature, signature_size, "signature"), chosen.signatures(dst, dst_size));
  });
}

pointmill_status pointmill_verify_fast_aggregate(pointmill_engine* engine, const void* keys,
                                                 size_t keys_size, const void* message,
                                                 size_t message_size, const void* signature,
                                                 size_t signature_size, const void* dst,
                                                 size_t dst_size, const pointmill_options* options,
                                                 bool* valid, pointmill_error** error) {
  return call(engine, options, valid, error, [&](Engine& mill, const CallOptions& chosen) {
    return mill.verify_fast_aggregate(
        bytes_of(keys, keys_size, "keys"), text_of(message, message_size, "message"),
        bytes_of(signature, signature_size, "signature"), chosen.signatures(dst, dst_size));
  });
}
