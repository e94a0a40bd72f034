// Small objects that own large buffers. Declaring the buffers gets their cycles collected in time.
#include <cstddef>
#include <vector>

#include <ftgc/ftgc.h>

struct Image : ftgc::Object, ftgc::ExternalBytes {
  explicit Image(size_t bytes) : pixels(bytes) { set_external_bytes(pixels.capacity()); }
  void trace(ftgc::Tracer& visit) { visit(original); }

  std::vector<std::byte> pixels;
  ftgc::Ref<Image> original;
};

int main() {
  constexpr size_t mib = size_t{1} << 20;
  const ftgc::Attached attached;
  for (int i = 0; i < 100; ++i) {
    const auto image = ftgc::make<Image>(mib);
    image->original = image;
    if (ftgc::size_of(image) != sizeof(Image) + mib) return 1;
  }
  const ftgc::Stats stats = ftgc::stats();
  return stats.collections > 0 && stats.external_bytes < 20 * mib ? 0 : 1;
}
