// Reads many blocks of a file in one call, so that threads seldom queue for Python's lock.
#include "../../kernel.h"

// Small enough to stay in the L2 cache until it is read. Mapping the file is no faster, and would
// crash if the file shrank.
enum { BLOCK_SIZE = 256 * 1024 };

int64_t read_stretch(const Engine *engine, Reader *reader, Stretch stretch, Totals *totals) {
    uint8_t *block = allocate_vectors(BLOCK_SIZE / 64);
    int64_t at = stretch.start;
    while (block && at < stretch.stop) {
        int64_t size = stretch.stop - at < BLOCK_SIZE ? stretch.stop - at : BLOCK_SIZE;
        size = read_at(stretch.file, block, size, at);
        int64_t taken = size > 0 ? engine->read(reader, block, block + size) - block : 0;
        at += taken;
        if (totals) {
            engine->score(&reader->rules, reader->rounds, totals, NULL);
            reader->rounds.count = 0;
        }
        if (!taken || taken < size - LONGEST_LINE)
            break;
    }
    free_vectors(block);
    return at - stretch.start;
}
