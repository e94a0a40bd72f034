// How a snapshot's nodes are shown. Their names are anyone's text.
#pragma once

#include <ftgc/heap_graph.h>

#include <string>

namespace cli {

// One short line, with nothing that a terminal would obey.
std::string shown_name(const std::string& name);

// "Session @41"
std::string name_and_id(const ftgc::HeapGraph& graph, ftgc::NodeId node);

}  // namespace cli
