// The ftgc command: its flags, and nothing else.
#include <CLI/CLI.hpp>
#include <iostream>
#include <memory>
#include <random>

#include "experiments/cli/commands.h"
#include "experiments/cli/heap/command.h"
#include "experiments/cli/lab/command.h"
#include "experiments/cli/policies/suite.h"
#include "experiments/cli/replay/command.h"
#include "experiments/cli/workers.h"

namespace cli {
namespace {

class Parser {
 public:
  Parser() {
    app_.option_defaults()->always_capture_default();
    app_.set_version_flag("--version", FTGC_VERSION);
    app_.require_subcommand(0, 1);
    add_run();
    add_bench();
    add_report();
    add_merge();
    add_compare();
    add_publish();
    add_replay();
    add_policies();
    add_check_policy();
    add_heap();
    add_lab();
  }

  int run(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == 0 ? 0 : exit_misuse;
    }
    if (app_.get_subcommands().empty()) std::cerr << app_.help();
    if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
    return status_;
  }

 private:
  // Gives the subcommand, and the object that its flags fill in and that is then called.
  template <class Command>
  std::pair<CLI::App&, Command&> add(const std::string& name, const std::string& about) {
    const auto command = std::make_shared<Command>();
    CLI::App* flags = app_.add_subcommand(name, about);
    flags->callback([this, command] { status_ = (*command)(); });
    return {*flags, *command};
  }

  // CLI11 would print an empty path as a default of "".
  static CLI::Option* add_path(CLI::App& flags, const std::string& name,
                               std::filesystem::path& path, const std::string& about) {
    const auto set = [&path](const std::string& text) { path = text; };
    const auto check = [](const std::string& text) { return text.empty() ? "it is empty" : ""; };
    return flags.add_option_function<std::string>(name, set, about)
        ->type_name("PATH")
        ->check(check);
  }

  static void add_shared(CLI::App& flags, RunOptions& options) {
    add_path(flags, "--plugin", options.files.plugin, "Load policies from this shared library")
        ->check(CLI::ExistingFile);
    flags.add_flag("--fresh", options.fresh, "Do not resume: move a stored run to previous.json");
  }

  void add_run() {
    auto [flags, command] = add<RunCommand>("run", "Run an experiment, or resume it, and report");
    RunOptions& options = command.options;
    add_path(flags, "file", command.file, "The experiment's TOML file")->required();
    CLI::App& aim = *flags.add_option_group("Aim")->require_option(1, 2);
    add_path(aim, "--out", command.out, "The directory for the result and the report");
    aim.add_flag("--check", command.check, "Look for mistakes in the file, and measure nothing");
    flags.add_flag("--quick", options.quick, "Use small sizes and few rounds");
    add_path(flags, "--inputs", options.files.inputs,
             "The directory of the files that `input` names");
    add_shared(flags, options);
    flags.add_flag("--replace", options.replace,
                   "As --fresh, but only if the run cannot be resumed");
    const auto set_shard = [&options](const std::string& text) {
      const std::optional<Shard> shard = parse_shard(text);
      if (!shard) throw CLI::ValidationError("--shard", "write I/N, with 1 <= I <= N <= 10000");
      options.shard = *shard;
    };
    flags.add_option_function<std::string>("--shard", set_shard, "Measure only part I of N")
        ->type_name("I/N");
    flags.add_option("--cores", options.cores, "What \"cores\" stands for, if not this machine's")
        ->check(CLI::Range(1, most_threads))
        ->default_str("");
  }

