// Random numbers that are cheap enough for a timed loop, and alike on every standard library.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <utility>

namespace bench {

// SplitMix64.
class Random {
 public:
  // The streams of one seed are unrelated.
  Random(std::uint64_t seed, std::uint64_t stream) : state_(mix(mix(seed) + stream)) {}

  // Also a fair hash, for checksums.
  static constexpr std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  std::uint64_t next() { return mix(state_ += 0x9e3779b97f4a7c15); }

  std::size_t below(std::size_t bound) {
    return static_cast<std::size_t>(static_cast<__uint128_t>(next()) * bound >> 64);
  }

  // In [0, 1).
  double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }

  bool chance(double probability) { return fraction() < probability; }

  void shuffle(auto& items) {
    for (std::size_t left = std::size(items); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

 private:
  std::uint64_t state_;
};

}  // namespace bench
