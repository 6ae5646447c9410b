#include "host/c_api/results.hpp"

#include <memory>
#include <utility>

#include "host/c_api/boundary.hpp"
#include "host/c_api/constants.hpp"
#include "host/c_api/handles.hpp"

namespace pointmill::c_api {
namespace {

/// A report with what its pointers refer to.
struct OwnedReport : pointmill_report {
  std::string backend_name;
  std::vector<SectionReport> named_sections;
  std::vector<pointmill_section> section_list;
  std::vector<pointmill_invalid_point> invalid_list;
};

ByteView view(const pointmill_buffer* buffer) {
  if (buffer == nullptr) return {};
  return std::visit([](const auto& bytes) { return ByteView(bytes); }, buffer->bytes);
}

}  // namespace

pointmill_buffer* new_buffer(Bytes bytes) { return new pointmill_buffer{std::move(bytes)}; }
pointmill_buffer* new_buffer(SecretBytes bytes) { return new pointmill_buffer{std::move(bytes)}; }

pointmill_invalid_point c_point(const InvalidPoint& point) {
  return {.index = point.index,
          .line = point.line,
          .section = static_cast<std::uint32_t>(point.section),
          .reason = constant_of(point.reason)};
}

pointmill_report* new_report(const Report& report) {
  auto owned = std::make_unique<OwnedReport>();
  owned->backend_name = report.backend;
  owned->named_sections = report.sections;
  for (const SectionReport& each : owned->named_sections) {
    owned->section_list.push_back({.name = each.section.name.c_str(),
                                   .group = c_string(to_string(each.section.group)),
                                   .count = each.count,
                                   .invalid_count = each.invalid_count,
                                   .infinity_count = each.infinity_count,
                                   .infinity_allowed = each.section.infinity_allowed});
  }
  owned->invalid_list.reserve(report.invalid.size());
  for (const InvalidPoint& point : report.invalid) owned->invalid_list.push_back(c_point(point));

  static_cast<pointmill_report&>(*owned) = {.count = report.count,
                                            .invalid_count = report.invalid_count,
                                            .infinity_count = report.infinity_count,
                                            .sections = owned->section_list.data(),
                                            .section_count = owned->section_list.size(),
                                            .invalid = owned->invalid_list.data(),
                                            .listed_count = owned->invalid_list.size(),
                                            .backend = owned->backend_name.c_str(),
                                            .method = constant_of(report.method),
                                            .soundness_bits = report.soundness_bits,
                                            .error_log2 = report.error_log2};
  return owned.release();
}

}  // namespace pointmill::c_api

using namespace pointmill::c_api;

const uint8_t* pointmill_buffer_data(const pointmill_buffer* buffer) { return view(buffer).data(); }
size_t pointmill_buffer_size(const pointmill_buffer* buffer) { return view(buffer).size(); }
void pointmill_buffer_free(pointmill_buffer* buffer) { delete buffer; }
void pointmill_report_free(pointmill_report* report) { delete static_cast<OwnedReport*>(report); }
