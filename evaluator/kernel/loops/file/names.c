// Finds what may be a name, such as `p2` or `board`. It finds all that batch/syntax/names.py does,
// and a few more, because a line in doubt only goes to Python.
#include "ascii.h"

typedef const char *const WordList[];
static WordList PLAYERS = {"player", "hand", "p", NULL};
static WordList STREETS = {"board", "community", "flop", "turn", "river", NULL};
static WordList NUMBERS = {"one",   "two",   "three", "four", "five", "six",
                           "seven", "eight", "nine",  "ten",  NULL};
static WordList ENDINGS = {"card", "hand", "hole", "versus", NULL};

// If the text starts with one of the words, in any case, this returns what follows it.
INLINE const uint8_t *after_any(WordList words, const uint8_t *text, const uint8_t *end) {
    UNROLL for (int i = 0; words[i]; i++) {
        const char *word = words[i];
        const uint8_t *at = text;
        for (; *word && at < end && (*at | 0x20) == *word; at++)
            word++;
        if (!*word)
            return at;
    }
    return NULL;
}

INLINE const uint8_t *after_joiners(const uint8_t *at, const uint8_t *end) {
    while (at < end && (is_blank(*at) || *at == '_' || *at == '.' || *at == '#' || *at == '-'))
        at++;
    return at;
}

static bool starts_with_name(Text name, const uint8_t *at, const uint8_t *end) {
    for (int i = 0; i < name.length; i++) {
        at = after_joiners(at, end);
        if (at == end || (*at++ | 0x20) != (name.start[i] | 0x20))
            return false;
    }
    return at == end || !is_in_word(*at);
}

bool is_other_name_at(const Layout *layout, const uint8_t *word, const uint8_t *end) {
    for (int i = 0; i < layout->other_name_count; i++)
        if (starts_with_name(layout->other_names[i], word, end))
            return true;
    return false;
}

NameKind name_at(const Reader *reader, const uint8_t *word, const uint8_t *end) {
    if (reader->layout.only_other_names)
        return is_other_name_at(&reader->layout, word, end) ? NAME : NO_NAME;
    if (reader->rules.shape.board && after_any(STREETS, word, end))
        return NAME;
    const uint8_t *rest = after_any(PLAYERS, word, end);
    if (!rest)
        return NO_NAME;
    rest = after_joiners(rest, end);
    if (!(rest < end && is_digit(*rest)) && !after_any(NUMBERS, rest, end))
        return NO_NAME;
    bool is_hand = (*word | 0x20) == 'h';
    return is_hand || reader->rules.shape.players == 1 ? NAME_OR_ROUND_NUMBER : NAME;
}

uint32_t letter_checksum(Text line) {
    uint32_t sum = 0;
    for (ptrdiff_t i = 0; i < line.length; i++) {
        uint32_t lower = is_in_word(line.start[i]) ? line.start[i] | 0x20 : 0;
        sum += lower * lower;
    }
    return sum;
}

// Whether a word that starts no name may still be part of one, or stand between two as "vs" does.
static bool may_go_with_names(const uint8_t *word, const uint8_t *end) {
    return end - word <= 2 || is_digit(*word) || after_any(NUMBERS, word, end) ||
           after_any(ENDINGS, word, end) || after_any(STREETS, word, end);
}

// Counts a field's names, if it has no other words or if two of them stand side by side.
static int count_listed_names(const Reader *reader, const uint8_t *at, const uint8_t *end) {
    int in_a_row = 0;
    bool has_other_words = false;
    for (; at < end && in_a_row < 2; at++) {
        const uint8_t *word = at;
        while (at < end && is_in_word(*at))
            at++;
        if (at == word && *word < 0xC0) // a given name may start with any character
            continue;
        if (name_at(reader, word, end)) {
            in_a_row++;
        } else if (!reader->layout.only_other_names && !may_go_with_names(word, at)) {
            has_other_words = true;
            in_a_row = 0;
        }
    }
    return has_other_words && in_a_row < 2 ? 0 : in_a_row;
}

bool may_be_header(const Reader *reader, Text line) {
    const Layout *layout = &reader->layout;
    if (layout->has_header && letter_checksum(line) == layout->header_checksum)
        return true;
    int names = 0;
    for (const uint8_t *at = line.start, *end = at + line.length; at < end; at++) {
        const uint8_t *field = at;
        while (at < end && !is_delimiter(*at))
            at++;
        names += count_listed_names(reader, field, at);
    }
    return names >= 2;
}
