#include "bench/harness/driver.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <iostream>
#include <stdexcept>

#include "bench/harness/protocol.h"

namespace bench {
namespace {

struct Request {
  bool list = false;
  std::string workload;
  double scale = 1;
  std::vector<std::string> assignments;
  Setting setting;
};

void declare_options(CLI::App& app, Request& request) {
  // CLI11 would wrap a negative seed around, and let a scale of NaN through its range check.
  const auto check = [](const char* wanted, auto accepts) {
    return [=](const std::string& text) {
      return accepts(text) ? "" : absl::StrFormat("it must be %s, not '%s'", wanted, text);
    };
  };
  const auto is_seed = [](const std::string& text) {
    std::uint64_t seed = 0;
    return absl::SimpleAtoi(text, &seed);
  };
  const auto is_scale = [](const std::string& text) {
    double scale = 0;
    return absl::SimpleAtod(text, &scale) && scale >= 1e-9 && scale <= 1e3;
  };

  CLI::Option_group* const action = app.add_option_group("Action");
  action->add_flag("--list", request.list, "Describe the runtime and its workloads, as JSON");
  action->add_option("--workload", request.workload, "Measure this workload once, and print JSON");
  action->require_option(1);

  app.option_defaults()->always_capture_default();
  app.add_option("--threads", request.setting.threads, "Threads that share the work")
      ->check(CLI::Range(1, 1024));
  app.add_option("--seed", request.setting.seed, "Seeds the workload's random choices")
      ->check(check("a whole number from 0 to 2^64 - 1", is_seed));
  app.add_option("--scale", request.scale, "Multiplies the workload's default sizes")
      ->check(check("a number from 1e-9 to 1000", is_scale));
  app.add_option("--set", request.assignments, "Gives a parameter a value")
      ->type_name("NAME=VALUE")
      ->default_str("");
  app.add_option("--input", request.setting.input, "The file that the workload reads")
      ->check(CLI::ExistingFile);
}

const Workload& named(const Worker& worker, const std::string& name) {
  const auto found = std::ranges::find(worker.workloads, name, &Workload::name);
  if (found != worker.workloads.end()) return *found;
  throw std::invalid_argument(
      absl::StrFormat("%s has no such workload; --list shows those it has", worker.runtime));
}

void check_setting(const Workload& workload, const Setting& setting) {
  if (workload.threads == Threads::one && setting.threads != 1) {
    throw std::invalid_argument("it runs on one thread only");
  }
  if (workload.threads == Threads::pairs && setting.threads % 2 != 0) {
    throw std::invalid_argument("its threads work in pairs, so --threads must be even");
  }
  if (workload.input.empty() && !setting.input.empty()) {
    throw std::invalid_argument("it takes no --input");
  }
  if (!workload.input.empty() && setting.input.empty()) {
    throw std::invalid_argument("it needs --input: " + std::string(workload.input));
  }
}

// An experiment can ask only for figures that are listed.
void check_reported(const Workload& workload, const Trial& trial) {
  for (const auto& [figure, value] : trial.reported()) {
    if (std::ranges::count(workload.figures, figure) == 0) {
      throw std::logic_error("it reports " + figure + ", which its description does not list");
    }
  }
}

int measure(const Worker& worker, Request request, std::ostream& out, std::ostream& errors) {
  int status_if_thrown = misused;
  try {
    const Workload& workload = named(worker, request.workload);
    check_setting(workload, request.setting);
    request.setting.arguments =
        choose_arguments(workload.parameters, request.assignments, request.scale);

    status_if_thrown = failed;
    Trial trial(request.setting, worker.probes);
    workload.run(trial);
    check_reported(workload, trial);
    out << measurement_json(request.setting.arguments, trial.figures()) << '\n';
    return 0;
  } catch (const std::bad_alloc&) {
    errors << request.workload << ": out of memory\n";
  } catch (const std::exception& error) {
    errors << request.workload << ": " << error.what() << '\n';
  }
  return status_if_thrown;
}

}  // namespace

int drive(const Worker& worker, std::span<const char* const> arguments, std::ostream& out,
          std::ostream& errors) {
  Request request;
  CLI::App app("The ftgc benchmark suite on " + worker.runtime);
  declare_options(app, request);
  try {
    app.parse(static_cast<int>(arguments.size()), arguments.data());
  } catch (const CLI::ParseError& error) {
    const bool asked_for_help = app.exit(error, out, errors) == 0;
    out.flush();
    return asked_for_help ? 0 : misused;
  }

  if (request.list) out << listing_json(worker) << '\n';
  const int status = request.list ? 0 : measure(worker, std::move(request), out, errors);
  if (out.flush()) return status;
  errors << "cannot write the result\n";
  return failed;
}

int drive(const Worker& worker, std::span<const char* const> arguments) {
  return drive(worker, arguments, std::cout, std::cerr);
}

}  // namespace bench
