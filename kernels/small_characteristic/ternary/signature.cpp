// The signature of section 7 of Barreto and Kim, on the `scalar` back end's steps.
#include "kernels/api/ternary_signature.hpp"
#include "kernels/api/worker.hpp"
#include "kernels/small_characteristic/ternary/pairing.hpp"

namespace pointmill::kernels {
namespace {

using pointmill::ternary::Verdict;

constexpr PointFormat key_format{Encoding::native, Form::uncompressed};
constexpr PointFormat signature_format{Encoding::ternary_compressed, Form::compressed};

template <class Curve>
class Signer {
  using Point = ternary::StoredPoint<Curve>;

 public:
  /// Compares with r = (3^m + 3^((m + 1) / 2) + 1) / cofactor.
  static bool is_secret(ByteView integer) {
    ternary::Natural order;
    for (unsigned place = Curve::m + 1; place-- > 0;) {
      order.multiply_add(3, place == Curve::m || place == (Curve::m + 1) / 2 || place == 0 ? 1 : 0);
    }
    order.divide<Curve::cofactor>();
    std::array<u8, Curve::element_size> limit{};
    order.write(limit.data(), limit.size());
    return std::ranges::lexicographical_compare(integer, limit) &&
           !ternary::Natural(integer.data(), integer.size()).is_zero();
  }

  Bytes public_key(ByteView secret) const { return times(steps().generator(), secret, key_format); }

  Bytes sign(ByteView secret, ByteView message, std::string_view dst) const {
    return times(hash(message, dst), secret, signature_format);
  }

  Verdict verify(ByteView public_key, ByteView message, ByteView signature,
                 std::string_view dst) const {
    const std::optional<Point> key = read_member(public_key, key_format);
    if (!key) return Verdict::bad_public_key;
    const std::optional<Point> claim = read_member(signature, signature_format);
    if (!claim) return Verdict::bad_signature;
    const bool agree = ternary::pairing<Curve>(only(steps().generator()), *claim) ==
                       ternary::pairing<Curve>(*key, only(hash(message, dst)));
    return agree ? Verdict::valid : Verdict::mismatch;
  }

 private:
  static Point& only(const Points& points) { return *reinterpret_cast<Point*>(points.data()); }

  PointSteps& steps() const { return worker_->point_steps(Curve::group); }

  Points hash(ByteView message, std::string_view dst) const {
    return worker_->hash_steps(Curve::group)
        .hash({{message.begin(), message.end()}, {message.size()}}, dst, Map::map3group,
              Construction::random_oracle);
  }

  /// Not by the `multiply` step, as r has 259 bits where m = 163.
  Bytes times(const Points& point, ByteView secret, const PointFormat& format) const {
    ternary::Natural integer(secret.data(), secret.size());
    only(point) = ternary::multiple(only(point), &integer, secret.size());
    return steps().write(point, format);
  }

  /// Nothing unless the record is a point of order r.
  std::optional<Point> read_member(ByteView record, PointFormat format) const {
    format.stride = record.size();
    const Points point = steps().allocate(1);
    if (steps().read(record, format, point).front() != ReadStatus::finite) return std::nullopt;
    if (!steps().exact_test(point).empty()) return std::nullopt;
    return only(point);
  }

  std::unique_ptr<Worker> worker_ = make_worker(TargetId::scalar);
};

template <class Use>
auto with_signer(Group group, const Use& use) {
  return ternary::with_curve(group, [&]<class Curve>(Curve) { return use(Signer<Curve>()); });
}

}  // namespace

bool is_ternary_secret(Group group, ByteView integer) {
  return with_signer(group, [&](const auto& signer) { return signer.is_secret(integer); });
}

Bytes ternary_public_key(Group group, ByteView secret) {
  return with_signer(group, [&](const auto& signer) { return signer.public_key(secret); });
}

Bytes ternary_sign(Group group, ByteView secret, ByteView message, std::string_view dst) {
  return with_signer(group, [&](const auto& signer) { return signer.sign(secret, message, dst); });
}

Verdict ternary_verify(Group group, ByteView public_key, ByteView message, ByteView signature,
                       std::string_view dst) {
  return with_signer(group, [&](const auto& signer) {
    return signer.verify(public_key, message, signature, dst);
  });
}

}  // namespace pointmill::kernels
