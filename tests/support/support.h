#pragma once

// All that a test file needs. It is precompiled.

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <ranges>
#include <stdexcept>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include <ftgc/ftgc.h>
#include <gtest/gtest.h>

#include "support/dice.h"
#include "support/fixtures.h"
#include "support/items.h"
#include "support/messages.h"
#include "support/objects.h"
#include "support/policies.h"
#include "support/threads.h"
