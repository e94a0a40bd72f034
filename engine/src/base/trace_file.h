#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>

namespace ftgc::detail {

// A file that holds a JSON array. Each append writes over the closing bracket and ends with a new
// one, so the file is whole whenever the program ends, and however it does.
class TraceFile {
 public:
  // Locks the file and leaves its contents alone. Throws std::invalid_argument, naming `option`.
  TraceFile(std::string path, const std::string& option);
  ~TraceFile();
  TraceFile(const TraceFile&) = delete;
  TraceFile& operator=(const TraceFile&) = delete;

  // The elements each have a comma before them, and the first call replaces what the file held. If
  // it cannot write, it says why on stderr, leaves the array as it was, and returns false.
  bool append(std::string elements);

  const std::string& path() const { return path_; }

 private:
  bool write_at_end(std::string_view text) const;

  std::string path_;
  int descriptor_;
  off_t end_ = 0;  // of the last element
};

}  // namespace ftgc::detail
