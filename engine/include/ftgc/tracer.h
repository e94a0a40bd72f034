#pragma once

#include <atomic>
#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>

#include <ftgc/detail/fields.h>
#include <ftgc/detail/type.h>
#include <ftgc/ref.h>

namespace ftgc {

namespace detail {

enum class TraceMode {
  read,    // report the target of each field
  take,    // and leave the field null, handing its reference to the sink
  locate,  // report the address of each field instead
};

// Receives edges a batch at a time.
class EdgeSink {
 public:
  static constexpr size_t batch_size = 256;

  virtual void consume(Objects edges) noexcept = 0;

  // Only a marker ever says no.
  virtual bool may_be_reachable(Header* /*object*/) const noexcept { return true; }

 protected:
  ~EdgeSink() = default;

 private:
  friend class ftgc::Tracer;
  Header* batch_[batch_size];
};

template <class T>
void trace_all(Objects objects, Tracer& tracer) noexcept;

}  // namespace detail

// What `trace` reports to. `visit(a, b, ...)` takes Ref, AtomicRef and Weak; structs with a trace()
// of their own; and any nesting of those in containers, arrays, optionals, unique pointers, pairs,
// tuples and variants.
class Tracer {
 public:
  Tracer(detail::EdgeSink& sink, detail::TraceMode mode) noexcept
      : sink_(&sink), next_(sink.batch_), mode_(mode) {}

  template <class... Fields>
  FTGC_INLINE void operator()(Fields&&... fields) noexcept {
    static_assert((detail::holds_references<std::remove_cvref_t<Fields>>() && ...),
                  "visit() takes Ref, AtomicRef and Weak fields, and containers of them");
    static_assert(!(detail::StrongField<std::remove_cv_t<Fields>> || ...),
                  "visit() needs the field itself, not a temporary copy of it");
    (field(fields), ...);
  }

  // The rest is for the engine and its containers.

  // Reports an edge that is not held in a Ref. If it returns true, the tracer has taken the
  // reference, and the caller must empty the slot.
  FTGC_INLINE bool report(detail::Header* target, void* slot) noexcept {
    append(target, slot);
    return mode_ == detail::TraceMode::take;
  }

  bool may_be_reachable(detail::Header* object) const noexcept {
    return sink_->may_be_reachable(object);
  }

  // Hands the sink the edges that it has not seen yet.
  FTGC_INLINE void flush() noexcept {
    detail::Header** const end = std::exchange(next_, sink_->batch_);
    sink_->consume({sink_->batch_, end});
  }

 private:
  template <class T>
  friend void detail::trace_all(detail::Objects, Tracer&) noexcept;

  // A copy would append to the same batch from a stale position.
  Tracer(const Tracer&) = default;

  template <class Field>
  FTGC_INLINE void field(Field& value) noexcept {
    using T = std::remove_cv_t<Field>;
    if constexpr (detail::is_a<T, Weak> || !detail::holds_references<T>()) {
      return;
    } else if constexpr (detail::StrongField<T>) {
      edge(detail::Access::slot(value));
    } else if constexpr (detail::PartField<T>) {
      part(const_cast<T&>(value));
    } else if constexpr (detail::RangeField<T>) {
      for (auto&& element : value) field(element);
    } else if constexpr (detail::OptionalField<T>) {
      if (value) field(*value);
    } else if constexpr (detail::VariantField<T>) {
      if (!value.valueless_by_exception()) visit([this](auto& held) { field(held); }, value);
    } else {
      [&]<size_t... index>(std::index_sequence<index...>) {
        (field(get<index>(value)), ...);
      }(std::make_index_sequence<std::tuple_size_v<T>>());
    }
  }

  // Not forced inline, because a part may contain others of its type.
  template <class Part>
  void part(Part& value) noexcept {
    value.trace(*this);
  }

  FTGC_INLINE void edge(detail::Header*& slot) noexcept {
    detail::Header* const target = slot;
    if (mode_ == detail::TraceMode::take) slot = nullptr;
    append(target, static_cast<void*>(&slot));
  }

  // Relaxed: nothing else runs during a pause, and nothing else reaches garbage.
  FTGC_INLINE void edge(std::atomic<detail::Header*>& slot) noexcept {
    detail::Header* const target = slot.load(std::memory_order_relaxed);
    if (mode_ == detail::TraceMode::take) slot.store(nullptr, std::memory_order_relaxed);
    append(target, &slot);
  }

  // A branch, although nulls can be unpredictable: without it, the address of each store would wait
  // for the load before it.
  FTGC_INLINE void append(detail::Header* target, void* slot) noexcept {
    if (mode_ == detail::TraceMode::locate) target = static_cast<detail::Header*>(slot);
    if (target == nullptr) return;
    *next_++ = target;
    if (next_ == sink_->batch_ + detail::EdgeSink::batch_size) [[unlikely]] {
      flush();
    }
  }

  detail::EdgeSink* sink_;
  detail::Header** next_;
  detail::TraceMode mode_;
};

template <class T>
void detail::trace_all(Objects objects, Tracer& tracer) noexcept {
  // A private copy with a constant mode lives in registers, and the tests of the mode fold away.
  const auto loop = [&](TraceMode mode) __attribute__((always_inline)) {
    Tracer visit = tracer;
    visit.mode_ = mode;
    for (Header* object : objects) object_at<T>(object)->T::trace(visit);
    tracer.next_ = visit.next_;
  };
  switch (tracer.mode_) {
    case TraceMode::read: return loop(TraceMode::read);
    case TraceMode::take: return loop(TraceMode::take);
    case TraceMode::locate: return loop(TraceMode::locate);
  }
}

}  // namespace ftgc
