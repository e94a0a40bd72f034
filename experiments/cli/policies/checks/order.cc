// The order of deaths. A policy may divide its garbage, but not a cycle, so the order is checked
// within each of many rings.
#include <absl/strings/str_format.h>

#include <algorithm>
#include <thread>

#include "experiments/cli/policies/checks/churn.h"
#include "experiments/cli/policies/checks/verdict.h"

namespace cli::checks {
namespace {

using ftgc::Ref;
using ftgc::Weak;

struct Mortal;

// What has happened to one ring.
struct Story {
  size_t length = 0;
  bool revives = false;
  std::thread::id thread = std::this_thread::get_id();
  std::vector<Weak<Mortal>> early;  // made while it lived
  std::vector<Weak<Mortal>> late;   // made by its finalizers
  Ref<Mortal> root;
  size_t actions_left = 0;
  size_t finalized = 0;
  size_t destroyed = 0;

  void expect_dying() const {
    expect(thread == std::this_thread::get_id(), "a death ran on another thread");
    expect(std::ranges::all_of(early, &Weak<Mortal>::expired),
           "user code ran before the weak references were null");
  }
};

struct Mortal : ftgc::Object {
  explicit Mortal(Story& its_story) : story(its_story) {}
  void trace(ftgc::Tracer& visit) { visit(next); }

  void finalize() {
    story.expect_dying();
    expect(story.actions_left == 0, "a finalizer ran before an on_death action");
    expect(++story.finalized <= story.length, "a finalizer ran twice");
    expect_whole();
    story.late.emplace_back(ftgc::ref(this));
    if (story.revives && !story.root) story.root = ftgc::ref(this);
  }

  ~Mortal() {
    story.expect_dying();
    expect(!story.root, "a revived object was destroyed");
    expect(story.finalized == story.length, "a destructor ran before a finalizer");
    expect(std::ranges::all_of(story.late, &Weak<Mortal>::expired),
           "a destructor ran before a finalizer's weak reference was null");
    expect(!next, "a destructor met a traced field that was not null");
    ++story.destroyed;
  }

  void expect_whole() const {
    const Mortal* member = this;
    for (size_t i = 0; member != nullptr && i < story.length; ++i) member = member->next.get();
    expect(story.destroyed == 0 && member == this, "a ring was taken apart too early");
  }

  Story& story;
  Ref<Mortal> next;
};

void begin(Story& story, bench::Random& random) {
  story.length = 1 + random.below(6);
  story.revives = random.chance(0.2);
  std::vector<Ref<Mortal>> members(story.length);
  for (Ref<Mortal>& member : members) member = ftgc::make<Mortal>(story);
  for (size_t i = 0; i < story.length; ++i) {
    members[i]->next = members[(i + 1) % story.length];
    story.early.emplace_back(members[i]);
  }
  for (size_t i = 0; i < 2 * story.length; ++i) {
    ftgc::on_death(members[random.below(story.length)], [&story, rank = ++story.actions_left] {
      story.expect_dying();
      expect(story.actions_left-- == rank, "on_death actions did not run newest first");
    });
  }
  story.root = members.front();
}

// Lets go of the rings that were revived. Returns how many rings are gone.
size_t advance(std::vector<Story>& stories) {
  for (Story& story : stories) {
    if (!story.root || story.finalized < story.length) continue;
    story.root->expect_whole();
    expect(std::ranges::none_of(story.late, &Weak<Mortal>::expired),
           "a finalizer's weak reference to a revived object is null");
    story.root.reset();
  }
  const auto is_over = [](const Story& story) { return story.destroyed == story.length; };
  return static_cast<size_t>(std::ranges::count_if(stories, is_over));
}

}  // namespace

std::string order(const Terms& terms) {
  bench::Random random(terms.seed, 0);
  std::vector<Story> stories(2000);
  Churn churn(terms.seed);
  for (Story& story : stories) {
    begin(story, random);
    if (random.chance(0.5)) story.root.reset();
    churn.allocate(2 * kib);
  }
  for (Story& story : stories) {
    if (story.finalized == 0) story.root.reset();
  }

  // Leaks are for other checks to report. Here it is enough that the policy frees some.
  allocate_until(terms, [&] { return advance(stories) == stories.size(); });
  const size_t automatic = advance(stories);
  expect(automatic > 0, "the policy freed nothing, so there was no order to see");

  for (int life = 0; life < 2; ++life) {
    ftgc::collect();
    advance(stories);
  }
  expect(advance(stories) == stories.size(), "garbage outlived collect()");
  return absl::StrFormat("%d of %d rings died in automatic collections", automatic, stories.size());
}

}  // namespace cli::checks
