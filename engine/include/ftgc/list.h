#pragma once

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <utility>
#include <vector>

#include <ftgc/borrow.h>
#include <ftgc/detail/list_base.h>

namespace ftgc {

// A managed sequence of Ref<T>, safe from any number of threads. Reads take no lock. Each change is
// atomic with respect to the others and takes the list's own lock, so `Lock(list)` groups several.
// An index past the end throws std::out_of_range unless a function says otherwise.
//
// From the base: size, empty, reserve, resize, clear, reverse and erase(first, last).
template <class T = Object>
class List : public detail::ListBase {
 public:
  using value_type = Ref<T>;
  using iterator = detail::Iterator<List, size_t>;

  List() = default;

  template <class Range>
    requires requires(Range& range) { Ref<T>(*std::begin(range)); }
  explicit List(Range&& range) {  // NOLINT(bugprone-forwarding-reference-overload): not copyable
    append(range);
  }

  // Null if the index is out of range.
  [[nodiscard]] FTGC_INLINE Ref<T> get(size_t index) const noexcept {
    return detail::Access::adopt<T>(
        detail::retain_found([this, index] { return detail::from_stored(stored_at(index)); }));
  }

  // Likewise, but it counts nothing.
  [[nodiscard]] FTGC_INLINE T* peek(const Borrow& /*scope*/, size_t index) const {
    allow_peeks();
    const detail::Reading reading;
    return detail::object_at<T>(detail::from_stored(stored_at(index)));
  }

  [[nodiscard]] Ref<T> at(size_t index) const {
    std::optional<Ref<T>> element = find(index);
    if (!element) out_of_range(index);
    return *std::move(element);
  }

  // Null if the list is empty.
  [[nodiscard]] Ref<T> front() const noexcept { return get(0); }
  [[nodiscard]] Ref<T> back() const noexcept {
    for (size_t count; (count = size()) != 0;) {
      if (std::optional<Ref<T>> last = find(count - 1)) return *std::move(last);
    }
    return nullptr;
  }

  // By identity. These take the lock, so that a moving element is not missed.
  [[nodiscard]] std::optional<size_t> index_of(const Ref<T>& element) const {
    const size_t index = ListBase::index_of(detail::header_of(element));
    return index != at_end ? std::optional(index) : std::nullopt;
  }
  [[nodiscard]] bool contains(const Ref<T>& element) const { return index_of(element).has_value(); }

  // The elements at one instant.
  [[nodiscard]] std::vector<Ref<T>> snapshot() const {
    std::vector<Ref<T>> elements;
    const Writing writing(*this);
    elements.reserve(size());
    for (size_t index = 0; index < size(); ++index) elements.push_back(get(index));
    return elements;
  }

  // By index: an insertion or removal meanwhile can make it repeat or skip an element.
  [[nodiscard]] iterator begin() const { return iterator(*this, 0); }
  [[nodiscard]] iterator end() const { return {}; }

  // Each of these three returns the element that was there. pop_back gives null if there is none.
  Ref<T> set(size_t index, Ref<T> element) {
    return as<T>(replace_one(index, as<Object>(std::move(element))));
  }
  Ref<T> erase(size_t index) {
    if (index == at_end) out_of_range(index);
    return as<T>(remove_one(index));
  }
  Ref<T> pop_back() { return as<T>(remove_one(at_end)); }
  using ListBase::erase;

  void push_back(Ref<T> element) { append_one(as<Object>(std::move(element))); }

  void insert(size_t index, Ref<T> element) {
    if (index == at_end) out_of_range(index);
    Ref<Object> incoming = as<Object>(std::move(element));
    splice(index, index, {&incoming, 1});
  }

  // Removes the first occurrence, and returns whether there was one.
  bool remove(const Ref<T>& element) {
    const Writing writing(*this);  // the caller's reference keeps the element from dying in here
    const std::optional<size_t> index = index_of(element);
    if (index) remove_one(*index);
    return index.has_value();
  }

  template <class Range = std::initializer_list<Ref<T>>>
  void append(Range&& range) {
    Elements incoming = gather(range);
    splice(at_end, at_end, incoming);
  }

  template <class Range = std::initializer_list<Ref<T>>>
  void assign(Range&& range) {
    Elements incoming = gather(range);
    splice(0, at_end, incoming);
  }

  // Passes `edit` a vector of the elements to sort, filter or otherwise change, and stores the
  // result, all as one change. If it throws, the list stays as it was.
  template <class Edit>
  void update(Edit edit) {
    std::vector<Ref<T>> before;  // what the edit drops dies after the unlock
    const Writing writing(*this);
    before = snapshot();
    std::vector<Ref<T>> after = before;
    edit(after);
    assign(after);
  }

 private:
  friend iterator;

  template <class To, class From>
  static Ref<To> as(Ref<From>&& reference) noexcept {
    return detail::Access::adopt<To>(detail::Access::take(reference));
  }

  template <class Range>
  static Elements gather(Range& range) {
    Elements elements;
    for (auto&& element : range) elements.push_back(as<Object>(Ref<T>(element)));
    return elements;
  }

  std::optional<Ref<T>> find(size_t index) const noexcept {
    return detail::retain_stored<T>([&] { return stored_at(index); });
  }

  std::optional<Ref<T>> next(size_t& position) const noexcept { return find(position++); }
};

}  // namespace ftgc
