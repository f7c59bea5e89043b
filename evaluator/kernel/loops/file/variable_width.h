// Reads up to WIDTH lines of any widths and spellings. tokenizer.h finds the cards, and this file
// decides which lines are rounds.
#pragma once

#include "../hand/checks.h"
#include "output.h"
#include "template.h"
#include "unicode.h"

// Gathers each line's cards from its Tokens: `found[i]` gets card i of every line.
INLINE void gather_cards(const Token *tokens, int token_count, int size, Bytes *found) {
    UNROLL for (int i = 0; i < size; i++) found[i] = (Bytes){0};
    // Card i is in Token i or a later one, and each card after it needs a Token too.
    for (int later = 0; later + size <= token_count; later++)
        UNROLL for (int i = 0; i < size; i++) {
            const Token *token = &tokens[i + later];
            found[i] = if_equal(token->count, splat_byte(i), token->card, found[i]);
        }
}

// Flags the lines in which a card is not in the field that the header gives it.
INLINE Bytes in_wrong_field(const ColumnMapping *mapping, const Token *tokens, int token_count,
                            int size) {
    Bytes wrong = {0};
    for (int i = 0; i < size; i++) {
        Bytes field = {0};
        for (int later = 0; later + size <= token_count; later++) {
            const Token *token = &tokens[i + later];
            field = if_equal(token->count, splat_byte(i), token->field, field);
        }
        wrong |= ~is(field, mapping->fields[i]);
    }
    return wrong;
}

// Flags the lines in which a group of cards crosses a hand boundary, and is not whole hands.
// `together[i]` flags where card i is in the same group as the card before it.
//
//     boundaries   |              |              |
//     right         8C TS KC 9H 4S 7D 2S 5D 3S AC
//     right         8C-TS-KC-9H-4S-7D-2S-5D-3S-AC       (a dash joins two cards of a group)
//     wrong         8C TS KC 9H 4S-7D-2S-5D-3S-AC       it starts partway through a hand
//     wrong         8C-TS-KC-9H-4S-7D 2S 5D 3S AC       it ends partway through a hand
INLINE Bytes straddles(const Bytes *together, int size, uint64_t boundaries) {
    Bytes wrong = {0}, split_in_hand = {0}, joined_to_last_hand = {0};
    UNROLL for (int i = 1; i < size; i++) {
        if (boundaries >> i & 1) {
            wrong |= together[i] & split_in_hand;
            joined_to_last_hand = together[i];
            split_in_hand = (Bytes){0};
        } else {
            wrong |= joined_to_last_hand & ~together[i];
            split_in_hand |= ~together[i];
        }
    }
    return wrong;
}

// Flags the lines with another word inside a hand, or a word of cards that straddles two hands.
INLINE Bytes has_misplaced_word(const Bytes *cards, int size, uint64_t boundaries) {
    Bytes same_word[DECK_SIZE], wrong = {0};
    UNROLL for (int i = 1; i < size; i++) {
        Bytes between = cards[i] & ~ID_BITS;
        same_word[i] = is(between, JOINED);
        if (!(boundaries >> i & 1))
            wrong |= is(between, OTHER_WORD);
    }
    return wrong | straddles(same_word, size, boundaries);
}

// Flags the lines whose delimiters may divide the hands in the wrong places. Python decides on
// those.
INLINE Bytes has_doubtful_delimiters(const ColumnMapping *mapping, Shape shape,
                                     const Tokenizer *state, const Bytes *cards) {
    int size = cards_in_round(shape);
    Bytes same_field[DECK_SIZE], count = {0}, inside_hand = {0};
    UNROLL for (int i = 1; i < size; i++) {
        Bytes delimiter = is(cards[i] & ~ID_BITS, DELIMITER);
        count = plus_one_where(delimiter, count);
        same_field[i] = within(cards[i], 0, DELIMITER);
        if (!(mapping->boundaries >> i & 1))
            inside_hand |= delimiter;
    }
    if (!flag_bits(inside_hand))
        return inside_hand;
    // More of them than the hands and three streets need are only separators between cards.
    Bytes few = within(count, 0, shape.players + 3);
    Bytes doubtful = is(count, 1) | (few & straddles(same_field, size, mapping->boundaries));
    if (mapping->delimiter && !mapping->field_count) // then bars were counted together with it
        doubtful |= state->has_bar;
    return inside_hand & doubtful;
}