  void add_bench() {
    auto [flags, command] = add<BenchCommand>("bench", "List workloads, or measure some");
    BenchOptions& bench = command.bench;
    // Each takes one word, so that a pattern may follow it.
    const auto add_list = [&flags = flags](const char* name, Names& values, const char* about) {
      CLI::Option* option = flags.add_option(name, values, about)->allow_extra_args(false);
      return option->default_str(values.empty() ? "" : values[0]);
    };
    flags
        .add_option("pattern", bench.patterns, "Workloads, such as splay or 'dict_*'; or else all")
        ->default_str("");
    flags.add_flag("--list", command.list, "Describe the workloads, and measure nothing");
    add_list("--variant,--runtime", bench.runtimes, "Variants or peers, with commas between")
        ->delimiter(',');
    add_list("--threads", bench.threads, "Numbers, cores or to-cores, with commas between")
        ->delimiter(',');
    add_list("--policy", bench.policies,
             "NAME[:KEY=VALUE,...]; repeat the flag to compare several");
    add_list("--trigger", bench.triggers,
             "Triggers joined by +; repeat the flag to compare several");
    add_list("--set", bench.assignments, "NAME=VALUE[,VALUE...], for a parameter of the workloads");
    add_list("--measure", bench.measures, "What to compare, with commas between")->delimiter(',');
    add_path(flags, "--input", bench.input, "The file for workloads that read one")
        ->check(CLI::ExistingFile);
    flags.add_option("--scale", bench.scale, "A factor on the default sizes");
    flags.add_option("--rounds", bench.rounds, "Fresh processes for each point");
    flags.add_option("--seed", bench.seed, "The seed of the first round");
    flags.add_option("--timeout", bench.timeout, "Seconds after which a process is killed");
    add_path(flags, "--out", command.out, "Keep the result and a report in this directory");
    add_shared(flags, command.options);
    flags.add_flag("--toml", command.print_toml,
                   "Print this as an experiment, and measure nothing");
  }

  void add_report() {
    auto [flags, command] = add<ReportCommand>("report", "Write a result's report and CSV again");
    add_path(flags, "result", command.result, "A result's directory or file")->required();
    add_path(flags, "--out", command.out, "Write here, and not beside the result");
    add_path(flags, "--update", command.reworded,
             "Store this TOML file, of the same sweeps, first");
  }

  void add_merge() {
    auto [flags, command] = add<MergeCommand>("merge", "Join the shards of a run, and report");
    flags.add_option("shard", command.shards, "The shards' directories")
        ->required()
        ->default_str("");
    add_path(flags, "--out", command.out, "The directory for the whole")->required();
  }

  void add_compare() {
    auto [flags, command] = add<CompareCommand>(
        "compare", "Say what changed beyond noise; exit with 3 if for the worse");
    add_path(flags, "before", command.before, "A result's directory or file")->required();
    add_path(flags, "after", command.after, "Another")->required();
    flags.add_option("--measure", command.options.measures, "What to compare, with commas between")
        ->delimiter(',')
        ->allow_extra_args(false);
    flags.add_option("--tolerance", command.options.tolerance, "The change to ignore, in percent");
  }

  void add_publish() {
    auto [flags, command] = add<PublishCommand>("publish", "Write results as Markdown and SVG");
    flags.add_option("result", command.results, "In the order of the page")
        ->required()
        ->default_str("");
    add_path(flags, "--out", command.out, "The directory for README.md and the rest")->required();
  }

  struct ReplayCommand {
    int operator()() const {
      const ReplayResult result = replay(options);
      std::cout << (json ? nlohmann::json(result).dump(2) + '\n' : describe(result));
      return 0;
    }

    ReplayOptions options;
    bool json = false;
  };

