#include "support/support.h"

// Debian's oneTBB is not built for ThreadSanitizer, which then sees no order between making a task
// and running it. It reports that in oneTBB's own inline code, where no annotation can be put.
#if defined(__SANITIZE_THREAD__)
#define THREAD_SANITIZER
#elif defined(__has_feature)
#if __has_feature(thread_sanitizer)
#define THREAD_SANITIZER
#endif
#endif

#ifndef THREAD_SANITIZER

#include <functional>

#include <ftgc/tbb.h>
#include <oneapi/tbb/global_control.h>

namespace ftgc::test {
namespace {

namespace tbb = ftgc::tbb;
using Range = tbb::blocked_range<int>;

// A thread that waits attached makes collect() throw, or the test hang. Pauses that were called off
// are no evidence, since a busy machine causes those too.
class Tbb : public HeapTest {
 protected:
  static constexpr int threads = 4;

  void SetUp() override {
    HeapTest::SetUp();
    configure({.collector_threads = threads, .switch_interval = 100us, .stall_timeout = 30s});
  }

  // With several workers, however few cores there are.
  void in_arena(const Task& task) {
    arena_.execute(task);
    EXPECT_TRUE(is_attached());
  }

  // For two bodies of one call. The calling thread's returns to wait in the scheduler, where the
  // other's collection has to get past it.
  Task collect_past_the_waiter() {
    return [this, waiter = std::this_thread::get_id()] {
      EXPECT_TRUE(is_attached());
      if (std::this_thread::get_id() == waiter) {
        started_.wait();
        returning_.set();
        return;
      }
      started_.set();
      returning_.wait();
      make_ring(3);
      collect();
    };
  }

