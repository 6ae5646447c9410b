#include "host/jobs/verify/ceremony/chain.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <utility>

#include "host/formats/containers/snarkjs/contributions.hpp"
#include "host/formats/wording.hpp"
#include "host/jobs/arguments.hpp"
#include "host/jobs/verify/ceremony/blake2b.hpp"
#include "host/jobs/verify/ceremony/draws.hpp"
#include "host/types/bytes.hpp"
#include "host/types/hex.hpp"
#include "host/types/pairing_groups.hpp"
#include "kernels/api/sha256.hpp"
#include "pointmill/error.hpp"

namespace pointmill::jobs {
namespace {

using formats::ContributionRecord;

/// A secret's value in the file, and its place among a record's points.
struct CeremonyValue {
  formats::Slice in_file;
  std::size_t in_record;
  std::size_t secret;
};

/// The points of a record, which are all valid and finite.
struct RecordPoints {
  std::vector<Point> g1;
  std::vector<Point> g2;

  [[nodiscard]] std::size_t secrets() const { return g1.size() / 3; }
  [[nodiscard]] const Point& s(std::size_t secret) const { return g1[secrets() + (2 * secret)]; }
  [[nodiscard]] const Point& sx(std::size_t secret) const {
    return g1[secrets() + (2 * secret) + 1];
  }
  [[nodiscard]] const Point& tx(std::size_t secret) const {
    return g2[g2.size() - secrets() + secret];
  }
  [[nodiscard]] const Point& operator[](const CeremonyValue& value) const {
    return (info(value.in_file.group).degree == 1 ? g1 : g2)[value.in_record];
  }
};

class Chain {
 public:
  explicit Chain(Inspection& inspection)
      : inspection_(inspection),
        calculator_(inspection.calculator),
        ceremony_(inspection.structure.ceremony.value()),
        g1_(g1_of(inspection.file.group())),
        g2_(g2_of(g1_)),
        all_(formats::parse_contributions(ceremony_, g1_, g2_, inspection.file.name())) {}

  void check() {
    refuse_long_beacons();
    if (all_.records.empty()) {
      return inspection_.fail(
          Check::contributions,
          formats::concat("nobody has contributed: run `snarkjs ",
                          ceremony_.of_key ? "zkey" : "powersoftau", " contribute`"));
    }
    if (std::ranges::all_of(all_.records,
                            [](const auto& each) { return each.beacon.has_value(); })) {
      inspection_.fail(Check::known_secret,
                       "every contribution is a beacon, whose secrets are public, so anyone can "
                       "forge proofs");
    }
    const std::vector<std::optional<RecordPoints>> points = read_points();
    for (std::size_t i = 0; i < points.size(); ++i) {
      const std::optional<RecordPoints>& own = points[i];
      const std::optional<Bytes> hash = own ? published_hash(all_.records[i], *own) : std::nullopt;
      inspection_.findings.contributions.push_back(
          {all_.records[i].name, hash ? hex_of(*hash) : "", all_.records[i].beacon.has_value()});
      if (!own) faults_[i] = "has a point that is invalid or infinity";
      if (own && !hash) faults_[i] = "has an impossible hash state";
      if (own && valid_.size() == i) valid_.push_back(*own);
    }
    check_proofs();
    for (const auto& [index, fault] : faults_) {
      inspection_.fail(
          Check::contributions, {"contributions"}, index,
          formats::concat("contribution ", index + 1, " of ", points.size(), " ", fault));
    }
    if (valid_.size() == points.size()) check_end();
  }

  /// The last record's response hash, and the challenge that it stores.
  [[nodiscard]] std::optional<std::pair<Bytes, ByteView>> last_hashes() const {
    if (all_.records.empty()) return std::nullopt;
    const std::optional<RecordPoints> points = read_points().back();
    const auto response = points ? published_hash(all_.records.back(), *points) : std::nullopt;
    if (!response) return std::nullopt;
    return std::pair(*response, all_.records.back().hash);
  }

 private:
  [[nodiscard]] std::vector<CeremonyValue> values() const {
    if (ceremony_.of_key) return {{{"header_g1", g1_, 2}, 0, 0}};
    return {{{"tau_g1", g1_, 1}, 0, 0},
            {{"alpha_tau_g1", g1_}, 1, 1},
            {{"beta_tau_g1", g1_}, 2, 2},
            {{"tau_g2", g2_, 1}, 0, 0},
            {{"beta_g2", g2_}, 1, 2}};
  }

  void refuse_long_beacons() const {
    const unsigned limit = std::min(inspection_.options.structure.beacon_limit, 63U);
    for (std::size_t i = 0; i < all_.records.size(); ++i) {
      const auto& beacon = all_.records[i].beacon;
      if (!beacon || beacon->log2_iterations <= limit) continue;
      throw Error(
          ErrorKind::input,
          formats::concat(inspection_.file.name(), ": contribution ", i + 1, " is a beacon of 2^",
                          beacon->log2_iterations, " iterations, and the limit is 2^", limit,
                          "; --beacon-limit raises it, up to 63"));
    }
  }

