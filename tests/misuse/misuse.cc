// Correct as it stands. Each macro turns on one mistake, which the compiler must explain.

#include <memory>
#include <vector>

#include <ftgc/ftgc.h>

#if defined(VIRTUAL_BASE)
struct Base : virtual ftgc::Object {};
#elif defined(PRIVATE_BASE)
class Base : ftgc::Object {};
#elif defined(REPEATED_BASE)
struct Left : ftgc::Object {};
struct Right : ftgc::Object {};
struct Base : Left, Right {};
#else
struct Base : ftgc::Object {};
#endif

struct Subject : Base {
  ftgc::Ref<Subject> next;

#if defined(PRIVATE_TRACE)
 private:
  void trace(ftgc::Tracer& visit) { visit(next); }
#elif defined(TRACE_WITHOUT_TRACER)
  void trace() {}
#elif defined(TRACE_BY_VALUE)
  void trace(ftgc::Tracer visit) { visit(next); }
#elif defined(TRACE_WITH_RESULT)
  bool trace(ftgc::Tracer&) { return true; }
#elif defined(PRIVATE_FINALIZE)
 private:
  void finalize() {}
#elif defined(FINALIZE_WITH_ARGUMENT)
  void finalize(int) {}
#elif defined(FINALIZE_WITH_RESULT)
  bool finalize() { return true; }
#elif defined(VISIT_RAW_POINTER)
  Subject* raw;
  void trace(ftgc::Tracer& visit) { visit(next, raw); }
#elif defined(VISIT_NUMBERS)
  std::vector<int> numbers;
  void trace(ftgc::Tracer& visit) { visit(numbers); }
#elif defined(VISIT_SHARED_POINTER)
  std::shared_ptr<ftgc::Ref<Subject>> shared;
  void trace(ftgc::Tracer& visit) { visit(shared); }
#elif defined(VISIT_TEMPORARY)
  ftgc::AtomicRef<Subject> racy;
  void trace(ftgc::Tracer& visit) { visit(racy.load()); }
#else
  void trace(ftgc::Tracer& visit) { visit(next); }
  void finalize() {}
#endif
};

void use() {
  const auto subject = ftgc::make<Subject>();
#if defined(NEW)
  new Subject;
#elif defined(NEW_ARRAY)
  new Subject[2];
#elif defined(MAKE_UNMANAGED)
  ftgc::make<std::vector<int>>();
#elif defined(ACTION_WITH_ARGUMENT)
  ftgc::on_death(subject, [](Subject&) {});
#elif defined(CAST_AWAY_CONST)
  ftgc::cast<Subject>(ftgc::Ref<const Subject>(subject));
#endif
}
