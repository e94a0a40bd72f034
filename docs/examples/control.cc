// Freezes what start-up made, watches the collections, and checks for leaks at the end.
#include <cstdio>

#include <ftgc/ftgc.h>

struct Node : ftgc::Object {
  ftgc::Ref<Node> next;
  void trace(ftgc::Tracer& visit) { visit(next); }
};

void make_a_cycle() {
  const auto node = ftgc::make<Node>();
  node->next = node;
}

int main() {
  ftgc::configure({.min_growth = 256 << 10});
  const ftgc::Attached attached;

  make_a_cycle();
  if (ftgc::freeze() != 1 || ftgc::collect().collected != 0) return 1;

  size_t collected = 0;
  const ftgc::Hook hook = ftgc::after_collection(
      [&](const ftgc::Collection& collection) { collected += collection.collected; });
  for (int i = 0; i < 100'000; ++i) make_a_cycle();
  if (collected == 0) return 1;

  const ftgc::ShutdownReport report = ftgc::shutdown();  // unfreezes too
  std::fputs(report.to_string().c_str(), stdout);
  return report.objects == 0 && collected == 100'001 ? 0 : 1;
}
