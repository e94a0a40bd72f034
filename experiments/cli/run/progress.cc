#include "experiments/cli/run/progress.h"

#include <absl/strings/str_format.h>
#include <absl/time/time.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cmath>
#include <iostream>
#include <utility>

namespace cli {
namespace {

using namespace std::chrono_literals;

std::size_t terminal_width() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

Progress::Progress(std::string name, const Schedule& schedule)
    : name_(std::move(name)), schedule_(schedule), on_terminal_(isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() { clear(); }

void Progress::starting(int round, const Point& point) {
  const auto now = std::chrono::steady_clock::now();
  if (std::exchange(round_, round) == round && !on_terminal_ && now - shown_ < 20s) return;
  shown_ = now;

  const Schedule::Outlook outlook = schedule_.outlook();
  std::string line = absl::StrFormat("%s: round %d of %d, %d of %d done", name_, round + 1,
                                     outlook.rounds, outlook.done, outlook.done + outlook.left);
  if (outlook.done > 0) {
    line +=
        ", about " + absl::FormatDuration(absl::Seconds(std::ceil(outlook.seconds_left))) + " left";
  }
  clear();
  std::cerr << (on_terminal_ ? (line + "; " + label(point.axes)).substr(0, terminal_width() - 1)
                             : line + '\n');
}

void Progress::say(const std::string& news) const {
  clear();
  std::cerr << name_ << ": " << news << '\n';
}

void Progress::clear() const {
  if (on_terminal_) std::cerr << "\r\033[K";
}

}  // namespace cli
