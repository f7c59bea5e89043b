// Where reading and scoring are fused: each block of text is read, and then scored at once.
#include "../../kernel.h"

// Small enough to stay in the L2 cache until it is read. Mapping the file is no faster, and would
// crash if the file shrank.
enum { BLOCK_SIZE = 256 * 1024 };

int64_t read_block(const Engine *engine, Reader *reader, Text block) {
    int64_t used = engine->read(reader, block.start, block.start + block.length) - block.start;
    if (reader->totals) {
        engine->score(&reader->rules, reader->rounds, reader->totals, NULL);
        reader->rounds.count = 0;
    }
    return used;
}

// This reads many blocks in one call, so that threads seldom wait for Python's lock.
int64_t read_byte_range(const Engine *engine, Reader *reader, ByteRange range) {
    uint8_t *block = allocate_vectors(BLOCK_SIZE / 64);
    int64_t offset = range.start;
    while (block && offset < range.stop) {
        int64_t wanted = range.stop - offset < BLOCK_SIZE ? range.stop - offset : BLOCK_SIZE;
        int64_t size = read_at(range.file, block, wanted, offset);
        if (size <= 0)
            break; // Python reads here next, and reports what went wrong
        int64_t used = read_block(engine, reader, (Text){block, size});
        offset += used;
        // A block usually ends partway through a line, which the next block starts with.
        bool stopped_early = used == 0 || size - used > LONGEST_LINE;
        if (stopped_early)
            break;
    }
    free_vectors(block);
    return offset - range.start;
}
