#include <cstdio>

#include <ftgc/ftgc.h>

struct Node : ftgc::Object {
  ftgc::Ref<Node> next;
  void trace(ftgc::Tracer& visit) { visit(next); }  // shows the collector this object's references
};

int main() {
  const ftgc::Attached attached;  // this thread uses the heap

  ftgc::Ref<Node> ring = ftgc::make<Node>();
  ring->next = ftgc::make<Node>();
  ring->next->next = ring;
  const ftgc::Weak<Node> weak(ring);

  ring.reset();  // counting alone would leak the two nodes
  const size_t collected = ftgc::collect().collected;
  std::printf("collected %zu objects\n", collected);
  return collected == 2 && weak.expired() ? 0 : 1;
}
