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
  Report texts;
  std::vector<pointmill_section> section_list;
  std::vector<pointmill_invalid_point> invalid_list;
  std::vector<std::uint32_t> check_list;
  std::vector<std::uint32_t> not_checked_list;
  std::vector<pointmill_problem> problem_list;
  std::vector<const char*> note_list;
  std::vector<pointmill_contribution> contribution_list;
  std::vector<pointmill_deposit> deposit_list;
};

pointmill_section c_section(const SectionReport& each) {
  return {.name = each.section.name.c_str(),
          .group = c_string(to_string(each.section.group)),
          .count = each.count,
          .invalid_count = each.invalid_count,
          .infinity_count = each.infinity_count,
          .infinity_allowed = each.section.infinity_allowed};
}

pointmill_problem c_problem(const Problem& problem) {
  return {.message = problem.message.c_str(),
          .section = problem.section.c_str(),
          .index = problem.index.value_or(0),
          .check = constant_of(problem.check),
          .has_index = problem.index.has_value()};
}

pointmill_contribution c_contribution(const Contribution& each) {
  return {.name = {each.name.c_str(), each.name.size()},
          .hash = each.hash.c_str(),
          .beacon = each.beacon};
}

pointmill_deposit c_deposit(const Deposit& deposit) {
  return {.public_key = deposit.public_key.c_str(),
          .network = deposit.network.c_str(),
          .withdrawal_address = deposit.withdrawal_address.c_str(),
          .amount_gwei = deposit.amount_gwei};
}

const char* c_note(const std::string& note) { return note.c_str(); }

/// Fills `list` with each item's C form, and returns its start.
template <class Converted, class Item, class Convert>
const Converted* keep_list(std::vector<Converted>& list, const std::vector<Item>& items,
                           Convert convert) {
  list.reserve(items.size());
  for (const Item& item : items) list.push_back(convert(item));
  return list.data();
}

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

pointmill_report* new_report(Report given) {
  auto owned = std::make_unique<OwnedReport>();
  const Report& report = owned->texts = std::move(given);
  static_cast<pointmill_report&>(*owned) = {
      .count = report.count,
      .invalid_count = report.invalid_count,
      .infinity_count = report.infinity_count,
      .sections = keep_list(owned->section_list, report.sections, c_section),
      .section_count = report.sections.size(),
      .invalid = keep_list(owned->invalid_list, report.invalid, c_point),
      .listed_count = report.invalid.size(),
      .backend = report.backend.c_str(),
      .method = constant_of(report.method),
      .soundness_bits = report.soundness_bits,
      .error_log2 = report.error_log2,
      .valid = report.valid(),
      .checks = keep_list(owned->check_list, report.checks, constant_of<Check>),
      .check_count = report.checks.size(),
      .not_checked = keep_list(owned->not_checked_list, report.not_checked, constant_of<Check>),
      .not_checked_count = report.not_checked.size(),
      .problems = keep_list(owned->problem_list, report.problems, c_problem),
      .problem_count = report.problems.size(),
      .notes = keep_list(owned->note_list, report.notes, c_note),
      .note_count = report.notes.size(),
      .contributions = keep_list(owned->contribution_list, report.contributions, c_contribution),
      .contribution_count = report.contributions.size(),
      .deposits = keep_list(owned->deposit_list, report.deposits, c_deposit),
      .deposit_count = report.deposits.size()};
  owned->texts.invalid =
      std::vector<InvalidPoint>();  // It may be long, and nothing points into it.
  return owned.release();
}

}  // namespace pointmill::c_api

using namespace pointmill::c_api;

const uint8_t* pointmill_buffer_data(const pointmill_buffer* buffer) { return view(buffer).data(); }
size_t pointmill_buffer_size(const pointmill_buffer* buffer) { return view(buffer).size(); }
void pointmill_buffer_free(pointmill_buffer* buffer) { delete buffer; }
void pointmill_report_free(pointmill_report* report) { delete static_cast<OwnedReport*>(report); }