 private:
  tbb::global_control workers_{tbb::global_control::max_allowed_parallelism, threads};
  tbb::task_arena arena_{threads};
  Event started_, returning_;
};

TEST_F(Tbb, TheIndexFormsVisitWhatOneTbbsDo) {
  const auto visited = make<List<Int>>();
  const auto visit = [&](int index) { visited->push_back(make<Int>(index)); };
  tbb::affinity_partitioner affinity;
  tbb::task_group_context context;
  tbb::parallel_for(-5, 5, 3, visit);
  tbb::parallel_for(10, 12, visit, affinity, context);
  tbb::parallel_for(30, 20, visit);
  EXPECT_THROW(tbb::parallel_for(0, 1, 0, visit), std::invalid_argument);

  std::vector<int64_t> indices;
  for (const Ref<Int>& index : *visited) indices.push_back(index->value());
  std::ranges::sort(indices);
  EXPECT_EQ(indices, (std::vector<int64_t>{-5, -2, 1, 4, 10, 11}));
}

TEST_F(Tbb, EachIndexIsASafepoint) {
  tbb::task_arena alone(1);
  Event started;
  const Thread collector([&] {
    started.wait();
    collect();
  });
  const auto step = [&](int64_t /*index*/) {
    started.set();
    if (stats().collections != 0) throw std::range_error("done");
  };
  const auto one_chunk = [&] {
    tbb::parallel_for(int64_t{0}, INT64_MAX, step, tbb::static_partitioner());
  };
  EXPECT_THROW(alone.execute(one_chunk), std::range_error);
}

TEST_F(Tbb, ALoopWaitsDetached) {
  in_arena([&] {
    const Task body = collect_past_the_waiter();
    tbb::parallel_for(Range(0, 2), [body](const Range&) { body(); }, tbb::simple_partitioner());
  });
  EXPECT_EQ(Witness::alive(), 0U);
}

TEST_F(Tbb, InvokeWaitsDetached) {
  in_arena([&] {
    const Task body = collect_past_the_waiter();
    tbb::task_group_context context;
    tbb::parallel_invoke(body, body, context);
  });
  EXPECT_EQ(Witness::alive(), 0U);
}

TEST_F(Tbb, AGroupWaitsDetached) {
  in_arena([&] {
    const Task body = collect_past_the_waiter();
    tbb::task_group group;
    group.run(body);
    EXPECT_EQ(group.run_and_wait(body), tbb::complete);
    group.run(group.defer([held = make<Leaf>()] { make<Leaf>(); }));
    EXPECT_EQ(group.wait(), tbb::complete);
  });
  EXPECT_EQ(stats().collected, 3U);
}

TEST_F(Tbb, AGroupThatAnExceptionEndsWaitsDetached) {
  Event started;
  const auto abandon = [&] {
    tbb::task_group group;
    group.run([&] {
      started.set();
      poll_until(tbb::is_current_task_group_canceling);
      make_ring(3);
      EXPECT_EQ(collect().collected, 3U);
    });
    started.wait();
    throw std::range_error("no wait");
  };
  EXPECT_THROW(in_arena(abandon), std::range_error);
  EXPECT_TRUE(is_attached());
  EXPECT_EQ(stats().collections, 1U);
}

TEST_F(Tbb, NestedLoopsStartParallelCollections) {
  const auto live = make_many<Pair>(4 * mib / sizeof(Pair));
  collect_eagerly();
  configure({.growth_percent = 5});
  in_arena([] {
    tbb::parallel_for(0, 8, [](int) {
      const Ref<Node> ring = make_ring(10);
      tbb::parallel_for(0, 16, [ring](int) {
        litter(1000);
        make_ring(5);
        EXPECT_TRUE(ring->witness.whole());
      });
      EXPECT_GE(collect().examined, 4 * mib / sizeof(Pair));
    });
  });
  collect();
  EXPECT_EQ(live_objects(), live.size());
}

TEST_F(Tbb, ACancelledGroupStillCollectsAndDropsItsCaptures) {
  const auto live = make_many<Pair>(4 * mib / sizeof(Pair));
  in_arena([] {
    tbb::task_group group;
    const auto cancel = [&] {
      group.cancel();
      make_ring(3);
      EXPECT_EQ(collect().collected, 3U);
      for (int i = 0; i < 100; ++i) group.run([held = make<Leaf>()] { ADD_FAILURE(); });
    };
    EXPECT_EQ(group.run_and_wait(cancel), tbb::canceled);
  });
  EXPECT_EQ(Witness::alive(), 0U);
}

TEST_F(Tbb, AnExceptionLeavesTheCallerAsItWas) {
  const auto fail = [] {
    tbb::parallel_for(0, 100, [](int) {
      const auto leaf = make<Leaf>();
      throw std::range_error("body");
    });
  };
  EXPECT_THROW(in_arena(fail), std::range_error);
  EXPECT_TRUE(is_attached());
  on_unattached_thread([&] {
    EXPECT_THROW(fail(), std::range_error);
    EXPECT_FALSE(is_attached());
  });
  EXPECT_EQ(Witness::alive(), 0U);
}

TEST_F(Tbb, ForEachTakesManagedListsAndFeeders) {
  collect_eagerly();
  const auto chains = make<List<Node>>();
  for (int i = 0; i < 50; ++i) chains->push_back(make_chain(4));
  std::atomic<int> visits = 0;
  in_arena([&] {
    tbb::parallel_for_each(*chains, [&](const Ref<Node>& node, tbb::feeder<Ref<Node>>& feeder) {
      litter(500);
      if (node->next) feeder.add(node->next);
      ++visits;
    });
    std::vector<Ref<Leaf>> leaves(50);
    tbb::parallel_for_each(leaves.begin(), leaves.end(), [](auto& leaf) { leaf = make<Leaf>(); });
    EXPECT_EQ(std::ranges::count(leaves, Ref<Leaf>()), 0);
  });
  EXPECT_EQ(visits, 200);
}

struct Gather {
  Gather() = default;
  Gather(Gather& /*other*/, tbb::split /*tag*/) {}
  void operator()(const Range& range) const {
    litter(2000);
    for (int i = range.begin(); i < range.end(); ++i) items->push_back(make<Int>(i));
  }
  void join(const Gather& other) const { items->append(*other.items); }

