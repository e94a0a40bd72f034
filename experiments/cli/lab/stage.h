// What a running scene consists of: its objects, its names, and what has happened in this step.
#pragma once

#include <ftgc/cleanup.h>
#include <ftgc/list.h>
#include <ftgc/weak_containers.h>

#include <deque>
#include <map>

#include "experiments/cli/lab/slots.h"
#include "experiments/cli/lab/syntax.h"

namespace cli::lab {

struct Stage;

// What `new` and `closure` make.
struct Bag : ftgc::Object {
  explicit Bag(Stage& where) : stage(&where) {}

  void trace(ftgc::Tracer& visit) { visit(fields); }
  void finalize();

  Stage* stage;
  Slots fields;
  bool has_finalizer = false;
  std::vector<Statement> finalizer;
};

using List = ftgc::List<>;
using WeakValues = ftgc::WeakValueMap<std::string>;
using WeakKeys = ftgc::WeakKeyMap<>;
using WeakSet = ftgc::WeakSet<>;

// What is known of an object without a reference, which would change its counts.
struct Identity {
  int id = 0;  // rising, and never reused
  std::string label;
  Form form = Form::none;
  bool constant = false;
};

// A reference in an object, as the scene would name it.
struct Link {
  std::string label;
  const ftgc::Object* target = nullptr;
  bool weak = false;
};

struct Action {
  ftgc::Cleanup cleanup;
  std::vector<const ftgc::Object*> captured;  // strongly
};

struct Stage {
  // Gives a new object its label, as in `Bag#3`, and reports it.
  Value enroll(Value object, Form form, const std::string& kind, const std::string& detail = "");
  Value enroll_constant(Value object, Form form, const std::string& label);

  const Identity& identity(const ftgc::Object* object) const { return identities.at(object); }
  std::vector<Link> links(const ftgc::Object* object) const;

  // Its label, and the entries of a container.
  std::string describe(const Value& object) const;

  std::map<const ftgc::Object*, Identity> identities;
  std::deque<Slots> scopes = std::deque<Slots>(1);
  std::vector<Action> actions;
  std::map<uint32_t, std::string> thread_names;  // by tag

  std::vector<std::string> output;
  std::vector<Identity> made;
  std::vector<int> mourned;        // the objects whose finalizers or actions ran
  std::optional<Mistake> mistake;  // the first in a finalizer or an action

  int last_id = 0;
  int last_number = 0;   // in labels, which constants do not take
  bool closing = false;  // finalizers do nothing
};

}  // namespace cli::lab
