// What the peers' references share: they read like a pointer.
#pragma once

#include <cstddef>

namespace bench {

template <class T>
class Pointer {
 public:
  T* get() const { return target_; }
  T* operator->() const { return target_; }
  T& operator*() const { return *target_; }
  explicit operator bool() const { return target_ != nullptr; }

  template <class U>
  bool operator==(const Pointer<U>& other) const {
    return target_ == other.get();
  }
  bool operator==(std::nullptr_t) const { return target_ == nullptr; }

 protected:
  Pointer() = default;
  explicit Pointer(T* target) : target_(target) {}

  T*& slot() { return target_; }

 private:
  T* target_ = nullptr;
};

}  // namespace bench
