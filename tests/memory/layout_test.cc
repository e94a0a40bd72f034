#include <cstring>
#include <set>
#include <span>

#include "support/support.h"

namespace ftgc::test {
namespace {

using Layout = HeapTest;

template <size_t size, size_t alignment = 8>
struct alignas(alignment) Block : Object {
  std::array<unsigned char, size - sizeof(Object)> bytes;
};

// What the checks need of an object, so that they are compiled once and not for each type.
struct Placed {
  Ref<Object> object;
  uintptr_t address;
  std::span<unsigned char> bytes;
};

void expect_aligned_and_apart(Placed (*place)(), size_t size, size_t alignment) {
  SCOPED_TRACE(testing::Message() << size << " bytes aligned to " << alignment);
  const size_t count = std::max<size_t>(3, 256 * kib / size);
  for (int round = 0; round < 2; ++round) {  // the second reuses the memory of the first
    std::vector<Placed> objects;
    for (size_t i = 0; i < count; ++i) {
      const Placed& placed = objects.emplace_back(place());
      ASSERT_EQ(placed.address % alignment, 0U);
      std::memset(placed.bytes.data(), static_cast<unsigned char>(i), placed.bytes.size());
    }
    ASSERT_EQ(live_objects(), count);
    for (size_t i = 0; i < count; ++i) {
      const std::span<unsigned char> bytes = objects[i].bytes;
      ASSERT_EQ(refcount(objects[i].object), 1U);
      ASSERT_EQ(bytes.front(), static_cast<unsigned char>(i));
      ASSERT_EQ(std::memcmp(bytes.data(), bytes.data() + 1, bytes.size() - 1), 0);
    }
  }
  EXPECT_EQ(live_objects(), 0U);
}

template <class T>
Placed place() {
  const Ref<T> object = make<T>();
  return {object, reinterpret_cast<uintptr_t>(object.get()), object->bytes};
}

template <class... Types>
void expect_usable() {
  (expect_aligned_and_apart(place<Types>, sizeof(Types), alignof(Types)), ...);
}

template <size_t... sizes>
void expect_sizes_usable() {
  expect_usable<Block<sizes>...>();
}

TEST_F(Layout, AnObjectMayHaveNoFields) {
  struct Empty : Object {};
  const auto objects = make_many<Empty>(5000);
  EXPECT_EQ(std::set(objects.begin(), objects.end()).size(), objects.size());
  EXPECT_EQ(live_objects(), objects.size());
}

TEST_F(Layout, SmallSizesWork) { expect_sizes_usable<16, 24, 40, 64, 136, 520, 1024, 2056>(); }

TEST_F(Layout, SizesAroundThoseOfPagesWork) {
  expect_sizes_usable<4 * kib, 8 * kib + 8, 16 * kib - 8, 16 * kib, 16 * kib + 8, 40 * kib,
                      64 * kib, 64 * kib + 8, 256 * kib - 8>();
}

TEST_F(Layout, SizesOfManyMegabytesWork) { expect_sizes_usable<mib, 4 * mib + 8, 33 * mib>(); }

TEST_F(Layout, AnyAlignmentWorks) {
  expect_usable<Block<24, 16>, Block<24, 64>, Block<5000, 4 * kib>, Block<24, 16 * kib>,
                Block<24, 32 * kib>, Block<70 * kib, 64 * kib>, Block<24, 2 * mib>>();
}

template <size_t size>
struct Padding {
  std::array<unsigned char, size> bytes;
};

template <size_t offset, size_t alignment = 8>
struct alignas(alignment) Displaced : Padding<offset>, Object {
  Ref<Object> other;
  void trace(Tracer& visit) { visit(other); }
};

TEST_F(Layout, TheObjectBaseMayLieAtAnyOffset) {
  expect_usable<Displaced<8>, Displaced<1000>, Displaced<16 * kib>, Displaced<100 * kib, 64 * kib>,
                Displaced<3 * mib>>();
}

TEST_F(Layout, ACycleOfObjectsWithDistantBasesIsCollected) {
  auto near = make<Displaced<24>>();
  auto far = make<Displaced<3 * mib>>();
  near->other = far;
  far->other = near;
  EXPECT_EQ(ref(far.get()), far);
  far.reset();
  EXPECT_EQ(collect().collected, 0U);
  near.reset();
  EXPECT_EQ(collect().collected, 2U);
  EXPECT_EQ(live_objects(), 0U);
}

TEST_F(Layout, VirtualFunctionsAndFurtherBasesWork) {
  struct Named {
    virtual ~Named() = default;
    std::string name = "a name too long to be stored in place";
  };
  struct Shape : Object {
    virtual ~Shape() = default;
    [[nodiscard]] virtual int sides() const = 0;
  };
  struct Square : Named, Shape {
    [[nodiscard]] int sides() const override { return 4; }
    void trace(Tracer& visit) { visit(self); }
    Ref<Shape> self;
    Witness witness;
  };
  Ref<Shape> shape = make<Square>();
  EXPECT_EQ(shape->sides(), 4);
  cast<Square>(shape)->self = shape;
  shape.reset();
  EXPECT_EQ(collect().collected, 1U);
  EXPECT_EQ(Witness::destroyed(), 1U);
}

TEST_F(Layout, TheWholeObjectIsDestroyedWithoutAVirtualDestructor) {
  struct Derived : Leaf {
    Witness second;
  };
  Ref<Object> object = make<Derived>();
  object.reset();
  EXPECT_EQ(Witness::destroyed(), 2U);
}

template <size_t>
struct Numbered : Object {};

template <size_t number>
Ref<Object> make_numbered() {
  return make<Numbered<number>>();
}

TEST_F(Layout, ManyTypesOnManyThreadsStayCheap) {
  constexpr size_t types = 130;
  constexpr size_t threads = 4;
  const auto makers = []<size_t... number>(std::index_sequence<number...>) {
    return std::array{make_numbered<number>...};
  }(std::make_index_sequence<types>());

  std::array<std::vector<Ref<Object>>, threads> made;
  in_parallel(threads, [&](size_t thread) {
    for (const auto maker : makers) made[thread].push_back(maker());
  });
  EXPECT_EQ(live_objects(), types * threads);
  EXPECT_LE(stats().committed_bytes, types * threads * 32 * kib);
  for (const auto& objects : made) {
    EXPECT_EQ(cast<Numbered<types - 1>>(objects.back()), objects.back());
    EXPECT_FALSE(cast<Numbered<types - 1>>(objects.front()));
  }
  made = {};
  EXPECT_EQ(live_objects(), 0U);
}

TEST_F(Layout, ANodeWithTwoReferencesTakes24Bytes) {
  constexpr size_t count = 500'000;
  const auto pairs = make_many<Pair>(count);
  EXPECT_EQ(stats().live_bytes, count * 24);
  EXPECT_LT(stats().committed_bytes, count * 26);
}

}  // namespace
}  // namespace ftgc::test
