// From TOML to an Experiment. What needs the workers to judge is left to plan.cc and check.cc.
#include "experiments/cli/experiment/fields.h"

namespace cli {
namespace {

using Kind = View::Kind;

constexpr int most_rounds = 1000;
constexpr double largest = 1e18;

Names operator+(Names names, const Names& more) {
  names.insert(names.end(), more.begin(), more.end());
  return names;
}

// `others` are the table's keys that are not axes.
Choices read_axes(const Fields& fields, int cores, const Names& others) {
  const Names families = {"set", "tune", "option"};
  fields.allow(Names{"workload", "runtime", "threads", "policy", "trigger", "scale", "input"} +
               families + others);
  Choices axes;
  for (const auto& [key, node] : fields.table()) {
    const std::string name(key.str());
    if (has(others, name)) continue;
    if (!has(families, name)) {
      axes[name] = choice_of(name, node);
      continue;
    }
    if (!node.is_table()) throw Mistake(line_of(node), "write " + name + ".NAME = VALUE");
    for (const auto& [member, values] : *node.as_table()) {
      const std::string axis = name + "." + std::string(member.str());
      axes[axis] = choice_of(axis, values);
    }
  }
  for (auto& [axis, choice] : axes) {
    if (has({"workload", "runtime", "policy", "threads"}, axis)) {
      for (std::string& value : choice.values) absl::AsciiStrToLower(&value);
    }
    if (axis == "threads") choice.values = thread_counts(choice, cores);
  }
  return axes;
}

Sweep read_sweep(const Fields& fields, int cores) {
  Sweep sweep{.name = fields.optional_text("name"),
              .axes = read_axes(fields, cores, {"name", "rounds", "quick"}),
              .rounds = fields.number("rounds", 1, most_rounds),
              .line = fields.line()};
  fields.at("workload");
  if (fields.contains("quick")) sweep.quick = read_axes({fields.at("quick"), "quick"}, cores, {});
  return sweep;
}

// The table's own `where`, over the one that it inherits.
Choices read_where(const Fields& owner, int cores, Choices inherited) {
  if (!owner.contains("where")) return inherited;
  const Fields fields(owner.at("where"), "where");
  Choices where = read_axes(fields, cores, {"sweep"});
  if (fields.contains("sweep")) where["sweep"] = choice_of("sweep", fields.at("sweep"));
  where.merge(inherited);
  return where;
}

struct Form {
  std::string name;
  Kind kind;
  std::string axis_key;
  Names other_keys;
};

const Form& form_of(const Fields& fields, const std::vector<Form>& forms) {
  Names names;
  for (const Form& form : forms) names.push_back(form.name);
  const std::string name = forms.size() == 1 ? names[0] : fields.word("kind");
  require_known(name, names, "kind", fields.line("kind"));
  return *std::ranges::find(forms, name, &Form::name);
}

void read_drawing(const Fields& fields, View& view) {
  view.each = fields.names("each");
  view.series = fields.names("series");
  if (fields.contains("log")) {
    const std::string log = fields.word("log");
    require_known(log, {"x", "y", "xy"}, "log", fields.line("log"));
    view.log_x = log != "y";
    view.log_y = log != "x";
  }
  for (const Fields& mark : fields.tables("section.figure.marks")) {
    mark.allow({"label", "value"});
    mark.at("value");
    view.marks.push_back({mark.text("label"), mark.number("value", -largest, largest).value_or(0)});
  }
}

View read_view(const Fields& fields, const Form& form, int cores, const Choices& where) {
  fields.allow(
      without(Names{"measure", "label", "where", "versus", form.axis_key} + form.other_keys, {""}));
  View view{.kind = form.kind,
            .measure = fields.word("measure"),
            .label = fields.optional_text("label"),
            .where = read_where(fields, cores, where),
            .at_most = fields.number("at_most", -largest, largest),
            .at_least = fields.number("at_least", -largest, largest),
            .cores = fields.number("cores", 1, 1'000'000).value_or(0),
            .line = {fields.line(), fields.line("measure"), fields.line(form.axis_key),
                     fields.line("each"), fields.line("series")}};
  if (fields.contains("versus") || form.kind == Kind::crossover) {
    view.versus = read_axes({fields.at("versus"), "versus"}, cores, {});
    if (view.versus.empty()) throw Mistake(fields.line("versus"), "versus names no axis");
  }
  if (!form.axis_key.empty()) {
    (form.kind == Kind::scatter ? view.x_measure : view.along) = fields.word(form.axis_key);
  }
  if (form.kind == Kind::projection) fields.at("cores");
  read_drawing(fields, view);
  return view;
}

Section read_section(const Fields& fields, int cores) {
  fields.allow({"question", "method", "note", "where", "figure", "table", "answer", "published"});
  const Choices where = read_where(fields, cores, {});
  const auto views = [&](const char* name, const std::vector<Form>& forms) {
    std::vector<View> all;
    for (const Fields& part : fields.tables(name)) {
      all.push_back(read_view(part, form_of(part, forms), cores, where));
    }
    return all;
  };
  const Names drawn = {"kind", "each", "log", "marks"};
  const Names limited = {"kind", "at_most", "at_least"};

  Section section{
      .question = fields.text("question"),
      .method = fields.optional_text("method"),
      .note = fields.optional_text("note"),
      .figures =
          views("section.figure", {{"lines", Kind::lines, "x", drawn},
                                   {"bars", Kind::bars, "x", drawn},
                                   {"scatter", Kind::scatter, "x", drawn + Names{"series"}}}),
      .answers = views("section.answer", {{"value", Kind::value, "", limited},
                                          {"best", Kind::best, "along", {"kind"}},
                                          {"growth", Kind::growth, "along", limited},
                                          {"crossover", Kind::crossover, "along", {"kind"}},
                                          {"projection", Kind::projection, "", {"kind", "cores"}}}),
      .tables = views("section.table", {{"table", Kind::table, "columns", {}}})};
  for (const Fields& published : fields.tables("section.published")) {
    published.allow({"source", "says"});
    section.published.push_back({published.text("source"), published.text("says")});
  }
  return section;
}

toml::table parse(const std::string& text) {
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
    throw Mistake(1, "this is UTF-16; save the file as UTF-8");
  }
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw Mistake(static_cast<int>(error.source().begin.line), std::string(error.description()));
  }
}

}  // namespace

