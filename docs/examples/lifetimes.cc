// A connection in a cycle dies twice: its finalizer revives it the first time.
#include <string>

#include <ftgc/ftgc.h>

struct Connection;

std::string events;
ftgc::Ref<Connection> spare;

struct Connection : ftgc::Object {
  ftgc::Ref<Connection> peer;

  void trace(ftgc::Tracer& visit) { visit(peer); }
  void finalize() {
    events += "finalizer ";
    spare = ftgc::ref(this);
  }
  ~Connection() { events += "destructor"; }
};

int main() {
  const ftgc::Attached attached;
  auto connection = ftgc::make<Connection>();
  connection->peer = connection;
  const ftgc::Weak<Connection> weak(connection);
  ftgc::on_death(connection, [] { events += "action "; });

  connection.reset();
  if (ftgc::collect().revived != 1) return 1;
  if (spare->peer != spare || !weak.expired()) return 1;  // whole, but weak references stay null

  spare.reset();
  ftgc::collect();
  return events == "action finalizer destructor" ? 0 : 1;
}
