// Checks that a line of JSON has its cards under the same keys as the first round.
#pragma once

#include "lines.h"
#include "tokenizer.h"

enum { DEEPEST_KEY = 8 };

// Whether the keys that end at these colons, from the outermost, make up the path.
INLINE bool is_path(Text path, const uint8_t *line, const uint8_t *const *colons, int depth) {
    const uint8_t *expected = path.start + path.length;
    while (depth--) {
        const uint8_t *at = colons[depth];
        while (at > line && at[-1] == ' ')
            at--;
        for (int quotes = 0; quotes < 2;) { // back to the key's opening quote
            if (at == line || expected == path.start || *--at != *--expected)
                return false;
            if (*at == '"')
                quotes++;
        }
    }
    return expected == path.start;
}

// A card is under the last key before it.
NOINLINE bool has_same_keys(const Reader *reader, TokenizedLine line) {
    const Layout *layout = &reader->layout;
    const uint8_t *start = line.text.start, *colons[DEEPEST_KEY];
    int size = cards_in_round(reader->rules.shape), depth = 0;
    uint64_t keyed = 0, as_expected = 0; // a bit for each card
    uint64_t in_string = 0;
    for (ptrdiff_t chunk = 0; chunk < line.text.length; chunk += WIDTH) {
        uint8_t spare[WIDTH + 2];
        const uint8_t *bytes = padded(line.ascii + chunk, line.ascii_end, sizeof spare, spare);
        Bytes text = load(bytes), next = load(bytes + 1), backslash = is(text, '\\');
        // The backslash of \" counts as a second quote, which cancels it. That of \\" must not.
        uint64_t quotes = flag_bits(is(text, '"') | (backslash & is(next, '"')));
        Bytes doubtful = backslash & is(next, '\\') & is(load(bytes + 2), '"');
        in_string = running_parity(quotes ^ (in_string >> (WIDTH - 1) & 1));
        Bytes marks = is(text, ':') | is(text, '{') | is(text, '}') | is(text, '#');
        uint64_t left = (flag_bits(marks) & ~in_string) | flag_bits(doubtful);
        for (; left; left &= left - 1) {
            ptrdiff_t column = chunk + lowest_bit(left);
            int card = cards_before(line, column);
            if (card >= size)
                break;
            uint8_t mark = start[column];
            if (mark == '{' && depth < DEEPEST_KEY) {
                colons[depth++] = start;
            } else if (mark == '}' && depth > 0) {
                depth--;
            } else if (mark != ':') {
                return false;
            } else if (depth > 0) {
                uint64_t bit = (uint64_t)1 << card;
                colons[depth - 1] = start + column;
                keyed |= bit;
                as_expected &= ~bit;
                if (layout->labels[card].length &&
                    is_path(layout->labels[card], start, colons, depth))
                    as_expected |= bit;
            }
        }
    }
    return keyed == layout->labelled_cards && as_expected == keyed;
}
