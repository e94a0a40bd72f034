#include "experiments/cli/result/store.h"

#include <fcntl.h>
#include <sys/file.h>

#include "experiments/cli/process.h"
#include "experiments/cli/result/json.h"

namespace cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* result_file = "result.json";
constexpr const char* compressed_file = "result.json.gz";
constexpr const char* journal_file = "journal.jsonl";
constexpr std::size_t most_result_bytes = 1 << 30;

std::string gzip(const char* mode, std::string input) {
  Outcome outcome =
      run_process({"gzip", mode}, {}, {.input = std::move(input), .capture_errors = true});
  if (!outcome.succeeded()) throw std::runtime_error("gzip failed: " + outcome.errors);
  return std::move(outcome.output);
}

fs::path made(fs::path directory) {
  std::error_code error;
  fs::create_directories(directory, error);
  if (error) fail(error.value(), "cannot make the directory " + directory.string());
  return directory;
}

}  // namespace

Result load_result(const fs::path& place) {
  fs::path file = place;
  if (is_directory(place)) {
    const bool compressed = !exists(place / result_file) && exists(place / compressed_file);
    file /= compressed ? compressed_file : result_file;
  }
  const std::string text = read_file(file, most_result_bytes);
  try {
    Result result = parse_result(file.extension() == ".gz" ? gzip("-d", text) : text);
    const fs::path journal = file.parent_path() / journal_file;
    if (file.filename() == result_file && exists(journal)) {
      replay_journal(read_file(journal), result);
    }
    return result;
  } catch (const std::exception& error) {
    throw std::runtime_error("cannot read " + file.string() + ": " + error.what());
  }
}

void save_compressed(const Result& result, const fs::path& directory) {
  write_file(made(directory) / compressed_file, gzip("-9n", result_json(result)));
}

Store::Store(fs::path directory)
    : directory_(made(std::move(directory))), lock_(directory_, O_RDONLY | O_DIRECTORY) {
  // Some network file systems have no locks. That is no reason to refuse them.
  if (flock(lock_.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw std::runtime_error("another ftgc is writing to " + directory_.string());
  }
}

std::optional<Result> Store::load() const {
  if (!exists(directory_ / result_file)) return std::nullopt;
  return load_result(directory_);
}

void Store::save(const Result& result) const {
  // With no result before it, a journal is of some other run, and must not outlast this one's
  // start.
  if (!exists(directory_ / result_file)) fs::remove(directory_ / journal_file);
  write_file(directory_ / result_file, result_json(result));
  fs::remove(directory_ / journal_file);
}

void Store::set_aside(const Result& stored) const {
  save(stored);
  fs::rename(directory_ / result_file, directory_ / "previous.json");
}

void Store::record(const Result& result, std::size_t point) const {
  const Descriptor journal(directory_ / journal_file, O_WRONLY | O_CREAT | O_APPEND);
  journal.write(journal_entry(result, point));
  journal.sync();
}

}  // namespace cli
