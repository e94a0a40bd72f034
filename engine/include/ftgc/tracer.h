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

struct WeakSlot;

enum class TraceMode {
  read,    // report the target of each field
  locate,  // report the address of each field, and each Weak
  sever,   // the address of each that is not null; the engine's containers drop edges to garbage
  survey,  // report nothing, but note which words of the cell are fields
};

// Receives edges a batch at a time.
class EdgeSink {
 public:
  static constexpr size_t batch_size = 256;

  virtual void consume(Objects edges) noexcept = 0;

  // The slot is null for an empty Weak.
  virtual void consume_weak(const WeakSlot* /*slot*/) noexcept {}

  // Says no to what is white, in the phases that care.
  virtual bool may_be_reachable(Header* /*object*/) const noexcept { return true; }

 protected:
  ~EdgeSink() = default;

 private:
  friend class ftgc::Tracer;
  Header* batch_[batch_size];
};

template <class T>
void trace_all(Objects objects, Tracer& tracer) noexcept;
template <class T>
FieldMap survey_all(Objects objects, const Tracer& tracer) noexcept;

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

  // Reports an edge that is not held in a Ref. If it returns true, the target is garbage, and the
  // caller must empty the slot without releasing it.
  FTGC_INLINE bool report(detail::Header* target, void* slot) noexcept {
    if (mode_ == detail::TraceMode::sever) return !may_be_reachable(target);
    if (mode_ == detail::TraceMode::survey) {
      fields_ = detail::irregular_fields;
    } else {
      edge(target, slot);
    }
    return false;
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
  template <class T>
  friend detail::FieldMap detail::survey_all(detail::Objects, const Tracer&) noexcept;

  // A copy would append to the same batch from a stale position.
  Tracer(const Tracer&) = default;

  template <class Field>
  FTGC_INLINE void field(Field& value) noexcept {
    using T = std::remove_cv_t<Field>;
    if constexpr (!detail::holds_references<T>()) {
      return;
    } else if constexpr (detail::is_a<T, Weak>) {
      if (mode_ == detail::TraceMode::locate) sink_->consume_weak(value.slot_);
    } else if constexpr (detail::StrongField<T>) {
      auto& slot = detail::Access::slot(value);
      edge(load(slot), static_cast<void*>(&slot));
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

  static detail::Header* load(detail::Header* slot) noexcept { return slot; }

  // Relaxed: nothing else runs during a pause.
  static detail::Header* load(const std::atomic<detail::Header*>& slot) noexcept {
    return slot.load(std::memory_order_relaxed);
  }

  FTGC_INLINE void edge(detail::Header* target, void* slot) noexcept {
    using enum detail::TraceMode;
    if (mode_ == survey) {
      const uintptr_t offset = reinterpret_cast<uintptr_t>(slot) - cell_;
      fields_ |= offset < cell_limit_ && offset % 8 == 0 ? detail::FieldMap{1} << offset / 8
                                                         : detail::irregular_fields;
      return;
    }
    // A branch, although nulls can be unpredictable: without it, the address of each store would
    // wait for the load before it.
    if (target == nullptr && mode_ != locate) return;
    *next_++ = mode_ == read ? target : static_cast<detail::Header*>(slot);
    if (next_ == sink_->batch_ + detail::EdgeSink::batch_size) [[unlikely]] {
      flush();
    }
  }

  detail::EdgeSink* sink_;
  detail::Header** next_;
  detail::TraceMode mode_;

  // For a survey.
  uintptr_t cell_ = 0;
  size_t cell_limit_ = 0;
  detail::FieldMap fields_ = 0;
};

// A private copy of the tracer lives in registers, and with a constant mode its tests fold away.
template <class T>
void detail::trace_all(Objects objects, Tracer& tracer) noexcept {
  const auto loop = [&](TraceMode mode) __attribute__((always_inline)) {
    Tracer visit = tracer;
    visit.mode_ = mode;
    for (Header* object : objects) object_at<T>(object)->T::trace(visit);
    tracer.next_ = visit.next_;
  };
  if (tracer.mode_ == TraceMode::read) return loop(TraceMode::read);
  loop(tracer.mode_ == TraceMode::sever ? TraceMode::sever : TraceMode::locate);
}

// For a trace() that just lists members, this compiles to a constant.
template <class T>
detail::FieldMap detail::survey_all(Objects objects, const Tracer& tracer) noexcept {
  const auto survey = [&](Header* header) __attribute__((always_inline)) {
    T* const object = object_at<T>(header);
    Tracer visit = tracer;
    visit.mode_ = TraceMode::survey;
    visit.cell_ = reinterpret_cast<uintptr_t>(object);
    visit.cell_limit_ = sizeof(T) < max_mapped_bytes ? sizeof(T) : max_mapped_bytes;
    visit.fields_ = 0;
    object->T::trace(visit);
    return visit.fields_;
  };
  FieldMap common = 0;
  for (size_t index = 0; index < objects.size(); ++index) {
    const FieldMap fields = survey(objects[index]);
    if (fields == irregular_fields || (index != 0 && fields != common)) return irregular_fields;
    common = fields;
  }
  return common;
}

}  // namespace ftgc
