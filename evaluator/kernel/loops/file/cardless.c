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

// Whether the line has two words or more, of which one starts like a card column's name.
static bool may_be_header(Text prefixes, Text line) {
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
    return words >= 2 && matches > 0;
}

static bool is_same_text(Text a, Text b) {
    return a.length == b.length && !memcmp(a.start, b.start, a.length);
}

// Whether the text has nearly enough cards for the smallest round, however they are spelled.
static bool may_hold_a_round(const uint8_t *text, const uint8_t *end) {
    int count = count_card_spellings(text, end);
    for (; text < end; text++)
        if (*text == 0xE2 || *text == 0xF0) // the first byte of a suit symbol, or a playing card
            count++;
    return count >= 7;
}

bool is_comment(Text line) {
    const uint8_t *at = line.start, *end = at + line.length;
    while (at < end && *at != '#') {
        if (*at == ' ' || *at == '\t')
            at++;
        else if (end - at >= 3 && !memcmp(at, "\xEF\xBB\xBF", 3)) // a byte-order mark
            at += 3;
        else
            return false;
    }
    return at < end;
}

static CardlessLine classify_comment(const ReaderFlags *flags, Text line) {
    if (flags->has_header && may_hold_a_round(line.start, line.start + line.length))
        return FOR_PYTHON;
    return may_be_header(flags->header_prefixes, line) ? FOR_PYTHON : BLANK;
}

CardlessLine classify_cardless(const ReaderFlags *flags, Text line, Text ascii) {
    if (line.length && line.start[line.length - 1] == '\r')
        line.length--;
    if (!line.length)
        return BLANK;
    if (is_same_text(line, flags->known_title))
        return TITLE;
    if (flags->comments && is_comment(line))
        return classify_comment(flags, line);

    const uint8_t *at = ascii.start, *end = at + line.length;
    bool has_words = false, has_marks = false, has_unknown_marks = false;
    while (at < end && !(flags->comments && *at == '#')) {
        const uint8_t *word = at;
        while (at < end && (is_letter(*at) || is_digit(*at)))
            at++;
        if (at > word) {
            if (looks_like_cards(word, at))
                return FOR_PYTHON;
            has_words = true;
        } else {
            if (*at >= 0x80 || is_control(*at))
                return FOR_PYTHON;
            has_marks |= strchr("!$%&?@^", *at) != NULL; // all other punctuation is a separator
            has_unknown_marks |= *at == UNICODE_MARK;
            at++;
        }
    }
    if (may_hold_a_round(at, end)) // then the # that ended the loop may be text
        return FOR_PYTHON;
    bool has_comment = at < end;
    if ((has_words || has_comment) && may_be_header(flags->header_prefixes, line))
        return FOR_PYTHON;
    if (has_words)
        return TITLE;
    if (has_marks)
        return MARKS;
    return has_unknown_marks ? FOR_PYTHON : BLANK;
}
