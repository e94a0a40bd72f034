#include <pthread.h>
#include <sys/resource.h>

#include "support/support.h"

namespace ftgc::test {
namespace {

using Depth = HeapTest;

constexpr size_t million = 1'000'000;

// A recursion as deep as any structure here would need many times this stack.
void on_small_stack(Task task) {
  const auto run = [](void* argument) -> void* {
    const Attached attached;
    (*static_cast<Task*>(argument))();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 256 * kib);
  pthread_t thread;
  const Detached detached;
  ASSERT_EQ(pthread_create(&thread, &attributes, run, &task), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
}

#if defined(__has_feature)
constexpr bool sanitized = __has_feature(address_sanitizer) || __has_feature(thread_sanitizer);
#elif defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr bool sanitized = true;
#else
constexpr bool sanitized = false;
#endif

// While one of these exists, neither the heap nor malloc has anything left to give.
class Famine {
 public:
  Famine() {
    configure({.heap_limit = 16 * kib});
    getrlimit(RLIMIT_AS, &plenty_);
    if (sanitized) return;  // a sanitizer's own allocator ends the program when it runs out
    const rlimit nothing = {.rlim_cur = 0, .rlim_max = plenty_.rlim_max};
    setrlimit(RLIMIT_AS, &nothing);
    for (size_t size = mib; size >= sizeof(void*); size -= size > kib ? size / 2 : 8) {
      while (void* block = std::malloc(size)) {
        *static_cast<void**>(block) = std::exchange(hoard_, block);
      }
    }
  }

  ~Famine() {
    setrlimit(RLIMIT_AS, &plenty_);
    while (hoard_ != nullptr) std::free(std::exchange(hoard_, *static_cast<void**>(hoard_)));
    configure({.heap_limit = 0});
  }

 private:
  rlimit plenty_{};
  void* hoard_ = nullptr;
};

struct FinalizingNode : Node {
  void finalize() const { EXPECT_TRUE(witness.whole()); }
};

Ref<Node> make_finalizing_chain(size_t length) {
  Ref<Node> head;
  for (size_t i = 0; i < length; ++i) {
    const auto node = make<FinalizingNode>();
    node->next = std::exchange(head, node);
  }
  return head;
}

// Drops the structure, and collects if that has not freed it, with little stack and no memory.
void expect_freed_in_famine(Ref<Object> structure) {
  const size_t objects = Witness::alive();
  on_small_stack([&] {
    const Famine famine;
    structure.reset();
    if (Witness::alive() == objects) collect();
  });
  EXPECT_EQ(Witness::destroyed(), objects);
  EXPECT_EQ(live_objects(), 0U);
}

TEST_F(Depth, AChainOfAMillionDiesByCountOnItsOwner) {
  on_small_stack([] {
    auto chain = make_chain(million);
    const Famine famine;
    chain.reset();
    EXPECT_EQ(Witness::destroyed(), million);
  });
}

TEST_F(Depth, AChainOfAMillionDiesOnAnotherThread) { expect_freed_in_famine(make_chain(million)); }

TEST_F(Depth, ARingOfAMillionIsCollected) { expect_freed_in_famine(make_ring(million)); }

TEST_F(Depth, AChainOfFinalizersDies) {
  expect_freed_in_famine(make_finalizing_chain(million / 4));
}

TEST_F(Depth, FinalizersThatHangFromACycleAreCollected) {
  auto ring = make_ring(2);
  ring->other = make_finalizing_chain(million / 4);
  expect_freed_in_famine(std::move(ring));
}

TEST_F(Depth, AChainOfWeaklyHeldObjectsDies) {
  auto chain = make_chain(million / 10);
  std::vector<Weak<Node>> weaks;
  for (Node* node = chain.get(); node != nullptr; node = node->next.get()) {
    weaks.emplace_back(ref(node));
  }
  expect_freed_in_famine(std::move(chain));
  EXPECT_TRUE(weaks.back().expired());
}

TEST_F(Depth, AChainThroughContainersDies) {
  Ref<Object> head;
  for (size_t i = 0; i < million / 10; ++i) {
    const auto bag = make<Bag>();
    bag->items = {make<Leaf>(), std::exchange(head, bag), make<Leaf>()};
  }
  expect_freed_in_famine(std::move(head));
}

TEST_F(Depth, AChainOfLeavesDies) {
  struct Untraced : Leaf {
    Ref<Object> next;
  };
  Ref<Object> head;
  for (size_t i = 0; i < million / 4; ++i) {
    const auto link = make<Untraced>();
    link->next = std::exchange(head, link);
  }
  expect_freed_in_famine(std::move(head));
}

TEST_F(Depth, AChainThroughTheCapturesOfActionsDies) {
  Ref<Leaf> head;
  for (size_t i = 0; i < million / 10; ++i) {
    const auto link = make<Leaf>();
    on_death(link, [next = std::exchange(head, link)] {});
  }
  expect_freed_in_famine(std::move(head));
}

// A death that was put off to bound the stack is a death all the same.
TEST_F(Depth, ADeathDeepInAChainMayCollectAndFindsNoDeadObjectThroughAWeakReference) {
  constexpr size_t length = 300;
  std::vector<Weak<Actor>> weaks(length);
  Ref<Actor> head;
  for (size_t i = 0; i < length; ++i) {
    const auto actor = make<Actor>(nullptr, [&weaks, i](Actor& self) {
      self.partner.reset();
      EXPECT_TRUE(i == 0 || !weaks[i - 1].lock());
      EXPECT_EQ(collect().collected, 0U);
    });
    actor->partner = std::exchange(head, actor);
    weaks[i] = actor;
  }
  head.reset();
  EXPECT_EQ(Witness::destroyed(), length);
}

}  // namespace
}  // namespace ftgc::test
