#include "experiments/cli/lab/lab.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <ftgc/cast.h>
#include <ftgc/control.h>
#include <ftgc/counts.h>
#include <ftgc/generational.h>
#include <ftgc/options.h>

#include "experiments/cli/lab/actor.h"
#include "experiments/cli/lab/answers.h"
#include "experiments/cli/lab/evaluator.h"
#include "experiments/cli/lab/limits.h"

namespace cli::lab {
namespace {

Stage* current_stage = nullptr;  // the engine's handler is a plain function

void handle_exception(std::exception_ptr exception) {
  try {
    std::rethrow_exception(std::move(exception));
  } catch (const Mistake& mistake) {
    if (!current_stage->mistake) current_stage->mistake = mistake;
  } catch (const std::exception& error) {
    current_stage->output.push_back(absl::StrCat("exception ignored: ", error.what()));
  }
}

}  // namespace

class Lab::Engine {
 public:
  Engine() {
    current_stage = &stage_;
    ftgc::configure(
        {.policy = "generational:threshold0=0", .trigger = "policy", .finalizer_thread = false});
    stage_.enroll_constant(ftgc::none(), Form::none, "none");
    ftgc::intern("");  // so that its table, which has no identity, takes no dead object's address
    ftgc::collect();   // so that the count of new objects starts from zero
    collections_.clear();
  }

  ~Engine() {
    stage_.closing = true;
    for (const Action& action : stage_.actions) action.cleanup.cancel();
    stage_.scopes.clear();
    ftgc::unfreeze();
    ftgc::collect();
    ftgc::set_exception_handler(previous_handler_);
  }

  Step run(const Statement& statement) {
    try {
      on_line(statement.line, [&] { dispatch(statement); });
    } catch (const Mistake& mistake) {
      stage_.mistake = mistake;
    }
    Step step{.line = statement.line, .source = statement.source, .after = take_picture(stage_)};
    report_deaths(step.after);
    step.collections = std::exchange(collections_, {});
    for (const ftgc::Collection& collection : step.collections) report(collection, statement);
    step.output = std::exchange(stage_.output, {});
    step.mourned = std::exchange(stage_.mourned, {});
    step.mistake = std::exchange(stage_.mistake, {});
    if (!step.mistake && step.after.figures.size() > most_objects) {
      step.mistake.emplace(
          absl::StrCat("a scene may have at most ", most_objects, " objects at once"), step.line);
    }
    return step;
  }

 private:
  void dispatch(const Statement& statement) {
    const auto work = [&] {
      stage_.thread_names[ftgc::thread_tag()] = statement.thread;
      execute(statement);
    };
    if (statement.thread == "main") return work();
    if (!actors_.contains(statement.thread) && actors_.size() + 1 == most_threads) {
      throw Mistake(absl::StrCat("a scene may have at most ", most_threads, " threads"));
    }
    actors_[statement.thread].run(work);
  }

  void execute(const Statement& statement) {
    Evaluator evaluator(stage_);
    const auto subject = [&] { return evaluator.value(statement.operands[0]); };
    const auto number = [&](std::size_t index) {
      return static_cast<std::size_t>(statement.operands[index].number);
    };
    switch (statement.verb) {
      case Verb::scope: stage_.scopes.emplace_back(); return;
      case Verb::end:
        if (stage_.scopes.size() == 1) throw Mistake("there is no scope to end");
        stage_.scopes.back().clear();
        return stage_.scopes.pop_back();
      case Verb::finalizer: return add_finalizer(subject(), statement.body);
      case Verb::on_death: return add_action(subject(), statement.body);
      case Verb::collect:
        statement.operands.empty() ? ftgc::collect() : ftgc::collect(static_cast<int>(number(0)));
        return;
      case Verb::threshold:
        return ftgc::generational::set_threshold({number(0), number(1), number(2)});
      case Verb::freeze: ftgc::freeze(); return;
      case Verb::unfreeze: return ftgc::unfreeze();
      case Verb::immortal: return ftgc::make_immortal(subject());
      case Verb::defer: return ftgc::defer_counts(subject());
      case Verb::count:
      case Verb::counts:
      case Verb::why: {
        const Identity identity = stage_.identity(subject().get());  // the reference ends here
        return stage_.output.push_back(answer(statement.verb, identity));
      }
      case Verb::show: stage_.output = every_object(take_picture(stage_)); return;
      case Verb::generations: stage_.output = generations(take_picture(stage_)); return;
      default: return evaluator.run(statement);
    }
  }

