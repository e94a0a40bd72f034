#include "experiments/cli/report/caption.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>

#include "experiments/cli/analysis/values.h"

namespace cli {

Caption caption_of(const Result& result, const View& view) {
  const ViewValues values(result, view);
  Names details = {view.label.empty() ? "" : values.title()};
  if (view.kind != View::Kind::projection) {
    details.emplace_back(values.plain().measure().more_is_better() ? "more is better" : "");
  }
  if (const Indices chosen = subjects(result.points, view); !chosen.empty()) {
    Axes shared = result.points[chosen[0]].axes;
    for (const std::string& axis : varying(result.points, chosen)) shared.erase(axis);
    details.push_back(label(shared));
  }
  if (view.at_least) details.push_back("target: at least " + value_label(spell(*view.at_least)));
  if (view.at_most) details.push_back("target: at most " + value_label(spell(*view.at_most)));
  std::string title = values.title();
  title[0] = absl::ascii_toupper(static_cast<unsigned char>(title[0]));
  return {view.label.empty() ? title : view.label, absl::StrJoin(without(details, {""}), " · ")};
}

}  // namespace cli
