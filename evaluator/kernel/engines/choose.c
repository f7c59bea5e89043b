// Engines are picked at run time, so one build serves every CPU of its architecture.
#include "../kernel.h"

void find_engines(const Engine *engines[4]) {
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl"))
        *engines++ = &avx512_engine;
    if (__builtin_cpu_supports("avx2"))
        *engines++ = &avx2_engine;
#elif defined(__aarch64__)
    *engines++ = &neon_engine;
#endif
    *engines++ = &scalar_engine;
    *engines = NULL;
}
