// Carries out an experiment.
#pragma once

#include "experiments/cli/protocol.h"
#include "experiments/cli/result/store.h"
#include "experiments/cli/run/shard.h"

namespace cli {

struct RunOptions {
  bool quick = false;
  int cores = 0;  // what "cores" stands for; 0 for this machine's
  Shard shard;
  LocalFiles files;
  bool fresh = false;    // set aside any stored run
  bool replace = false;  // set aside a stored run that cannot be resumed
};

class Run {
 public:
  // Finds every mistake that it can, and measures nothing. `file` is where `source` came from.
  Run(const std::filesystem::path& file, std::string source, const Catalog& catalog,
      RunOptions options);

  const Result& result() const { return result_; }
  std::size_t points_to_measure() const { return chosen_.size(); }

  // Carries on from what the store holds, if there is one, and records each measurement there.
  void complete(const Store* store);

 private:
  void resume_from(const Store& store);
  std::string obstacle_to_resuming(const Result& stored) const;
  std::string build_fingerprint() const;

  RunOptions options_;
  Experiment experiment_;
  Result result_;
  Indices chosen_;
};

// Gives the result another text of its experiment, which may ask new questions of the same sweeps.
void reword(Result& result, const std::filesystem::path& file);

}  // namespace cli
