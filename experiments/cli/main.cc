// The ftgc command: its flags, and nothing else.
#include <CLI/CLI.hpp>
#include <iostream>

#include "experiments/cli/headline/command.h"
#include "experiments/cli/replay/command.h"
#include "experiments/cli/workers.h"

namespace cli {
namespace {

void add_replay(CLI::App& app, ReplayOptions& options) {
  CLI::App* command =
      app.add_subcommand("replay", "Rebuild a V8 heap snapshot, and collect it alive and dead");
  command->add_option("file", options.file, "A .heapsnapshot from Node or Chrome")->required();
  command->add_option("--variant", options.variant, "The counting scheme")
      ->check(CLI::IsMember(variants()));
  command->add_option("--copies", options.copies, "Build the graph so many times over")
      ->check(CLI::Range(1, 1'000'000'000));
  const CLI::Option* json = command->add_flag("--json")->description("Print one JSON object");
  command->callback([&options, json] {
    const ReplayResult result = replay(options);
    std::cout << (*json ? nlohmann::json(result).dump(2) + '\n' : describe(result));
  });
}

CLI::App* add_suite(CLI::App& app, HeadlineOptions& options, const std::string& subject) {
  CLI::App* command =
      app.add_subcommand(options.suite, "Compare the variants, and any peers, on " + subject);
  command->add_option("--threads", options.threads, "Thread counts, with commas between")
      ->delimiter(',')
      ->check(CLI::Range(1, 1024));
  command->add_option("--rounds", options.rounds, "Measure each cell at most so many times")
      ->check(CLI::Range(1, 1000));
  command->add_option("--seconds", options.seconds, "Start no further round that would end later")
      ->check(CLI::Range(0.0, 1e6));
  command->add_option("--scale", options.scale, "Multiply every workload's size")
      ->check(CLI::Range(1e-6, 1e3));
  command->add_option("--timeout", options.timeout, "Kill a process after so many seconds")
      ->check(CLI::Range(1e-6, 1e6));
  command->callback([&options] {
    if (!headline(options)) throw std::runtime_error("some measurements failed");
  });
  return command;
}

void add_headline(CLI::App& app, HeadlineOptions& options) {
  add_suite(app, options, "counting, allocation and collection")
      ->add_option("--snapshot", options.snapshot, "Replay this V8 heap snapshot too");
}

void add_containers(CLI::App& app, HeadlineOptions& options) {
  CLI::App* command = add_suite(app, options, "containers, constants and control");
  command->add_flag("--every-variant", options.every_variant,
                    "Run atomic and gil on the containers of ten million too");
  command
      ->add_option("--once-over", options.once_over,
                   "Do not repeat a row that took so many seconds")
      ->check(CLI::Range(0.0, 1e6));
}

}  // namespace
}  // namespace cli

int main(int argc, char** argv) {
  cli::ReplayOptions replay;
  cli::HeadlineOptions headline;
  cli::HeadlineOptions containers{.suite = "containers", .seconds = 180, .once_over = 1.5};
  CLI::App app("Experiments on ftgc, a free-threaded object heap", "ftgc");
  app.option_defaults()->always_capture_default();
  app.set_version_flag("--version", FTGC_VERSION);
  app.require_subcommand(0, 1);
  cli::add_replay(app, replay);
  cli::add_headline(app, headline);
  cli::add_containers(app, containers);

  try {
    app.parse(argc, argv);
    if (app.get_subcommands().empty()) {
      std::cerr << app.help();
      return 2;
    }
    if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
    return 0;
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  } catch (const cli::WorkerFailed&) {
    return 1;  // The worker has named the cause.
  } catch (const std::exception& error) {
    std::cerr << "ftgc: " << error.what() << '\n';
    return 1;
  }
}
