#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <ftgc/object.h>
#include <ftgc/ref.h>
#include <ftgc/size.h>

// Immutable values, and the immortal ones among them. The functions need an attached thread.
namespace ftgc {

class None final : public Object {};

class Bool final : public Object {
 public:
  explicit Bool(bool value) : value_(value) {}

  [[nodiscard]] bool value() const noexcept { return value_; }
  [[nodiscard]] size_t hash() const noexcept { return value_ ? 1 : 0; }
  bool operator==(const Bool& other) const noexcept { return value_ == other.value_; }

 private:
  const bool value_;
};

class Int final : public Object {
 public:
  static constexpr int64_t min_cached = -5;
  static constexpr int64_t max_cached = 256;

  explicit Int(int64_t value) : value_(value) {}

  [[nodiscard]] int64_t value() const noexcept { return value_; }
  [[nodiscard]] size_t hash() const noexcept { return static_cast<size_t>(value_); }
  bool operator==(const Int& other) const noexcept { return value_ == other.value_; }

 private:
  const int64_t value_;
};

// Any bytes, zeros included.
class Str final : public Object, public ExternalBytes {
 public:
  explicit Str(std::string_view text);

  [[nodiscard]] std::string_view view() const noexcept { return text_; }
  [[nodiscard]] const char* c_str() const noexcept { return text_.c_str(); }
  [[nodiscard]] size_t size() const noexcept { return text_.size(); }
  [[nodiscard]] size_t hash() const noexcept { return hash_; }
  bool operator==(const Str& other) const noexcept {
    return hash_ == other.hash_ && text_ == other.text_;
  }

 private:
  const std::string text_;
  const size_t hash_;
};

Ref<None> none();
Ref<Bool> boolean(bool value);

// The one immortal Int for a value from -5 to 256, and otherwise a new one.
Ref<Int> integer(int64_t value);

// The one immortal Str with this text. Threads that race get the same.
Ref<Str> intern(std::string_view text);

}  // namespace ftgc