  void add_replay() {
    auto [flags, command] =
        add<ReplayCommand>("replay", "Rebuild a heap snapshot, and collect it alive and dead");
    ReplayOptions& options = command.options;
    flags.add_option("file", options.file, "A .heapsnapshot from Node, Chrome or Python")
        ->required();
    flags.add_option("--variant", options.variant, "The counting scheme")
        ->check(CLI::IsMember(variants()));
    flags.add_option("--copies", options.copies, "Build the graph so many times over")
        ->check(CLI::Range(1, 1'000'000'000));
    flags.add_flag("--json", command.json, "Print one JSON object");
  }

  struct PoliciesCommand {
    int operator()() const {
      std::cout << list_policies(options);
      return 0;
    }

    PolicyOptions options;
  };

  struct CheckPolicyCommand {
    int operator()() const { return check_policy(options, std::cout) ? 0 : exit_bad_news; }

    PolicyOptions options{.seed = std::random_device()()};
  };

  static void add_plugin(CLI::App& flags, PolicyOptions& options) {
    flags.add_option("--plugin", options.plugin, "Load policies from this shared library")
        ->type_name("PATH")
        ->envname("FTGC_PLUGIN");
  }

  void add_policies() {
    auto [flags, command] =
        add<PoliciesCommand>("policies", "List the policies and triggers, with their parameters");
    add_plugin(flags, command.options);
  }

  void add_check_policy() {
    auto [flags, command] = add<CheckPolicyCommand>(
        "check-policy", "Run the conformance checks on a policy; exit with 3 if any fails");
    PolicyOptions& options = command.options;
    flags.add_option("policy", options.policy, "NAME[:KEY=VALUE,...]")
        ->required()
        ->check([](const std::string& text) { return text.empty() ? "it is empty" : ""; });
    add_plugin(flags, options);
    flags.add_option("--trigger", options.trigger, "Triggers joined by +; or else the engine's");
    flags.add_option("--variant", options.variant, "The counting scheme")
        ->check(CLI::IsMember(variants()));
    flags.add_option("--check", options.checks, "Run only these, with commas between")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->default_str("");
    flags.add_option("--seed", options.seed, "The seed of a run to repeat; or else a random one")
        ->check(CLI::Range(int64_t{0}, int64_t{UINT32_MAX}))
        ->default_str("");
    flags
        .add_option("--patience", options.patience_mib, "MiB to allocate before garbage is a leak")
        ->check(CLI::Range(32, 65'536));
    flags.add_option("--timeout", options.timeout, "Seconds after which a check is killed")
        ->check(CLI::Range(1e-3, 1e6));
  }

  void add_heap() {
    auto [flags, command] =
        add<HeapCommand>("heap", "Print a heap snapshot's census, largest retainers and cycles");
    add_path(flags, "file", command.file, "A .heapsnapshot from ftgc, Node, Chrome or Python")
        ->required();
    flags.add_option("--top", command.top, "Rows in each table")->check(CLI::Range(1, 1'000'000));
    flags.add_option("--object", command.object, "Say why the object with this id is alive")
        ->check(CLI::Range(std::int64_t{0}, std::int64_t{1} << 53).description(""))
        ->type_name("ID");
    CLI::Option* draw = add_path(flags, "--draw", command.picture,
                                 "Draw that object, or the largest retainer: .dot .svg .png .pdf");
    flags.add_option("--limit", command.limit, "The most objects to draw")
        ->check(CLI::Range(1, 500))
        ->needs(draw);
  }

  void add_lab() {
    auto [flags, command] = add<LabCommand>("lab", "Run a scene on the engine, step by step");
    add_path(flags, "scene", command.scene, "A .scene file; without one, read standard input");
    add_path(flags, "--html", command.html, "Write a page that steps through the scene");
    flags.add_flag("-i,--interactive", command.interactive, "Read standard input after the scene");
  }

  CLI::App app_{"Experiments on ftgc, a free-threaded object heap", "ftgc"};
  int status_ = exit_misuse;
};

}  // namespace
}  // namespace cli

int main(int argc, char** argv) {
  cli::leave_no_orphan();
  try {
    return cli::Parser().run(argc, argv);
  } catch (const cli::WorkerFailed&) {
    return cli::exit_error;  // The worker has named the cause.
  } catch (const std::exception& error) {
    std::cerr << "ftgc: " << error.what() << '\n';
    return cli::exit_error;
  }
}
