#include "host/cli/findings.hpp"

#include <cstddef>

#include "host/cli/text.hpp"

namespace pointmill::cli {
namespace {

constexpr std::size_t most_shown = 10;

std::string_view meaning(Reason reason) {
  switch (reason) {
    case Reason::bad_encoding:
      return "wrong flags, or a coordinate out of range";
    case Reason::not_on_curve:
      return "no such point on the curve";
    case Reason::not_in_subgroup:
      return "on the curve, outside the prime-order subgroup";
    case Reason::infinity:
      return "not allowed here; zeroed bytes read as infinity";
    case Reason::no_representative:
      return "Elligator 2 has no string for it; keygen makes points that have one";
    case Reason::duplicate:
      return "the same point stands earlier in the list";
    case Reason::bad_signature:
      return "not this key's signature of this message";
    case Reason::bad_proof:
      return "no proof of these public inputs under this key";
    case Reason::bad_public_input:
      return "a public input is not below the order of the group";
  }
  return "invalid";
}

std::string as_line(const InvalidPoint& point, const Section& section) {
  return concat("  ", section.name, section.name.empty() ? "" : ", ", "index ",
                std::to_string(point.index),
                point.line == 0 ? "" : ", line " + std::to_string(point.line), ": ",
                to_string(point.reason), " (", meaning(point.reason), ")\n");
}

Json as_json(const InvalidPoint& point, const Section& section) {
  Json::Members members{{"index", point.index}};
  if (!section.name.empty()) members.emplace_back("section", section.name);
  if (point.line != 0) members.emplace_back("line", point.line);
  members.emplace_back("reason", to_string(point.reason));
  return Json::object(members);
}

Json as_json(const SectionReport& report) {
  Json::Members members{{"group", to_string(report.section.group)},
                        {"count", report.count},
                        {"invalid_count", report.invalid_count},
                        {"infinity_count", report.infinity_count}};
  if (!report.section.name.empty()) members.emplace(members.begin(), "name", report.section.name);
  return Json::object(members);
}

}  // namespace

Checks Findings::collect(Checks checks) {
  checks.on_invalid = [this](const InvalidPoint& point, const Section& section) {
    add(point, section);
  };
  return checks;
}

void Findings::add(const InvalidPoint& point, const Section& section) {
  if (json_) {
    if (!first_lines_.empty()) all_.append(", ");
    all_.append(as_json(point, section).text());
  }
  if (first_lines_.size() < most_shown) first_lines_.push_back(as_line(point, section));
}

std::string Findings::first_few(const Report& report) const {
  std::string text = join(first_lines_, "");
  if (report.invalid_count > first_lines_.size()) {
    text += concat("  and ", with_commas(report.invalid_count - first_lines_.size()),
                   " more; --json lists them all\n");
  }
  return text;
}

void Findings::print_report(const Report& report, const Json::Members& details) const {
  std::vector<Json> sections;
  sections.reserve(report.sections.size());
  for (const SectionReport& section : report.sections) sections.push_back(as_json(section));
  Json::Members members{{"valid", report.valid()},
                        {"count", report.count},
                        {"invalid_count", report.invalid_count},
                        {"infinity_count", report.infinity_count},
                        {"backend", report.backend}};
  append(members, describe_test(report));
  append(members, details);
  members.emplace_back("sections", Json::array(sections));
  print_json(members, {{"invalid", &all_}});
}

std::string verdict(const std::string& name, const Report& report) {
  if (report.valid()) return concat(name, ": ", counted(report.count, "valid point"));
  return concat(name, ": ", with_commas(report.invalid_count), " of ",
                counted(report.count, "point"), report.invalid_count == 1 ? " is" : " are",
                " invalid");
}

Json::Members describe_test(const Report& report) {
  return {{"method", to_string(report.method)},
          {"soundness_bits", report.soundness_bits},
          {"error_log2", report.error_log2}};
}

}  // namespace pointmill::cli
