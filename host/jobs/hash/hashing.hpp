// Jobs that turn messages, field elements or uniform strings into points.
#pragma once

#include <span>
#include <string_view>

#include "host/jobs/context.hpp"

namespace pointmill::jobs {

void hash(Context& context, Group group, std::span<const std::string_view> messages,
          const Sink& sink, const HashOptions& options);
void hash(Context& context, Group group, MessageSource& messages, const Sink& sink,
          const HashOptions& options);

void map(Context& context, Group group, ByteView elements, const Sink& sink,
         const MapOptions& options);
void map(Context& context, Group group, RecordSource& elements, const Sink& sink,
         const MapOptions& options);

void decode(Context& context, Group group, ByteView strings, const Sink& sink,
            const DecodeOptions& options);
void decode(Context& context, Group group, RecordSource& strings, const Sink& sink,
            const DecodeOptions& options);

}  // namespace pointmill::jobs
