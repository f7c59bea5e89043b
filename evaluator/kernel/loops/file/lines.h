// Finds up to WIDTH lines, and turns them into columns.
#pragma once

#include "../vector.h"

enum { MOST_BYTES = 8 * LONGEST_LINE }; // in one vector of lines

static const uint64_t TOP_BIT = (uint64_t)1 << 63;

typedef struct {
    int count;
    const uint8_t *starts[WIDTH + 64 + 4]; // of each line, and of the one after the last
} Lines;

INLINE Text line_of(const Lines *lines, int line) {
    return (Text){lines->starts[line], lines->starts[line + 1] - lines->starts[line] - 1};
}

// A NUL and a CR alone both hide line ends, wherever they stand.
static bool hides_a_line_end(Text line) {
    const uint8_t *cr = memchr(line.start, '\r', line.length);
    return (cr && cr[1] != '\n') || memchr(line.start, 0, line.length);
}

// Stops before a line that is too long, or hides a line end.
INLINE void find_lines(Lines *lines, const uint8_t *text, const uint8_t *end) {
    int count = 0;
    Bytes hidden = {0};
    lines->starts[0] = text;
    const uint8_t *stop = end - text > MOST_BYTES ? text + MOST_BYTES : end;
    for (; count < WIDTH && text < stop; text += 64) {
        uint8_t spare[64 + 1];
        const uint8_t *bytes = padded(text, end, sizeof spare, spare);
        uint64_t ends = 0;
        UNROLL for (int at = 0; at < 64; at += WIDTH) {
            Bytes these = load(bytes + at), next = load(bytes + at + 1);
            ends |= flag_bits((Bytes)(these == '\n')) << at;
            hidden |= (Bytes)((these == 0) | ((these == '\r') & (next != '\n')));
        }
        // Three at a time, found or not: a loop that ended with the last would be mispredicted.
        const uint8_t **start = lines->starts + count + 1;
        count += count_ones(ends);
        do {
            UNROLL for (int i = 0; i < 3; i++, ends &= ends - 1) *start++ =
                text + 1 + lowest_bit(ends | TOP_BIT);
        } while (ends);
    }
    lines->count = count < WIDTH ? count : WIDTH;
    for (int line = 0; flag_bits(hidden) && line < lines->count; line++)
        if (hides_a_line_end(line_of(lines, line)))
            lines->count = line;
    for (int line = lines->count + 1; line < WIDTH; line++)
        lines->starts[line] = lines->starts[lines->count];
}

// Sixteen columns from `column` on. Past its end, a line has what follows it, or zeros.
INLINE void columns_of(const Lines *lines, int column, const uint8_t *end, Bytes columns[16]) {
    if (!RARELY(end - lines->starts[WIDTH - 1] < column + 16))
        return transpose_rows(lines->starts, NULL, column, columns);
    uint8_t copies[WIDTH][16] = {0};
    for (int line = 0; line < lines->count; line++) {
        ptrdiff_t left = end - lines->starts[line] - column;
        if (left > 0)
            memcpy(copies[line], lines->starts[line] + column, left < 16 ? left : 16);
    }
    transpose(copies[0], 16, columns);
}
