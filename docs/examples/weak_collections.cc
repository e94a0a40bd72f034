// A cache, a set and a side table, none of which keeps a document alive.
#include <string>

#include <ftgc/ftgc.h>

struct Document : ftgc::Object {};

struct Layout : ftgc::Object {
  ftgc::Ref<Document> document;
  void trace(ftgc::Tracer& visit) { visit(document); }
};

int main() {
  const ftgc::Attached attached;
  const auto cache = ftgc::make<ftgc::WeakValueMap<std::string, Document>>();
  const auto unsaved = ftgc::make<ftgc::WeakSet<Document>>();
  const auto layouts = ftgc::make<ftgc::WeakKeyMap<Document, Layout>>();

  auto document = cache->get_or_create("notes", [] { return ftgc::make<Document>(); });
  unsaved->insert(document);
  layouts->set(document, ftgc::make<Layout>());
  layouts->get(document)->document = document;  // the value refers to its own key

  ftgc::collect();
  if (cache->get("notes") != document || !layouts->contains(document)) return 1;

  document.reset();
  ftgc::collect();
  return cache->empty() && unsaved->empty() && layouts->empty() ? 0 : 1;
}
