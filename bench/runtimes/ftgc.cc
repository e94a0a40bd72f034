// The suite on ftgc. Compiled once for each variant, with default options.
#include <ftgc/ftgc.h>

#include <utility>
#include <vector>

#include "bench/suite.h"

namespace {

struct Ftgc {
  static constexpr std::string_view name = ftgc::variant;

  struct Node;
  using Ref = ftgc::Ref<Node>;
  using Root = Ref;
  using Vector = std::vector<Ref>;
  using Weak = ftgc::Weak<Node>;
  using Attached = ftgc::Attached;
  using Detached = ftgc::Detached;
  using NoCollect = ftgc::NoCollect;

  struct Node : ftgc::Object {
    Node() = default;
    Node(Ref&& first, Ref&& second) noexcept : left(std::move(first)), right(std::move(second)) {}
    void trace(ftgc::Tracer& visit) { visit(left, right); }

    Ref left;
    Ref right;
  };

  static Ref make() { return ftgc::make<Node>(); }
  static Ref make(Ref left, Ref right) {
    return ftgc::make<Node>(std::move(left), std::move(right));
  }
  static Ref make_weak_target() { return make(); }
  static void make_immortal(const Ref& ref) { ftgc::make_immortal(ref); }
  static std::size_t use_count(const Ref& ref) { return ftgc::refcount(ref); }

  static void safepoint() { ftgc::safepoint(); }
  static void collect() { ftgc::collect(); }

  static std::size_t live_nodes() { return ftgc::stats().live_objects; }
  static bench::Pauses pauses() {
    const ftgc::Stats stats = ftgc::stats();
    return {stats.pauses, stats.total_pause, stats.longest_pause};
  }
};

static_assert(bench::Complete<Ftgc>);

}  // namespace

int main(int argc, char** argv) {
  const ftgc::Attached attached;
  return bench::run_suite<Ftgc>({argv, argv + argc});
}
