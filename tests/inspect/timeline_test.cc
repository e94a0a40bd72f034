#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <csignal>
#include <filesystem>
#include <fstream>

#include <nlohmann/json.hpp>

#include "inspect/named_thread.h"

namespace ftgc::test {
namespace {

using nlohmann::json;
namespace fs = std::filesystem;

class Timeline : public testing::Test {
 protected:
  Timeline() { fs::create_directory(folder); }
  ~Timeline() override { fs::remove_all(folder); }

  void start() const {
    configure({.trace = path});
    disable();
  }

  // The parser is strict about both JSON and UTF-8.
  json events() const { return json::parse(std::ifstream(path)); }

  std::vector<json> named(const std::string& name) const {
    std::vector<json> found;
    for (const json& event : events()) {
      if (event.at("name") == name) found.push_back(event);
    }
    return found;
  }

  std::string name_of_track(const json& track) const {
    std::string name;
    for (const json& event : named("thread_name")) {
      if (event.at("tid") == track) name = event.at("args").at("name").get<std::string>();
    }
    return name;
  }

  static double begin_of(const json& slice) { return slice.at("ts").get<double>(); }
  static double end_of(const json& slice) {
    return begin_of(slice) + slice.at("dur").get<double>();
  }
  static bool inside(const json& inner, const json& outer) {
    return begin_of(outer) <= begin_of(inner) && end_of(inner) <= end_of(outer);
  }

  // What the format demands of the slices of a track.
  void expect_nesting() const {
    std::map<int, std::vector<std::pair<double, double>>> tracks;
    for (const json& event : events()) {
      if (event.at("ph") != "X") continue;
      tracks[event.at("tid").get<int>()].emplace_back(begin_of(event), -end_of(event));
    }
    for (auto& [track, slices] : tracks) {
      EXPECT_NE(name_of_track(track), "");
      std::ranges::sort(slices);
      std::vector<double> open_until;
      for (const auto& [begin, negated_end] : slices) {
        while (!open_until.empty() && open_until.back() <= begin) open_until.pop_back();
        ASSERT_TRUE(open_until.empty() || -negated_end <= open_until.back()) << "at " << begin;
        open_until.push_back(-negated_end);
      }
    }
  }

  static std::string refusal_of(const std::string& file) {
    return thrown_by<std::invalid_argument>([&] { configure({.trace = file}); });
  }

