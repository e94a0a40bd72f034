#pragma once

// All that a collector policy needs. None of it depends on the variant or links to the engine, so
// one compiled policy serves every program.
//
// The collector offers one exact operation: free what is unreachable within a set of objects. A
// Trigger says when to apply it and a Policy says to which set. A wrong one can be slow or leak; it
// cannot free a live object.
#include <ftgc/policy/heap_view.h>
#include <ftgc/policy/pause.h>
#include <ftgc/policy/policy.h>
#include <ftgc/policy/registry.h>
#include <ftgc/policy/scratch.h>
#include <ftgc/policy/setup.h>
#include <ftgc/policy/trigger.h>