  [[nodiscard]] std::vector<std::optional<RecordPoints>> read_points() const {
    std::vector<std::optional<RecordPoints>> found(all_.records.size(), RecordPoints{});
    const auto read = [&](Group group, auto bytes, auto points) {
      Bytes records;
      for (const ContributionRecord& record : all_.records) append(records, record.*bytes);
      const auto decoded = calculator_.read(group, records, {Encoding::snarkjs});
      for (std::size_t i = 0; i < decoded.size(); ++i) {
        std::optional<RecordPoints>& own = found[i / (decoded.size() / found.size())];
        const std::optional<Point>& point = decoded[i];
        if (!point || point->is_infinity()) {
          own.reset();
        } else if (own) {
          ((*own).*points).push_back(*point);
        }
      }
    };
    read(g1_, &ContributionRecord::g1, &RecordPoints::g1);
    read(g2_, &ContributionRecord::g2, &RecordPoints::g2);
    return found;
  }

  /// How a .zkey's log grows by a record.
  static Blake2b& add_to_log(Blake2b& log, const ContributionRecord& record,
                             const RecordPoints& points) {
    for (const Point& point : points.g1) log.add(point.record);
    return log.add(points.tx(0).record).add(record.hash);
  }

  /// Computed from the record's points. A stored challenge would prove nothing, as it can be
  /// copied.
  [[nodiscard]] std::optional<Bytes> published_hash(const ContributionRecord& record,
                                                    const RecordPoints& points) const {
    std::optional<Blake2b> hash = ceremony_.of_key ? Blake2b() : Blake2b::resume(record.hash_state);
    if (!hash) return std::nullopt;
    if (ceremony_.of_key) return add_to_log(*hash, record, points).digest();
    for (std::size_t k = 0; k < 3; ++k) hash->add(points.s(k).record).add(points.sx(k).record);
    for (std::size_t k = 0; k < 3; ++k) hash->add(points.tx(k).record);
    return hash->digest();
  }

  [[nodiscard]] Bytes first_challenge() const {
    const auto& challenges = ceremony_curve(g1_).first_challenges;
    const unsigned power = ceremony_.ceremony_power;
    if (power < challenges.size() && power >= ceremony_.power)
      return hex_constant(challenges[power]);
    throw Error(
        ErrorKind::input,
        formats::concat(inspection_.file.name(), ": section 1: no snarkjs ceremony of power ",
                        power, " gives a file of power ", ceremony_.power));
  }

  /// The point T of each secret of each record, which binds its proof to all that came before.
  std::vector<Point> challenge_points() {
    std::vector<Point> points;
    Blake2b log = Blake2b().add(all_.circuit_hash);
    Bytes challenge = ceremony_.of_key ? Bytes() : first_challenge();
    for (std::size_t i = 0; i < valid_.size(); ++i) {
      const ContributionRecord& record = all_.records[i];
      for (std::size_t k = 0; k < valid_[i].secrets(); ++k) {
        Blake2b hash = ceremony_.of_key
                           ? log
                           : Blake2b().add(Bytes{static_cast<std::uint8_t>(k)}).add(challenge);
        const Bytes digest = hash.add(valid_[i].s(k).record).add(valid_[i].sx(k).record).digest();
        if (ceremony_.of_key && !std::ranges::equal(digest, record.hash)) {
          faults_.emplace(i,
                          "has a transcript that is not that of the circuit hash and the "
                          "contributions before it");
        }
        points.push_back(DigestDraws(digest).curve_point(calculator_, g2_));
      }
      add_to_log(log, record, valid_[i]);
      challenge.assign(record.hash.begin(), record.hash.end());
    }
    return clear_cofactors(calculator_, points);
  }

  void check_proofs() {
    if (valid_.empty()) return;
    const std::vector<Point> challenges = challenge_points();
    const std::size_t secrets = valid_[0].secrets();
    const RecordPoints start{std::vector(secrets, calculator_.generator(g1_)),
                             std::vector(secrets, calculator_.generator(g2_))};
    std::vector<PairingEquation> equations;
    for (std::size_t i = 0; i < valid_.size(); ++i) {
      const RecordPoints& before = i == 0 ? start : valid_[i - 1];
      const RecordPoints& own = valid_[i];
      const Point* const t = &challenges[i * secrets];
      for (std::size_t k = 0; k < secrets; ++k) {
        equations.push_back(same_ratio(own.s(k), own.sx(k), t[k], own.tx(k)));
      }
      for (const CeremonyValue& value : values()) {
        const std::size_t k = value.secret;
        equations.push_back(value.in_file.group == g1_
                                ? same_ratio(before[value], own[value], t[k], own.tx(k))
                                : same_ratio(own.s(k), own.sx(k), before[value], own[value]));
      }
      const auto& beacon = all_.records[i].beacon;
      if (beacon && !follows_from(*beacon, own))
        faults_.emplace(i, "does not follow from its beacon");
    }
    const std::size_t each = equations.size() / valid_.size();
    for (const std::uint32_t failed : calculator_.failing(equations)) {
      faults_.emplace(failed / each, failed % each < secrets ? "fails its proof of knowledge"
                                                             : "does not build on the one before");
    }
  }

