// Finds out why a closed session is still alive. With an argument, it writes a snapshot there.
#include <cstdio>
#include <vector>

#include <ftgc/ftgc.h>

struct Session : ftgc::Object {
  char buffer[4096] = {};
};

struct Listener : ftgc::Object {
  ftgc::Ref<Session> session;
  void trace(ftgc::Tracer& visit) { visit(session); }
};

struct Server : ftgc::Object {
  std::vector<ftgc::Ref<Listener>> listeners;
  void trace(ftgc::Tracer& visit) { visit(listeners); }
};

int main(int argc, char** argv) {
  const ftgc::Attached attached;
  const auto server = ftgc::make<Server>();
  auto session = ftgc::make<Session>();
  server->listeners.push_back(ftgc::make<Listener>());
  server->listeners.back()->session = session;

  const ftgc::Weak<Session> closed(session);
  session.reset();

  const ftgc::WhyAlive why = ftgc::why_alive(closed.lock());
  std::fputs(why.to_string().c_str(), stdout);
  for (const ftgc::TypeTotal& total : ftgc::census()) {
    std::printf("%zu %s, %zu bytes\n", total.objects, total.type_name.c_str(), total.bytes);
  }
  if (argc > 1) ftgc::write_snapshot(argv[1]);

  const bool found = why.path.size() == 3 && why.path[1].type_name == "Listener";
  return found && ftgc::retained_size(server) > sizeof(Session) ? 0 : 1;
}
