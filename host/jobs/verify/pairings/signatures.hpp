// Verifies BLS signatures: batches of them, and aggregates.
#pragma once

#include <span>
#include <string_view>

#include "host/jobs/context.hpp"
#include "pointmill/pairing.hpp"

namespace pointmill::jobs {

Report verify_signatures(Context& context, ByteView keys,
                         std::span<const std::string_view> messages, ByteView signatures,
                         const SignatureOptions& options);
Report verify_signatures(Context& context, PointSource& keys, MessageSource& messages,
                         PointSource& signatures, const SignatureOptions& options);

bool verify_aggregate(Context& context, ByteView keys, std::span<const std::string_view> messages,
                      ByteView signature, const SignatureOptions& options);
bool verify_fast_aggregate(Context& context, ByteView keys, std::string_view message,
                           ByteView signature, const SignatureOptions& options);

}  // namespace pointmill::jobs
