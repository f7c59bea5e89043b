// Reads many blocks of a file in one call, so that threads seldom queue for Python's lock.
#include "../../kernel.h"

// Small enough to stay in the L2 cache until it is read. Mapping the file is no faster, and would
// crash if the file shrank.
enum { BLOCK_SIZE = 256 * 1024 };

int64_t read_stretch(const Engine *engine, Reader *reader, int file, int64_t start, int64_t stop) {
    static _Thread_local _Alignas(64) uint8_t block[BLOCK_SIZE];
    for (size_t most = 0;
         start < stop && reader->rounds.count + 2 * most < reader->rounds.stride;) {
        size_t before = reader->rounds.count;
        int64_t size =
            read_at(file, block, stop - start < BLOCK_SIZE ? stop - start : BLOCK_SIZE, start);
        int64_t taken = size > 0 ? engine->read(reader, block, block + size) - block : 0;
        start += taken;
        if (!taken || taken < size - 8 * LONGEST_LINE)
            break;
        most = reader->rounds.count - before; // a block that did not fit would be read twice
    }
    return start;
}
