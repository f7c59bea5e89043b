// Where reading and scoring are fused: each block of text is read, and then scored at once.
#include "../../kernel.h"

// A block's text, or its rounds, stay in the L2 cache until they are used.
enum { BLOCK_SIZE = 256 * 1024 };
enum { SMALLEST_WINDOW = 2 * BLOCK_SIZE }; // less than this is quicker to copy than to map

int64_t read_block(const Engine *engine, Reader *reader, Text block) {
    int64_t used = engine->read(reader, block.start, block.start + block.length) - block.start;
    if (reader->totals) {
        engine->score(&reader->rules, reader->rounds, reader->totals, NULL);
        reader->rounds.count = 0;
    }
    return used;
}

// A block usually ends partway through a line, which the next block starts with.
static bool stopped_early(Text block, int64_t used) {
    return used == 0 || block.length - used > LONGEST_LINE;
}

static int64_t at_most_a_block(int64_t size) { return size < BLOCK_SIZE ? size : BLOCK_SIZE; }

static int64_t read_mapped(const Engine *engine, Reader *reader, Text text) {
    int64_t offset = 0;
    while (offset < text.length) {
        Text block = {text.start + offset, at_most_a_block(text.length - offset)};
        int64_t used = read_block(engine, reader, block);
        offset += used;
        if (stopped_early(block, used))
            break;
    }
    return offset;
}

static int64_t read_copied(const Engine *engine, Reader *reader, ByteRange range) {
    uint8_t *copy = allocate_vectors(BLOCK_SIZE / 64);
    int64_t offset = range.start;
    while (copy && offset < range.stop) {
        Text block = {copy,
                      read_at(range.file, copy, at_most_a_block(range.stop - offset), offset)};
        if (block.length <= 0)
            break; // Python reads here next, and reports what went wrong
        int64_t used = read_block(engine, reader, block);
        offset += used;
        if (stopped_early(block, used))
            break;
    }
    free_vectors(copy);
    return offset - range.start;
}

// This reads many blocks in one call, so that threads seldom wait for Python's lock.
int64_t read_byte_range(const Engine *engine, Reader *reader, ByteRange range) {
    Window window;
    if (range.stop - range.start < SMALLEST_WINDOW || !map_window(range, &window))
        return read_copied(engine, reader, range);
    int64_t used = read_mapped(engine, reader, window.text);
    unmap_window(window);
    return used;
}