  [[nodiscard]] bool follows_from(const formats::Beacon& beacon, const RecordPoints& points) const {
    kernels::Sha256Digest digest = kernels::sha256(beacon.value);
    for (std::uint64_t done = 1; done >> beacon.log2_iterations == 0; ++done) {
      if (done % (1U << 16) == 0) inspection_.context.listener.poll();
      digest = kernels::sha256(digest);
    }
    DigestDraws draws(digest);
    std::vector<kernels::Fr> secrets;
    std::vector<Point> s;
    while (secrets.size() < points.secrets()) secrets.push_back(draws.scalar(g1_));
    while (s.size() < points.secrets()) s.push_back(draws.curve_point(calculator_, g1_));
    s = clear_cofactors(calculator_, s);
    for (std::size_t k = 0; k < s.size(); ++k) {
      if (s[k] != points.s(k) || calculator_.combination({{secrets[k], s[k]}}) != points.sx(k)) {
        return false;
      }
    }
    return true;
  }

  void check_end() {
    for (const CeremonyValue& value : values()) {
      if (!ceremony_.of_key && ceremony_.power == 0 && value.secret == 0)
        continue;  // It has no tau.
      const std::optional<Point> point = inspection_.point(value.in_file);
      if (!point) {
        inspection_.skip(Check::contributions);
      } else if (*point != valid_.back()[value]) {
        inspection_.fail(Check::contributions, value.in_file, 0,
                         "the last contribution does not end at this point");
      }
    }
  }

  Inspection& inspection_;
  const Calculator& calculator_;
  const formats::Ceremony& ceremony_;
  Group g1_;
  Group g2_;
  formats::Contributions all_;
  std::vector<RecordPoints> valid_;  ///< Of the records before the first with a bad point.
  std::map<std::size_t, std::string_view> faults_;  ///< The first one of each record.
};

/// The hash of some sections in the given order, if the pass meets them in that order.
struct SectionsHash {
  Blake2b hash;
  std::uint64_t hashed = 0;

  void follow(WeightedSums& sums, const formats::Slice& section, std::uint64_t start) {
    const std::size_t size = transfer_format(section.group).stride;
    sums.add_reader(section, [this, start, size](std::uint64_t first, ByteView records) {
      if (start + first != hashed) return;
      hash.add(records);
      hashed += records.size() / size;
    });
  }
};

}  // namespace

void check_contributions(Inspection& inspection) {
  if (inspection.structure.ceremony) Chain(inspection).check();
}

Conclusion plan_last_challenge_check(Inspection& inspection, WeightedSums& sums) {
  const std::optional<formats::Ceremony>& ceremony = inspection.structure.ceremony;
  if (!ceremony || ceremony->of_key || ceremony->power != ceremony->ceremony_power) return [] {};
  const auto hashes = Chain(inspection).last_hashes();
  if (!hashes) return [] {};
  inspection.need_all_points.insert(Check::contributions);

  std::vector<formats::Slice> sections;
  sections.reserve(inspection.structure.powers.size() + 1);
  for (const formats::Powers& powers : inspection.structure.powers)
    sections.push_back(powers.points);
  sections.push_back({"beta_g2", g2_of(g1_of(inspection.file.group()))});
  const auto state = std::make_shared<SectionsHash>(SectionsHash{Blake2b().add(hashes->first)});
  std::uint64_t total = 0;
  for (const formats::Slice& section : sections) {
    state->follow(sums, section, std::exchange(total, total + section.count));
  }
  return [&inspection, state, sections, stored = hashes->second] {
    std::uint64_t end = 0;
    for (const formats::Slice& section : sections) {
      end += section.count;
      if (state->hashed >= end) continue;
      // The file has its sections in another order.
      WeightedSums again(inspection.context);
      state->follow(again, section, end - section.count);
      again.compute(inspection.file, inspection.bits_of_round());
    }
    if (std::ranges::equal(state->hash.digest(), stored)) return;
    inspection.fail(Check::contributions,
                    "the file's powers are not those that the last contribution hashed");
  };
}

}  // namespace pointmill::jobs
