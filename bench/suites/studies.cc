// Compiles the studies apart from the rest.
#include "bench/suites/studies.h"

#include "bench/suites/suites.h"

namespace bench {

Suite studies_suite() {
  Suite suite;
  add_studies(suite);
  return suite;
}

}  // namespace bench
