// The types for reading, scoring and dealing the rounds of a file.
#pragma once

#include "cards.h"

// Card c of round r is cards[c * stride + r], so a vector holds one card of many rounds.
typedef struct {
    CardId *cards;
    size_t stride, count;
} Rounds;

enum { LONGEST_LINE = 1024, LONGEST_EVEN_LINE = 192, MAX_FIELDS = 126 }; // that the kernel takes

typedef struct {
    const uint8_t *start;
    ptrdiff_t length;
} Text;

// Which card of a line is whose: the Layout of batch/syntax/layout.py.
typedef struct {
    uint8_t order[DECK_SIZE];  // for each card of a line, its place in the round
    unsigned long long edges;  // bit n is set if a hand or a column may end after n cards
    uint8_t field_count;       // zero unless lines are cut into fields, which count from 1
    uint8_t delimiter;         // a space stands for any run of blanks
    uint8_t fields[DECK_SIZE]; // the field that each card must be in
    uint8_t ignored[16];       // a bit for each field that is not cards
} Layout;

// A line that was read as a round. Any line that differs from it only in its cards is one too.
typedef struct {
    int length, fixed_count;
    uint8_t card_columns[DECK_SIZE];
    uint8_t fixed_columns[LONGEST_EVEN_LINE], fixed_bytes[LONGEST_EVEN_LINE];
} Template;

// What one call of the reader is told, and what it finds.
typedef struct {
    Rules rules;
    Layout layout;
    // Python words a note on the first line of each kind. Until then, such a line is declined.
    int takes_rounds, counts_skipped, counts_bad, counts_shared, strict;
    Text header;    // a line that is known to change nothing
    Text telltales; // how the names of card columns start, in three bytes each

    Rounds rounds;
    int64_t *numbers; // unless null, gets each round's line number
    long long line;   // the number of the last line taken
    long long skipped, bad, shared, even_lines;
    Template template;
} Reader;

typedef struct {
    long long file, start, stop;
} Stretch;

typedef struct {
    int breakdown; // whether `places` is wanted
    int64_t rounds, outcomes[MAX_PLAYERS][MAX_OUTCOMES], places[MAX_PLAYERS][CATEGORIES];
} Totals;

typedef enum { BLANK, TITLE, DECLINED } Cardless;

Cardless kind_of_cardless(const Reader *reader, Text line);
// Reads "As Ks", "AsKs" or "As, 10s". Returns the number of cards, or -1 for anything else.
int read_cards(const uint8_t *text, size_t length, CardId *cards, int room);
// Writes three bytes a card.
void deal_rounds(const Rules *rules, uint64_t seed, uint64_t first, size_t rounds, uint8_t *text);
