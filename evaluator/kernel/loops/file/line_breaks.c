// Joins the lines of a table's row, where a quoted field holds line breaks. It takes only a row
// that follows RFC 4180 to the letter, and leaves any other to batch/syntax/rows.py.
#include "ascii.h"

// Returns the byte after the field's closing quote, or null if that is missing or in doubt.
static uint8_t *after_quoted_field(uint8_t *opening, const uint8_t *end, int *line_breaks) {
    for (uint8_t *at = opening + 1; at + 1 < end; at++) {
        if (*at == '\n') {
            ++*line_breaks;
            *at = ' ';
        } else if (*at == '\r' && at[1] == '\n') {
            *at = ' ';
        } else if (*at == '"' && at[1] == '"') {
            at++;
        } else if (*at == '"') {
            return is_delimiter(at[-1]) ? NULL : at + 1;
        }
    }
    return NULL;
}

JoinedRow join_row(uint8_t delimiter, Text text, uint8_t copy[LONGEST_LINE]) {
    ptrdiff_t length = text.length < LONGEST_LINE ? text.length : LONGEST_LINE;
    memcpy(copy, text.start, length);
    int line_breaks = 0;
    for (uint8_t *at = copy, *end = copy + length; at < end; at++) {
        if (*at == '"') {
            bool starts_field = at == copy || at[-1] == delimiter;
            at = starts_field ? after_quoted_field(at, end, &line_breaks) : NULL;
            if (!at || (*at != delimiter && *at != '\r' && *at != '\n'))
                break;
        }
        if (*at == '#') // it may start a comment
            break;
        if (*at == '\n')
            return (JoinedRow){at + 1 - copy, line_breaks};
    }
    return (JoinedRow){0};
}
