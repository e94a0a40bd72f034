#include "bench/harness/protocol.h"

#include <cmath>
#include <cstdint>
#include <nlohmann/json.hpp>

namespace bench {
namespace {

using Json = nlohmann::ordered_json;

// A whole number is written without a fraction.
Json number(double value) {
  if (value != std::trunc(value) || std::abs(value) > 0x1p53) return value;
  return static_cast<std::int64_t>(value);
}

Json to_json(const Numbers& numbers) {
  Json object = Json::object();
  for (const auto& [name, value] : numbers) object[name] = number(value);
  return object;
}

const char* name_of(Threads threads) {
  switch (threads) {
    case Threads::one: return "one";
    case Threads::pairs: return "pairs";
    case Threads::any: break;
  }
  return "any";
}

Json to_json(const Parameter& parameter) {
  return {{"name", parameter.name},
          {"default", number(parameter.standard)},
          {"min", number(parameter.least)},
          {"max", number(parameter.most)},
          {"whole", parameter.kind != Parameter::Kind::real},
          {"scales", parameter.scales()},
          {"about", parameter.about}};
}

Json to_json(const Workload& workload) {
  Json object = {{"name", workload.name},       {"about", workload.about},
                 {"unit", workload.unit},       {"threads", name_of(workload.threads)},
                 {"figures", workload.figures}, {"parameters", Json::array()}};
  for (const Parameter& each : workload.parameters) object["parameters"].push_back(to_json(each));
  if (!workload.input.empty()) object["input"] = workload.input;
  return object;
}

}  // namespace

std::string listing_json(const Worker& worker) {
  Json listing = {{"runtime", worker.runtime},
                  {"configuration", worker.configuration},
                  {"has_policies", worker.has_policies},
                  {"workloads", Json::array()}};
  for (const Workload& each : worker.workloads) listing["workloads"].push_back(to_json(each));
  return listing.dump(2);
}

std::string measurement_json(const Numbers& arguments, const Numbers& figures) {
  return Json{{"parameters", to_json(arguments)}, {"figures", to_json(figures)}}.dump(2);
}

}  // namespace bench
