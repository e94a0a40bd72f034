// A result's directory.
#pragma once

#include <optional>

#include "experiments/cli/files.h"
#include "experiments/cli/result/result.h"

namespace cli {

// From a directory or from the file itself, with whatever a run in progress has measured so far.
Result load_result(const std::filesystem::path& place);

// As result.json.gz, which is about an eighth of the size.
void save_compressed(const Result& result, const std::filesystem::path& directory);

// Makes the directory, and keeps every other writer out of it.
class Store {
 public:
  explicit Store(std::filesystem::path directory);

  const std::filesystem::path& directory() const { return directory_; }
  std::optional<Result> load() const;
  void save(const Result& result) const;

  // Moves what is stored to previous.json.
  void set_aside(const Result& stored) const;

  // The point's latest measurement is on the disk when this returns.
  void record(const Result& result, std::size_t point) const;

 private:
  std::filesystem::path directory_;
  Descriptor lock_;
};

}  // namespace cli
