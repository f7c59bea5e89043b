// Finds where up to WIDTH lines start, and transposes them so that each lane holds one line.
#pragma once

#include "prefetch.h"

enum { LONGEST_SEARCH = 8 * LONGEST_LINE }; // in bytes, for one vector of lines

typedef struct {
    int count;
    // Of each line, and of the one after the last. The search may write 64 + 3 more than it needs.
    const uint8_t *starts[WIDTH + 1 + 64 + 3];
} Lines;

// The line without its LF.
INLINE Text line_of(const Lines *lines, int line) {
    return (Text){lines->starts[line], lines->starts[line + 1] - lines->starts[line] - 1};
}

// A CR alone ends a line, NUL bytes may have wiped out line ends, and an open quote may join the
// next line to this one. Python deals with all three.
static bool has_doubtful_end(Text line, bool comments) {
    const uint8_t *cr = memchr(line.start, '\r', line.length);
    if ((cr && cr[1] != '\n') || memchr(line.start, 0, line.length))
        return true;
    int quotes = 0;
    for (ptrdiff_t i = 0; i < line.length; i++)
        if (line.start[i] == '"')
            quotes++;
    return quotes % 2 == 1 && !(comments && start_of_comment(line));
}

// Sets each bit that has an odd number of set bits at or below it.
INLINE uint64_t running_parity(uint64_t bits) {
    UNROLL for (int shift = 1; shift < 64; shift *= 2) bits ^= bits << shift;
    return bits;
}

// Records the start of a line after each LF. `line_feeds` has a bit for each of 64 bytes of `text`.
INLINE void record_starts(const uint8_t **starts, const uint8_t *text, uint64_t line_feeds) {
    // It writes three at a time, found or not, because the CPU cannot predict how many there are.
    const uint64_t sentinel = (uint64_t)1 << 63;
    do {
        UNROLL for (int i = 0; i < 3; i++) {
            *starts++ = text + 1 + lowest_bit(line_feeds | sentinel);
            line_feeds &= line_feeds - 1;
        }
    } while (line_feeds);
}

// Stops before a line that is too long, or has a doubtful end.
INLINE void find_lines(Lines *lines, bool comments, const uint8_t *text, const uint8_t *end) {
    int count = 0;
    Bytes suspect = {0}; // a NUL, or a CR alone
    uint64_t quoted = 0, quoted_line_feeds = 0;
    lines->starts[0] = text;
    const uint8_t *stop = end - text > LONGEST_SEARCH ? text + LONGEST_SEARCH : end;
    for (; count < WIDTH && text < stop; text += 64) {
        uint8_t spare[64 + 1];
        prefetch_beyond(text, 64);
        const uint8_t *bytes = padded(text, end, sizeof spare, spare);
        uint64_t line_feeds = 0, quotes = quoted >> 63; // a quote may still be open
        UNROLL for (int at = 0; at < 64; at += WIDTH) {
            Bytes these = load(bytes + at), next = load(bytes + at + 1);
            line_feeds |= flag_bits((Bytes)(these == '\n')) << at;
            quotes ^= flag_bits((Bytes)(these == '"')) << at;
            suspect |= (Bytes)((these == 0) | ((these == '\r') & (next != '\n')));
        }
        quoted = quotes ? running_parity(quotes) : 0;
        quoted_line_feeds |= quoted & line_feeds;
        record_starts(lines->starts + count + 1, text, line_feeds);
        count += count_ones(line_feeds);
    }

    lines->count = count < WIDTH ? count : WIDTH;
    if (flag_bits(suspect) || quoted_line_feeds)
        for (int line = 0; line < lines->count; line++)
            if (has_doubtful_end(line_of(lines, line), comments))
                lines->count = line;
    // The lanes with no line still need an address that is safe to load from.
    for (int line = lines->count + 1; line < WIDTH; line++)
        lines->starts[line] = lines->starts[lines->count];
}

// Sixteen columns from `column` on. Past its end, a line has the text that follows it, or zeros.
INLINE void columns_of(const Lines *lines, int column, const uint8_t *end, Bytes columns[16]) {
    if (!RARELY(end - lines->starts[WIDTH - 1] < column + 16))
        return transpose_rows(lines->starts, NULL, column, columns);
    // Near the end of the text, a load could run past it, so the lines are copied first.
    uint8_t copies[WIDTH][16] = {0};
    for (int line = 0; line < lines->count; line++) {
        ptrdiff_t left = end - lines->starts[line] - column;
        if (left > 0)
            memcpy(copies[line], lines->starts[line] + column, left < 16 ? left : 16);
    }
    transpose(copies[0], 16, columns);
}
