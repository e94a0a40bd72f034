// An editor with many open documents. A section that it replaces is old, and full of cycles.
#pragma once

#include <stdexcept>
#include <utility>

#include "bench/harness/threads.h"
#include "bench/harness/workload.h"
#include "bench/larger/element.h"

namespace bench::larger {

template <Runtime R>
struct Document {
  using ElementRef = Ref<R, Element<R>>;
  static constexpr std::size_t documents = 64;

  static Workload describe() {
    return {.name = "document",
            .about = "Build document trees with parent links, then retype and replace their parts",
            .unit = "edit",
            .threads = Threads::any,
            .parameters =
                {size_parameter("elements", 1e5, 2 * documents, 1e8, "Elements in 64 documents"),
                 size_parameter("edits", 6e4, 1, 1e10, "Edits; each second one replaces a section"),
                 whole_parameter("section", 32, 1, 1e6, "The most elements in such a section")},
            .run = run};
  }

  static void run(Trial& trial) {
    if (trial.threads() > documents) {
      throw std::invalid_argument("it runs on at most 64 threads, one for each document");
    }
    using Open = Shelf<R, ElementRef>;
    const Root<R, Open> open(make<R, Open>(documents));
    const std::size_t elements = trial.whole("elements");
    const std::size_t edits = trial.whole("edits");
    const std::size_t section = trial.whole("section");

    time_threads<R>(trial, edits, [&](Seat seat) {
      Random random = trial.random(seat.index);
      ElementRef* const own = &open->items[seat.start_in(documents)];
      const std::size_t count = seat.share_of(documents);
      for (std::size_t index = 0; index < count; ++index) {
        const Seat part{seat.start_in(documents) + index, documents};
        own[index] = build_elements<R>(part.share_of(elements), random);
      }
      for (std::size_t left = seat.share_of(edits); left > 0; --left) {
        Element<R>& root = *own[random.below(count)];
        left % 2 == 0 ? replace(pick(root, section, random), random)
                      : retype(*pick(root, 1, random), random);
      }
      return 0;
    });

    std::size_t objects = 1;
    std::size_t found = 0;
    for (const ElementRef& root : open->items) {
      objects += audit_elements(*root);
      found += root->elements;
    }
    Trial::expect("elements of all documents", found, elements);
    expect_survivors<R>(trial, objects);
  }

 private:
  // The first section of at most so many elements on a random way down.
  static ElementRef& pick(Element<R>& from, std::size_t most, Random& random) {
    ElementRef& child = from.children[random.below(from.children.size())];
    return child->elements <= most ? child : pick(*child, most, random);
  }

  static void replace(ElementRef& place, Random& random) {
    ElementRef fresh = build_elements<R>(place->elements, random);
    fresh->parent = place->parent;
    propagate_length(*fresh, place->length);
    place = std::move(fresh);
  }

  static void retype(Element<R>& leaf, Random& random) {
    leaf.text = random_text<R>(random);
    const std::size_t old_length = std::exchange(leaf.length, leaf.text->characters.size());
    propagate_length(leaf, old_length);
  }
};

}  // namespace bench::larger
