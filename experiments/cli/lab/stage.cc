#include "experiments/cli/lab/stage.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

namespace cli::lab {

Value Stage::enroll(Value object, Form form, const std::string& kind, const std::string& detail) {
  const std::string label = absl::StrCat(kind, "#", ++last_number, detail);
  made.push_back(identities[object.get()] = {++last_id, label, form});
  output.push_back("made " + label);
  return object;
}

Value Stage::enroll_constant(Value object, Form form, const std::string& label) {
  // An entry that is not a constant's is that of a dead object, whose address this one took.
  Identity& entry = identities[object.get()];
  if (!entry.constant) entry = {++last_id, label, form, true};
  return object;
}

std::vector<Link> Stage::links(const ftgc::Object* object) const {
  std::vector<Link> found;
  switch (identity(object).form) {
    case Form::bag:
      for (const auto& [name, slot] : static_cast<const Bag*>(object)->fields) {
        found.push_back({name, slot.strong ? slot.strong.get() : slot.get().get(), !slot.strong});
      }
      return found;
    case Form::list:
      for (const Value& element : *static_cast<const List*>(object)) {
        found.push_back({absl::StrCat("[", found.size(), "]"), element.get()});
      }
      return found;
    case Form::weak_values:
      for (const auto& [key, value] : *static_cast<const WeakValues*>(object)) {
        found.push_back({"[" + key + "]", value.get(), true});
      }
      break;
    case Form::weak_keys:
      for (const auto& [key, value] : *static_cast<const WeakKeys*>(object)) {
        found.push_back({"[" + identity(key.get()).label + "]", value.get()});
      }
      break;
    case Form::weak_set:
      for (const Value& member : *static_cast<const WeakSet*>(object)) {
        found.push_back({"", member.get(), true});
      }
      break;
    default: break;
  }
  // A table's own order depends on addresses.
  std::ranges::sort(found, {},
                    [&](const Link& link) { return link.label + identity(link.target).label; });
  return found;
}

std::string Stage::describe(const Value& object) const {
  const Identity& known = identity(object.get());
  if (known.form < Form::list) return known.label;
  std::vector<std::string> entries;
  for (const Link& link : links(object.get())) {
    entries.push_back((link.label.empty() ? "" : link.label + " ") + identity(link.target).label);
  }
  return absl::StrCat(known.label, " {", absl::StrJoin(entries, ", "), "}");
}

}  // namespace cli::lab
