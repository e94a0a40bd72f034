// Exits with zero if a cycle is collected, by the variant that the first argument names.

#include <ftgc/ftgc.h>

namespace {

struct Bag : ftgc::Object {
  ftgc::Ref<Bag> partner;
  void trace(ftgc::Tracer& visit) { visit(partner); }
};

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2 || ftgc::variant != argv[1]) return 2;

  const ftgc::Attached attached;
  auto bag = ftgc::make<Bag>();
  bag->partner = ftgc::make<Bag>();
  bag->partner->partner = bag;
  const ftgc::Weak<Bag> watch(bag);
  bag.reset();
  if (ftgc::collect().collected != 2 || watch.lock()) return 1;
  return ftgc::counters().lifetimes.count() == (ftgc::instrumented ? 2 : 0) ? 0 : 3;
}
