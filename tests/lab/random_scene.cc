#include "tests/lab/random_scene.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <set>

#include "bench/harness/random.h"
#include "experiments/cli/lab/frames.h"

namespace cli::lab {
namespace {

using absl::StrCat;

constexpr int steps = 40;

// A way to write an object, or one of the references to it.
struct Place {
  std::string text;
  int id = 0;
  Form form = Form::none;
  bool weak = false;
};

class Improviser {
 public:
  Improviser(uint64_t seed, bool revive_watched)
      : random_(seed, 0), revive_watched_(revive_watched), threads_(random_.chance(0.125)) {}

  Played run() {
    for (const char* line : {"values = weak_values", "keys = weak_keys", "members = weak_set"})
      play(line);
    for (int step = 0; step < steps; ++step) {
      std::string line;
      while (line.empty()) line = propose();
      play((threads_ ? pick({"", "alice: ", "bob: "}) : "") + line);
      print_weak_references();
    }
    for (; depth_ > 0; --depth_) play("end");
    for (const Tag& tag : std::vector(now_.tags)) {
      if (tag.kind == Tag::name && tag.text.size() == 1) play("del " + tag.text);
    }
    play("collect");
    print_weak_references();
    return played_;
  }

 private:
  std::string pick(std::initializer_list<const char*> words) {
    return words.begin()[random_.below(words.size())];
  }

  void play(const std::string& line) {
    played_.scene += line + "\n";
    const std::optional<Statement> statement = parse_line(line, ++line_);
    if (!statement) return;
    Step step = lab_.run(*statement);
    if (step.mistake) throw std::logic_error(StrCat(step.mistake->what(), " in\n", played_.scene));
    check_phases(step);
    played_.transcript += step.transcript();
    now_ = std::move(step.after);
    list_places();
  }

  // The phases that a page would draw must come to the collector's own verdict.
  void check_phases(const Step& step) const {
    if (step.collections.empty()) return;
    std::map<std::pair<std::string, Look>, std::size_t> drawn;
    for (const Frame& frame : frames_of(now_, step)) {
      for (const auto& [id, figure] : frame.picture.figures) ++drawn[{frame.phase, figure.look}];
    }
    const ftgc::Collection& real = step.collections[0];
    if (drawn[{"marked", Look::unreachable}] != real.collected + real.revived ||
        drawn[{"revival", Look::revived}] != real.revived) {
      throw std::logic_error("the phases are drawn wrong at the end of\n" + played_.scene);
    }
  }

  // Names, and the fields and elements of what they lead to.
  void list_places() {
    places_.clear();
    const auto add = [&](const std::string& text, int id, bool weak) {
      places_.push_back({text, id, id != 0 ? now_.figures.at(id).form : Form::none, weak});
    };
    for (const Tag& tag : now_.tags) {
      if (tag.kind != Tag::action) add(tag.text, tag.target, tag.kind == Tag::weak_name);
    }
    std::erase_if(places_, [](const Place& place) { return place.form > Form::list; });
    for (const Place& holder : std::vector(places_)) {
      if (holder.id == 0) continue;
      for (const Arrow& arrow : now_.figures.at(holder.id).arrows) {
        add(StrCat(holder.text, holder.form == Form::bag ? "." : "", arrow.label), arrow.target,
            arrow.kind == ftgc::EdgeKind::weak);
      }
    }
  }

  void print_weak_references() {
    std::set<std::string> weak;
    for (const Place& place : places_) {
      if (place.weak) weak.insert(place.text);
    }
    weak.insert({"values", "keys", "members"});
    play("print " + absl::StrJoin(weak, ", "));
  }

  std::string name() { return pick({"a", "b", "c", "d", "e"}); }
  std::string field() { return pick({".x", ".y", ".z"}); }
  std::string leaf() { return pick({"1000", "\"some text\"", "7", "none"}); }

  // In CPython, a finalizer that runs by count comes before weak references are cleared.
  bool watch(const Place& place) {
    if (place.form < Form::bag || (reviving_.contains(place.id) && !revive_watched_)) return false;
    watched_.insert(place.id);
    return true;
  }

  std::string finalizer(const Place& place) {
    const std::string start = "finalizer " + place.text;
    const std::string body = pick({"", ": throw \"oops\"", ": print self", "revive", "revive"});
    if (body != "revive") return start + body;
    if (watched_.contains(place.id) && !revive_watched_) return "";
    reviving_.insert(place.id);
    return start + (random_.chance(0.8) ? StrCat(": saved", line_, " = self") : ": self.x = self");
  }

  std::string action(const Place& place, const Place& other) {
    const bool is_name = other.text.find_first_of(".[") == std::string::npos && !other.weak;
    if (is_name && other.form == Form::bag && random_.chance(0.4))
      return StrCat("on_death ", place.text, ": print ", other.text);
    return "on_death " + place.text + pick({"", ": throw \"oops\""});
  }

  // Gives nothing if the dice ask for something that cannot be done now.
  std::string propose() {
    const std::size_t dice = random_.below(100);
    if (dice < 14 || places_.empty())
      return name() + pick({" = new", " = new", " = new", " = list"});
    const Place one = places_[random_.below(places_.size())];
    // Often the name that `one` starts with, so that many links close a cycle.
    const Place other =
        random_.chance(0.3)
            ? *std::ranges::find(places_, one.text.substr(0, one.text.find_first_of(".[")),
                                 &Place::text)
            : places_[random_.below(places_.size())];
    const bool bag = one.form == Form::bag;
    const bool list = one.form == Form::list;
    const auto only_if = [](bool possible, const std::string& line) {
      return possible ? line : "";
    };

    if (dice < 18) return name() + " = " + one.text;
    if (dice < 41)
      return list ? StrCat("add ", one.text, " ", other.text)
                  : only_if(bag, one.text + field() + " = " + other.text);
    if (dice < 45) return only_if(bag, one.text + field() + " = new");
    if (dice < 47) return only_if(bag, one.text + field() + " = " + leaf());
    if (dice < 58) return "del " + one.text;
    if (dice < 63) return only_if(watch(one), pick({"w1", "w2", "w3"}) + " = weak " + one.text);
    if (dice < 66)
      return only_if(bag && watch(other), one.text + field() + " = weak " + other.text);
    if (dice < 68)
      return only_if(watch(one), "values[" + pick({"1", "2", "\"k\""}) + "] = " + one.text);
    if (dice < 70) return only_if(watch(one), "keys[" + one.text + "] = " + leaf());
    if (dice < 72) return only_if(watch(one), "add members " + one.text);
    if (dice < 82) return bag ? finalizer(one) : "";
    if (dice < 86) return watch(one) ? action(one, other) : "";
    if (dice < 88) return only_if(one.text.size() == 1, name() + " = closure " + one.text);
    if (dice < 92) return "count " + one.text;
    if (dice < 97) return "collect";
    const bool opens = depth_ == 0 || dice == 97;
    depth_ += opens ? 1 : -1;
    return opens ? "scope" : "end";
  }

  bench::Random random_;
  bool revive_watched_;
  bool threads_;
  Lab lab_;
  Picture now_;
  std::vector<Place> places_;
  std::set<int> watched_;
  std::set<int> reviving_;
  int depth_ = 0;
  int line_ = 0;
  Played played_;
};

}  // namespace

Played play_random_scene(uint64_t seed, bool revive_watched) {
  return Improviser(seed, revive_watched).run();
}

}  // namespace cli::lab
