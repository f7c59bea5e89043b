// Asks for text before it is needed, so that a mapped file comes from memory while we compute.
#pragma once

#include "../vector.h"

enum { CACHE_LINE = 64, PREFETCH_DISTANCE = 8192 };

// Asks for the text that lies PREFETCH_DISTANCE beyond these bytes. A loop should ask in several
// small groups, because the CPU stalls if many requests come at once. FINISH keeps the groups
// apart.
INLINE void prefetch_beyond(const uint8_t *text, size_t size) {
    for (size_t at = 0; at < size; at += CACHE_LINE)
        prefetch(text, PREFETCH_DISTANCE + at);
}
