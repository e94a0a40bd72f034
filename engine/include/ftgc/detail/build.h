#pragma once

// What the CMake target decides: the variant, and whether the build is checked.
#ifndef FTGC_VARIANT
#define FTGC_VARIANT biased
#endif
#ifndef FTGC_CHECKED
#define FTGC_CHECKED 0
#endif

#define FTGC_QUOTE_EXPANDED(text) #text
#define FTGC_QUOTE(text) FTGC_QUOTE_EXPANDED(text)

// For fast paths, which must be inlined even into a function that has used up its budget.
#define FTGC_INLINE [[gnu::always_inline]] inline

namespace ftgc::detail {

inline constexpr bool checked = FTGC_CHECKED;

}  // namespace ftgc::detail
