#include "base/trace_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "base/report.h"

namespace ftgc::detail {
namespace {

constexpr std::string_view closer = "\n]\n";

std::string last_error() { return std::generic_category().message(errno); }

// Returns why the file will not do, or nothing.
std::string try_claim(int descriptor) {
  constexpr const char* not_regular = "it is not a regular file";
  struct stat status = {};
  const bool pipe_or_device = descriptor < 0 && errno == ENXIO;
  if (pipe_or_device) return not_regular;
  if (descriptor < 0 || fstat(descriptor, &status) != 0) return last_error();
  if (!S_ISREG(status.st_mode)) return not_regular;
  if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    return "another trace is being written there. Put %p in the name, for the process id";
  }
  return {};
}

}  // namespace

// Without O_NONBLOCK, opening a named pipe would wait for a reader.
TraceFile::TraceFile(std::string path, const std::string& option)
    : path_(std::move(path)),
      descriptor_(open(path_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | O_NONBLOCK, 0666)) {
  const std::string problem = try_claim(descriptor_);
  if (problem.empty()) return;
  if (descriptor_ >= 0) close(descriptor_);
  throw std::invalid_argument(
      absl::StrFormat("ftgc: %s is \"%s\", which cannot be written: %s", option, path_, problem));
}

TraceFile::~TraceFile() { close(descriptor_); }

bool TraceFile::append(std::string elements) {
  const bool first = end_ == 0;
  if (first) elements.front() = '[';
  const auto length = static_cast<off_t>(elements.size());
  elements += closer;
  if ((!first || ftruncate(descriptor_, 0) == 0) && write_at_end(elements)) {
    end_ += length;
    return true;
  }
  const std::string problem = last_error();
  if (ftruncate(descriptor_, end_) == 0 && !first) write_at_end(closer);
  warn("the trace in \"%s\" ends here: %s", path_, problem);
  return false;
}

bool TraceFile::write_at_end(std::string_view text) const {
  for (off_t offset = end_; !text.empty();) {
    const ssize_t written = pwrite(descriptor_, text.data(), text.size(), offset);
    if (written < 0 && errno == EINTR) continue;
    if (written <= 0) return false;
    text.remove_prefix(static_cast<size_t>(written));
    offset += written;
  }
  return true;
}

}  // namespace ftgc::detail
