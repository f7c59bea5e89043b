// Finds the cards in WIDTH lines at once, by the rules of batch/syntax/grammar.py.
//
// It is a state machine with a line in each lane, and each step reads one byte of every line. A
// word's cards are counted as they come, and taken back if the word proves not to be wholly cards:
//
//     text    A s h : _ 1 0 H _ 9 C
//     count   0 1 1 0 0 0 0 1 1 1 2
#pragma once

#include "characters.h"

// A card id needs six bits. The top two say what stood between the card and the one before it, and
// where several things did, the greatest counts.
//
//     00  nothing       As[Ks]
//     01  a separator   As [Ks]
//     10  a delimiter   As | [Ks]       a bar, or the file's delimiter between hands
//     11  another word  As vs [Ks]
enum { JOINED = 0, GAP = 0x40, DELIMITER = 0x80, OTHER_WORD = 0xC0, ID_BITS = 0x3F };

// The state of each line. With one more member, GCC no longer keeps it in registers.
typedef struct {
    // These are flags: all ones or all zeros in each lane.
    Bytes alive;                 // neither the line's end nor a comment has come
    Bytes ready;                 // a card may start at the next byte
    Bytes after_one, after_zero; // the last byte was the first digit of "10", or of "09"
    Bytes has_rank;              // a suit at the next byte would complete a card
    Bytes quoted, after_blank;   // for cutting fields
    Bytes has_bar;
    Bytes has_early_hash; // a # came before the first card, and was read as text

    Bytes rank;    // of the card in progress, as its part of an id
    Bytes between; // what has come since the last card: JOINED, GAP, DELIMITER or OTHER_WORD
    Bytes count;   // the cards so far
    Bytes count_before_word; // what `count` goes back to if this word is not cards
    Bytes field;             // the number of the current field
    Bytes expected;          // the next byte of a UTF-8 sequence, or zero
    Bytes delimiter;         // the file's delimiter between hands, in every lane
    Bytes for_python;        // not zero if the line has something that only Python can read
} Tokenizer;

// Not zero in the lanes whose current field is not cards.
INLINE Bytes ignored_bit(const Tokenizer *state, const Layout *layout) {
    static const uint8_t bit_by_index[16] = {1, 2, 4, 8, 16, 32, 64, 128};
    return lookup(layout->ignored, state->field >> 3) & lookup(bit_by_index, state->field & 7);
}

// Counts fields. Returns the text with zeros for the delimiters and the fields that are not cards.
INLINE Bytes cut_fields(Tokenizer *state, const Layout *layout, Bytes text) {
    Bytes delimiter = is(text, layout->delimiter) & ~state->quoted;
    Bytes starts_field = delimiter;
    if (layout->delimiter == ' ') { // a field starts after a run of blanks
        delimiter = within(text, 0, ' ' + 1) & ~state->quoted;
        starts_field = state->after_blank & ~delimiter;
        state->after_blank = delimiter;
    }
    state->quoted ^= is(text, '"');
    state->field =
        min_bytes(plus_one_where(starts_field, state->field), splat_byte(MAX_FIELDS + 1));
    return text & is(ignored_bit(state, layout) | delimiter, 0);
}

// Follows UTF-8. Two sequences are known. Any other that unicode.h has left sends the line to
// Python.
//
//     E2 99 A0..A7   a suit symbol: two bytes of `lead_in`, and one that becomes the suit's letter
//     EF B8 8F       a variation selector, which separates words as a space does
INLINE Bytes read_symbols(Tokenizer *state, Bytes text, Bytes *lead_in) {
    // Both tables are indexed by the high nibble of the expected byte.
    static const uint8_t bits_to_check[16] = {0x80, [0x8] = 0xFF, [0x9] = 0xFF, [0xA] = 0xF8,
                                              [0xB] = 0xFF};
    static const uint8_t byte_after[16] = {[0x9] = 0xA0, [0xB] = 0x8F};
    static const char suits[16] = "shdcshdc";
    Bytes expected = state->expected;
    Bytes starts_symbol = is(text, 0xE2), starts_selector = is(text, 0xEF);
    Bytes checked =
        text & ~(starts_symbol | starts_selector) & lookup(bits_to_check, expected >> 4);
    state->for_python |= checked ^ expected;
    state->expected =
        lookup(byte_after, expected >> 4) | (starts_symbol & 0x99) | (starts_selector & 0xB8);
    *lead_in = starts_symbol | is(expected, 0x99);
    return if_equal(expected, splat_byte(0xA0), lookup(suits, text & 7), text);
}

// Before the first card, a # is read as text, since a round may follow it. After that it starts a
// comment, unless its field is ignored or it is in JSON. `hashes` flags every #, and `text` lacks
// the ignored ones.
INLINE void read_hashes(Tokenizer *state, const Layout *layout, Bytes hashes, Bytes text) {
    Bytes before_first_card = is(state->count, 0);
    state->has_early_hash |= hashes & before_first_card;
    if (!layout->is_json)
        state->alive &= ~is(text, '#') | before_first_card;
}

