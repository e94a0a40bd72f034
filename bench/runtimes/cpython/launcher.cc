// Becomes the interpreter, running the module that lies beside this executable. The statically
// linked `python` is faster than libpython embedded here would be: it reaches its thread state and
// its own functions directly.
#include <unistd.h>

#include <cstdio>
#include <filesystem>
#include <vector>

int main(int argc, char** argv) {
  constexpr const char* script =
      "import sys; sys.path.insert(0, sys.argv[1]); import ftgc_bench;"
      "ftgc_bench.main(*sys.argv[2:])";
  const auto directory = std::filesystem::read_symlink("/proc/self/exe").parent_path();

  std::vector<const char*> command = {FTGC_CPYTHON, "-I", "-S", "-c", script, directory.c_str()};
  command.insert(command.end(), argv, argv + argc + 1);  // with the closing null
  execv(FTGC_CPYTHON, const_cast<char* const*>(command.data()));
  std::perror("cannot run " FTGC_CPYTHON);
  return 1;
}
