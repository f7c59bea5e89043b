// Reads up to WIDTH lines of any widths and spellings. tokenizer.h finds the cards, and this file
// decides which lines are rounds.
#pragma once

#include "../hand/checks.h"
#include "json.h"
#include "labels.h"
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
INLINE Bytes in_wrong_field(const Layout *layout, const Token *tokens, int token_count, int size) {
    Bytes wrong = {0};
    for (int i = 0; i < size; i++) {
        Bytes field = {0};
        for (int later = 0; later + size <= token_count; later++) {
            const Token *token = &tokens[i + later];
            field = if_equal(token->count, splat_byte(i), token->field, field);
        }
        wrong |= ~is(field, layout->fields[i]);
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
INLINE Bytes has_doubtful_delimiters(const Layout *layout, Shape shape, const Tokenizer *state,
                                     const Bytes *cards) {
    int size = cards_in_round(shape);
    Bytes same_field[DECK_SIZE], count = {0}, inside_hand = {0};
    UNROLL for (int i = 1; i < size; i++) {
        Bytes delimiter = is(cards[i] & ~ID_BITS, DELIMITER);
        count = plus_one_where(delimiter, count);
        same_field[i] = within(cards[i], 0, DELIMITER);
        if (!(layout->boundaries >> i & 1))
            inside_hand |= delimiter;
    }
    if (!flag_bits(inside_hand))
        return inside_hand;
    // More of them than the hands and three streets need are only separators between cards.
    Bytes few = within(count, 0, shape.players + 3);
    Bytes doubtful = is(count, 1) | (few & straddles(same_field, size, layout->boundaries));
    if (layout->delimiter && !layout->field_count) // then bars were counted together with it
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
        if (!starts_with_word && start_of_comment(text))
            comments |= (uint64_t)1 << line;
    }
    return comments;
}

// Returns a bit for each line that has a word where a label would matter.
INLINE uint64_t may_have_labels(const Layout *layout, Shape shape, Bytes has_early_p,
                                const Bytes *cards) {
    if (layout->labelled_cards)
        return UINT64_MAX;
    Bytes most_between = cards[0];
    if (!shape.board && !layout->other_name_count)
        most_between &= has_early_p;
    UNROLL for (int i = 1; i < cards_in_round(shape); i++) {
        most_between = max_bytes(most_between, cards[i]);
    }
    return flag_bits(is(most_between & OTHER_WORD, OTHER_WORD));
}

// Each has a bit for each line.
typedef struct {
    uint64_t rounds;   // reads as a round, unless it is a comment
    uint64_t shared;   // two players hold one card
    uint64_t wrong;    // is surely no round
    uint64_t labelled; // has the cards of a round, and may have labels that reorder them
} LineKinds;

// Sorts the tokenized lines into kinds, and puts their card ids in `cards`, in the round's order.
INLINE LineKinds classify_lines(const Reader *reader, Shape shape, const Tokenizer *state,
                                const Token *tokens, int token_count, Bytes has_early_p,
                                Bytes *cards) {
    const Layout *layout = &reader->layout;
    int size = cards_in_round(shape);
    Bytes found[DECK_SIZE];
    gather_cards(tokens, token_count, size, found);
    UNROLL for (int i = 0; i < size; i++) cards[layout->order[i]] = found[i] & ID_BITS;

    Bytes shared = shared_cards(shape, cards), has_all_cards = is(state->count, size);
    Bytes wrong = ~has_all_cards | bad_cards(&reader->rules, shape, cards);
    wrong |= has_misplaced_word(found, size, layout->boundaries);
    if (reader->flags.strict)
        wrong |= shared;
    // A lane that is still alive has a line too long to have been read to its end.
    Bytes for_python = state->for_python | state->alive;
    if (layout->field_count) {
        wrong |= in_wrong_field(layout, tokens, token_count, size);
        // The fields past the last may be empty, or part of a comment.
        Bytes has_more_fields = (Bytes)(state->field > layout->field_count);
        for_python |= state->quoted | (has_more_fields & ~is(state->count, 0));
    }
    if (layout->is_json) // some of the cards may be under keys that are ignored
        for_python |= (Bytes)(state->count > (uint8_t)size);
    uint64_t understood = flag_bits(is(for_python, 0));
    Bytes doubtful = has_doubtful_delimiters(layout, shape, state, found);
    LineKinds kinds = {
        .rounds = understood & ~flag_bits(wrong | doubtful),
        .shared = flag_bits(shared),
        .wrong = understood & flag_bits(wrong),
        .labelled = understood & flag_bits(has_all_cards) &
                    may_have_labels(layout, shape, has_early_p, found),
    };
    if (!reader->flags.counts_shared)
        kinds.rounds &= ~kinds.shared;
    return kinds;
}

INLINE void count_footer_as_bad(Reader *reader) {
    reader->bad += reader->footer.count;
    reader->footer.count = 0;
}

// Counts a line that is not a round. Returns false if it is one for Python to read.
INLINE bool pass_over(Reader *reader, OtherLine line) {
    LineKind kind = classify_other_line(reader, line);
    if (kind == FOR_PYTHON || (kind != PASSED_OVER && !reader->flags.counts_bad))
        return false;
    if (kind == BAD_LINE) {
        count_footer_as_bad(reader);
        reader->bad++;
    } else if (kind == NO_ROUND) {
        if (!reader->footer.count)
            reader->footer = (Footer){line.text.start, reader->line, 0};
        reader->footer.count++;
    }
    reader->line++;
    return true;
}

// Flags the lines that have had no card so far, and may have a player's name in these columns.
INLINE Bytes early_p_in(const Tokenizer *state, const Bytes columns[16]) {
    Bytes before_first_card = is(state->count_before_word, 0) & state->alive, has_p = {0};
    if (flag_bits(before_first_card))
        UNROLL for (int i = 0; i < 16; i++) has_p |= is(lower_case(columns[i]), 'p');
    return has_p & before_first_card;
}

// Tokenizes the lines 16 columns at a time, until all have ended. Returns the number of Tokens.
INLINE int tokenize_lines(Tokenizer *state, const Reader *reader, const Lines *lines,
                          const uint8_t *end, Token *tokens, Bytes *has_early_p) {
    *state = (Tokenizer){.ready = splat_byte(0xFF), .after_blank = splat_byte(0xFF)};
    uint8_t delimiter = reader->layout.delimiter;
    state->field = splat_byte(delimiter == ' ' ? 0 : 1);
    state->delimiter = splat_byte(delimiter ? delimiter : '|');
    for (int line = 0; line < WIDTH; line++)
        state->alive[line] = (uint8_t)line < (uint8_t)lines->count ? 0xFF : 0;
    Token *next = tokens;
    for (int column = 0; column < LONGEST_LINE && flag_bits(state->alive); column += 16) {
        Bytes columns[16];
        columns_of(lines, column, end, columns);
        *has_early_p |= early_p_in(state, columns);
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
    find_lines(&lines, reader->flags.comments, text, end);
    const Lines *ascii = &lines;
    if (reader->flags.is_letter.length) {
        copy_as_ascii(reader->flags.is_letter, &lines, &copy);
        ascii = &copy.lines;
        end = copy.end;
    }
    Bytes has_early_p = {0};
    int token_count = tokenize_lines(&state, reader, ascii, end, tokens, &has_early_p);
    LineKinds kinds =
        classify_lines(reader, shape, &state, tokens, token_count, has_early_p, cards);
    if (kinds.labelled && !reader->layout.labelled_cards && !reader->layout.only_other_names)
        kinds.labelled &= may_have_stray_name(reader, ascii, end, tokens, token_count);
    for (uint64_t left = kinds.labelled; left; left &= left - 1) {
        int line = lowest_bit(left);
        TokenizedLine round = {
            line_of(&lines, line), ascii->starts[line], end, tokens, token_count, line};
        bool is_same =
            reader->layout.is_json ? has_same_keys(reader, round) : has_same_labels(reader, round);
        if (!is_same) {
            kinds.rounds &= ~((uint64_t)1 << line);
            kinds.wrong &= ~((uint64_t)1 << line);
        }
    }
    uint64_t comments = find_comments(&lines, &state);
    uint64_t rounds = kinds.rounds & ~comments;

    int line = 0;
    while (line < lines.count) {
        uint64_t other_lines = (~rounds & first_bits(lines.count)) >> line;
        int rounds_in_a_row = other_lines ? lowest_bit(other_lines) : lines.count - line;
        if (rounds_in_a_row) {
            count_footer_as_bad(reader);
            append_rounds(reader, cards_in_round(shape), cards, line, rounds_in_a_row);
            reader->shared += count_ones(kinds.shared >> line & first_bits(rounds_in_a_row));
            line += rounds_in_a_row;
            continue;
        }
        OtherLine other = {
            .text = line_of(&lines, line),
            .ascii = ascii->starts[line],
            .cards = state.count[line],
            .is_comment = comments >> line & 1,
            .is_round = kinds.rounds >> line & 1,
            .is_wrong = kinds.wrong >> line & 1,
        };
        if (!pass_over(reader, other))
            return lines.starts[line];
        line++;
    }
    if (wants_template && ends_in_fixed_width(&lines, rounds)) {
        int last = WIDTH - 1;
        TokenizedLine round = {
            line_of(&lines, last), ascii->starts[last], end, tokens, token_count, last};
        make_template(reader, round);
    }
    return lines.starts[lines.count];
}
