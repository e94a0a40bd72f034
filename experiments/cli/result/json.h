// The text of result.json, and of the journal that extends it while a run goes on.
#pragma once

#include "experiments/cli/result/result.h"

namespace cli {

std::string result_json(const Result& result);

// Throws if this is no result, or one of a later version.
Result parse_result(const std::string& text);

// One line, for the latest measurement of a point.
std::string journal_entry(const Result& result, std::size_t point);

// Adds the entries that `result` lacks. An interruption may have cut the last one short.
void replay_journal(const std::string& text, Result& result);

}  // namespace cli
