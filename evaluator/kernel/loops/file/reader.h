// The reader: from lines to checked rounds. Runs of one layout go as vectors, and others singly.
#pragma once

#include "../hand/checks.h"

enum { MAX_STRIDE = 192 };

// A line that was read as a round. Any line that differs from it only in its cards is one too.
typedef struct {
    int stride, fixed_count;
    uint8_t card_columns[DECK_SIZE];
    uint8_t fixed_columns[MAX_STRIDE], fixed_bytes[MAX_STRIDE];
} Layout;

static void learn_layout(Layout *layout, int cards, const uint8_t *text, const Line *line) {
    bool usable = line->two_byte_cards && line->next - text <= MAX_STRIDE;
    layout->stride = usable ? line->next - text : 0;
    layout->fixed_count = 0;
    for (int column = 0, card = 0; column < layout->stride; column++) {
        if (card < cards && column == line->columns[card]) {
            layout->card_columns[card++] = column++;
        } else {
            layout->fixed_columns[layout->fixed_count] = column;
            layout->fixed_bytes[layout->fixed_count++] = text[column];
        }
    }
}

// A look-up table has 16 entries, so each character is hashed to a nibble: the low one of its
// lower case, with the letters past p (0x70) mirrored round it, to places that are free.
//
//     hash   1 2 3 4 5 6 7 8 9 A B C D E F
//     rank   a 2 3 4 5 6 7 8 9 j k t . . q
//     suit   . . c d . . . h . . . . s . .
//
// A second look-up gives the one character that may have this hash; any other is `wrong`.
#define AT_HASH(c) [((c) < 0x70 ? (c) : 0xE0 - (c)) & 15]
#define RANKS(F)                                                                                   \
    F('2', 0), F('3', 4), F('4', 8), F('5', 12), F('6', 16), F('7', 20), F('8', 24), F('9', 28),   \
        F('t', 32), F('j', 36), F('q', 40), F('k', 44), F('a', 48)
#define SUITS(F) F('c', 0), F('d', 1), F('h', 2), F('s', 3)
#define CHARACTER(c, id) AT_HASH(c) = c
#define ID(c, id) AT_HASH(c) = id

INLINE Bytes decode(Bytes text, const char *characters, const uint8_t *values, Bytes *wrong) {
    Bytes lower_case = text | 0x20, hash = smaller(lower_case, 0xE0 - lower_case);
    *wrong |= lookup(characters, hash) ^ lower_case;
    return lookup(values, hash);
}

INLINE Bytes decode_cards(const Layout *layout, int count, const Bytes *columns, Bytes *cards) {
    static const char ranks[16] = {RANKS(CHARACTER)}, suits[16] = {SUITS(CHARACTER)};
    static const uint8_t rank_ids[16] = {RANKS(ID)}, suit_ids[16] = {SUITS(ID)};
    Bytes wrong = {0}, lowest = ~wrong;
    for (int i = 0; i < layout->fixed_count; i++)
        wrong |= columns[layout->fixed_columns[i]] ^ layout->fixed_bytes[i];
    UNROLL for (int i = 0; i < count; i++) {
        const Bytes *card = columns + layout->card_columns[i];
        cards[i] = decode(card[0], ranks, rank_ids, &wrong);
        cards[i] |= decode(card[1], suits, suit_ids, &wrong);
        lowest = smaller(lowest, card[0]);
    }
    return wrong | (Bytes)(lowest < ' '); // "lower case" makes digits of control characters
}

// Out of line, since a caller's loop would keep a pointer to each of its WIDTH rows.
NOINLINE void to_columns(const uint8_t *rows, size_t stride, Bytes *columns) {
    transpose(rows, stride, columns);
}

// Keeps up to `count` rounds, stopping before one that is `wrong`, and returns how many.
INLINE int keep_rounds(Reader *reader, Shape shape, const Bytes *cards, Bytes wrong, int count) {
    Bytes shared = shared_cards(shape, cards);
    wrong |= bad_cards(&reader->rules, shape, cards);
    if (RARELY(first_set(wrong | shared) < count)) {
        int first_wrong = first_set(reader->counts_shared ? wrong : wrong | shared);
        count = first_wrong < count ? first_wrong : count;
        reader->shared += count_ones(flag_bits(shared) & first_bits(count));
    }
    Rounds rounds = reader->rounds;
    UNROLL for (int i = 0; i < cards_in_round(shape); i++)
        store(rounds.cards + i * rounds.stride + rounds.count, cards[i]);
    for (int i = 0; reader->numbers && i < count; i++)
        reader->numbers[rounds.count + i] = reader->line + 1 + i;
    reader->rounds.count += count;
    reader->line += count;
    return count;
}

INLINE bool has_room(Rounds rounds) { return rounds.count + WIDTH <= rounds.stride; }

// Takes lines for as long as they have the layout, and returns the start of the next.
INLINE const uint8_t *take_run(Reader *reader, Shape shape, const Layout *layout,
                               const uint8_t *text, const uint8_t *end) {
    size_t stride = layout->stride;
    uint8_t spare[ROWS_SIZE(MAX_STRIDE)];
    for (int count = WIDTH; count == WIDTH && has_room(reader->rounds); text += count * stride) {
        const uint8_t *rows = padded(text, end, ROWS_SIZE(stride), spare);
        Bytes columns[MAX_STRIDE], cards[DECK_SIZE];
        for (size_t column = 0; column < stride; column += 16)
            to_columns(rows + column, stride, columns + column);
        Bytes wrong = decode_cards(layout, cards_in_round(shape), columns, cards);
        reader->even_lines += count = keep_rounds(reader, shape, cards, wrong, WIDTH);
    }
    return text;
}

// Takes up to `wanted` rounds or one blank line, and learns the last round's layout.
static const uint8_t *take_lines(Reader *reader, int wanted, Layout *layout, const uint8_t *text,
                                 const uint8_t *end) {
    Shape shape = reader->rules.shape;
    int size = cards_in_round(shape), count = 0;
    Bytes cards[DECK_SIZE];
    const uint8_t *starts[WIDTH + 1] = {text};
    Line line;
    memset(cards, 0, size * sizeof(Bytes));
    do {
        read_line(shape, starts[count], &line);
        for (int i = 0; i < size && line.kind == ROUND; i++)
            ((CardId *)&cards[i])[count] = line.cards[i];
    } while (line.kind == ROUND && (starts[++count] = line.next) < end && count < wanted);
    reader->line += !count && line.kind == BLANK;
    if (!count)
        return line.kind == BLANK ? line.next : text;
    if (WIDTH >= 16 && line.kind == ROUND)
        learn_layout(layout, size, starts[count - 1], &line);
    return starts[keep_rounds(reader, shape, cards, (Bytes){0}, count)];
}

static const uint8_t *read_lines(Reader *reader, const uint8_t *text, const uint8_t *end) {
    while (end > text && end[-1] != '\n')
        end--;
    Layout layout;
    layout.stride = 0;
    // After a run that ends early, a whole vector of lines goes singly before the next try.
    for (int wanted = 1; text < end && has_room(reader->rounds);) {
        const uint8_t *start = take_lines(reader, wanted, &layout, text, end);
        if (start == text)
            break;
        Shape shape = reader->rules.shape;
        text = !layout.stride   ? start
               : is_duel(shape) ? take_run(reader, DUEL, &layout, start, end)
                                : take_run(reader, shape, &layout, start, end);
        wanted = text - start > 8 * layout.stride ? 1 : WIDTH;
    }
    return text;
}
