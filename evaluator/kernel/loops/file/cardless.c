// Sorts the lines that hold no card, by the rules of batch/syntax/grammar.py. Declining is always
// safe.
#include "../../kernel.h"

INLINE bool is_letter(uint8_t c) { return (uint8_t)((c | 0x20) - 'a') < 26; }
INLINE bool is_digit(uint8_t c) { return (uint8_t)(c - '0') < 10; }

// Whether a word has something like a card, other than by chance as "Black" has "ac".
static bool has_cards(const uint8_t *word, const uint8_t *end) {
    int found = 0;
    for (const uint8_t *at = word; at + 1 < end; at++) {
        CardId card;
        found += read_cards((uint8_t[]){at[0] == '0' ? 'T' : at[0], at[1]}, 2, &card, 1) == 1;
    }
    return found > (end - word > 3);
}

// Whether two runs of letters or more, of which `least` start like a card column's name.
static bool may_name_columns(Text telltales, Text line, int least) {
    int runs = 0, telling = 0;
    for (const uint8_t *at = line.start, *end = at + line.length; at < end; at++) {
        uint8_t start[3] = {' ', ' ', ' '};
        int length = 0;
        for (; at < end && is_letter(*at); at++, length++)
            if (length < 3)
                start[length] = *at | 0x20;
        runs += length > 0;
        for (int i = 0; length && i + 3 <= telltales.length; i += 3)
            telling += !memcmp(start, telltales.start + i, 3);
    }
    return !telltales.length || (runs >= 2 && telling >= least);
}

Cardless kind_of_cardless(const Reader *reader, Text line) {
    line.length -= line.length && line.start[line.length - 1] == '\r';
    if (!line.length)
        return BLANK;
    if (line.length == reader->header.length &&
        !memcmp(line.start, reader->header.start, line.length))
        return TITLE;
    const uint8_t *at = line.start, *end = at + line.length;
    bool has_words = false, only_separators = true;
    while (at < end && *at != '#') {
        const uint8_t *word = at;
        while (at < end && (is_letter(*at) || is_digit(*at)))
            at++;
        if (at > word ? has_cards(word, at) : *at > '~' || (*at < ' ' && *at != '\t'))
            return DECLINED;
        has_words |= at > word;
        if (at == word)
            only_separators &= !strchr("!$%&?@^", *at++);
    }
    for (const uint8_t *comment = at; has_words && comment < end; comment++)
        if (*comment < ' ' && *comment != '\t')
            return DECLINED;
    if ((has_words || at < end) && may_name_columns(reader->telltales, line, has_words ? 1 : 2))
        return DECLINED;
    return has_words ? TITLE : only_separators ? BLANK : DECLINED;
}
