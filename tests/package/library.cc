// Stands for a library that was built for another variant than the program that uses it.

#include <ftgc/ftgc.h>

bool library_is_attached() { return ftgc::is_attached(); }
