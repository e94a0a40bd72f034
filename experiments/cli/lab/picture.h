// The scene's part of the heap at one moment. It holds no reference.
#pragma once

#include <ftgc/heap_graph.h>

#include <map>
#include <string>
#include <vector>

#include "experiments/cli/lab/syntax.h"

namespace cli::lab {

struct Stage;

enum class Look { plain, unreachable, ignored, root, marked, revived, freed };

struct Arrow {
  int target = 0;
  std::string label;
  ftgc::EdgeKind kind = ftgc::EdgeKind::strong;
};

struct Figure {
  std::string label;
  Form form = Form::none;
  ftgc::NodeId node = ftgc::no_node;
  ftgc::HeapNode facts;
  std::string owner;  // a thread's name; or else merged, deferred or immortal
  std::vector<Arrow> arrows = {};
  Look look = Look::plain;
  std::string badge = {};

  int64_t count() const { return facts.local + facts.shared; }
  bool is_leaf() const { return form < Form::bag; }
  bool is_collectable() const {
    return (!is_leaf() || facts.deferred) && !facts.immortal && !facts.frozen;
  }
};

// A reference from outside the heap.
struct Tag {
  enum Kind { name, weak_name, action };

  std::string text;
  Kind kind = name;
  int target = 0;  // zero once a weak name's has died
};

struct Picture {
  ftgc::HeapGraph graph;
  std::map<int, Figure> figures;  // by id; constants only while something refers to them
  std::vector<Tag> tags;
};

Picture take_picture(const Stage& stage);

}  // namespace cli::lab
