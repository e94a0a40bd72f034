#include "experiments/cli/files.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

namespace cli {

void fail(int error, const std::string& what) {
  throw std::system_error(error, std::generic_category(), what);
}

Descriptor::Descriptor(int number, std::string name) : number_(number), name_(std::move(name)) {
  if (number_ < 0) fail(errno, name_);
}

Descriptor::Descriptor(const std::filesystem::path& path, int flags)
    : Descriptor(open(path.c_str(), flags | O_CLOEXEC, 0666), path.string()) {}

Descriptor::~Descriptor() { close(number_); }

std::string Descriptor::read(std::size_t most_bytes) const {
  std::string text;
  std::array<char, 1 << 16> buffer{};
  while (const ssize_t size = TEMP_FAILURE_RETRY(::read(number_, buffer.data(), buffer.size()))) {
    if (size < 0) fail(errno, name_);
    text.append(buffer.data(), static_cast<std::size_t>(size));
    if (text.size() > most_bytes) {
      fail(EFBIG, name_ + ": the limit is " + std::to_string(most_bytes >> 20) + " MiB");
    }
  }
  return text;
}

void Descriptor::write(std::string_view text) const {
  while (!text.empty()) {
    const ssize_t size = TEMP_FAILURE_RETRY(::write(number_, text.data(), text.size()));
    if (size < 0) fail(errno, name_);
    text.remove_prefix(static_cast<std::size_t>(size));
  }
}

void Descriptor::rewind() const {
  if (lseek(number_, 0, SEEK_SET) < 0) fail(errno, name_);
}

void Descriptor::sync() const {
  if (fdatasync(number_) != 0) fail(errno, name_);
}

std::string read_file(const std::filesystem::path& path, std::size_t most_bytes) {
  return Descriptor(path, O_RDONLY).read(most_bytes);
}

std::string fingerprint(const std::vector<std::filesystem::path>& paths) {
  std::size_t hash = 0;
  for (const std::filesystem::path& path : paths) {
    hash = hash * 31 + std::hash<std::string>{}(read_file(path));
  }
  return std::to_string(hash);
}

void write_file(const std::filesystem::path& path, std::string_view text) {
  const std::filesystem::path draft = path.string() + ".part";
  const Descriptor file(draft, O_WRONLY | O_CREAT | O_TRUNC);
  file.write(text);
  file.sync();
  std::filesystem::rename(draft, path);
}

}  // namespace cli
