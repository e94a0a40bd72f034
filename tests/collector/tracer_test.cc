#include <deque>
#include <list>
#include <set>
#include <tuple>
#include <unordered_map>
#include <variant>

#include "support/support.h"

namespace ftgc::test {
namespace {

using Tracing = HeapTest;

using Any = Ref<Object>;

template <class Field>
struct Holder : Object {
  Field field{};
  void trace(Tracer& visit) { visit(field); }
};

// The field must be reported exactly: too little leaks the cycle, and too much frees it early.
void expect_exact(Any holder) {
  const size_t references = refcount(holder);
  EXPECT_GT(references, 1U);
  EXPECT_EQ(collect().collected, 0U);
  EXPECT_EQ(refcount(holder), references);
  holder.reset();
  EXPECT_EQ(collect().collected, 1U);
  EXPECT_EQ(live_objects(), 0U);
}

// `tie` stores references to the holder in the holder's own field.
template <class Field>
void expect_traced(void (*tie)(Field&, const Any&)) {
  auto holder = make<Holder<Field>>();
  tie(holder->field, holder);
  expect_exact(std::move(holder));
}

TEST_F(Tracing, TakesRefsAndAtomicRefs) {
  const auto assign = [](auto& field, const Any& self) { field = self; };
  expect_traced<Any>(assign);
  expect_traced<Ref<const Object>>(assign);
  expect_traced<AtomicRef<Object>>(assign);
}

TEST_F(Tracing, TakesSequences) {
  const auto fill = [](auto& field, const Any& self) { field = {self, nullptr, self}; };
  expect_traced<std::vector<Any>>(fill);
  expect_traced<std::deque<Any>>(fill);
  expect_traced<std::list<Any>>(fill);
  expect_traced<std::array<Any, 3>>(fill);
  expect_traced<Any[2]>([](auto& field, const Any& self) { field[1] = self; });
}

TEST_F(Tracing, TakesTheKeysAndValuesOfSetsAndMaps) {
  expect_traced<std::set<Any>>([](auto& field, const Any& self) { field.insert(self); });
  expect_traced<std::map<int, Any>>([](auto& field, const Any& self) { field[1] = self; });
  expect_traced<std::unordered_map<Any, Any>>(
      [](auto& field, const Any& self) { field[self] = self; });
}

TEST_F(Tracing, TakesOptionalsPairsTuplesVariantsAndUniquePointers) {
  const auto assign = [](auto& field, const Any& self) { field = self; };
  expect_traced<std::optional<Any>>(assign);
  expect_traced<std::variant<int, Any>>(assign);
  const auto second = [](auto& field, const Any& self) { std::get<1>(field) = self; };
  expect_traced<std::pair<std::string, Any>>(second);
  expect_traced<std::tuple<int, Any, std::optional<Any>, std::unique_ptr<Any>>>(second);
  expect_traced<std::unique_ptr<Any>>(
      [](auto& field, const Any& self) { field = std::make_unique<Any>(self); });
}

struct Part {
  Any target;
  std::vector<Part> parts;
  void trace(Tracer& visit) { visit(target, parts); }
};

TEST_F(Tracing, TakesAnyNestingOfThemAndStructsThatTrace) {
  expect_traced<std::vector<std::vector<std::optional<Any>>>>(
      [](auto& field, const Any& self) { field = {{self, std::nullopt}, {}, {self}}; });
  expect_traced<Part>([](Part& field, const Any& self) {
    field.parts.emplace_back().parts.emplace_back().target = self;
  });
}

TEST_F(Tracing, TakesMoreFieldsThanOneBatchHolds) {
  expect_traced<std::vector<Any>>([](auto& field, const Any& self) { field.assign(10'000, self); });
}

TEST_F(Tracing, EmptiesConstFieldsToo) {
  struct Fixed : Object {
    const Any self = ref(this);
    void trace(Tracer& visit) const { visit(self); }
  };
  expect_exact(make<Fixed>());
}

TEST_F(Tracing, AVisitedWeakCountsForNothing) {
  const auto holder = make<Holder<Weak<Object>>>();
  holder->field = holder;
  EXPECT_EQ(collect().collected, 0U);
  holder->field = make_ring(2);
  EXPECT_EQ(collect().collected, 2U);
}

TEST_F(Tracing, ATypeWithoutTraceIsALeafThatIsNeverExamined) {
  const auto leaves = make_many<Leaf>(100);
  EXPECT_EQ(collect().examined, 0U);
}

TEST_F(Tracing, ADerivedTypeInheritsOrExtendsTheTraceOfItsBase) {
  struct Inheriting : Node {};
  struct Extending : Node {
    Any extra;
    void trace(Tracer& visit) {
      Node::trace(visit);
      visit(extra);
    }
  };
  {
    const auto extending = make<Extending>();
    extending->extra = extending;
    extending->next = make<Inheriting>();
    extending->next->next = extending;
  }
  EXPECT_EQ(collect().collected, 2U);
}

template <class T>
void collect_with_a() {
  const auto object = make<T>();
  collect();
}

struct CopiesARef : Object {
  Ref<Node> child = make<Node>();
  void trace(Tracer& visit) {
    Ref<Node> copy = child;
    visit(copy);
  }
};

TEST_F(Tracing, CopyingARefEndsTheProgramAndNamesTheType) {
  EXPECT_DEATH(collect_with_a<CopiesARef>(), "CopiesARef");
}

struct RepeatsAField : Object {
  Ref<Node> child = make<Node>();
  void trace(Tracer& visit) { visit(child, child); }
};

TEST_F(Tracing, ReportingAFieldTwiceEndsTheProgramAndNamesTheType) {
  EXPECT_DEATH(collect_with_a<RepeatsAField>(), "RepeatsAField");
}

struct CopiesAnImmortalRef : CopiesARef {
  CopiesAnImmortalRef() { make_immortal(child); }
};

TEST_F(Tracing, CopyingAnImmortalRefIsCaughtToo) {
  EXPECT_DEATH(collect_with_a<CopiesAnImmortalRef>(), "CopiesAnImmortalRef");
}

}  // namespace
}  // namespace ftgc::test