  std::string answer(Verb verb, const Identity& identity) const {
    if (identity.constant) return identity.label + ": immortal";
    const Picture picture = take_picture(stage_);
    if (verb == Verb::why) return why_alive(picture, identity.id);
    return (verb == Verb::count ? count_of : counts_of)(picture.figures.at(identity.id));
  }

  void add_finalizer(const Value& object, const std::vector<Statement>& body) const {
    const ftgc::Ref<Bag> bag = ftgc::cast<Bag>(object);
    if (!bag)
      throw Mistake(stage_.identity(object.get()).label + " cannot have a finalizer; use on_death");
    bag->has_finalizer = true;
    bag->finalizer.insert(bag->finalizer.end(), body.begin(), body.end());
  }

  void add_action(const Value& target, const std::vector<Statement>& body) {
    Slots captured = body.empty() ? Slots() : Evaluator(stage_).capture(body[0]);
    Action& action = stage_.actions.emplace_back();
    for (const auto& [name, slot] : captured) {
      if (slot.strong) action.captured.push_back(slot.strong.get());
    }
    action.cleanup = ftgc::on_death(target, [this, body, own = std::move(captured),
                                             dying = stage_.identity(target.get())]() mutable {
      run_last_words(stage_, "on_death action", dying, body, own);
    });
  }

  // An object has been freed when the engine's graph no longer has it.
  void report_deaths(const Picture& after) {
    for (Identity& identity : std::exchange(stage_.made, {}))
      living_[identity.id] = std::move(identity.label);
    std::vector<std::string> freed;
    for (const auto& [id, label] : living_) {
      if (!after.figures.contains(id)) freed.push_back(label);
    }
    if (freed.empty()) return;
    stage_.output.push_back("freed " + absl::StrJoin(freed, ", "));
    std::erase_if(living_, [&](const auto& entry) { return !after.figures.contains(entry.first); });
    std::erase_if(stage_.identities, [&](const auto& entry) {
      return !entry.second.constant && !living_.contains(entry.second.id);
    });
  }

  void report(const ftgc::Collection& collection, const Statement& statement) {
    const std::string cause =
        statement.verb == Verb::collect
            ? ""
            : absl::StrCat("threshold reached: generation ", collection.generation, " ");
    stage_.output.push_back(absl::StrCat(cause, "collected ", collection.collected));
    if (collection.revived != 0)
      stage_.output.push_back(absl::StrCat("revived ", collection.revived));
  }

  ftgc::Attached attached_;
  Stage stage_;
  std::map<int, std::string> living_;  // labels, by id
  std::vector<ftgc::Collection> collections_;
  std::map<std::string, Actor> actors_;
  ftgc::ExceptionHandler previous_handler_ = ftgc::set_exception_handler(handle_exception);
  ftgc::Hook hook_ = ftgc::after_collection([this](const ftgc::Collection& collection) {
    if (!collection.skipped) collections_.push_back(collection);
  });
};

Lab::Lab() : engine_(std::make_unique<Engine>()) {}
Lab::~Lab() = default;

Step Lab::run(const Statement& statement) { return engine_->run(statement); }

std::string Step::indented_output() const {
  std::string text;
  for (const std::string& each : output) absl::StrAppend(&text, "  ", each, "\n");
  return text;
}

}  // namespace cli::lab
