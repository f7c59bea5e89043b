// Takes the lines of a file: runs of one layout as vectors, and the others one at a time.
#pragma once

enum { MAX_STRIDE = 192, MAX_PATIENCE = 1024 };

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

// Hashes each character to a nibble, and looks up the one character that has that hash. Any other
// leaves bits in `wrong`. The hash is the low nibble, with q, s and t mirrored to free places.
INLINE Bytes decode(Bytes text, const char *characters, const uint8_t *values, Bytes *wrong) {
    Bytes lower_case = text | 0x20, hash = smaller(lower_case, 0xE0 - lower_case);
    *wrong |= lookup(characters, hash) ^ lower_case;
    return lookup(values, hash);
}

INLINE Bytes decode_cards(const Layout *layout, int count, const Bytes *columns, Bytes *cards) {
    static const char ranks[16] = "\0a23456789jkt\0\0q";
    static const uint8_t rank_ids[16] = {0, 48, 0, 4, 8, 12, 16, 20, 24, 28, 36, 44, 32, 0, 0, 40};
    static const char suits[16] = {[3] = 'c', [4] = 'd', [8] = 'h', [13] = 's'};
    static const uint8_t suit_ids[16] = {[3] = 0, [4] = 1, [8] = 2, [13] = 3};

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
static __attribute__((noinline)) void to_columns(const uint8_t *rows, size_t stride,
                                                 Bytes *columns) {
    transpose(rows, stride, columns);
}

// Writes the line number into one of the last `rounds` rows of `scan->each`.
INLINE void number_row(Scan *scan, int rounds, int round, int64_t line) {
    scan->each[(round - rounds) * (scan->rules.shape.players + 1)] = line;
}

INLINE const uint8_t *take_shaped_run(Scan *scan, const Duel *duel, const Layout *layout,
                                      const uint8_t *text, const uint8_t *end) {
    size_t stride = layout->stride;
    int size = cards_in_round(duel ? DUEL : scan->rules.shape);
    uint8_t spare[ROWS_SIZE(MAX_STRIDE)];
    for (;;) {
        const uint8_t *rows = padded(text, end, ROWS_SIZE(stride), spare);
        Bytes columns[MAX_STRIDE], cards[DECK_SIZE];
        for (size_t column = 0; column < stride; column += 16)
            to_columns(rows + column, stride, columns + column);
        Bytes wrong = decode_cards(layout, size, columns, cards);

        int rounds =
            duel ? judge_duels(scan, duel, cards, wrong) : judge(scan, cards, wrong, WIDTH);
        for (int round = 0; scan->each && round < rounds; round++)
            number_row(scan, rounds, round, scan->totals->lines + round + 1);
        scan->totals->lines += rounds;
        if (rounds < WIDTH) {
            text += rounds * stride;
            // A run of lines that end in CR may close with a CRLF.
            return text + (text < end && text[-1] == '\r' && text[0] == '\n');
        }
        text += WIDTH * stride;
    }
}

// Takes lines for as long as they have the layout, and returns the start of the next.
static const uint8_t *take_run(Scan *scan, const Layout *layout, const uint8_t *text,
                               const uint8_t *end) {
    if (memcmp(&scan->rules.shape, &DUEL, sizeof DUEL) || scan->each || scan->breakdown)
        return take_shaped_run(scan, NULL, layout, text, end);
    Duel duel = duel_of(&scan->rules);
    return take_shaped_run(scan, &duel, layout, text, end);
}

// Takes up to `wanted` rounds, and learns the last one's layout. Returns false, with `*text` at
// the line, if one is declined.
static bool take_lines(Scan *scan, int wanted, Layout *layout, const uint8_t **text,
                       const uint8_t *end) {
    Shape shape = scan->rules.shape;
    int size = cards_in_round(shape), rounds = 0;
    Bytes cards[DECK_SIZE];
    const uint8_t *starts[WIDTH];
    int64_t numbers[WIDTH];
    Line line = {.kind = BLANK};

    memset(cards, 0, size * sizeof(Bytes));
    while (rounds < wanted && *text < end) {
        read_line(shape, *text, end, &line);
        if (line.kind == DECLINED)
            break;
        scan->totals->lines++;
        if (line.kind == ROUND) {
            for (int i = 0; i < size; i++)
                ((CardId *)&cards[i])[rounds] = line.cards[i];
            starts[rounds] = *text;
            numbers[rounds++] = scan->totals->lines;
        }
        *text = line.next;
    }

    int scored = rounds ? judge(scan, cards, (Bytes){0}, rounds) : 0;
    for (int round = 0; scan->each && round < scored; round++)
        number_row(scan, scored, round, numbers[round]);
    if (scored < rounds) {
        *text = starts[scored];
        scan->totals->lines = numbers[scored] - 1;
        return false;
    }
    if (WIDTH >= 16 && line.kind == ROUND)
        learn_layout(layout, size, starts[rounds - 1], &line);
    return line.kind != DECLINED;
}

static const uint8_t *scan_lines(Scan *scan, const uint8_t *text, const uint8_t *end) {
    // Each run that ends early makes the scan wait for more lines before it tries another.
    int patience = 1;
    Layout layout;
    layout.stride = 0;
    while (text < end) {
        for (int left = patience; left > 0; left -= WIDTH)
            if (!take_lines(scan, left < WIDTH ? left : WIDTH, &layout, &text, end))
                return text;
        const uint8_t *start = text;
        if (layout.stride)
            text = take_run(scan, &layout, text, end);
        if (text - start > 8 * layout.stride)
            patience = 1;
        else if (patience < MAX_PATIENCE)
            patience *= 4;
    }
    return text;
}
