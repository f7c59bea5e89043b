// Classifies a line that holds no card, as batch/syntax/grammar.py would. It is always safe to
// return a line to Python, so only the plain cases are decided here.
#include "../../kernel.h"

INLINE bool is_letter(uint8_t c) { return (uint8_t)((c | 0x20) - 'a') < 26; }
INLINE bool is_digit(uint8_t c) { return (uint8_t)(c - '0') < 10; }
INLINE bool is_control(uint8_t c) { return c < ' ' && c != '\t'; }

// Counts the pairs of bytes that spell a card. A 0 counts as the end of a 10.
static int count_card_spellings(const uint8_t *text, const uint8_t *end) {
    int count = 0;
    for (; text + 1 < end; text++) {
        uint8_t spelling[2] = {text[0] == '0' ? 'T' : text[0], text[1]};
        CardId card;
        if (read_cards(spelling, 2, &card, 1) == 1)
            count++;
    }
    return count;
}

// A word of four bytes or more may contain one card by chance, as "Black" contains "ac".
static bool looks_like_cards(const uint8_t *word, const uint8_t *end) {
    int allowed = end - word > 3 ? 1 : 0;
    return count_card_spellings(word, end) > allowed;
}

// Whether the line has two words or more, of which `least` start like a card column's name.
static bool may_be_header(Text prefixes, Text line, int least) {
    if (!prefixes.length) // any word may be a name
        return true;
    int words = 0, matches = 0;
    for (const uint8_t *at = line.start, *end = at + line.length; at < end; at++) {
        uint8_t prefix[3] = {' ', ' ', ' '};
        int length = 0;
        for (; at < end && is_letter(*at); at++, length++)
            if (length < 3)
                prefix[length] = *at | 0x20;
        if (!length)
            continue;
        words++;
        for (int i = 0; i + 3 <= prefixes.length; i += 3)
            if (!memcmp(prefix, prefixes.start + i, 3))
                matches++;
    }
    return words >= 2 && matches >= least;
}

static bool is_same_text(Text a, Text b) {
    return a.length == b.length && !memcmp(a.start, b.start, a.length);
}

CardlessLine classify_cardless(const ReaderFlags *flags, Text line) {
    if (line.length && line.start[line.length - 1] == '\r')
        line.length--;
    if (!line.length)
        return BLANK;
    if (is_same_text(line, flags->known_title))
        return TITLE;

    const uint8_t *at = line.start, *end = at + line.length;
    bool has_words = false, has_marks = false;
    while (at < end && *at != '#') {
        const uint8_t *word = at;
        while (at < end && (is_letter(*at) || is_digit(*at)))
            at++;
        if (at > word) {
            if (looks_like_cards(word, at))
                return FOR_PYTHON;
            has_words = true;
        } else {
            if (*at > '~' || is_control(*at))
                return FOR_PYTHON;
            has_marks |= strchr("!$%&?@^", *at) != NULL; // all other punctuation is a separator
            at++;
        }
    }

    bool has_comment = at < end;
    if (has_words) {
        for (; at < end; at++)
            if (is_control(*at))
                return FOR_PYTHON;
        return may_be_header(flags->header_prefixes, line, 1) ? FOR_PYTHON : TITLE;
    }
    if (has_comment && may_be_header(flags->header_prefixes, line, 2))
        return FOR_PYTHON;
    return has_marks ? FOR_PYTHON : BLANK;
}
