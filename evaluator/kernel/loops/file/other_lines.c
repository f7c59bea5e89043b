// Classifies a line that is no round, as batch/syntax/lines.py would. It is always safe to return
// a line to Python, so only the plain cases are decided here.
#include "ascii.h"

static bool starts_with_bom(const uint8_t *at, const uint8_t *end) {
    return end - at >= 3 && !memcmp(at, "\xEF\xBB\xBF", 3);
}

const uint8_t *start_of_comment(Text line) {
    const uint8_t *at = line.start, *end = at + line.length;
    while (at < end && (is_blank(*at) || starts_with_bom(at, end)))
        at += is_blank(*at) ? 1 : 3;
    return at < end && *at == '#' ? at : NULL;
}

// Counts the pairs of bytes that spell a card, and the bytes that may start a suit symbol or a
// playing card. A 0 counts as the end of a 10.
static int most_cards_in(const uint8_t *text, const uint8_t *end) {
    int count = 0;
    for (; text + 1 < end; text++) {
        uint8_t spelling[2] = {text[0] == '0' ? 'T' : text[0], text[1]};
        CardId card;
        if (*text == 0xE2 || *text == 0xF0 || read_cards(spelling, 2, &card, 1) == 1)
            count++;
    }
    return count;
}

// Whether a line that starts with "#" may be a header's row, or a spreadsheet's error value.
static bool may_be_row(const Layout *layout, const uint8_t *at, const uint8_t *end) {
    for (; at < end; at++) {
        bool ends_field = is_delimiter(*at) || (layout->field_count && *at == layout->delimiter);
        if ((layout->has_header && ends_field) || *at == '/' || *at == '!' || *at == '?')
            return true;
    }
    return false;
}

// Before a whole round, "#12" may be a value. "# 12" is not, and nor is a round's first card.
static LineKind classify_comment(const Reader *reader, Text line, bool is_round_as_text) {
    const uint8_t *end = line.start + line.length, *value = start_of_comment(line);
    if (!value)
        return FOR_PYTHON; // the file is being rewritten
    while (value < end && *value == '#')
        value++;
    const uint8_t *stop = value;
    while (stop < end && !is_blank(*stop) && !is_delimiter(*stop))
        stop++;
    if (value == end || *value == ' ')
        return PASSED_OVER;
    if (is_round_as_text && *value < 0x80 && *value > ' ' && !most_cards_in(value, stop))
        return BAD_LINE;
    CardId cards[DECK_SIZE];
    const uint8_t *rest = read_cards(value, stop - value, cards, DECK_SIZE) > 0 ? stop : value;
    bool may_hold_a_round = most_cards_in(rest, end) >= cards_in_round(reader->rules.shape);
    return may_hold_a_round || may_be_row(&reader->layout, value, end) ? FOR_PYTHON : PASSED_OVER;
}

static bool repeats_line_above(const Layout *layout, Text line) {
    if (starts_with_bom(line.start, line.start + line.length))
        line = (Text){line.start + 3, line.length - 3};
    for (Text above = layout->above; above.length;) {
        Text other = take_line(&above);
        if (other.length == line.length && !memcmp(other.start, line.start, line.length))
            return true;
    }
    return false;
}

// A line of nothing but separators is passed over. Most punctuation is a separator.
static LineKind classify_cardless(Text ascii) {
    LineKind kind = PASSED_OVER;
    for (ptrdiff_t i = 0; i < ascii.length; i++) {
        uint8_t c = ascii.start[i];
        if (is_in_word(c) || memchr("!$%&?@^.", c, 8))
            return NO_ROUND;
        if (c >= UNICODE_MARK || (c < ' ' && c != '\t'))
            kind = FOR_PYTHON;
    }
    return kind;
}

LineKind classify_other_line(const Reader *reader, OtherLine line) {
    if (line.text.length && line.text.start[line.text.length - 1] == '\r')
        line.text.length--;
    if (!line.text.length)
        return PASSED_OVER;
    if (line.is_comment || line.cards <= MOST_CARDS_IN_A_TITLE) {
        if (repeats_line_above(&reader->layout, line.text))
            return PASSED_OVER;
        if (may_be_header(reader, line.text))
            return FOR_PYTHON;
    }
    if (line.is_comment)
        return classify_comment(reader, line.text, line.is_round);
    if (!line.is_wrong)
        return FOR_PYTHON;
    bool may_quote_a_hash = memchr(line.text.start, '#', line.text.length) &&
                            memchr(line.text.start, '"', line.text.length);
    if (may_quote_a_hash) // the tokenizer takes it for a comment
        return FOR_PYTHON;
    if (reader->layout.is_json && memchr(line.text.start, '\\', line.text.length))
        return FOR_PYTHON; // an escape may spell a card
    return line.cards ? BAD_LINE : classify_cardless((Text){line.ascii, line.text.length});
}
