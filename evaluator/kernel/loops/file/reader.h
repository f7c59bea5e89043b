// The reader: from lines to checked rounds, by the quicker of two ways that fits them.
#pragma once

#include "even.h"
#include "uneven.h"

enum { LONGEST_WAIT = 32 };

INLINE const uint8_t *read_shaped(Reader *reader, Shape shape, const uint8_t *text,
                                  const uint8_t *end) {
    // Each even run that ends early doubles the wait, in vectors of lines, for the next try.
    for (int wait = 0, patience = 1; has_room(reader->rounds);) {
        if (reader->template.length) {
            const uint8_t *start = text;
            text = take_even(reader, shape, text, end);
            if (end - text < reader->template.length || !has_room(reader->rounds))
                break; // the template may yet fit the next block
            bool paid_off = text - start >= 2 * WIDTH * reader->template.length;
            wait = paid_off ? 0 : patience;
            patience = paid_off ? 1 : patience * (patience < LONGEST_WAIT ? 2 : 1);
            reader->template.length = 0;
        }
        const uint8_t *next = take_uneven(reader, shape, wait-- <= 0, text, end);
        if (next == text)
            break;
        text = next;
    }
    return text;
}

NOINLINE const uint8_t *read_lines(Reader *reader, const uint8_t *text, const uint8_t *end) {
    Shape shape = reader->rules.shape;
    return is_two_five_card_hands(shape) ? read_shaped(reader, TWO_FIVE_CARD_HANDS, text, end)
                                         : read_shaped(reader, shape, text, end);
}
