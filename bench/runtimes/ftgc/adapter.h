// ftgc, in whichever variant is being compiled, with default options.
#pragma once

#include <ftgc/ftgc.h>

#include <functional>
#include <utility>
#include <vector>

#include "bench/harness/table.h"
#include "bench/runtimes/ftgc/tables.h"

namespace bench {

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
  using Borrow = ftgc::Borrow;
  using AtomicRef = ftgc::AtomicRef<Node>;
  using List = FtgcList<Node>;
  using IntDict = FtgcMap<ftgc::Dict<std::size_t, Node>, std::identity{}>;
  using StrDict = FtgcMap<ftgc::Dict<ftgc::Ref<ftgc::Str>, Node>, interned_key>;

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
  static void defer_counts(const Ref& ref) { ftgc::defer_counts(ref); }
  static std::size_t use_count(const Ref& ref) { return ftgc::refcount(ref); }

  static void safepoint() { ftgc::safepoint(); }
  static void collect() { ftgc::collect(); }

  static std::size_t live_nodes() { return ftgc::stats().live_objects; }
  static Pauses pauses() {
    const ftgc::Stats stats = ftgc::stats();
    return {stats.pauses, stats.total_pause, stats.longest_pause};
  }
};

static_assert(Complete<Ftgc> && Publishing<Ftgc> && HasAllTables<Ftgc>);
static_assert(Peekable<Ftgc::List, Ftgc> && Peekable<Ftgc::IntDict, Ftgc> &&
              Peekable<Ftgc::StrDict, Ftgc>);

}  // namespace bench
