// Lets the tokenizer read names in any alphabet, by replacing their characters with ASCII.
//
// A character outside ASCII matters only in that it is part of a word, or else separates words.
// Python supplies a table of which is which. Each byte is replaced, so no column moves:
//
//     text   Z o C3 AB : _ A S ...        "Zoë: AS ..."
//     copy   Z o x  x  : _ A S ...
#pragma once

#include "lines.h"

// Lines whose text has been copied. The search for lines may run 64 bytes past its limit.
typedef struct {
    Lines lines;
    const uint8_t *end;
    uint8_t text[LONGEST_SEARCH + 64 + 16];
} AsciiCopy;

INLINE bool continues_character(uint8_t byte) { return (byte & 0xC0) == 0x80; }

// Decodes the UTF-8 character at `text`, whose first byte is at least 0xC0, and returns its length.
// A byte that starts no character is one U+FFFD, as in Python. The copy's zeros end any search.
//
//     110xxxxx 10xxxxxx     1110xxxx 10xxxxxx 10xxxxxx     11110xxx 10xxxxxx 10xxxxxx 10xxxxxx
INLINE int decode_character(const uint8_t *text, uint32_t *code_point) {
    static const uint32_t lowest_by_length[5] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    int length = text[0] < 0xE0 ? 2 : text[0] < 0xF0 ? 3 : 4;
    uint32_t code = text[0] & 0xFF >> length;
    int used = 1;
    for (; used < length && continues_character(text[used]); used++)
        code = code << 6 | (text[used] & 0x3F);
    bool is_valid = used == length && code >= lowest_by_length[length];
    *code_point = is_valid ? code : 0xFFFD;
    return is_valid ? length : 1;
}

// Leaves a character alone unless the table has it. The tokenizer then sends its line to Python.
INLINE void replace_character(Text is_letter, uint8_t *text) {
    uint32_t code_point;
    int length = decode_character(text, &code_point);
    bool is_playing_card = code_point >= 0x1F0A0 && code_point <= 0x1F0FF;
    if (code_point >= is_letter.length || is_playing_card)
        return;
    uint8_t stand_in = is_letter.start[code_point] ? UNICODE_LETTER : UNICODE_MARK;
    for (int i = 0; i < length; i++)
        text[i] = stand_in;
}

// Returns a bit for each of WIDTH bytes that starts a character which the tokenizer cannot read.
INLINE uint64_t characters_to_replace(const uint8_t *text, const uint8_t *end) {
    uint8_t spare[WIDTH + 2];
    const uint8_t *bytes = padded(text, end, sizeof spare, spare);
    Bytes first = load(bytes), second = load(bytes + 1), third = load(bytes + 2);
    Bytes suit_symbol = (Bytes)((first == 0xE2) & (second == 0x99) & ((third & 0xF8) == 0xA0));
    Bytes selector = (Bytes)((first == 0xEF) & (second == 0xB8) & (third == 0x8F));
    return flag_bits((Bytes)(first >= 0xC0) & ~(suit_symbol | selector));
}

NOINLINE void copy_as_ascii(Text is_letter, const Lines *lines, AsciiCopy *copy) {
    const uint8_t *text = lines->starts[0], *end = lines->starts[lines->count];
    size_t length = end - text;
    memcpy(copy->text, text, length);
    memset(copy->text + length, 0, 16); // so that the last line's columns can be loaded whole
    copy->end = copy->text + length + 16;
    for (uint8_t *at = copy->text; at < copy->text + length; at += WIDTH)
        for (uint64_t left = characters_to_replace(at, copy->end); left; left &= left - 1)
            replace_character(is_letter, at + lowest_bit(left));

    copy->lines.count = lines->count;
    for (int line = 0; line < WIDTH; line++)
        copy->lines.starts[line] = copy->text + (lines->starts[line] - text);
    copy->lines.starts[lines->count] = copy->text + length;
}