Experiment read_experiment(const std::string& text, int cores) {
  const toml::table root = parse(text);
  const Fields fields(root, "the file");
  fields.allow({"title", "question", "method", "rounds", "seconds", "timeout", "seed", "quick",
                "sweep", "section"});
  Experiment experiment{.title = fields.text("title"),
                        .question = fields.text("question"),
                        .method = fields.text("method")};
  const auto update = []<class T>(T& setting, const Fields& from, const char* key,
                                  std::type_identity_t<T> least, std::type_identity_t<T> most) {
    setting = from.number(key, least, most).value_or(setting);
  };
  update(experiment.rounds, fields, "rounds", 1, most_rounds);
  update(experiment.seconds, fields, "seconds", 0, 1e7);
  update(experiment.timeout, fields, "timeout", 0.001, 1e7);
  update(experiment.seed, fields, "seed", 0, 1'000'000'000);
  if (fields.contains("quick")) {
    const Fields quick(fields.at("quick"), "quick");
    quick.allow({"rounds", "scale"});
    update(experiment.quick_rounds, quick, "rounds", 1, most_rounds);
    update(experiment.quick_scale, quick, "scale", 1e-6, 1);
  }
  for (const Fields& sweep : fields.tables("sweep")) {
    experiment.sweeps.push_back(read_sweep(sweep, cores));
  }
  if (experiment.sweeps.empty()) throw Mistake(1, "the file needs a [[sweep]]");
  for (const Fields& section : fields.tables("section")) {
    experiment.sections.push_back(read_section(section, cores));
  }
  return experiment;
}

}  // namespace cli