// Returns a bit for each line that starts with a #.
INLINE uint64_t find_comments(const Lines *lines, const Tokenizer *state) {
    uint64_t comments = 0;
    for (uint64_t left = flag_bits(state->has_early_hash); left; left &= left - 1) {
        int line = lowest_bit(left);
        Text text = line_of(lines, line);
        bool starts_with_word = text.start[0] > '#' && text.start[0] < 0x80;
        if (!starts_with_word && is_comment(text))
            comments |= (uint64_t)1 << line;
    }
    return comments;
}

// Flags the lines that are surely bad if they are not rounds. Python decides on the others.
INLINE Bytes can_judge_as_bad(const Reader *reader, const Tokenizer *state) {
    const ReaderFlags *flags = &reader->flags;
    // Above the first round, a title may contain up to two words that look like cards.
    uint8_t fewest_cards = flags->reads_rounds ? 1 : 3;
    Bytes count = state->count;
    Bytes undecided =
        (Bytes)((count >= flags->fewest_undecided) & (count <= flags->most_undecided));
    Bytes sure = (Bytes)(count >= fewest_cards) & ~undecided;
    if (reader->mapping.field_count)
        sure &= is(state->field, reader->mapping.field_count);
    return sure;
}

// Each has a bit for each line.
typedef struct {
    uint64_t rounds;         // may be appended to the output
    uint64_t shared;         // two players hold one card
    uint64_t bad;            // may be counted as bad
    uint64_t cardless;       // has no card, or is a comment
    uint64_t commented_rows; // is a comment that would be a round under the file's header
} LineKinds;

// Sorts the tokenized lines into kinds, and puts their card ids in `cards`, in the round's order.
INLINE LineKinds classify_lines(const Reader *reader, Shape shape, const Lines *lines,
                                const Tokenizer *state, const Token *tokens, int token_count,
                                Bytes *cards) {
    const ColumnMapping *mapping = &reader->mapping;
    const ReaderFlags *flags = &reader->flags;
    int size = cards_in_round(shape);
    Bytes found[DECK_SIZE];
    gather_cards(tokens, token_count, size, found);
    UNROLL for (int i = 0; i < size; i++) cards[mapping->order[i]] = found[i] & ID_BITS;

    Bytes shared = shared_cards(shape, cards);
    Bytes wrong = ~is(state->count, size) | bad_cards(&reader->rules, shape, cards);
    wrong |= has_misplaced_word(found, size, mapping->boundaries);
    Bytes doubtful = has_doubtful_delimiters(mapping, shape, state, found);
    if (mapping->field_count) {
        wrong |= in_wrong_field(mapping, tokens, token_count, size);
        doubtful |= state->quoted & is(ignored_bit(state, mapping), 0); // a quote left open
    }
    if (flags->strict)
        wrong |= shared;

    // A lane that is still alive has a line too long to have been read to its end.
    uint64_t understood = flag_bits(is(state->for_python | state->alive, 0));
    LineKinds kinds = {.shared = flag_bits(shared), .cardless = flag_bits(is(state->count, 0))};
    if (flags->reads_rounds)
        kinds.rounds = understood & ~flag_bits(wrong | doubtful);
    if (!flags->counts_shared)
        kinds.rounds &= ~kinds.shared;
    if (flags->counts_bad)
        kinds.bad = understood & flag_bits(wrong & can_judge_as_bad(reader, state));

    uint64_t comments = find_comments(lines, state);
    if (flags->has_header)
        kinds.commented_rows = kinds.rounds & comments;
    kinds.rounds &= ~comments;
    kinds.bad &= ~comments;
    kinds.cardless |= comments;
    return kinds;
}