  const std::string folder = testing::TempDir() + "ftgc-timeline-" + std::to_string(getpid());
  const std::string path = folder + "/trace.json";
};

TEST_F(Timeline, ShowsACollectionWithItsPhasesAndPauses) {
  start();
  const Attached attached;
  marry(make<Actor>(), make<Actor>());
  const Collection collection = collect();

  ASSERT_EQ(named("collection").size(), 1U);
  const json whole = named("collection")[0];
  EXPECT_EQ(whole.at("tid"), gettid());
  EXPECT_EQ(whole.at("pid"), getpid());
  EXPECT_EQ(whole.at("args").at("cause"), "collect");
  EXPECT_EQ(whole.at("args").at("collected"), 2);
  EXPECT_NEAR(whole.at("dur").get<double>(), static_cast<double>(collection.duration.count()) / 1e3,
              0.125);
  EXPECT_EQ(collection.phases.size(), 7U);
  for (const Phase& phase : collection.phases) {
    double sum = 0;
    for (const json& slice : named(std::string(phase.name))) {
      EXPECT_TRUE(inside(slice, whole)) << phase.name;
      sum += end_of(slice) - begin_of(slice);
    }
    EXPECT_NEAR(sum, static_cast<double>(phase.time.count()) / 1e3, 0.25) << phase.name;
  }
  const std::vector<json> pauses = named("pause");
  ASSERT_EQ(pauses.size(), 2U);
  EXPECT_EQ(name_of_track(pauses[0].at("tid")), "ftgc pauses");
  EXPECT_TRUE(inside(pauses[0], whole) && inside(pauses[1], whole));
  expect_nesting();
}

TEST_F(Timeline, ShowsWhoWasStoppedAndKeepsTheNameAsText) {
  if (has_gil) GTEST_SKIP() << "threads wait for the one lock, not for the pause";
  start();
  const Attached attached;
  const int id = collect_beside("\"}\\\n\xc3\xa9\xed\xa0\x80\xe2\x82").second;
  const std::string name = "\"}\\\n\u00e9\ufffd\ufffd\ufffd\ufffd\ufffd";
  EXPECT_EQ(name_of_track(id), name);
  EXPECT_EQ(named("to safepoint").at(0).at("args").at("last_thread"), name);
  const json stopped = named("stopped").back();
  EXPECT_EQ(stopped.at("tid"), id);
  EXPECT_GE(end_of(stopped), end_of(named("pause").at(0)));
}

TEST_F(Timeline, NamesTheThreadThatAPauseWasCalledOffFor) {
  if (has_gil) GTEST_SKIP() << "the thread that stays away holds the one lock";
  start();
  configure({.stall_timeout = 1ms});
  const Attached attached;
  stderr_of([] { while_running([] { EXPECT_THROW(collect(), Stalled); }); });
  EXPECT_EQ(named("pause called off").at(0).at("args").at("late_thread_id"), gettid());
  EXPECT_EQ(named("skipped collection").size(), 1U);
}

TEST_F(Timeline, ShowsAPolicysLabelsAndTheSlicesOfATeardown) {
  start();
  const Attached attached;
  make_ring(5000);
  collect_with([](Pause& pause) {
    pause.phase("a \"phase\"");
    std::this_thread::sleep_for(1us);  // a shorter phase could be left out
    pause.count("back\\slash", -3);
    pause.propose_everything();
    pause.limit_teardown(0ns);
  });
  EXPECT_EQ(named("a \"phase\"").size(), 1U);
  EXPECT_EQ(named("collection").at(0).at("args").at("counters").at("back\\slash"), -3);
  EXPECT_TRUE(named("teardown slice").empty());
  collect();
  EXPECT_EQ(named("teardown slice").size(), 1U);
}

TEST_F(Timeline, HasEveryCollectionOfManyThreadsAndNests) {
  start();
  const Attached attached;
  collect_eagerly();
  in_parallel(4, [](size_t /*index*/) { cross_the_threshold(); });
  EXPECT_GT(stats().collections, 4U);
  EXPECT_EQ(named("collection").size(), stats().collections);
  EXPECT_EQ(named("pause").size(), stats().pauses);
  expect_nesting();
}

TEST_F(Timeline, IsWholeAfterTheProgramIsKilled) {
  const pid_t child = fork();  // before the engine starts
  if (child == 0) {
    setenv("FTGC_TRACE", (folder + "/%p.json").c_str(), 1);
    collect();
    collect();
    raise(SIGKILL);
  }
  int status = 0;
  waitpid(child, &status, 0);
  EXPECT_TRUE(WIFSIGNALED(status));
  fs::rename(folder + "/" + std::to_string(child) + ".json", path);
  EXPECT_EQ(named("collection").size(), 2U);
}

TEST_F(Timeline, IsLeftAloneByAForkedChild) {
  start();
  const pid_t child = fork();
  if (child == 0) _exit(collect().skipped ? 1 : 0);
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
  EXPECT_TRUE(named("collection").empty());
}

TEST_F(Timeline, StartsStopsAndMovesWithTheOption) {
  std::ofstream(path) << std::string(10'000, 'x');
  start();
  collect();
  configure({.trace = options().trace});
  collect();
  configure({.trace = ""});
  collect();
  EXPECT_EQ(options().trace, "");
  EXPECT_EQ(named("collection").size(), 2U);

  start();
  collect();
  EXPECT_EQ(named("collection").size(), 1U);
  expect_nesting();
}

TEST_F(Timeline, ARefusalNamesTheCauseAndLosesNothing) {
  const std::string other = folder + "/other";
  std::ofstream(other) << "kept";
  ASSERT_EQ(mkfifo((folder + "/pipe").c_str(), 0600), 0);
  start();
  collect();
  EXPECT_TRUE(mentions(refusal_of(folder + "/no/such.json"),
                       "/no/such.json\", which cannot be written: No such file or directory"));
  EXPECT_TRUE(mentions(refusal_of(folder), "Is a directory"));
  EXPECT_TRUE(mentions(refusal_of(folder + "/pipe"), "not a regular file"));
  EXPECT_TRUE(mentions(refusal_of(folder + "/./trace.json"), "another trace"));
  EXPECT_THROW(configure({.policy = "nonesuch", .trace = other}), std::invalid_argument);
  collect();
  EXPECT_EQ(fs::file_size(other), 4U);
  EXPECT_EQ(named("collection").size(), 2U);
}

TEST_F(Timeline, AnUnwritableFileInTheEnvironmentStopsTheFirstUse) {
  setenv("FTGC_TRACE", (folder + "/no/such.json").c_str(), 1);
  EXPECT_TRUE(mentions(thrown_by<std::invalid_argument>(options), "FTGC_TRACE"));
}

TEST_F(Timeline, EndsWholeAndSaysSoOnceWhenTheFileCannotGrow) {
  start();
  std::signal(SIGXFSZ, SIG_IGN);
  rlimit limit = {};
  getrlimit(RLIMIT_FSIZE, &limit);
  const rlimit small = {5000, limit.rlim_max};
  const std::string printed = stderr_of([&] {
    setrlimit(RLIMIT_FSIZE, &small);
    for (int round = 0; round < 20; ++round) collect();
    setrlimit(RLIMIT_FSIZE, &limit);
  });
  EXPECT_EQ(printed, "ftgc: the trace in \"" + path + "\" ends here: File too large\n");
  EXPECT_FALSE(named("collection").empty());
  EXPECT_EQ(options().trace, "");
}

}  // namespace
}  // namespace ftgc::test
