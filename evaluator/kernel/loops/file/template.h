// Makes a template for fixed-width lines, from a line that the variable-width path has read.
#pragma once

#include "ascii.h"
#include "lines.h"
#include "tokenizer.h"

enum { LINES_TO_AGREE = WIDTH < 8 ? WIDTH : 8 };

// Whether a full vector of lines ends with several rounds of one length.
INLINE bool ends_in_fixed_width(const Lines *lines, uint64_t rounds) {
    if (lines->count < WIDTH)
        return false;
    for (int line = WIDTH - LINES_TO_AGREE; line < WIDTH; line++) {
        bool is_round = rounds >> line & 1;
        if (!is_round || line_of(lines, line).length != line_of(lines, WIDTH - 1).length)
            return false;
    }
    return true;
}

INLINE bool is_card_at(Text line, int column) {
    CardId card;
    return read_cards(line.start + column, 2, &card, 1) == 1;
}

// Token t covers columns 2t and 2t + 1, so a two-byte card that ends in it starts at 2t or 2t - 1.
// Returns that column, or -1 if the card is longer, as "10H", "09H" and suit symbols are.
static int start_of_card(Text line, int token) {
    int column = 2 * token;
    if (column > 0 && !is_card_at(line, column))
        column--;
    bool after_zero = column > 0 && line.start[column - 1] == '0';
    return is_card_at(line, column) && !after_zero ? column : -1;
}

// Whether any digit could stand here: in a field that is not cards, or in a JSON number.
static bool digit_may_vary(const Layout *layout, TokenizedLine round, int column) {
    if (!layout->is_json)
        return is_ignored(layout, round, column);
    const uint8_t *start = round.text.start, *at = start + column;
    while (at > start && (is_digit(*at) || *at == '.' || *at == ' '))
        at--;
    return at > start && !memcmp(at - 1, "\":", 2);
}

// Leaves the reader with no template if the line is too long, or has a card of over two bytes.
static void make_template(Reader *reader, TokenizedLine round) {
    Text line = round.text;
    if (line.length >= LONGEST_FIXED_WIDTH_LINE)
        return;
    int size = cards_in_round(reader->rules.shape);
    int token_of_card[DECK_SIZE] = {0}, starts[DECK_SIZE];
    // The last Token that starts with n cards is the one that completes card n.
    for (int token = 0; token < round.token_count; token++)
        if (round.tokens[token].count[round.lane] < size)
            token_of_card[round.tokens[token].count[round.lane]] = token;
    for (int card = 0; card < size; card++) {
        starts[card] = start_of_card(line, token_of_card[card]);
        if (starts[card] < 0 || starts[card] + 2 > line.length)
            return;
    }

    Template *template = &reader->template;
    template->length = line.length + 1;
    template->fixed_count = template->digit_count = 0;
    int card = 0;
    for (int column = 0; column < template->length; column++) {
        // The file may have changed meanwhile, and a template must never fit the padding past it.
        uint8_t byte = column < line.length ? line.start[column] : '\n';
        if (card < size && column == starts[card]) {
            template->card_columns[reader->layout.order[card++]] = column;
            column++; // its suit
        } else if (is_digit(byte) && digit_may_vary(&reader->layout, round, column)) {
            template->digit_columns[template->digit_count++] = column;
        } else {
            template->fixed_columns[template->fixed_count] = column;
            template->fixed_bytes[template->fixed_count++] = byte;
        }
    }
}
