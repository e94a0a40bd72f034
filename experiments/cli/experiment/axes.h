// The coordinates of a measurement, such as workload = splay, threads = 2, set.keys = 8000.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace cli {

using Names = std::vector<std::string>;
using Axes = std::map<std::string, std::string>;

bool has(const Names& names, const std::string& name);

// Whether the axis configures ftgc, and so means nothing to a peer.
bool is_engine_axis(const std::string& axis);

// Whether the axis says what work is done, as opposed to what does it.
bool is_work_axis(const std::string& axis);

// "keys" for "set.keys", and "threads" for "threads".
std::string short_name(const std::string& axis);

// Empty if there is no such axis.
std::string value_of(const Axes& axes, const std::string& axis);

Axes only(Axes axes, const Names& names);
Names without(Names names, const Names& unwanted);

// The order in which labels and tables give axes.
Names in_order(Names axes);

// "splay, biased, keys=8,000, 2 threads".
std::string label(const Axes& axes);

// A value alone, with its thousands set apart.
std::string value_label(const std::string& value);

// Where a value lies on a numeric axis. Sizes (4M) and times (500us) count as numbers.
std::optional<double> number_of(const std::string& value);

// The one spelling of a number, so that 1e6 and 1_000_000 are the same value.
std::string spell(double number);

}  // namespace cli
