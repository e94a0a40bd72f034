// Do objects die young, and what frees them? Any portable workload can be watched for that.
#pragma once

#include <atomic>
#include <cstdint>
#include <string_view>

#include "bench/harness/workload.h"
#include "bench/runtimes/ftgc/adapter.h"

namespace bench::studies {

// Time is counted in objects made, so the figures do not depend on the machine's speed.
struct Obituaries {
  static inline std::atomic<std::uint64_t> made = 0;
  static inline std::atomic<std::uint64_t> young_age = 0;
  static inline std::atomic<std::uint64_t> deaths[2][2] = {};  // [in a collection][young]
  static inline thread_local bool collecting = false;
};

// ftgc, with a base that notes each object's birth and death.
struct Watched : Ftgc {
  class Object : public ftgc::Object {
   public:
    ~Object() {
      const bool young = Obituaries::made - born_ <= Obituaries::young_age;
      ++Obituaries::deaths[Obituaries::collecting][young];
    }

   private:
    std::uint64_t born_ = ++Obituaries::made;
  };
  using WeakTarget = Object;
};

template <template <class> class Subject>
struct Lifetimes {
  static Workload describe(std::string_view name) {
    Workload workload = Subject<Watched>::describe();
    workload.name = name;
    workload.about = "Run the workload so named, and note when and how each object dies";
    workload.threads = Threads::one;
    workload.parameters.push_back(whole_parameter(
        "young", 1e4, 0, 1e12, "An object dies young if at most so many were made in its life"));
    workload.figures.insert(workload.figures.end(),
                            {"died_young_percent", "by_count_percent", "young_by_count_percent"});
    workload.run = run;
    return workload;
  }

  static void run(Trial& trial) {
    Obituaries::made = 0;
    Obituaries::young_age = trial.whole("young");
    for (auto& row : Obituaries::deaths) row[0] = row[1] = 0;
    const ftgc::Hook before = ftgc::before_collection([] { Obituaries::collecting = true; });
    std::atomic<std::uint64_t> collected = 0;
    const ftgc::Hook after = ftgc::after_collection([&](const ftgc::Collection& record) {
      Obituaries::collecting = false;
      collected += record.collected;
    });

    Subject<Watched>::describe().run(trial);
    ftgc::collect();

    const auto& [by_count, by_collector] = Obituaries::deaths;
    const std::uint64_t made = Obituaries::made;
    Trial::expect("deaths", by_count[0] + by_count[1] + by_collector[0] + by_collector[1], made);
    const auto report = [&](const char* figure, std::uint64_t objects) {
      trial.report(figure, 100 * static_cast<double>(objects) / static_cast<double>(made));
    };
    report("died_young_percent", by_count[1] + by_collector[1]);
    // A teardown in slices goes on after the hook, where its deaths cannot be told from others.
    if (by_collector[0] + by_collector[1] < collected) return;
    report("by_count_percent", by_count[0] + by_count[1]);
    report("young_by_count_percent", by_count[1]);
  }
};

}  // namespace bench::studies
