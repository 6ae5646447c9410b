// bench and demo, and that the checks of their results can fail.
#include <algorithm>

#include "host/cli/bench/provenance.hpp"
#include "host/cli/bench/result_checks.hpp"
#include "pointmill/error.hpp"
#include "tests/cli/shell.hpp"

namespace pointmill::test {
namespace {

Lines operations(const json& object) {
  Lines names;
  for (const json& result : object["results"]) names.push_back(result["op"]);
  return names;
}

}  // namespace

TEST_CASE("bench runs every operation", "[backends]") {
  for (const Backend backend : backends()) {
    const json all = Shell(backend).object("pointmill bench --log2n 4 --repeat 1 --json");
    for (const json& result : all["results"]) {
      CHECK(result.contains("copy_ns_per_item") == (backend == Backend::cuda));
      CHECK((result.value("kernel_ns_per_item", 0.0) > 0) == (backend == Backend::cuda));
    }
    CHECK(operations(all) == Lines{"hash", "decompress", "subgroup", "validate", "msm", "encode",
                                   "decode", "pairing", "signatures", "ntt", "prove"});
  }
}

TEST_CASE("bench reports one operation") {
  const Shell shell(Backend::scalar);
  const json result = shell.object(
      "pointmill bench msm --log2n 5 --repeat 3 --threads 1 --batch 3 --precompute 1M "
      "--distribution small --window-bits 3 --json");
  CHECK(result["op"] == "msm");
  CHECK(result["group"] == "bls12-381-g1");
  CHECK(result["n"] == 32);
  CHECK(result["batch"] == 3);
  CHECK(result["runs"] == 3);
  CHECK(result["backend"] == "scalar");
  CHECK(result["threads"] == 1);
  CHECK(result["ns_per_item_min"].get<double>() > 0);
  CHECK(result["ns_per_item_min"].get<double>() <= result["ns_per_item"].get<double>());
  CHECK(result["ns_per_item_max"].get<double>() >= result["ns_per_item"].get<double>());
  CHECK(result["spread"].get<double>() >= 0);
  CHECK(result["format_version"] == 1);
  CHECK(result["commit"] == json(cli::commit()));
  CHECK(result["hardware"]["cores"] == system_info().cores);
  CHECK(shell.object(
            "pointmill bench subgroup --log2n 3 --repeat 1 --method tate --json")["method"] ==
        "tate");
  CHECK(contains(shell.output("pointmill bench --log2n 0 --repeat 1 --uncompressed"), "decode"));
}

TEST_CASE("bench sweeps over sizes, threads and distributions") {
  const json all = Shell().object(
      "pointmill bench msm,decompress --log2n 1:3:2 --count 5,8 --threads 1,2 "
      "--distribution small,all-equal --repeat 1 --json");
  Lines expected;
  for (const std::string threads : {"1 ", "2 "}) {
    for (const char* what : {"decompress  ", "msm small ", "msm all-equal "}) {
      for (const char* count : {"5", "8", "2"}) expected.push_back(threads + what + count);
    }
  }
  Lines measured;
  for (const json& result : all["results"]) {
    measured.push_back(result["threads"].dump() + " " + result["op"].get<std::string>() + " " +
                       result.value("distribution", "") + " " + result["n"].dump());
  }
  CHECK(measured == expected);
  CHECK(all["format_version"] == 1);
}

TEST_CASE("bench compares back ends, and names the machine") {
  const Shell shell;
  const std::string command = "pointmill bench msm --count 8 --batch 2 --repeat 1 --backend ";
  const json results = shell.object(command + "cpu,scalar --json")["results"];
  REQUIRE(results.size() == 2);
  CHECK(results[0]["backend"] == system_info().cpu_backend);
  CHECK(results[1]["backend"] == "scalar");
  CHECK(results[1]["ns_per_run"] == 16 * results[1]["ns_per_item"].get<double>());
  CHECK(results[1]["peak_memory_bytes"] > 1 << 20);
  const std::string text = shell.output(command + "scalar");
  CHECK(text.starts_with("pointmill " + std::string(version()) + " on " + cli::processor_name()));
  CHECK(contains(text, " MiB"));
  shell.fails(command + "scalar,cuda --devices 9999", 3, {});
}

TEST_CASE("bench serves requests through a queue or one by one") {
  for (const bool coalesced : {true, false}) {
    const json result =
        Shell().object("pointmill bench requests --count 23 --request-size 5 --repeat 1 --json" +
                       std::string(coalesced ? "" : " --one-by-one"));
    CHECK(result["n"] == 23);
    CHECK(result["request_size"] == 5);
    CHECK(result["coalesced"] == coalesced);
  }
}

TEST_CASE("bench refuses a malformed sweep") {
  const Shell shell;
  for (const std::string sizes : {"5:3", "1:2:0", "1,", "1:2:3:4", "31", "-1"}) {
    shell.fails("pointmill bench --log2n " + sizes, 2, {"--log2n"});
  }
  shell.fails("pointmill bench --count 1:1000000", 2, {"--count", "1,000"});
  shell.fails("pointmill bench --distribution small,big", 2, {"big", "all-equal"});
  shell.fails("pointmill bench sign,keygen", 2, {"none of these"});
  shell.fails("pointmill bench sign", 2, {"signature"});
}

TEST_CASE("bench all covers what each group has") {
  const json all = Shell().object("pointmill bench all --group all --log2n 1 --repeat 1 --json");
  for (const Group group : built_groups()) {
    const GroupInfo& about = info(group);
    const auto ran = [&](const char* operation) {
      return std::ranges::any_of(all["results"], [&](const json& result) {
        return result["op"] == operation && result["group"] == json(about.name);
      });
    };
    CAPTURE(about.name);
    CHECK(ran("convert"));
    CHECK(ran("msm") == about.has_msm);
    CHECK(ran("map") == (about.has_msm && about.has_hash));
    CHECK(ran("verify") == about.name.starts_with("ternary"));
  }
}

TEST_CASE("bench leaves out what a group lacks") {
  require_group(Group::bn254_g1);
  const Shell shell;
  const std::string command = "pointmill bench --group bn254-g1 --log2n 3 --repeat 1 ";
  CHECK(operations(shell.object(command + "--json")) ==
        Lines{"hash", "decompress", "subgroup", "validate", "msm", "pairing", "ntt", "prove"});
  shell.fails(command + "encode", 2, {"bn254-g1"});
}

TEST_CASE("bench and demo pass their checks on every group, map and scheme") {
  const Shell shell;
  for (const Group group : built_groups()) {
    const std::string options = " --log2n 3 --json --group " + std::string(to_string(group));
    const auto bench = [&](const std::string& what, std::string_view name = "") {
      return shell.object(("pointmill bench --repeat 1 " + what).append(name).append(options));
    };
    CHECK(operations(bench("")).size() >= 4);
    if (info(group).has_hash)
      CHECK(operations(shell.object("pointmill demo" + options)).size() >= 2);
    for (const Map map : info(group).maps) {
      CHECK(bench("hash --map ", to_string(map))["map"] == json(to_string(map)));
    }
    for (const Scheme scheme : info(group).key_schemes) {
      const json all = bench("--uncompressed --scheme ", to_string(scheme));
      CHECK(all["results"].back()["op"] == "keygen");
      CHECK(all["results"].back()["scheme"] == json(to_string(scheme)));
    }
  }
}

TEST_CASE("the check of keys refuses wrong ones") {
  constexpr Group group = Group::curve25519;
  require_group(group);
  Engine engine({.backend = Backend::cpu});
  const KeyLayout layout = key_layout(group);
  const SecretBytes records = engine.keygen(group, 3);
  const auto check = [&](const cli::PublicKeys& keys) {
    cli::check_keys(engine, group, layout.scheme, 3, keys);
  };
  cli::PublicKeys keys(layout, records);
  CHECK_NOTHROW(check(keys));
  keys.strings[40] ^= 1;
  CHECK_THROWS_AS(check(keys), Error);
  SecretBytes twice = records;
  std::copy_n(records.begin(), layout.record_size(), &twice[layout.record_size()]);
  CHECK_THROWS_AS(check({layout, twice}), Error);
}

TEST_CASE("the demo runs the whole pipeline", "[backends]") {
  for (const Backend backend : backends()) {
    const std::string text = Shell(backend).output("pointmill demo --log2n 4");
    for (const char* word :
         {"hash", "encode", "decode", "3 planted bad points", "msm", "items/s"}) {
      CHECK(contains(text, word));
    }
    CHECK(contains(text, "simulator") == cli::is_simulated(to_string(backend)));
  }
}

TEST_CASE("the checks refuse wrong results") {
  constexpr Group group = Group::bls12_381_g1;
  constexpr std::size_t count = 40;
  constexpr std::uint8_t sign_flag = 0x20;
  const auto last_negated = [](Bytes points) {
    points[points.size() - point_size(group)] ^= sign_flag;
    return points;
  };
  Engine engine({.backend = Backend::cpu});
  const cli::Messages messages(count);
  const HashOptions hashing{.dst = "D"};
  Bytes points = engine.hash(group, messages.views(), hashing);
  CHECK_NOTHROW(cli::check_hashes(group, messages, hashing, points));
  CHECK_THROWS_AS(cli::check_hashes(group, messages, hashing, last_negated(points)), Error);
  CHECK_THROWS_AS(cli::check_round_trip(group, {}, points, last_negated(points)), Error);

  const Bytes elements = cli::make_elements(group, count);
  const Bytes images = engine.map(group, elements);
  CHECK_NOTHROW(cli::check_images(group, elements, {}, images));
  CHECK_THROWS_AS(cli::check_images(group, elements, {}, last_negated(images)), Error);

  const MsmOptions summing{.sums = {.batch = 2}};
  const Bytes scalars = generate_scalars(group, 2 * count);
  const Bytes sums = engine.msm(group, points, scalars, summing);
  CHECK_NOTHROW(cli::check_sums(engine, group, points, scalars, summing, sums));
  CHECK_THROWS_AS(cli::check_sums(engine, group, points, scalars, summing, last_negated(sums)),
                  Error);

  const Report clean = engine.validate(group, points);
  const auto planted = cli::plant_bad_points(engine, group, {}, points);
  CHECK_NOTHROW(cli::check_report(engine.validate(group, points), count, planted));
  CHECK_THROWS_AS(cli::check_report(clean, count, planted), Error);
  CHECK_THROWS_AS(cli::check_report(clean, count + 1, {}), Error);
}

}  // namespace pointmill::test
