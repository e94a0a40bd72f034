#include "experiments/cli/commands.h"

#include <iostream>

#include "experiments/cli/report/answers.h"
#include "experiments/cli/report/compose.h"
#include "experiments/cli/report/write.h"
#include "experiments/cli/table.h"

namespace cli {
namespace {

namespace fs = std::filesystem;

int status_of(const Result& result) { return result.failures() == 0 ? 0 : exit_bad_news; }

int complete_in(const fs::path& directory, Run& run) {
  const Store store(directory);
  run.complete(&store);
  std::cout << write_report(run.result(), directory);
  return status_of(run.result());
}

}  // namespace

int RunCommand::operator()() const {
  Run run(file, read_file(file, most_experiment_bytes), read_catalog(), options);
  if (!check) return complete_in(out, run);
  std::cout << "No mistake found. It would measure " << counted(run.points_to_measure(), "point")
            << ".\n";
  return 0;
}

int BenchCommand::operator()() const {
  const Catalog catalog = read_catalog();
  if (list) {
    std::cout << list_workloads(catalog, bench.patterns);
    return 0;
  }
  RunOptions with_input = options;
  with_input.files.inputs = bench.input.parent_path();
  Run run({}, experiment_for(bench, catalog), catalog, with_input);
  if (run.points_to_measure() == 0) {
    throw std::runtime_error("none of these runtimes is installed; see --list");
  }
  if (print_toml) {
    std::cout << run.result().source;
    return 0;
  }
  if (!out.empty()) return complete_in(out, run);

  run.complete(nullptr);
  Document document = warnings(run.result());
  document.emplace_back(every_point(run.result()));
  for (const View& view : run.result().experiment().views()) {
    const bool adds_nothing = view.versus.empty() && view.measure == "ns_per_op";
    if (!adds_nothing) append(document, table(run.result(), view));
  }
  std::cout << to_text(document);
  return status_of(run.result());
}

int ReportCommand::operator()() const {
  const fs::path home = is_directory(result) ? result : fs::absolute(result).parent_path();
  Result loaded = load_result(result);
  if (!reworded.empty()) {
    const Store store(home);
    const std::optional<Result> stored = store.load();
    if (!stored || !equivalent(home, result)) {
      throw std::runtime_error("--update needs the directory of a run, with its result.json");
    }
    loaded = *stored;
    reword(loaded, reworded);
    store.save(loaded);
  }
  if (!out.empty()) fs::create_directories(out);
  std::cout << write_report(loaded, out.empty() ? home : out);
  return 0;
}

int MergeCommand::operator()() const {
  std::vector<std::pair<std::string, Result>> loaded;
  loaded.reserve(shards.size());
  for (const std::string& shard : shards) loaded.emplace_back(shard, load_result(shard));
  const Result whole = merge(loaded);

  const Store store(out);
  if (const std::optional<Result> stored = store.load()) store.set_aside(*stored);
  store.save(whole);
  std::cout << write_report(whole, out);
  const bool is_whole = whole.finished && std::ssize(whole.shards) == whole.shard_count;
  return is_whole ? status_of(whole) : exit_bad_news;
}

int CompareCommand::operator()() const {
  const Comparison comparison = compare(load_result(before), load_result(after), options);
  std::cout << to_text(comparison.document);
  return comparison.is_worse ? exit_bad_news : 0;
}

int PublishCommand::operator()() const {
  std::vector<Result> loaded;
  loaded.reserve(results.size());
  for (const std::string& result : results) loaded.push_back(load_result(result));
  publish(loaded, out);
  std::cout << "Published: " << (out / "README.md").string() << '\n';
  return 0;
}

}  // namespace cli
