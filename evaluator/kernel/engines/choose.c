// Engines are picked at run time, so one build serves every CPU of its architecture.
#include "../kernel.h"

int find_engines(const Engine *engines[4]) {
    int count = 0;
#if defined(__x86_64__)
    if (has_avx512())
        engines[count++] = &avx512_engine;
    if (has_avx2())
        engines[count++] = &avx2_engine;
#elif defined(__aarch64__)
    engines[count++] = &neon_engine;
#endif
    engines[count++] = &scalar_engine;
    return count;
}
