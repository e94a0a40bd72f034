#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

#include <absl/cleanup/cleanup.h>
#include <absl/strings/str_cat.h>
#include <ftgc/attach.h>
#include <ftgc/inspect.h>

#include "inspect/graph.h"

namespace ftgc {

void write_snapshot(const std::string& path) {
  namespace fs = std::filesystem;
  const auto check = [&](bool good) {
    if (!good)
      throw std::system_error(errno, std::generic_category(), "ftgc: cannot write " + path);
  };
  const HeapGraph graph = detail::take_graph("write_snapshot()");
  const Detached detached;

  // A file is replaced only by a whole one. A link, a pipe or a device must stay what it is.
  static constinit std::atomic<unsigned> drafts = 0;
  std::error_code ignored;
  const fs::file_status status = fs::symlink_status(path, ignored);
  const bool in_place = fs::exists(status) && !fs::is_regular_file(status);
  const std::string draft = in_place ? path : absl::StrCat(path, ".", getpid(), ".", drafts++);
  const absl::Cleanup tidy = [&] {
    if (!in_place) fs::remove(draft, ignored);
  };

  std::ofstream out(draft, std::ios::binary);
  check(out.good());
  write_snapshot(graph, out);
  out.close();
  check(out.good() && (in_place || std::rename(draft.c_str(), path.c_str()) == 0));
}

}  // namespace ftgc