// Counts a line that has no card. Returns false if it is one for Python to read.
INLINE bool count_cardless(Reader *reader, CardlessLine kind) {
    const ReaderFlags *flags = &reader->flags;
    if (kind == BLANK)
        return true;
    if (kind == FOR_PYTHON)
        return false;
    bool is_leading_title = kind == TITLE && !flags->reads_rounds;
    if (flags->strict && !is_leading_title) {
        if (!flags->counts_bad)
            return false;
        reader->bad++;
    } else {
        if (!flags->counts_skipped)
            return false;
        reader->skipped++;
    }
    return true;
}

// Counts a line that is not a round. Returns false if it is one for Python to read.
INLINE bool pass_over(Reader *reader, Text text, Text ascii, LineKinds kinds, int line) {
    if (kinds.commented_rows >> line & 1) {
        if (!reader->flags.counts_commented)
            return false;
        reader->skipped++;
    } else if (kinds.bad >> line & 1) {
        if (memchr(text.start, '#', text.length)) // Python may read that in another way
            return false;
        reader->bad++;
    } else if (kinds.cardless >> line & 1) {
        if (!count_cardless(reader, classify_cardless(&reader->flags, text, ascii)))
            return false;
    } else {
        return false;
    }
    reader->line++;
    return true;
}

// Tokenizes the lines 16 columns at a time, until all have ended. Returns the number of Tokens.
INLINE int tokenize_lines(Tokenizer *state, const Reader *reader, const Lines *lines,
                          const uint8_t *end, Token *tokens) {
    *state = (Tokenizer){.ready = splat_byte(0xFF), .after_blank = splat_byte(0xFF)};
    uint8_t delimiter = reader->mapping.delimiter;
    state->field = splat_byte(delimiter == ' ' ? 0 : 1);
    state->delimiter = splat_byte(delimiter ? delimiter : '|');
    for (int line = 0; line < WIDTH; line++)
        state->alive[line] = (uint8_t)line < (uint8_t)lines->count ? 0xFF : 0;
    Token *next = tokens;
    for (int column = 0; column < LONGEST_LINE && flag_bits(state->alive); column += 16) {
        Bytes columns[16];
        columns_of(lines, column, end, columns);
        next = tokenize(state, reader, columns, next);
    }
    return next - tokens;
}

// Reads one vector of lines, or stops at a line for Python. Returns the start of the next line.
INLINE const uint8_t *read_variable_width(Reader *reader, Shape shape, bool wants_template,
                                          const uint8_t *text, const uint8_t *end) {
    Lines lines;
    AsciiCopy copy;
    Tokenizer state;
    Token tokens[LONGEST_LINE / 2];
    Bytes cards[DECK_SIZE + 1]; // `append_rounds` loads past the last
    find_lines(&lines, text, end);
    const Lines *ascii = &lines;
    if (reader->flags.is_letter.length) {
        copy_as_ascii(reader->flags.is_letter, &lines, &copy);
        ascii = &copy.lines;
        end = copy.end;
    }
    int token_count = tokenize_lines(&state, reader, ascii, end, tokens);
    LineKinds kinds = classify_lines(reader, shape, &lines, &state, tokens, token_count, cards);

    int line = 0;
    while (line < lines.count) {
        uint64_t other_lines = (~kinds.rounds & first_bits(lines.count)) >> line;
        int rounds_in_a_row = other_lines ? lowest_bit(other_lines) : lines.count - line;
        if (rounds_in_a_row) {
            append_rounds(reader, cards_in_round(shape), cards, line, rounds_in_a_row);
            reader->shared += count_ones(kinds.shared >> line & first_bits(rounds_in_a_row));
            line += rounds_in_a_row;
        } else if (pass_over(reader, line_of(&lines, line), line_of(ascii, line), kinds, line)) {
            line++;
        } else {
            return lines.starts[line];
        }
    }
    if (wants_template && ends_in_fixed_width(&lines, kinds.rounds))
        make_template(reader, line_of(&lines, WIDTH - 1), WIDTH - 1, tokens, token_count);
    return lines.starts[lines.count];
}
