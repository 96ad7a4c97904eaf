// The command runs on jemalloc, which reads this before it first allocates. Touching a chunk's
// worth of fresh memory in small pages takes longer than generating it, and a tenth as long in huge
// ones. Workers allocate what the main thread frees, so more arenas would only hold more memory.
#include <jemalloc/jemalloc.h>

const char *malloc_conf = "thp:always,narenas:1";
