#pragma once

#include <functional>
#include <string>
#include <string_view>

#include <gtest/gtest.h>

namespace ftgc::test {

inline testing::AssertionResult mentions(const std::string& text, std::string_view words) {
  if (text.find(words) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << '"' << text << "\" does not mention \"" << words << '"';
}

// The message of the Error that the task must throw.
template <class Error>
std::string thrown_by(const std::function<void()>& task) {
  try {
    task();
  } catch (const Error& error) {
    return error.what();
  }
  ADD_FAILURE() << "nothing was thrown";
  return {};
}

inline std::string stderr_of(const std::function<void()>& task) {
  testing::internal::CaptureStderr();
  task();
  return testing::internal::GetCapturedStderr();
}

}  // namespace ftgc::test
