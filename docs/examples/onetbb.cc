// A parallel loop makes cycles and queues them. The main thread drops them, and collects.
#include <ftgc/ftgc.h>
#include <ftgc/tbb.h>

// ThreadSanitizer reports false races inside a oneTBB that was not built for it.
#if defined(__SANITIZE_THREAD__)
#define THREAD_SANITIZER
#elif defined(__has_feature)
#if __has_feature(thread_sanitizer)
#define THREAD_SANITIZER
#endif
#endif

#ifdef THREAD_SANITIZER
int main() {}
#else

struct Job : ftgc::Object {
  int number = 0;
  ftgc::Ref<Job> retry;
  void trace(ftgc::Tracer& visit) { visit(retry); }
};

int main() {
  namespace tbb = ftgc::tbb;  // the one line of set-up
  const ftgc::Attached attached;

  tbb::concurrent_queue<ftgc::Ref<Job>> jobs;
  tbb::parallel_for(0, 1000, [&](int number) {
    const auto job = ftgc::make<Job>();
    job->number = number;
    job->retry = job;
    jobs.push(job);
    if (number % 100 == 0) ftgc::collect();
  });

  int sum = 0;
  for (ftgc::Ref<Job> job; jobs.try_pop(job);) sum += job->number;
  return sum == 499'500 && ftgc::collect().collected == 1000 ? 0 : 1;
}

#endif
