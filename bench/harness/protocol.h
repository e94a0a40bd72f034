// The JSON that a worker prints.
#pragma once

#include <string>

#include "bench/harness/driver.h"

namespace bench {

std::string listing_json(const Worker& worker);
std::string measurement_json(const Numbers& arguments, const Numbers& figures);

}  // namespace bench
