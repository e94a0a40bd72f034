#include "experiments/cli/run/run.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <iostream>

#include "experiments/cli/experiment/plan.h"
#include "experiments/cli/run/machine.h"
#include "experiments/cli/run/progress.h"
#include "experiments/cli/run/warm.h"
#include "experiments/cli/table.h"
#include "experiments/cli/workers.h"

namespace cli {
namespace {

namespace fs = std::filesystem;

Names declared_figures(const Points& points, const Catalog& catalog) {
  Names figures;
  for (const Point& point : points) {
    for (const std::string& name : catalog.workload(point.axes.at("workload"))->figures) {
      if (!has(figures, name)) figures.push_back(name);
    }
  }
  return figures;
}

}  // namespace

Run::Run(const fs::path& file, std::string source, const Catalog& catalog, RunOptions options)
    : options_(std::move(options)) {
  // The dynamic loader would look for a bare name among the system's libraries.
  if (!options_.files.plugin.empty()) options_.files.plugin = fs::absolute(options_.files.plugin);
  result_ = {.name = file.empty() ? "bench" : file.stem().string(),
             .source = std::move(source),
             .quick = options_.quick,
             .cores = options_.cores > 0 ? options_.cores : usable_cores(),
             .shard_count = options_.shard.count,
             .shards = {options_.shard.index},
             .sessions = {this_session()}};
  naming_mistakes(file, [&] {
    experiment_ = read_experiment(result_.source, result_.cores);
    // A mistake is named whichever size is asked for.
    const Points full = plan(experiment_, catalog, false);
    const Points quick = plan(experiment_, catalog, true);
    check_views(experiment_, full, declared_figures(full, catalog));
    check_settings(experiment_, catalog, options_.files);
    result_.points = options_.quick ? quick : full;
  });
  result_.seed = experiment_.seed;
  result_.scale = options_.quick ? experiment_.quick_scale : 1;
  for (const Point& point : result_.points) {
    const Workload& workload = *catalog.workload(point.axes.at("workload"));
    result_.workloads[workload.name] = workload.about + " (an operation: " + workload.unit + ")";
    for (const Parameter& parameter : workload.parameters) {
      if (!point.axes.contains("set." + parameter.name)) continue;
      result_.meanings[workload.name + "." + parameter.name] = parameter.about;
    }
    if (const Runtime* runtime = catalog.runtime(point.axes.at("runtime"))) {
      result_.runtimes[runtime->name] = runtime->configuration;
    }
  }
  chosen_ = points_of(options_.shard, result_.points, experiment_);
  std::erase_if(chosen_, [&](std::size_t i) { return !result_.is_installed(result_.points[i]); });
}

std::string Run::build_fingerprint() const {
  std::vector<fs::path> files;
  for (const auto& [name, configuration] : result_.runtimes) {
    std::ranges::copy(files_of_runtime(name), std::back_inserter(files));
  }
  if (!options_.files.plugin.empty()) files.push_back(options_.files.plugin);
  std::set<std::string> inputs;
  for (const Point& point : result_.points) {
    if (point.axes.contains("input")) inputs.insert(point.axes.at("input"));
  }
  for (const std::string& input : inputs) files.push_back(options_.files.inputs / input);
  return fingerprint(files);
}

std::string Run::obstacle_to_resuming(const Result& stored) const {
  const Session& then = stored.sessions.back();
  const Session& now = result_.sessions.back();
  if (std::string difference = difference_in_plan(stored, result_); !difference.empty()) {
    return difference;
  }
  if (stored.shards != result_.shards || stored.shard_count != result_.shard_count) {
    return "the shards differ";
  }
  if (stored.shard_count > 1 && stored.source != result_.source) {
    return "the experiment file, which decides what is in a shard, has changed";
  }
  if (then.processor != now.processor || then.cores != now.cores) return "the machines differ";
  return then.build == now.build ? "" : "a worker, the plugin or an input has changed";
}

void Run::resume_from(const Store& store) {
  std::optional<Result> stored = store.load();
  if (!stored) return;
  const std::string obstacle = options_.fresh ? "--fresh" : obstacle_to_resuming(*stored);
  if (!obstacle.empty() && !options_.fresh && !options_.replace) {
    throw std::runtime_error(absl::StrCat(store.directory().string(),
                                          " holds a run that this cannot continue: ", obstacle,
                                          ". Choose another --out, or add --fresh"));
  }
  if (!obstacle.empty()) {
    store.set_aside(*stored);
    std::cerr << result_.name << ": the stored run is now previous.json (" << obstacle << ")\n";
    return;
  }
  for (std::size_t i = 0; i < result_.points.size(); ++i) {
    result_.points[i].parameters = stored->points[i].parameters;
    result_.points[i].measurements = stored->points[i].measurements;
  }
  const bool has_more = Schedule(result_.points, chosen_, experiment_.seconds).outlook().left > 0;
  if (has_more) stored->sessions.push_back(result_.sessions.back());
  result_.sessions = stored->sessions;
  std::cerr << result_.name << ": keeping " << counted(result_.measurements(), "measurement")
            << (has_more ? ", and going on\n" : ", which is all; --fresh measures again\n");
}

void Run::complete(const Store* store) {
  if (store) {
    result_.sessions.back().build = build_fingerprint();
    resume_from(*store);
    store->save(result_);
  }
  const Conditions conditions{options_.files, result_.scale, experiment_.timeout};
  const Schedule schedule(result_.points, chosen_, experiment_.seconds);
  Progress progress(result_.name, schedule);
  for (int round = 0; round < schedule.outlook().rounds; ++round) {
    for (const std::size_t i : schedule.round(round)) {
      Point& point = result_.points[i];
      progress.starting(round, point);
      Measurement measurement{.round = round,
                              .seed = result_.seed + round,
                              .session = static_cast<int>(result_.sessions.size()) - 1};
      warm_memory_for(point);
      Figures parameters = measure(point.axes, conditions, measurement);
      if (measurement.ok()) {
        point.parameters = std::move(parameters);
      } else {
        progress.say(
            absl::StrCat(label(point.axes), " ", measurement.status, ": ", measurement.message));
      }
      point.measurements.push_back(std::move(measurement));
      if (store) store->record(result_, i);
    }
  }
  result_.finished = true;
  if (store) store->save(result_);
}

void reword(Result& result, const fs::path& file) {
  const std::string source = read_file(file, most_experiment_bytes);
  naming_mistakes(file, [&] {
    const Experiment before = result.experiment();
    const Experiment after = read_experiment(source, result.cores);
    const auto same = [](const Sweep& one, const Sweep& other) {
      return one.name == other.name && one.axes == other.axes && one.quick == other.quick;
    };
    if (!std::ranges::equal(before.sweeps, after.sweeps, same) || before.seed != after.seed) {
      throw Mistake(after.sweeps[0].line,
                    "the sweeps or the seed are not those that were measured");
    }
    // A quick run lacks values that a view may name, and a figure may not have come up.
    Names figures = figures_of(result.points);
    for (const View& view : before.views())
      figures.insert(figures.end(), {view.measure, view.x_measure});
    if (!result.quick) check_views(after, result.points, without(figures, {""}));
  });
  result.source = source;
}

}  // namespace cli
