// Single characters, for the few lines that are looked at byte by byte.
#pragma once

#include "../../kernel.h"

INLINE bool is_letter(uint8_t c) { return (uint8_t)((c | 0x20) - 'a') < 26; }
INLINE bool is_digit(uint8_t c) { return (uint8_t)(c - '0') < 10; }
INLINE bool is_in_word(uint8_t c) { return is_letter(c) || is_digit(c); }
INLINE bool is_blank(uint8_t c) { return c == ' ' || c == '\t'; }
INLINE bool is_delimiter(uint8_t c) { return c == ',' || c == ';' || c == '|' || c == '\t'; }

// Takes the first line off a list in which each ends with an LF.
INLINE Text take_line(Text *list) {
    const uint8_t *end = memchr(list->start, '\n', list->length);
    Text line = {list->start, end ? end - list->start : list->length};
    *list = (Text){end ? end + 1 : NULL, end ? list->length - line.length - 1 : 0};
    return line;
}
