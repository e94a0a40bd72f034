#pragma once

#include <memory>
#include <utility>

namespace ftgc::detail {

// std::function would refuse a function that can only be moved.
template <class... Args>
struct Callable {
  virtual ~Callable() = default;
  virtual void call(Args... args) = 0;
};

template <class... Args, class Function>
std::unique_ptr<Callable<Args...>> erase_type(Function function) {
  struct Holder final : Callable<Args...> {
    explicit Holder(Function&& given) : held(std::move(given)) {}
    void call(Args... args) override { held(args...); }
    Function held;
  };
  return std::make_unique<Holder>(std::move(function));
}

}  // namespace ftgc::detail
