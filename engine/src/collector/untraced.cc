#include "collector/untraced.h"

#include <algorithm>
#include <bit>
#include <bitset>
#include <new>
#include <span>
#include <utility>
#include <vector>

#include <ftgc/detail/checks.h>

#include "base/report.h"
#include "collector/workers.h"

namespace ftgc::detail {
namespace {

using Word = uintptr_t;

constinit std::bitset<max_types> reported;  // by bin

// It reads words of any kind, and a detached thread may be writing one that is no reference.
__attribute__((no_sanitize("address", "thread"), noinline)) const Word* peek(const Word* word) {
  return reinterpret_cast<const Word*>(__atomic_load_n(word, __ATOMIC_RELAXED));
}

// The elements, if these words are the begin, end and capacity of a std::vector of references.
std::span<const Word> vector_at(std::span<const Word> words) {
  if (words.size() < 3) return {};
  const Word* const begin = peek(words.data());
  if (!is_reference(begin)) return {};
  const Word* const end = peek(&words[1]);
  if (end <= begin || peek(&words[2]) < end || !is_reference(end - 1) || is_reference(end)) {
    return {};
  }
  return {begin, end};
}

class Search final : public EdgeSink {
 public:
  void search(const Page& page) {
    const Type& type = *page.type;
    const uint32_t bin = type.bin().load(std::memory_order_relaxed);
    for_each_live(page, [&](Header* object) {
      if (!reported[bin] && report(type, object)) reported[bin] = true;
    });
  }

  void consume(Objects fields) noexcept override {
    try {
      traced_.insert(traced_.end(), fields.begin(), fields.end());
    } catch (const std::bad_alloc&) {
      out_of_memory_ = true;
    }
  }

 private:
  bool report(const Type& type, Header* object) {
    const std::span cell(reinterpret_cast<const Word*>(object) - type.header_offset / sizeof(Word),
                         type.cell_size / sizeof(Word));
    for (size_t index = 0; index < cell.size(); ++index) {
      if (peek(&cell[index]) == nullptr) continue;
      const bool single = is_reference(&cell[index]);
      for (const Word& field : single ? cell.subspan(index, 1) : vector_at(cell.subspan(index))) {
        Header* const target = mortal_target(&field);
        if (target == nullptr || is_traced(object, &field)) continue;
        warn(
            "%s%s the %s at offset %d, which holds a %s. A cycle through it is never collected: "
            "visit it in trace, unless it is meant to be a root",
            printable(type.name),
            type.trace != nullptr ? "::trace leaves out" : " has no trace to report",
            single ? "Ref" : "vector", index * sizeof(Word), printable(type_at(target).name));
        return true;
      }
    }
    return false;
  }

  static Header* mortal_target(const Word* field) {
    if (!is_reference(field)) return nullptr;
    auto* const target = reinterpret_cast<Header*>(const_cast<Word*>(peek(field)));
    const bool mortal = arena().space().contains(target) && !target->has(flag::immortal);
    return mortal ? target : nullptr;
  }

  bool is_traced(Header* object, const void* field) {
    if (std::exchange(traced_object_, object) != object) {
      traced_.clear();
      Tracer tracer(*this, TraceMode::locate);
      trace_objects(type_at(object), {&object, 1}, tracer);
      tracer.flush();
      std::ranges::sort(traced_);
    }
    return out_of_memory_ || std::ranges::binary_search(traced_, field);
  }

  Header* traced_object_ = nullptr;
  std::vector<const void*> traced_;
  bool out_of_memory_ = false;
};

}  // namespace

void report_untraced_fields(bool automatic) noexcept {
  static constinit size_t automatic_calls = 0;
  if (automatic && !std::has_single_bit(++automatic_calls)) return;
  run_alone([](Workspace& /*workspace*/) {
    Search search;
    arena().for_each_page([&](const Page& page) {
      if (!page.frozen) search.search(page);
    });
  });
}

}  // namespace ftgc::detail
