// What an experiment's TOML file says. docs/experiments.md describes each key.
#pragma once

#include <cstdint>
#include <limits>
#include <stdexcept>

#include "experiments/cli/experiment/axes.h"

namespace cli {

struct Mistake : std::runtime_error {
  Mistake(int at, const std::string& what) : std::runtime_error(what), line(at) {}
  int line;
};

// Throws a Mistake that lists the valid names, unless `name` is among them.
void require_known(const std::string& name, const Names& valid, const std::string& what, int line);

// Gives the result of `work`, or turns its Mistake into an error that reads FILE:LINE: CAUSE.
// Text that came from no file has no name, and its lines would mean nothing.
auto naming_mistakes(const std::string& file, const auto& work) {
  try {
    return work();
  } catch (const Mistake& mistake) {
    if (file.empty()) throw;
    throw std::runtime_error(file + ":" + std::to_string(mistake.line) + ": " + mistake.what());
  }
}

struct Choice {
  Names values;
  int line = 0;

  bool operator==(const Choice& other) const { return values == other.values; }
};
using Choices = std::map<std::string, Choice>;  // by axis

struct Sweep {
  std::string name;
  Choices axes;
  Choices quick;
  std::optional<int> rounds;
  int line = 0;
};

struct Mark {
  std::string label;
  double value = 0;
};

// A figure, a table or an answer.
struct View {
  enum class Kind { lines, bars, scatter, table, value, best, growth, crossover, projection };

  Kind kind = Kind::table;
  std::string measure;
  std::string label;
  Choices where;
  Choices versus;
  std::string along;      // the axis of `x`, `columns` or `along`, if the kind has one
  std::string x_measure;  // of a scatter
  Names each;
  Names series;
  bool log_x = false;
  bool log_y = false;
  std::vector<Mark> marks;
  std::optional<double> at_most;
  std::optional<double> at_least;
  int cores = 0;

  struct {
    int view = 0, measure = 0, along = 0, each = 0, series = 0;
  } line;
};

struct Published {
  std::string source;
  std::string says;
};

struct Section {
  std::string question;
  std::string method;
  std::string note;
  std::vector<View> figures;
  std::vector<View> answers;
  std::vector<View> tables;
  std::vector<Published> published;
};

struct Experiment {
  std::string title;
  std::string question;
  std::string method;
  int rounds = 5;
  double seconds = std::numeric_limits<double>::infinity();
  double timeout = 300;
  std::int64_t seed = 1;
  int quick_rounds = 3;
  double quick_scale = 0.05;
  std::vector<Sweep> sweeps;
  std::vector<Section> sections;

  std::vector<View> views() const;
};

inline constexpr std::size_t most_experiment_bytes = 1 << 20;
inline constexpr int most_threads = 1024;

// Throws a Mistake. `cores` is what "cores" stands for.
Experiment read_experiment(const std::string& text, int cores);

// The thread counts that a number, "cores" or "to-cores" stands for.
Names thread_counts(const Choice& choice, int cores);

}  // namespace cli
