// This process's memory, as the kernel counts it.
#pragma once

#include <cstddef>

namespace bench {

std::size_t resident_bytes();
std::size_t peak_resident_bytes();

}  // namespace bench
