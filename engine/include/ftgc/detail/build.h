#pragma once

// What the CMake target decides: the variant, and whether the build is checked or instrumented.
#ifndef FTGC_VARIANT
#define FTGC_VARIANT biased
#endif
#ifndef FTGC_CHECKED
#define FTGC_CHECKED 0
#endif
#ifndef FTGC_INSTRUMENTED
#define FTGC_INSTRUMENTED 0
#endif

#define FTGC_QUOTE_EXPANDED(text) #text
#define FTGC_QUOTE(text) FTGC_QUOTE_EXPANDED(text)

// For fast paths, which must be inlined even into a function that has used up its budget.
#define FTGC_INLINE [[gnu::always_inline]] inline

// In a shared library, the default model would make a call for each use of a thread_local.
#if defined(__PIC__) && !defined(__PIE__)
#define FTGC_THREAD_LOCAL [[gnu::tls_model("initial-exec")]]
#else
#define FTGC_THREAD_LOCAL
#endif

namespace ftgc::detail {

inline constexpr bool checked = FTGC_CHECKED;

}  // namespace ftgc::detail
