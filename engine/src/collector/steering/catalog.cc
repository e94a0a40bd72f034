#include "collector/steering/catalog.h"

#include <dlfcn.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <mutex>
#include <set>
#include <stdexcept>

#include <absl/strings/ascii.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>
#include <ftgc/detail/build.h>

#include "base/forever.h"
#include "base/report.h"
#include "threads/upcalls.h"

// Present if the program itself has an FTGC_PLUGIN.
extern "C" [[gnu::weak]] void FTGC_PLUGIN_SYMBOL(ftgc::Registry& registry);

namespace ftgc {
namespace detail {
namespace {

// Nothing is removed or changed, so an entry can be used without the lock.
template <class T>
class Shelf {
 public:
  struct Entry {
    std::string about;
    Factory<T> make;
  };

  Shelf(const char* kind, const char* kinds) : kind_(kind), kinds_(kinds) {}

  void add(std::string_view name, std::string_view about, Factory<T> make) {
    const std::string key = absl::AsciiStrToLower(printable(name));
    const auto allowed = [](unsigned char c) {
      return absl::ascii_isalnum(c) || c == '-' || c == '_';
    };
    if (key.empty() || !std::ranges::all_of(key, allowed)) {
      refuse(key, "its name must be made of letters, digits, - and _");
    }
    if (!make) refuse(key, "its factory is empty");
    const std::lock_guard lock(mutex_);
    refuse_if_taken(key);
    entries_.emplace(key, Entry{std::string(about), std::move(make)});
  }

  void refuse_clash_with(const Shelf& other) const {
    const std::lock_guard lock(mutex_);
    for (const auto& [name, entry] : other.entries_) refuse_if_taken(name);
  }

  void take_from(Shelf& other) {
    const std::lock_guard lock(mutex_);
    entries_.merge(other.entries_);
  }

  Named<T> make(Arguments& arguments) const {
    const auto& [name, entry] = find(arguments);
    Named<T> made{name, entry.make(arguments)};
    arguments.refuse_undeclared();
    if (made.instance == nullptr && name != own_trigger) arguments.refuse("its factory gave null");
    return made;
  }

  // Only a constructor knows its parameters, so this makes one of each.
  std::vector<Offer> offers() const {
    std::vector<Offer> offers;
    for (const std::string& name : names()) {
      Arguments defaults(name, kind_);
      make(defaults);
      offers.push_back({name, find(defaults).second.about, defaults.declared()});
    }
    return offers;
  }

 private:
  using Entries = std::map<std::string, Entry>;

  [[noreturn]] void refuse(const std::string& name, const char* reason) const {
    throw std::invalid_argument(
        absl::StrFormat("ftgc: cannot add the %s \"%s\": %s", kind_, name, reason));
  }

  void refuse_if_taken(const std::string& name) const {
    if (entries_.contains(name)) refuse(name, "that name is taken");
  }

  std::vector<std::string> names() const {
    const std::lock_guard lock(mutex_);
    std::vector<std::string> names;
    names.reserve(entries_.size());
    for (const auto& [name, entry] : entries_) names.push_back(name);
    return names;
  }

  const typename Entries::value_type& find(const Arguments& arguments) const {
    {
      const std::lock_guard lock(mutex_);
      if (const auto found = entries_.find(arguments.name()); found != entries_.end())
        return *found;
    }
    arguments.refuse(absl::StrFormat("the %s are: %s", kinds_, absl::StrJoin(names(), ", ")));
  }

  const char* kind_;
  const char* kinds_;
  mutable std::mutex mutex_;
  Entries entries_;
};

struct Shelves : Registry {
  virtual ~Shelves() = default;

  void add_policy(std::string_view name, std::string_view about, Factory<Policy> make) override {
    policies.add(name, about, std::move(make));
  }
  void add_trigger(std::string_view name, std::string_view about, Factory<Trigger> make) override {
    triggers.add(name, about, std::move(make));
  }

  Shelf<Policy> policies{"policy", "policies"};
  Shelf<Trigger> triggers{"trigger", "triggers"};
};

struct Catalog final : Shelves {
  Catalog() {
    triggers.add(own_trigger, "The rule of the policy in force.", [](Setup&) { return nullptr; });
    register_built_ins(*this);
    if (FTGC_PLUGIN_SYMBOL != nullptr) add_from(FTGC_PLUGIN_SYMBOL);
  }

  void add_from(void (*entry)(Registry&)) {
    const std::lock_guard lock(plugin_mutex);
    if (plugins.contains(entry)) return;
    Shelves offered;
    entry(offered);
    policies.refuse_clash_with(offered.policies);
    triggers.refuse_clash_with(offered.triggers);
    policies.take_from(offered.policies);
    triggers.take_from(offered.triggers);
    plugins.insert(entry);
  }

  std::mutex plugin_mutex;
  std::set<void (*)(Registry&)> plugins;
};

Catalog& catalog() { return forever<Catalog>(); }

}  // namespace

Named<Policy> make_policy(Arguments& arguments) { return catalog().policies.make(arguments); }

Named<Trigger> make_trigger(Arguments& arguments) { return catalog().triggers.make(arguments); }

// The library is never unloaded, since records keep its labels.
void load_plugin(const std::string& path, const std::string& option) {
  const auto refuse = [&](const char* reason) {
    throw std::invalid_argument(
        absl::StrFormat("ftgc: %s is \"%s\", but %s", option, path, reason));
  };
  // Given a name with no slash, dlopen would search the system's directories instead.
  void* const library = dlopen((std::filesystem::path(".") / path).c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) refuse(absl::StrFormat("it cannot be loaded: %s", dlerror()).c_str());
  void* const entry = dlsym(library, FTGC_QUOTE(FTGC_PLUGIN_SYMBOL));
  if (entry == nullptr) {
    refuse("it has no FTGC_PLUGIN, or was built against another version of <ftgc/policy.h>");
  }
  catalog().add_from(reinterpret_cast<void (*)(Registry&)>(entry));
}

}  // namespace detail

Registry& registry() { return detail::catalog(); }

std::vector<Offer> policies() {
  detail::start_engine();  // the environment may name a plugin
  return detail::catalog().policies.offers();
}

std::vector<Offer> triggers() {
  detail::start_engine();
  return detail::catalog().triggers.offers();
}

}  // namespace ftgc
