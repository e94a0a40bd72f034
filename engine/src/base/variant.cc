#include <ftgc/detail/context.h>

// Each variant defines this, beside the variable that all code built for it refers to. A program
// that mixes variants therefore fails to link.
extern "C" {
char ftgc_link_only_one_variant = 0;
}

namespace ftgc::detail {
inline namespace FTGC_VARIANT {

constinit uintptr_t page_table_origin = 0;

}  // namespace FTGC_VARIANT
}  // namespace ftgc::detail
