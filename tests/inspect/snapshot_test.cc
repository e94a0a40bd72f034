// Writing the file. The tests of the ftgc command read its contents back.
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "support/support.h"

namespace ftgc::test {
namespace {

namespace fs = std::filesystem;

class SnapshotFile : public HeapTest {
 protected:
  SnapshotFile() { fs::create_directory(folder); }
  ~SnapshotFile() override { fs::remove_all(folder); }

  static std::string contents(const fs::path& file) {
    std::ostringstream text;
    text << std::ifstream(file).rdbuf();
    return text.str();
  }

  fs::path folder = fs::temp_directory_path() / ("ftgc-snapshot-" + std::to_string(getpid()));
};

TEST_F(SnapshotFile, ReplacesAnEarlierOneAndLeavesNothingElse) {
  const fs::path file = folder / "a.heapsnapshot";
  write_snapshot(file);
  EXPECT_TRUE(mentions(contents(file), R"("node_count":1,"edge_count":0,)"));

  const auto ring = make_ring(3);
  write_snapshot(file);
  EXPECT_TRUE(mentions(contents(file), R"("node_count":5,"edge_count":5,)"));
  EXPECT_TRUE(mentions(contents(file), "\"ftgc::test::Node\"]}"));
  EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 1);
}

TEST_F(SnapshotFile, WritesThroughALink) {
  fs::create_symlink("target", folder / "link");
  write_snapshot(folder / "link");
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
  EXPECT_TRUE(mentions(contents(folder / "target"), "node_count"));
}

TEST_F(SnapshotFile, AFailureNamesTheFileAndTheCause) {
  EXPECT_TRUE(mentions(thrown_by<std::system_error>([&] { write_snapshot(folder / "no/file"); }),
                       "no/file: No such file"));
  EXPECT_TRUE(mentions(thrown_by<std::system_error>([&] { write_snapshot(folder); }), "directory"));
}

}  // namespace
}  // namespace ftgc::test
