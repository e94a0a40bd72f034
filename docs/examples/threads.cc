// Two threads move money in opposite directions while a third collects.
#include <chrono>
#include <thread>

#include <ftgc/ftgc.h>

struct Account : ftgc::Object {
  int balance = 100;
};

void pay(const ftgc::Ref<Account>& from, const ftgc::Ref<Account>& to, int times) {
  for (int i = 0; i < times; ++i) {
    ftgc::safepoint();  // the loop makes no object
    const ftgc::Lock lock(from, to);
    --from->balance;
    ++to->balance;
  }
}

int main() {
  const ftgc::Attached attached;
  const auto a = ftgc::make<Account>();
  const auto b = ftgc::make<Account>();
  {
    const ftgc::Thread there(pay, a, b, 10'000);
    const ftgc::Thread back(pay, b, a, 10'001);
    ftgc::collect();

    const ftgc::Detached detached;  // this thread is about to block
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }  // joins both
  return a->balance == 101 && b->balance == 99 ? 0 : 1;
}
