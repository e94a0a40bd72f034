// lab MODE SCENE HTML: runs a scene, and then standard input if MODE is `interactive`. Either path
// may be empty. `ftgc lab` runs it.
#include <absl/strings/ascii.h>
#include <absl/strings/strip.h>
#include <unistd.h>

#include <iostream>

#include "experiments/cli/files.h"
#include "experiments/cli/lab/limits.h"
#include "experiments/cli/lab/page.h"

namespace cli::lab {
namespace {

namespace fs = std::filesystem;

std::optional<std::string> ask(const char* prompt) {
  std::cout << prompt << std::flush;
  std::string text;
  for (char next = 0; std::cin.get(next) && next != '\n';) {
    if (text.size() == most_file_bytes) throw std::runtime_error("a line of input is over 1 MiB");
    text += next;
  }
  return std::cin || !text.empty() ? std::optional(text) : std::nullopt;
}

class Session {
 public:
  Session(fs::path scene, fs::path html) : scene_(std::move(scene)), html_(std::move(html)) {
    std::error_code missing;
    if (fs::equivalent(scene_, html_, missing) || html_.extension() == ".scene") {
      throw std::runtime_error(html_.string() + ": --html would write over a scene");
    }
    if (html_.empty()) return;
    if (is_directory(html_)) fail(EISDIR, html_);
    if (const fs::path folder = absolute(html_).parent_path(); access(folder.c_str(), W_OK) != 0)
      fail(errno, folder);
  }

  void play_file() {
    Scene scene = parse_scene(read_file(scene_, most_file_bytes));
    if (scene.statements.empty()) throw std::runtime_error(scene_.string() + " has no statement");
    source_ = std::move(scene.lines);
    for (const Statement& statement : scene.statements) play(statement, true);
  }

  // A mistake ends nothing here. Returns whether all went well, or someone was there to see it.
  bool converse() {
    const bool terminal = isatty(STDIN_FILENO) != 0;
    if (terminal) std::cout << "Type help for the statements, and quit or Ctrl-D to leave.\n";
    bool flawless = true;
    while (const std::optional<std::string> text = ask(terminal ? "> " : "")) {
      const auto word = absl::StripAsciiWhitespace(*text);
      if (word == "quit") break;
      try {
        source_.emplace_back(absl::StripSuffix(*text, "\r"));
        if (word == "help") {
          std::cout << usage();
        } else if (const auto statement =
                       parse_line(source_.back(), static_cast<int>(source_.size()))) {
          play(*statement, !terminal);
        }
      } catch (const Mistake& mistake) {
        std::cerr << "line " << mistake.line << ": " << mistake.what() << '\n';
        flawless = false;
      }
    }
    if (terminal && !std::cin) std::cout << '\n';
    return flawless || terminal;
  }

  void write_page() const {
    if (!html_.empty())
      write_file(html_, page_.html(scene_.empty() ? "Scene" : scene_.filename(), source_));
  }

 private:
  void play(const Statement& statement, bool echo) {
    const Step step = lab_.run(statement);
    std::cout << (echo ? step.transcript() : step.indented_output());
    const bool did_something = !step.mistake || !step.output.empty();
    if (did_something && !html_.empty()) page_.add(step);
    if (step.mistake) throw Mistake(*step.mistake);
  }

  fs::path scene_;
  fs::path html_;
  std::vector<std::string> source_;
  Lab lab_;
  Page page_;
};

}  // namespace
}  // namespace cli::lab

int main(int argc, char** argv) {
  if (argc != 4) {
    std::cerr << "This program is a part of `ftgc lab`. Run that instead.\n";
    return 2;
  }
  const std::string mode = argv[1];
  const std::string scene = argv[2];
  try {
    cli::lab::Session session(scene, argv[3]);
    if (!scene.empty()) session.play_file();
    const bool succeeded = mode != "interactive" || session.converse();
    session.write_page();
    if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
    return succeeded ? 0 : 1;
  } catch (const cli::lab::Mistake& mistake) {
    std::cerr << "ftgc: " << scene << ':' << mistake.line << ": " << mistake.what() << '\n';
  } catch (const std::exception& error) {
    // The engine's own messages carry the prefix already.
    std::cerr << "ftgc: " << absl::StripPrefix(error.what(), "ftgc: ") << '\n';
  }
  return 1;
}
