// Finds the thread that a pause waited for, and the share of count operations that was atomic.
// Run it with FTGC_LOG=1 or FTGC_TRACE=trace.json; link ftgc::biased_instrumented for the counters.
#include <pthread.h>

#include <atomic>
#include <iostream>

#include <ftgc/ftgc.h>

struct Node : ftgc::Object {
  ftgc::Ref<Node> next;
  void trace(ftgc::Tracer& visit) { visit(next); }
};

int main() {
  const ftgc::Attached attached;
  const auto common = ftgc::make<Node>();
  const ftgc::Counters before = ftgc::counters();

  std::atomic<bool> started = false, stop = false;
  ftgc::Thread worker([&] {
    pthread_setname_np(pthread_self(), "worker");
    for (int i = 0; i < 1000; ++i) ftgc::make<Node>()->next = common;
    for (started = true; !stop;) ftgc::safepoint();
  });
  while (!started) ftgc::safepoint();
  const ftgc::PauseRecord pause = ftgc::collect().pauses[0];
  stop = true;
  worker.join();

  if (pause.last_thread.id != 0) {
    std::cout << "waited " << pause.to_safepoint.count() << " ns for " << pause.last_thread.name()
              << '\n';
  }
  if (ftgc::variant != "gil" && pause.last_thread.name() != "worker") return 1;
  if (!ftgc::instrumented) return 0;

  const ftgc::Counters work = ftgc::counters() - before;
  std::cout << work.shared << " of " << work.operations() << " operations were atomic\n"
            << "half of " << work.lifetimes.count() << " objects died within "
            << work.lifetimes.quantile(0.5).count() << " ns\n";
  return work.operations() == 3000 && work.shared == 2000 ? 0 : 1;
}
