// What a C++ program would use without ftgc: shared_ptr, and oneTBB's concurrent hash map.
#include <oneapi/tbb/concurrent_hash_map.h>

#include <atomic>
#include <memory>
#include <thread>
#include <utility>
#include <variant>
#include <vector>

#include "bench/suites/containers.h"

namespace bench {
namespace {

struct Std {
  static constexpr std::string_view name = "std";

  struct Node;
  using Ref = std::shared_ptr<Node>;
  using Root = Ref;
  using Vector = std::vector<Ref>;
  using Weak = std::weak_ptr<Node>;
  using AtomicRef = std::atomic<Ref>;
  using Attached = std::monostate;
  using Detached = std::monostate;

  struct Node {
    Ref left;
    Ref right;
  };

  class IntDict : public KeyedByIndex {
   public:
    Ref get(Key key) const {
      Map::const_accessor entry;
      return map_.find(entry, key) ? entry->second : nullptr;
    }
    void set(Key key, Ref node) {
      Map::accessor entry;
      map_.insert(entry, key);
      entry->second.swap(node);  // The old node dies after the unlock.
    }
    void add(Key key, const Ref& node) { map_.insert({key, node}); }
    std::size_t size() const { return map_.size(); }

   private:
    using Map = tbb::concurrent_hash_map<Key, Ref>;
    Map map_;
  };

  static Ref make() { return std::make_shared<Node>(); }
  static Ref make(Ref left, Ref right) {
    return std::make_shared<Node>(Node{std::move(left), std::move(right)});
  }
  static Ref make_weak_target() { return make(); }
  static std::size_t use_count(const Ref& ref) { return static_cast<std::size_t>(ref.use_count()); }
  static void safepoint() {}
};

static_assert(Watching<Std> && Publishing<Std> && HasIntDict<Std>);

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  using bench::Std;
  // Until a second thread has existed, libstdc++ counts without atomic instructions.
  std::thread([] {}).join();
  return bench::run_suites<Std>({bench::containers_suite<Std>()}, {argv, argv + argc});
}
