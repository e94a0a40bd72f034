// Whole files, with errors that name the file and the cause.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace cli {

[[noreturn]] void fail(int error, const std::string& what);

class Descriptor {
 public:
  // Takes the result of a call such as open(), and throws if that failed.
  Descriptor(int number, std::string name);
  Descriptor(const std::filesystem::path& path, int flags);
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor();

  int number() const { return number_; }
  std::string read(std::size_t most_bytes = SIZE_MAX) const;
  void write(std::string_view text) const;
  void rewind() const;
  void sync() const;

 private:
  int number_;
  std::string name_;
};

std::string read_file(const std::filesystem::path& path, std::size_t most_bytes = SIZE_MAX);

// The same for files with the same contents, and in all likelihood for no others.
std::string fingerprint(const std::vector<std::filesystem::path>& paths);

// Whatever interrupts this, the file has either its old text or the new.
void write_file(const std::filesystem::path& path, std::string_view text);

}  // namespace cli
