// The kernel's reader: from lines of text to checked rounds.
//
// It starts on the variable-width path, which reads any spelling. When that sees lines of one
// length, it makes a template, and the faster fixed-width path takes over until a line differs.
// If those lines have Project Euler's layout and only a tally is wanted, a third path scores them
// too.
#pragma once

#include "euler_layout.h"
#include "fixed_width.h"
#include "variable_width.h"

enum { LONGEST_BACKOFF = 32 }; // in vectors of lines

NOINLINE const uint8_t *read_lines(Reader *reader, const uint8_t *text, const uint8_t *end);

// Reads one row of a table, if it spans lines and is a round. Returns the start of the next line.
NOINLINE const uint8_t *read_row_with_line_breaks(Reader *reader, const uint8_t *text,
                                                  const uint8_t *end) {
    if (!reader->layout.field_count || reader->footer.count)
        return text;
    uint8_t copy[LONGEST_LINE];
    JoinedRow row = join_row(reader->layout.delimiter, (Text){text, end - text}, copy);
    if (!row.line_breaks)
        return text;
    long long line = reader->line, bad = reader->bad;
    size_t rounds = reader->rounds.count;
    read_lines(reader, copy, copy + row.length);
    if (reader->rounds.count == rounds) {
        reader->line = line;
        reader->bad = bad;
        return text;
    }
    reader->line += row.line_breaks;
    return text + row.length;
}

INLINE const uint8_t *read_shaped(Reader *reader, Shape shape, const uint8_t *text,
                                  const uint8_t *end) {
    // A template that fits only a few lines costs more than it saves. So each such failure doubles
    // the wait before the next template is made.
    int wait = 0, backoff = 1;
    while (has_room(reader->rounds)) {
        int length = reader->template.length;
        if (length) {
            const uint8_t *start = text;
            if (can_tally_euler_lines(reader))
                text = tally_euler_lines(reader, text, end);
            else
                text = read_fixed_width(reader, shape, text, end);
            if (end - text < length || !has_room(reader->rounds))
                break; // the template is kept for the next block
            reader->template.length = 0;
            if (text - start >= 2 * WIDTH * length) {
                wait = 0;
                backoff = 1;
            } else {
                wait = backoff;
                if (backoff < LONGEST_BACKOFF)
                    backoff *= 2;
            }
        }
        const uint8_t *next = read_variable_width(reader, shape, wait <= 0, text, end);
        if (next == text)
            next = read_row_with_line_breaks(reader, text, end);
        if (next == text)
            break;
        text = next;
        wait--;
    }
    if (reader->footer.count) {
        reader->footer.count = 0;
        reader->line = reader->footer.line_above;
        return reader->footer.start;
    }
    return text;
}

NOINLINE const uint8_t *read_lines(Reader *reader, const uint8_t *text, const uint8_t *end) {
    Shape shape = reader->rules.shape;
    if (is_two_five_card_hands(shape))
        return read_shaped(reader, TWO_FIVE_CARD_HANDS, text, end);
    return read_shaped(reader, shape, text, end);
}
