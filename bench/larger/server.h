// A request server. Its threads share a weak cache, and sessions keep recent resources alive.
#pragma once

#include <utility>
#include <vector>

#include "bench/harness/back_ref.h"
#include "bench/harness/threads.h"
#include "bench/harness/workload.h"
#include "bench/larger/common.h"
#include "bench/larger/weak_cache.h"

namespace bench::larger {

template <class R>
struct Request;

template <class R>
struct Response : R::Object {
  void trace(Tracer<R>& visit) { visit(request, resource); }

  BackRef<R, Request<R>> request;
  Ref<R, Resource<R>> resource;
};

template <class R>
struct Request : BackRefTarget<R> {
  explicit Request(std::size_t its_key) : key(its_key) {}
  void trace(Tracer<R>& visit) { visit(headers, response); }

  std::size_t key;
  NodeRef<R> headers;
  Ref<R, Response<R>> response;
};

template <Runtime R>
struct Server {
  using ResourceRef = Ref<R, Resource<R>>;
  static constexpr std::size_t header_depth = 2;
  static constexpr std::size_t page_depth = 3;

  static Workload describe() {
    return {
        .name = "server",
        .about = "Serve requests back to back, from a weak cache that all threads share",
        .unit = "request",
        .threads = Threads::any,
        .parameters = {size_parameter("requests", 1.5e5, 1, 1e10,
                                      "Requests, on all threads together"),
                       size_parameter("keys", 1e5, 1, 1e8, "Resources that may be asked for"),
                       size_parameter("sessions", 2e4, 1024, 1e8, "Each holds a recent resource")},
        .figures = {"hit_percent"},
        .run = run};
  }

  static void run(Trial& trial) {
    WeakCache<R> cache(trial.whole("keys"));
    serve_all(trial, cache);
    expect_survivors<R>(trial, 0);
    if constexpr (Counting<R>) {
      for (std::size_t key = trial.whole("keys"); key-- > 0;) {
        Trial::expect("the cache has emptied", !cache.find(key));
      }
    }
  }

 private:
  struct Totals {
    Histogram latencies;
    std::size_t hits = 0;
  };

  // A fifth of the keys get two thirds of the requests.
  static std::size_t next_key(Random& random, std::size_t keys) {
    const double root = random.fraction();
    return static_cast<std::size_t>(root * root * root * root * static_cast<double>(keys));
  }

  static void serve_all(Trial& trial, WeakCache<R>& cache) {
    const std::size_t requests = trial.whole("requests");
    const std::size_t keys = trial.whole("keys");
    using Sessions = Shelf<R, ResourceRef>;
    const Root<R, Sessions> sessions(make<R, Sessions>(trial.whole("sessions")));
    std::vector<Totals> totals(trial.threads());

    const std::size_t sent = time_threads<R>(trial, requests, [&](Seat seat) {
      Random random = trial.random(seat.index);
      ResourceRef* const own = &sessions->items[seat.start_in(sessions->items.size())];
      const std::size_t own_count = seat.share_of(sessions->items.size());
      Totals& total = totals[seat.index];
      std::size_t sum = 0;
      auto began = Clock::now();
      for (std::size_t left = seat.share_of(requests); left > 0; --left) {
        sum += serve(next_key(random, keys), cache, own[left % own_count], total.hits);
        const auto now = Clock::now();
        total.latencies.record(now - std::exchange(began, now));
      }
      return sum;
    });

    Trial::expect("checksum of the responses", sent, expected_sum(trial));
    for (const ResourceRef& held : sessions->items) {
      Trial::expect("a resource in use is the cached one", !held || cache.find(held->key) == held);
    }
    double hits = 0;
    for (const Totals& total : totals) {
      trial.add_latencies(total.latencies);
      hits += static_cast<double>(total.hits);
    }
    trial.report("hit_percent", 100 * hits / static_cast<double>(requests));
  }

  static std::size_t serve(std::size_t key, WeakCache<R>& cache, ResourceRef& session,
                           std::size_t& hits) {
    const auto request = make<R, Request<R>>(key);
    request->headers = build_tree<R>(header_depth);
    request->response = make<R, Response<R>>();
    request->response->request = BackRef<R, Request<R>>(request);

    ResourceRef resource = cache.find(key);
    if (resource) {
      ++hits;
    } else {
      resource = cache.load(key);
    }
    session = resource;
    request->response->resource = std::move(resource);
    return send(*request->response);
  }

  // The page that it renders is a temporary, and in no cycle.
  static std::size_t send(const Response<R>& response) {
    const auto request = response.request.lock();
    return Random::mix(response.resource->key) * count_tree(response.resource->parts.get()) +
           request->key * count_tree(request->headers.get()) + build_and_count<R>(page_depth);
  }

  static std::size_t expected_sum(const Trial& trial) {
    const std::size_t keys = trial.whole("keys");
    std::size_t sum = 0;
    for (Seat seat{0, trial.threads()}; seat.index < seat.count; ++seat.index) {
      Random random = trial.random(seat.index);
      for (std::size_t left = seat.share_of(trial.whole("requests")); left > 0; --left) {
        const std::size_t key = next_key(random, keys);
        sum += Random::mix(key) * tree_size(Resource<R>::depth_of(key)) +
               key * tree_size(header_depth) + tree_size(page_depth);
      }
    }
    return sum;
  }
};

}  // namespace bench::larger
