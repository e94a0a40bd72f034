#pragma once

#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <absl/strings/string_view.h>
#include <ftgc/catalog.h>

#include "base/parse.h"

namespace ftgc::detail {

// "NAME:key=value,key=value", as the constructor of a policy or trigger reads it. Case and blanks
// do not matter. Each mistake throws std::invalid_argument, which names `option`.
class Arguments final : public Setup {
 public:
  Arguments(absl::string_view text, const std::string& option);

  const std::string& name() const { return name_; }
  const std::vector<Offer::Setting>& declared() const { return declared_; }

  void refuse_undeclared() const;
  [[noreturn]] void refuse(const std::string& reason) const;

  int64_t integer(const Parameter<int64_t>& parameter) override;
  double real(const Parameter<double>& parameter) override;
  size_t bytes(const Parameter<size_t>& parameter) override;
  std::chrono::nanoseconds duration(const Parameter<std::chrono::nanoseconds>& parameter) override;
  void avoid_huge_pages() override { huge_pages_ = false; }

  // Makes that choice take effect, for the policy that these arguments made.
  void choose_page_size() const;

 private:
  ScratchMemory reserve(size_t entry_size) override;

  template <class T>
  T read(const Parameter<T>& parameter, const Syntax<T>& syntax);

  bool huge_pages_ = true;
  std::vector<std::pair<std::shared_ptr<void>, size_t>> tables_;  // with their sizes
  std::string context_;
  std::string name_;
  std::map<std::string, std::string> values_;
  std::vector<Offer::Setting> declared_;
};

}  // namespace ftgc::detail
