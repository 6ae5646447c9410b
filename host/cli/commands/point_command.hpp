// What the commands share that need one list of valid points: convert, encode and msm.
#pragma once

#include <string>

#include "host/cli/commands/command.hpp"
#include "host/cli/commands/point_input.hpp"
#include "host/cli/output/findings.hpp"

namespace pointmill::cli {

class PointCommand : public Command {
 public:
  /// Invalid points are listed in place of a result.
  ExitCode run(Session& session) final;

 protected:
  struct Work {
    Session& session;
    const PointInput& input;
    PointFile& points;
    Findings& findings;
    ItemWriter& items;
  };

  /// Adds the options that say how the points are read and checked.
  void add_point_options(CLI::App& app, Checks& checks, Membership& membership);

  std::string path;
  PointFileOptions reading;
  ItemOptions output;

 private:
  /// Comes before the file is opened.
  virtual void prepare() {}
  /// Writes the items and delivers them.
  virtual void use(const Work& work) = 0;
};

}  // namespace pointmill::cli
