#pragma once

#include <absl/strings/str_cat.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>

#include "experiments/cli/files.h"
#include "experiments/cli/lab/lab.h"

namespace cli::lab {

// The transcript, or else the first mistake after its line number.
inline std::string play(const std::string& scene) {
  try {
    Lab lab;
    std::string transcript;
    for (const Statement& statement : parse_scene(scene).statements) {
      const Step step = lab.run(statement);
      if (step.mistake) throw Mistake(*step.mistake);
      transcript += step.transcript();
    }
    return transcript;
  } catch (const Mistake& mistake) {
    return absl::StrCat(mistake.line, ": ", mistake.what());
  }
}

inline std::vector<std::filesystem::path> example_scenes() {
  std::vector<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::directory_iterator(SCENES_DIRECTORY)) {
    if (entry.path().extension() == ".scene") files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace cli::lab
