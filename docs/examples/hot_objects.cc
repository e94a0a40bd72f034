// Two objects that threads copy without writing to them. Only one of them can still die.
#include <ftgc/ftgc.h>

struct Settings : ftgc::Object {};

int main() {
  const ftgc::Attached attached;
  auto defaults = ftgc::make<Settings>();
  auto current = ftgc::make<Settings>();
  ftgc::make_immortal(defaults);
  ftgc::defer_counts(current);

  const auto work = [&] {
    for (int i = 0; i < 100'000; ++i) {
      const ftgc::Ref<Settings> settings = i % 2 == 0 ? defaults : current;
      ftgc::safepoint();
    }
  };
  ftgc::Thread other(work);
  work();
  other.join();

  const ftgc::Weak<Settings> immortal(defaults);
  const ftgc::Weak<Settings> deferred(current);
  defaults.reset();
  current.reset();
  if (deferred.expired()) return 1;  // it waits for a collection

  ftgc::collect();
  return deferred.expired() && !immortal.expired() ? 0 : 1;
}
