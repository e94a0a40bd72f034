// Identity and value, and a Dict keyed by each.
#include <ftgc/ftgc.h>

using Key = ftgc::Ref<ftgc::Object>;

int main() {
  const ftgc::Attached attached;
  const auto small = ftgc::integer(7);
  const auto name = ftgc::intern("name");
  if (small != ftgc::integer(7) || name != ftgc::intern("name")) return 1;
  if (!ftgc::is_immortal(small) || !ftgc::is_immortal(name)) return 1;

  const auto large = ftgc::integer(1000);
  const auto twin = ftgc::integer(1000);
  if (large == twin || !ftgc::equal(large, twin)) return 1;

  const auto by_identity = ftgc::make<ftgc::Dict<Key>>();
  const auto by_value = ftgc::make<ftgc::Dict<Key, ftgc::Object, ftgc::ByValue>>();
  by_identity->set(large, ftgc::none());
  by_value->set(large, ftgc::none());
  return !by_identity->contains(twin) && by_value->contains(twin) ? 0 : 1;
}
