#include "collector/sever.h"

#include <algorithm>
#include <new>

#include "collector/workers.h"

namespace ftgc::detail {
namespace {

class Severer final : public EdgeSink {
 public:
  explicit Severer(std::vector<Header*>* fields) : fields_(fields) {}

  void survey(Extent& extent) {
    if (extent.type->trace == nullptr) return;
    self.tracing = extent.type;
    extent.fields = extent.type->survey(extent.select(marks_, buffer_, is_white), tracer_);
  }

  void gather_fields(const Extent& extent) {
    trace_objects(*extent.type, extent.select(marks_, buffer_, is_white), tracer_);
    tracer_.flush();
  }

  bool may_be_reachable(Header* object) const noexcept override {
    return !is_white(marks_[object]);
  }

  void consume(Objects fields) noexcept override {
    try {
      if (fields_->capacity() - fields_->size() < fields.size()) grow();
      fields_->insert(fields_->end(), fields.begin(), fields.end());
    } catch (const std::bad_alloc&) {
      // With no memory to wait in, edges to garbage go now, and destructors release the rest.
      for (Header* field : fields) {
        if (!may_be_reachable(*reinterpret_cast<Header**>(field))) empty_field(field);
      }
    }
  }

 private:
  // Page faults would otherwise cost more than the tracing.
  void grow() {
    std::vector<Header*> larger;
    larger.reserve(4 * fields_->size() + batch_size);
    prefer_huge_pages(reinterpret_cast<std::byte*>(larger.data()),
                      larger.capacity() * sizeof(void*));
    larger.assign(fields_->begin(), fields_->end());
    fields_->swap(larger);
  }

  std::vector<Header*>* fields_;
  Marks marks_;
  Tracer tracer_{*this, TraceMode::sever};
  CellBuffer buffer_;
};

}  // namespace

std::vector<Header*> sever_garbage(PageSet doomed) noexcept {
  Dealer dealer(doomed);
  run_job(workers_for(doomed), [&](Workspace& workspace) {
    auto& severer = workspace.emplace<Severer>(nullptr);
    dealer.for_my_share([&](Extent& extent) { severer.survey(extent); });
  });

  std::vector<Header*> found;  // the addresses of fields, and then their targets
  run_alone([&](Workspace& workspace) {
    auto& severer = workspace.emplace<Severer>(&found);
    for (Extent& extent : doomed) {
      if (extent.fields != irregular_fields) continue;
      severer.gather_fields(extent);
      extent.fields = 0;
    }
  });

  const Marks marks;
  for (Header*& entry : found) entry = empty_field(entry);
  std::erase_if(found,
                [&](Header* target) { return target == nullptr || is_white(marks[target]); });
  return found;
}

}  // namespace ftgc::detail
