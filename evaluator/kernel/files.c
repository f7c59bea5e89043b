// Reads and scans a stretch of a file in one go, so that threads seldom queue for Python's lock.
#define _POSIX_C_SOURCE 200809L
#include <unistd.h>

#include "kernel.h"

// Small enough to stay in the L2 cache between being read and being scored. Mapping the file
// is no faster, and would crash if the file shrank.
enum { BLOCK_SIZE = 256 * 1024 };

int64_t scan_file(const Engine *engine, Scan *scan, int file, int64_t start, int64_t stop) {
    static _Thread_local uint8_t block[BLOCK_SIZE];
    while (start < stop) {
        ssize_t wanted = stop - start < BLOCK_SIZE ? stop - start : BLOCK_SIZE;
        ssize_t size = pread(file, block, wanted, start);
        size -= size > 0 && block[size - 1] == '\r'; // its LF may be in the next block
        while (size > 0 && block[size - 1] != '\n' && block[size - 1] != '\r')
            size--;
        if (size <= 0)
            break;
        ssize_t taken = engine->scan(scan, block, block + size) - block;
        start += taken;
        if (taken < size)
            break;
    }
    return start;
}
