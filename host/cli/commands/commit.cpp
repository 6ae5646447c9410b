// pointmill commit.
#include "host/cli/commands/table.hpp"

namespace pointmill::cli {
namespace {

class CommitCommand : public Command {
 public:
  explicit CommitCommand(CLI::App& app) {
    add_examples(app, {"commit blob.bin --setup trusted_setup.txt",
                       "commit blobs/*.hex --setup trusted_setup.json -o commitments.hex"});
    add_inputs(app, "BLOB", "Files of one or more blobs, raw or in hex", paths_)->required();
    add_input(app, "--setup", "Ethereum's KZG setup, as text or JSON", setup_path_)->required();
    add_record_format(app, reading_.format);
    add_items_output(app, items_);
  }

  ExitCode run(Session& session) override {
    Engine& engine = session.engine();
    ItemWriter items(session, items_);
    const Bases setup = engine.prepare_blob_setup(setup_path_);
    // Blobs from many files share a batch, which is quicker than one by one.
    constexpr std::uint64_t usual_batch_bytes = std::uint64_t{16} << 20;
    const std::uint64_t limit = engine.memory_limit();
    Bytes blobs;
    for (const std::string& path : paths_) {
      const Bytes more = read_blobs(path, setup.size());
      blobs.insert(blobs.end(), more.begin(), more.end());
      if (blobs.size() >= (limit == 0 ? usual_batch_bytes : limit / 8) || &path == &paths_.back()) {
        items.write(engine.commit(setup, blobs), point_size(group));
        blobs.clear();
      }
    }
    items.deliver(group, describe(group, {}));
    return ExitCode::done;
  }

 private:
  static constexpr Group group = Group::bls12_381_g1;

  [[nodiscard]] Bytes read_blobs(const std::string& path, std::uint64_t blob_scalars) const {
    ScalarFile file = read_scalars(path, reading_);
    const std::uint64_t count = file.bytes.size() / scalar_size;
    const std::string name = input_name(path);
    if (file.format.encoding != ScalarEncoding::big_endian) {
      throw Error(ErrorKind::input, name + ": this is a witness, not a blob");
    }
    if (count == 0 || count % blob_scalars != 0) {
      throw Error(ErrorKind::input, concat(name, ": it has ", counted(count, "scalar"),
                                           ", but a blob has ", with_commas(blob_scalars)));
    }
    return std::move(file.bytes);
  }

  std::vector<std::string> paths_;
  std::string setup_path_;
  ScalarFileOptions reading_{
      .encoding = ScalarEncoding::big_endian, .group = group, .strict = true};
  ItemOptions items_;
};

}  // namespace

std::unique_ptr<Command> declare_commit(CLI::App& app) {
  return std::make_unique<CommitCommand>(app);
}

}  // namespace pointmill::cli
