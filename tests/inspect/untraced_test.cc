#include <variant>

#include "support/support.h"

namespace ftgc::test {
namespace {

class Untraced : public HeapTest {
 protected:
  void SetUp() override {
    if (!detail::checked) GTEST_SKIP() << "only a checked build looks";
    HeapTest::SetUp();
  }

  static std::string complaints() {
    return stderr_of([] { collect(); });
  }
};

struct Forgetful : Object {
  Ref<Object> traced;
  Ref<Object> forgotten;
  AtomicRef<Object> raced;
  std::vector<Ref<Object>> children;
  void trace(Tracer& visit) { visit(traced); }
};

TEST_F(Untraced, AForgottenFieldIsNamedOnceAndTheProgramGoesOn) {
  const auto objects = make_many<Forgetful>(2);
  for (const auto& object : objects) object->traced = object;
  EXPECT_EQ(complaints(), "");

  for (const auto& object : objects) object->forgotten = make<Leaf>();
  const std::string text = complaints();
  EXPECT_TRUE(mentions(
      text, "Forgetful::trace leaves out the Ref at offset 16, which holds a ftgc::test::Leaf"));
  EXPECT_EQ(std::ranges::count(text, '\n'), 1);
  EXPECT_EQ(complaints(), "");
}

TEST_F(Untraced, AnAtomicRefIsSeen) {
  const auto object = make<Forgetful>();
  object->raced = make<Leaf>();
  EXPECT_TRUE(mentions(complaints(), "Forgetful::trace leaves out the Ref at offset 24"));
}

TEST_F(Untraced, AVectorIsSeen) {
  const auto object = make<Forgetful>();
  object->children = {nullptr, make<Leaf>()};
  EXPECT_TRUE(mentions(complaints(), "Forgetful::trace leaves out the vector at offset 32"));
}

TEST_F(Untraced, ALeakedCycleOfATypeWithoutTraceIsSeen) {
  struct First {
    int64_t padding[3] = {};
  };
  struct Traceless : First, Object {
    Ref<Traceless> self;
  };
  {
    const auto object = make<Traceless>();
    object->self = object;
  }
  EXPECT_TRUE(mentions(complaints(), "Traceless has no trace to report the Ref at offset 32"));
}

TEST_F(Untraced, PlainPointersAndFormerReferencesAreNoAlarm) {
  struct Innocent : Object {
    Object* parent = nullptr;
    std::vector<Object*> siblings;
    const Ref<Leaf>* elsewhere = nullptr;
    std::variant<Ref<Leaf>, Leaf*> either;
    std::vector<Ref<Leaf>> sparse;
    Ref<Leaf> constant;
    void trace(Tracer& visit) {
      for (const Ref<Leaf>& leaf : sparse) {
        if (leaf) visit(leaf);
      }
    }
  };
  const auto leaf = make<Leaf>();
  const auto object = make<Innocent>();
  object->parent = leaf.get();
  object->siblings = {leaf.get(), object.get()};
  object->elsewhere = &leaf;
  object->either = leaf;
  object->either = leaf.get();
  object->sparse = {nullptr, leaf};
  object->constant = make<Leaf>();
  make_immortal(object->constant);
  EXPECT_EQ(complaints(), "");
}

}  // namespace
}  // namespace ftgc::test