  Ref<List<Int>> items = make<List<Int>>();
};

TEST_F(Tbb, BothFormsOfReduceWorkOnReferences) {
  collect_eagerly();
  in_arena([] {
    const auto add = [](const Range& range, Ref<Int> sum) {
      litter(2000);
      for (int i = range.begin(); i < range.end(); ++i) sum = make<Int>(sum->value() + i);
      return sum;
    };
    const auto join = [](const Ref<Int>& a, const Ref<Int>& b) {
      return make<Int>(a->value() + b->value());
    };
    EXPECT_EQ(tbb::parallel_reduce(Range(0, 1000), make<Int>(0), add, join)->value(), 499'500);

    Gather gather;
    tbb::parallel_reduce(Range(0, 1000, 10), gather, tbb::simple_partitioner());
    ASSERT_EQ(gather.items->size(), 1000U);
    EXPECT_EQ(gather.items->back()->value(), 999);
  });
}

TEST_F(Tbb, APipelinePassesReferences) {
  collect_eagerly();
  size_t produced = 0, total = 0;
  const auto produce = [&](tbb::flow_control& control) {
    if (++produced > 100) control.stop();
    return make_chain(3);
  };
  const auto measure = [](const Ref<Node>& chain) {
    litter(1000);
    return make<Int>(static_cast<int64_t>(chain_length(chain)));
  };
  const auto add = [&](const Ref<Int>& length) { total += static_cast<size_t>(length->value()); };
  in_arena([&] {
    tbb::parallel_pipeline(
        8, tbb::make_filter<void, Ref<Node>>(tbb::filter_mode::serial_in_order, produce) &
               tbb::make_filter(tbb::filter_mode::parallel, measure) &
               tbb::make_filter(tbb::filter_mode::serial_out_of_order, add));
  });
  EXPECT_EQ(total, 300U);
}

TEST_F(Tbb, AnEnqueuedTaskIsAttached) {
  tbb::task_arena arena(2);
  tbb::concurrent_bounded_queue<bool> answer;
  tbb::task_group group;
  arena.enqueue(group.defer([&] { answer.push(is_attached()); }));
  bool was_attached = false;
  answer.pop(was_attached);
  group.wait();
  EXPECT_TRUE(was_attached);
}

TEST_F(Tbb, PushAndPopBlockDetached) {
  tbb::concurrent_bounded_queue<Ref<Leaf>> queue;
  queue.set_capacity(1);
  Ref<Leaf> leaf;
  const Thread partner([&] {
    poll_until([&] { return queue.size() < 0; });
    collect();
    for (int i = 0; i < 3; ++i) queue.push(make<Leaf>());
  });
  queue.pop(leaf);
  poll_until([&] { return queue.size() > 1; });
  collect();
  queue.pop(leaf);
  queue.pop(leaf);
  EXPECT_TRUE(leaf->witness.whole());
}

TEST_F(Tbb, ARefusedItemIsKeptAndAnAbortedWaitEndsAttached) {
  tbb::concurrent_bounded_queue<std::vector<Ref<Leaf>>> queue;
  queue.set_capacity(1);
  queue.emplace(2U, make<Leaf>());
  std::vector<Ref<Leaf>> item = make_many<Leaf>(3);
  EXPECT_FALSE(queue.try_push(item));
  EXPECT_FALSE(queue.try_push(std::move(item)));
  EXPECT_EQ(item.size(), 3U);  // NOLINT(bugprone-use-after-move): that is the test

  queue.clear();
  Event over;
  const Thread aborter([&] {
    poll_until([&] {
      queue.abort();
      return over.is_set();
    });
  });
  EXPECT_THROW(queue.pop(item), tbb::user_abort);
  over.set();
  EXPECT_TRUE(is_attached());
}

// Moving it copies it, and each copy lets other threads in.
struct Awkward {
  explicit Awkward(Ref<Leaf> held = nullptr) : leaf(std::move(held)) {}
  Awkward(const Awkward& other) : leaf(other.leaf) { const Detached detached; }
  Awkward& operator=(const Awkward&) = default;
  Ref<Leaf> leaf;
};

template <class Queue>
void pass_awkward_items(Queue& queue) {
  constexpr size_t items = 300;
  in_parallel(4, [&](size_t thread) {
    Awkward item;
    for (size_t i = 0; i < items; ++i) {
      if (thread % 2 == 0) {
        const Awkward sent(make<Leaf>());
        std::optional<Detached> detached;
        if (thread == 0) detached.emplace();
        queue.push(sent);
      } else {
        while (!queue.try_pop(item)) std::this_thread::yield();
        if (i % 100 == 0) collect();
      }
    }
  });
  EXPECT_TRUE(queue.empty());
  EXPECT_EQ(Witness::alive(), 0U);
}

TEST_F(Tbb, NoItemCanMakeAQueueSpinOnAThreadThatWaitsToAttach) {
  tbb::concurrent_queue<Awkward> unbounded;
  pass_awkward_items(unbounded);
  tbb::concurrent_bounded_queue<Awkward> bounded;
  bounded.set_capacity(64);
  pass_awkward_items(bounded);
}

TEST_F(Tbb, AThreadWaitsForAnAccessorDetached) {
  using Map = tbb::concurrent_hash_map<int, Ref<Leaf>>;
  Map map;
  const std::vector<Task> waits = {
      [&] { EXPECT_EQ(map.count(1), 1U); },
      [&] {
        Map::const_accessor reader;
        EXPECT_TRUE(std::as_const(map).find(reader, 1) && reader->second->witness.whole());
      },
      [&] {
        Map::accessor writer;
        EXPECT_TRUE(map.find(writer, 1));
      },
      [&] {
        Map::accessor writer;
        EXPECT_FALSE(map.emplace(writer, 1, make<Leaf>()));
      },
      [&] { EXPECT_FALSE(map.insert({1, make<Leaf>()}) || map.emplace(1, nullptr)); },
      [&] { EXPECT_TRUE(map.erase(1)); },
  };
  for (const Task& wait : waits) {
    Event started;
    Map::accessor holder;
    map.insert(holder, 1);
    holder->second = make<Leaf>();
    const Thread waiter([&] {
      started.set();
      wait();
    });
    started.wait();
    collect();
    holder.release();
  }
  EXPECT_EQ(Witness::alive(), 0U);
}

}  // namespace
}  // namespace ftgc::test

#endif
