// The part of `ftgc policies` and `ftgc check-policy` that needs a heap, compiled for each variant.
//
//   policies-VARIANT PLUGIN POLICY TRIGGER offers
//   policies-VARIANT PLUGIN POLICY TRIGGER checks
//   policies-VARIANT PLUGIN POLICY TRIGGER CHECK SEED PATIENCE
//
// Any of the first three may be empty. It answers as verdict.h says.
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/strip.h>
#include <ftgc/catalog.h>
#include <ftgc/ftgc.h>

#include <algorithm>
#include <iostream>

#include "experiments/cli/policies/checks/checks.h"
#include "experiments/cli/policies/checks/verdict.h"
#include "experiments/cli/table.h"

namespace cli::checks {
namespace {

struct Check {
  const char* name;
  std::string (*run)(const Terms&);
};

// clang-format off
constexpr Check suite[] = {
    {"live-objects", live_objects},
    {"threads", threads},
    {"young-garbage", young_garbage},
    {"old-garbage", old_garbage},
    {"chains", chains},
    {"ring", ring},
    {"ephemerons", ephemerons},
    {"odd-garbage", odd_garbage},
    {"random-garbage", random_garbage},
    {"thread-garbage", thread_garbage},
    {"order", order},
    {"bounded-memory", bounded_memory},
    {"thread-memory", thread_memory},
};
// clang-format on

std::string describe(const char* kind, const std::vector<ftgc::Offer>& offers) {
  Table table = {{kind, "type", "default", "meaning"}};
  for (const ftgc::Offer& offer : offers) {
    table.push_back({offer.name, "", "", offer.about});
    for (const ftgc::Offer::Setting& setting : offer.parameters) {
      table.push_back({"  " + setting.name, setting.type, setting.usual, setting.about});
    }
  }
  return render(table, table.front().size());
}

std::string message_of(const std::exception_ptr& thrown) {
  try {
    std::rethrow_exception(thrown);
  } catch (const std::exception& error) {
    return std::string(absl::StripPrefix(error.what(), "ftgc: "));
  } catch (...) {
    return "an exception that is no std::exception";
  }
}

std::optional<std::string> unless_empty(const std::string& text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

// Gives nothing for arguments that the command would not pass.
std::optional<std::string> serve(const std::vector<std::string>& arguments) {
  if (arguments.size() != 4 && arguments.size() != 6) return std::nullopt;
  ftgc::configure({.policy = unless_empty(arguments[1]),
                   .trigger = unless_empty(arguments[2]),
                   .plugin = unless_empty(arguments[0])});

  const std::string& job = arguments[3];
  if (job == "offers") {
    return describe("policy", ftgc::policies()) + '\n' + describe("trigger", ftgc::triggers());
  }
  if (job == "checks") {
    std::string names;
    for (const Check& check : suite) absl::StrAppend(&names, check.name, "\n");
    return names;
  }

  const Check* check = std::ranges::find(suite, job, &Check::name);
  Terms terms;
  if (check == std::end(suite) || arguments.size() != 6 ||
      !absl::SimpleAtoi(arguments[4], &terms.seed) ||
      !absl::SimpleAtoi(arguments[5], &terms.patience)) {
    return std::nullopt;
  }
  const ftgc::Attached attached;
  return check->run(terms);
}

}  // namespace
}  // namespace cli::checks

int main(int argc, char** argv) {
  using namespace cli::checks;
  reserve_output();
  ftgc::set_exception_handler(
      // NOLINTNEXTLINE(performance-unnecessary-value-param): the handler's signature
      [](std::exception_ptr thrown) { fail("the policy threw: " + message_of(thrown)); });
  try {
    if (const std::optional<std::string> text = serve({argv + 1, argv + argc})) {
      answer(*text);
      return 0;
    }
  } catch (...) {
    fail(message_of(std::current_exception()));
  }
  std::cerr << "This program is a part of `ftgc check-policy`. Run that instead.\n";
  return 2;
}
