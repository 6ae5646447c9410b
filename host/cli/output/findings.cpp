#include "host/cli/output/findings.hpp"

#include <cstddef>

#include "host/cli/output/printing.hpp"
#include "host/cli/output/text.hpp"

namespace pointmill::cli {
namespace {

constexpr std::size_t most_shown = 10;

std::string_view meaning(Reason reason, const Section& section) {
  switch (reason) {
    case Reason::bad_encoding:
      return "malformed: a wrong length, digit or flag, or a coordinate out of range";
    case Reason::not_on_curve:
      return "no such point on the curve";
    case Reason::not_in_subgroup:
      return "on the curve, outside the prime-order subgroup";
    case Reason::infinity:
      return section.name.empty() ? "no key, and often zeroed bytes; --allow-infinity accepts it"
                                  : "an honest file has none here";
    case Reason::no_representative:
      return "the scheme has no string for it; keygen makes points that have one";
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

Json as_json(const InvalidPoint& point, const Section& section) {
  Json object;
  object["index"] = point.index;
  if (!section.name.empty()) object["section"] = section.name;
  if (point.line != 0) object["line"] = point.line;
  object["reason"] = to_string(point.reason);
  return object;
}

Json as_json(Check check) { return to_string(check); }

Json as_json(const SectionReport& report) {
  Json object;
  if (!report.section.name.empty()) object["name"] = report.section.name;
  object["group"] = to_string(report.section.group);
  object["count"] = report.count;
  object["invalid_count"] = report.invalid_count;
  object["infinity_count"] = report.infinity_count;
  return object;
}

Json as_json(const Problem& problem) {
  Json object;
  object["check"] = to_string(problem.check);
  if (!problem.section.empty()) object["section"] = problem.section;
  if (problem.index) object["index"] = *problem.index;
  object["message"] = problem.message;
  return object;
}

Json as_json(const Contribution& contribution) {
  return {
      {"name", contribution.name}, {"hash", contribution.hash}, {"beacon", contribution.beacon}};
}

Json as_json(const Deposit& deposit) {
  const std::string& address = deposit.withdrawal_address;
  return {{"public_key", deposit.public_key},
          {"network", deposit.network},
          {"amount_gwei", deposit.amount_gwei},
          {"withdrawal_address", address.empty() ? Json() : Json(address)}};
}

template <class Element>
Json as_json(const std::vector<Element>& elements) {
  Json array = Json::array();
  for (const Element& element : elements) array.push_back(as_json(element));
  return array;
}

}  // namespace

std::string as_line(const InvalidPoint& point, const Section& section) {
  return concat("  ", printable(section.name), section.name.empty() ? "" : ", ", "index ",
                std::to_string(point.index),
                point.line == 0 ? "" : ", line " + std::to_string(point.line), ": ",
                to_string(point.reason), " (", meaning(point.reason, section), ")\n");
}

Checks Findings::collect(Checks checks) {
  checks.on_invalid = [this](const InvalidPoint& point, const Section& section) {
    add(point, section);
  };
  return checks;
}

void Findings::add(const InvalidPoint& point, const Section& section) {
  if (json_) all_.add(as_json(point, section));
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

void Findings::write_report(const TextSink& sink, const Report& report, const Json& details) const {
  Json object{{"valid", report.valid()},
              {"count", report.count},
              {"invalid_count", report.invalid_count},
              {"infinity_count", report.infinity_count},
              {"backend", report.backend},
              {"method", to_string(report.method)},
              {"soundness_bits", report.soundness_bits},
              {"error_log2", report.error_log2}};
  if (!details.empty()) object.update(details);
  object["checks"] = as_json(report.checks);
  object["not_checked"] = as_json(report.not_checked);
  object["problems"] = as_json(report.problems);
  object["note"] = join(report.notes, " ");
  object["contributions"] = as_json(report.contributions);
  if (!report.deposits.empty()) object["deposits"] = as_json(report.deposits);
  object["sections"] = as_json(report.sections);
  write_json(sink, object, {{"invalid", &all_}});
}

void Findings::print_report(const Report& report, const Json& details) const {
  write_report(print, report, details);
  print("\n");
}

std::string verdict(const std::string& name, const Report& report, std::string_view noun) {
  const std::string start = printable(name) + ": ";
  if (report.valid()) return start + counted(report.count, concat("valid ", noun));
  if (report.invalid_count == 0) {
    return concat(start, "invalid, with ", counted(report.problems.size(), "problem"),
                  " in its structure");
  }
  return concat(start, with_commas(report.invalid_count), " of ", counted(report.count, noun),
                report.invalid_count == 1 ? " is" : " are", " invalid");
}

}  // namespace pointmill::cli
