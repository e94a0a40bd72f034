// Two threads fill one index, from a word to the numbers that have it.
#include <cstdint>
#include <string>

#include <ftgc/ftgc.h>

using Numbers = ftgc::List<ftgc::Int>;

int main() {
  const ftgc::Attached attached;
  const auto index = ftgc::make<ftgc::Dict<std::string, Numbers>>();

  const auto fill = [&](int first, int last) {
    for (int number = first; number < last; ++number) {
      const char* word = number % 2 == 0 ? "even" : "odd";
      const auto numbers = index->get_or_create(word, [] { return ftgc::make<Numbers>(); });
      numbers->push_back(ftgc::integer(number));
    }
  };
  ftgc::Thread other(fill, 0, 500);
  fill(500, 1000);
  other.join();

  int64_t sum = 0;
  const ftgc::Ref<Numbers> even = index->at("even");
  for (const ftgc::Ref<ftgc::Int>& number : *even) sum += number->value();

  const ftgc::Borrow borrow;  // reads that count nothing
  const Numbers* odd = index->peek(borrow, "odd");
  for (size_t at = 0; at < odd->size(); ++at) sum += odd->peek(borrow, at)->value();

  return sum == 499'500 ? 0 : 1;
}
