#include "experiments/cli/result/json.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>

#include <nlohmann/json.hpp>

namespace cli {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Measurement, round, seed, session, seconds, status, message,
                                   figures)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Point, axes, sweeps, rounds, parameters, measurements)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Session, started, processor, cores, memory_gib, system, compiler,
                                   commit, build, load)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Result, name, source, quick, cores, seed, scale, shard_count,
                                   shards, finished, runtimes, workloads, meanings, sessions,
                                   points)

namespace {

using nlohmann::json;

constexpr const char* format = "ftgc-result";
constexpr int version = 1;

// The name of a file or of a processor need not be UTF-8.
std::string line_of(const json& value) {
  return value.dump(-1, ' ', false, json::error_handler_t::replace) + '\n';
}

void require(bool holds, const char* fault) {
  if (!holds) throw std::runtime_error(absl::StrCat("it is damaged: ", fault));
}

void check(const Result& result, const Measurement& measurement) {
  require(measurement.session >= 0 && measurement.session < std::ssize(result.sessions),
          "a measurement has no session");
}

void check(const Result& result) {
  require(!result.sessions.empty() && !result.points.empty(), "it has no session, or no point");
  require(result.cores >= 1 && result.cores <= most_threads, "its cores are out of range");
  for (const Point& point : result.points) {
    for (const char* axis : {"workload", "runtime", "threads"}) {
      require(point.axes.contains(axis), "a point has no workload, runtime or threads");
    }
    for (const Measurement& measurement : point.measurements) check(result, measurement);
  }
}

}  // namespace

std::string result_json(const Result& result) {
  json object = result;
  object["format"] = format;
  object["version"] = version;
  return line_of(object);
}

Result parse_result(const std::string& text) {
  const json object = json::parse(text);
  if (!object.contains("format") || object["format"] != format) {
    throw std::runtime_error("it is not a result of `ftgc run`");
  }
  if (object.at("version") != version) {
    throw std::runtime_error(absl::StrCat("it is of version ", object["version"].dump(),
                                          ", and this ftgc reads version ", version));
  }
  Result result = object;
  check(result);
  return result;
}

std::string journal_entry(const Result& result, std::size_t point) {
  return line_of({{"point", point},
                  {"parameters", result.points[point].parameters},
                  {"measurement", result.points[point].measurements.back()}});
}

void replay_journal(const std::string& text, Result& result) {
  Names lines = absl::StrSplit(text, '\n');
  lines.pop_back();
  for (const std::string& line : lines) {
    const json entry = json::parse(line);
    require(entry.at("point") < result.points.size(), "the journal is of another run");
    Point& point = result.points.at(entry.at("point"));
    const Measurement measurement = entry.at("measurement");
    check(result, measurement);
    if (measurement.round != std::ssize(point.measurements)) continue;
    point.parameters = entry.at("parameters");
    point.measurements.push_back(measurement);
  }
}

}  // namespace cli
