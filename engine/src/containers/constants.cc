#include <ftgc/constants.h>

#include <array>
#include <atomic>
#include <mutex>

#include <ftgc/counts.h>
#include <ftgc/dict.h>
#include <ftgc/lock.h>
#include <ftgc/make.h>

namespace ftgc {
namespace {

// An immortal object, made at first use. A function-local static would not do: `make` is a
// safepoint, and threads that wait for a static cannot reach theirs.
template <class T>
class Constant {
 public:
  template <class... Args>
  Ref<T> get(Args... args) {
    if (object_.load(std::memory_order_acquire) == nullptr) [[unlikely]] {
      const std::lock_guard lock(mutex_);
      if (object_.load(std::memory_order_relaxed) == nullptr) {
        const Ref<T> made = make<T>(args...);
        make_immortal(made);
        object_.store(detail::header_of(made), std::memory_order_release);
      }
    }
    return detail::Access::adopt<T>(object_.load(std::memory_order_relaxed));
  }

 private:
  std::atomic<detail::Header*> object_ = nullptr;
  Mutex mutex_;
};

constinit Constant<None> the_none;
constinit std::array<Constant<Bool>, 2> booleans;
constinit std::array<Constant<Int>, Int::max_cached - Int::min_cached + 1> small_integers;

// Each key is a view of its own value, which never dies.
constinit Constant<Dict<std::string_view, Str>> interned;

}  // namespace

Str::Str(std::string_view text) : text_(text), hash_(std::hash<std::string_view>()(text)) {
  if (text_.capacity() > std::string().capacity()) set_external_bytes(text_.capacity() + 1);
}

Ref<None> none() { return the_none.get(); }

Ref<Bool> boolean(bool value) { return booleans[value ? 1 : 0].get(value); }

Ref<Int> integer(int64_t value) {
  if (value < Int::min_cached || value > Int::max_cached) return make<Int>(value);
  return small_integers[static_cast<size_t>(value - Int::min_cached)].get(value);
}

Ref<Str> intern(std::string_view text) {
  const auto table = interned.get();
  if (Ref<Str> found = table->get(text)) return found;

  Ref<Str> made = make<Str>(text);
  const Lock lock(table);
  if (Ref<Str> found = table->get(text)) return found;
  make_immortal(made);  // before any reader can find it
  table->set(made->view(), made);
  return made;
}

}  // namespace ftgc