// Reads one byte of each line. In the lanes where that completes a card, it sets `card`.
// `fields` and `ascii` are constants where this is inlined, so their tests cost nothing.
INLINE void step(Tokenizer *state, const Reader *reader, bool fields, bool ascii, Bytes text,
                 Bytes *card) {
    Bytes lead_in = {0};
    state->alive &= ~is(text, '\n');
    text &= state->alive;
    Bytes hashes = is(text, '#');
    if (fields)
        text = cut_fields(state, &reader->layout, text);
    if (!ascii)
        text = read_symbols(state, text, &lead_in);

    // What kind of byte is it?
    Bytes lower = lower_case(text), hash = hash_of(lower);
    Bytes digit = within(text, '0', 10), zero = is(text, '0');
    Bytes in_word = digit | within(lower, 'a', 26) | lead_in;
    Bytes is_rank = (Bytes)(lookup(RANK_CHARACTERS, hash) == lower) & in_word;
    Bytes is_suit = (Bytes)(lookup(SUIT_CHARACTERS, hash) == lower);

    // Does it end a card, or a word that is not cards?
    Bytes ends_card = is_suit & state->has_rank;
    Bytes ends_other_word = ~(in_word | state->ready);
    *card = choose_bytes(ends_card, state->rank | lookup(SUIT_IDS, hash) | state->between, *card);
    Bytes delimiter = is(text, '|');
    state->has_bar |= delimiter;
    if (!fields)
        delimiter |= (Bytes)(text == state->delimiter);
    Bytes separator = max_bytes(~in_word & GAP, delimiter & DELIMITER);
    state->between =
        max_bytes(state->between & ~ends_card, separator | (ends_other_word & OTHER_WORD));
    state->count = choose_bytes(ends_other_word, state->count_before_word,
                                plus_one_where(ends_card, state->count));
    state->count_before_word = choose_bytes(in_word, state->count_before_word, state->count);

    // What may the next byte be?
    Bytes rank = lookup(RANK_IDS, hash);
    state->rank = ascii ? rank : choose_bytes(lead_in, state->rank, rank);
    Bytes single_rank = is_rank & (state->ready | (state->after_zero & digit));
    Bytes ten = state->after_one & zero;
    state->has_rank = single_rank | ten | (state->has_rank & lead_in);
    state->after_one = state->ready & is(text, '1');
    state->after_zero = state->ready & zero;
    state->ready = ~in_word | ends_card;

    if (RARELY(flag_bits(hashes)) && reader->flags.comments)
        read_hashes(state, &reader->layout, hashes, text);
}

// The result of two steps. A card has at least two bytes, so two steps complete at most one.
// `card` is the line's card number `count`, unless a later Token starts from the same count.
typedef struct {
    Bytes count, card, field;
} Token;

// One of the lines that were tokenized together.
typedef struct {
    Text text;
    const uint8_t *ascii,
        *ascii_end; // the text as the tokenizer saw it, and all that may be loaded
    const Token *tokens;
    int token_count, lane;
} TokenizedLine;

// Past the end of the line, or in its comment, this is more than any round has.
INLINE int cards_before(TokenizedLine line, ptrdiff_t column) {
    ptrdiff_t token = (column + 1) / 2;
    if (token >= line.token_count || column >= line.text.length)
        return DECK_SIZE;
    return line.tokens[token].count[line.lane];
}

// Whether a letter or a digit is in a field that is not cards. Tokens have the fields of the even
// columns only. The next column may be a delimiter, which starts a field, unless it is a blank.
INLINE bool is_ignored(const Layout *layout, TokenizedLine line, ptrdiff_t column) {
    ptrdiff_t token = layout->delimiter == ' ' ? (column + 1) / 2 : column / 2;
    if (!layout->field_count || token >= line.token_count)
        return false;
    int field = line.tokens[token].field[line.lane];
    return layout->ignored[field / 8] >> field % 8 & 1;
}

// Reads up to 16 columns into Tokens, and returns the Token after the last.
INLINE Token *tokenize_as(Tokenizer *shared_state, const Reader *reader, bool fields, bool ascii,
                          const Bytes *columns, Token *token) {
    Tokenizer state = *shared_state; // a copy that the compiler can keep in registers
    for (int column = 0; column < 16 && flag_bits(state.alive); column += 2, token++) {
        Bytes card = {0};
        token->count = state.count;
        step(&state, reader, fields, ascii, columns[column], &card);
        if (fields)
            token->field = state.field;
        step(&state, reader, fields, ascii, columns[column + 1], &card);
        token->card = card;
    }
    state.count = min_bytes(state.count, splat_byte(100)); // too many already, and must not wrap
    *shared_state = state;
    return token;
}

// Picks the quickest version of the loop that can read these columns.
NOINLINE Token *tokenize(Tokenizer *state, const Reader *reader, const Bytes columns[16],
                         Token *token) {
    Bytes top_bits = state->expected;
    UNROLL for (int column = 0; column < 16; column++) top_bits |= columns[column];
    bool ascii = !flag_bits(top_bits & state->alive);
    bool fields = reader->layout.field_count;
    if (fields && ascii)
        return tokenize_as(state, reader, true, true, columns, token);
    if (fields)
        return tokenize_as(state, reader, true, false, columns, token);
    if (ascii)
        return tokenize_as(state, reader, false, true, columns, token);
    return tokenize_as(state, reader, false, false, columns, token);
}
