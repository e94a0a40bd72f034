// A oneTBB pipeline. Each stage may run on another thread, and drops what the one before it made.
#pragma once

#include <oneapi/tbb/parallel_pipeline.h>

#include <array>
#include <utility>

#include "bench/harness/back_ref.h"
#include "bench/harness/workload.h"
#include "bench/larger/common.h"
#include "bench/larger/task_team.h"

namespace bench::larger {

template <class R>
struct Reading : R::Object {
  Reading(std::uint64_t its_value, Ref<R, Reading> its_next)
      : value(its_value), next(std::move(its_next)) {}
  void trace(Tracer<R>& visit) { visit(next); }

  std::uint64_t value;
  Ref<R, Reading> next;
};

template <class R>
struct Batch;

template <class R>
struct Group : R::Object {
  void trace(Tracer<R>& visit) { visit(batch, readings); }

  BackRef<R, Batch<R>> batch;
  Ref<R, Reading<R>> readings;
};

template <class R>
struct Batch : BackRefTarget<R> {
  static constexpr std::size_t group_count = 8;

  explicit Batch(std::size_t its_number) : number(its_number) {}
  void trace(Tracer<R>& visit) { visit(raw, groups); }

  std::size_t number;
  Ref<R, Reading<R>> raw;
  std::array<Ref<R, Group<R>>, group_count> groups;
};

template <Runtime R>
struct Pipeline {
  using BatchRef = Ref<R, Batch<R>>;

  static Workload describe() {
    return {.name = "pipeline",
            .about = "Read batches in order, clean and group them in parallel, sum them in order",
            .unit = "reading",
            .threads = Threads::any,
            .parameters = {size_parameter("batches", 12000, 1, 1e9, "Batches that pass through"),
                           whole_parameter("batch", 512, 1, 4096, "Readings in each")},
            .run = run};
  }

  static void run(Trial& trial) {
    const std::size_t batches = trial.whole("batches");
    const std::size_t size = trial.whole("batch");
    std::uint64_t sum = 0;
    flow(trial, batches, size, sum);

    std::uint64_t expected = 0;
    for (std::size_t number = 0; number < batches; ++number) {
      Random random = trial.random(number);
      std::uint64_t part = 0;
      for (std::size_t left = size; left > 0; --left) {
        const std::uint64_t value = cleaned(random.next());
        part += weigh(value, group_of(value), number);
      }
      expected = Random::mix(expected) + part;
    }
    Trial::expect("checksum of the batches, in order", sum, expected);
    expect_survivors<R>(trial, 0);
  }

 private:
  static constexpr std::uint64_t cleaned(std::uint64_t value) { return Random::mix(value); }
  static constexpr std::size_t group_of(std::uint64_t value) {
    return value % Batch<R>::group_count;
  }
  static constexpr std::uint64_t weigh(std::uint64_t value, std::size_t group, std::size_t batch) {
    return value * (group + 1) + batch;
  }

  static void flow(Trial& trial, std::size_t batches, std::size_t size, std::uint64_t& sum) {
    // A token is a number, since a conservative collector cannot see into oneTBB's buffers. The
    // batches in flight are consecutive, so no two share a place.
    Vector<R, BatchRef> in_flight(4 * trial.threads());
    const auto stage = [&](auto body) {
      return [&in_flight, body](std::size_t number) {
        [[maybe_unused]] const typename R::Attached attached;
        body(number, in_flight[number % in_flight.size()]);
        return number;
      };
    };
    const auto first = stage([&](std::size_t number, BatchRef& batch) {
      batch = read(number, size, trial.random(number));
    });
    const auto second = stage([](std::size_t /*number*/, BatchRef& batch) { regroup(batch); });
    const auto third = stage([&](std::size_t /*number*/, BatchRef& batch) {
      sum = Random::mix(sum) + drain(*std::exchange(batch, {}));
    });

    using enum tbb::filter_mode;
    std::size_t next = 0;
    const auto source = [&](tbb::flow_control& control) {
      if (next < batches) return first(next++);
      control.stop();
      return next;
    };
    time_tasks<R>(trial, batches * size, [&] {
      tbb::parallel_pipeline(in_flight.size(),
                             tbb::make_filter<void, std::size_t>(serial_in_order, source),
                             tbb::make_filter<std::size_t, std::size_t>(parallel, second),
                             tbb::make_filter<std::size_t, void>(serial_in_order, third));
    });
  }

  static BatchRef read(std::size_t number, std::size_t size, Random random) {
    BatchRef batch = make<R, Batch<R>>(number);
    for (; size > 0; --size) push(batch->raw, random.next());
    return batch;
  }

  static void regroup(const BatchRef& batch) {
    for (auto& group : batch->groups) {
      group = make<R, Group<R>>();
      group->batch = BackRef<R, Batch<R>>(batch);
    }
    while (batch->raw) {
      const std::uint64_t value = cleaned(pop(batch->raw));
      push(batch->groups[group_of(value)]->readings, value);
    }
  }

  // The readings die by count. The batch and its groups are left, as a cycle.
  static std::uint64_t drain(Batch<R>& batch) {
    std::uint64_t sum = 0;
    for (std::size_t index = 0; index < batch.groups.size(); ++index) {
      Group<R>& group = *batch.groups[index];
      const std::size_t number = group.batch.lock()->number;
      while (group.readings) sum += weigh(pop(group.readings), index, number);
    }
    return sum;
  }

  static void push(Ref<R, Reading<R>>& list, std::uint64_t value) {
    list = make<R, Reading<R>>(value, std::exchange(list, {}));
  }

  static std::uint64_t pop(Ref<R, Reading<R>>& list) {
    const auto first = std::exchange(list, {});
    list = std::exchange(first->next, {});
    return first->value;
  }
};

}  // namespace bench::larger
