#include "support/support.h"

namespace ftgc::test {
namespace {

using Sizes = HeapTest;

struct Buffer : Node, ExternalBytes {
  explicit Buffer(size_t bytes, bool fail = false) : ExternalBytes(bytes) {
    if (fail) throw std::runtime_error("no");
  }
  using ExternalBytes::set_external_bytes;
};

TEST_F(Sizes, AnObjectsSizeIsItsCellAlone) {
  const auto head = make_chain(10);
  EXPECT_GE(size_of(head), sizeof(Node));
  EXPECT_EQ(10 * size_of(head), stats().live_bytes);
  EXPECT_EQ(size_of(Ref<Node>()), 0U);
}

TEST_F(Sizes, DeclaredBytesAreAddedWhateverTheStaticType) {
  const auto buffer = make<Buffer>(size_t{0});
  const size_t cell = size_of(buffer);
  for (const size_t bytes : {mib, size_t{7}, size_t{1} << 40, size_t{0}}) {
    buffer->set_external_bytes(bytes);
    EXPECT_EQ(size_of(Ref<Object>(buffer)), cell + bytes);
    EXPECT_EQ(stats().external_bytes, bytes);
  }
}

TEST_F(Sizes, DeclaredBytesGoWithTheirObjectHoweverItEnds) {
  auto buffer = make<Buffer>(kib);
  on_unattached_thread([&] { buffer.reset(); });
  on_thread([&] { buffer = make<Buffer>(mib); });
  EXPECT_THROW(make<Buffer>(kib, true), std::runtime_error);
  EXPECT_EQ(stats().external_bytes, mib);

  buffer->next = buffer;
  buffer.reset();
  collect();
  EXPECT_EQ(stats().external_bytes, 0U);
}

TEST_F(Sizes, DeclaringBytesNeverCollectsByItself) {
  const auto buffer = make<Buffer>(size_t{0});
  enable();
  buffer->set_external_bytes(1024 * mib);
  EXPECT_EQ(stats().collections, 0U);
  safepoint();
  EXPECT_EQ(stats().collections, 1U);
}

TEST_F(Sizes, AStringDeclaresItsText) {
  EXPECT_GT(size_of(make<Str>(std::string(mib, 'x'))), mib);
  EXPECT_LT(size_of(make<Str>("x")), kib);
}

}  // namespace
}  // namespace ftgc::test
