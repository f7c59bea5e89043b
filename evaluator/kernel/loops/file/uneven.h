// Reads up to WIDTH lines of any widths and spellings, and sorts them into rounds and others.
#pragma once

#include "../hand/checks.h"
#include "keep.h"
#include "lines.h"
#include "words.h"

// Flags the lines whose grouping contradicts the edges. A few bars, with one inside a hand, are
// `doubtful`; many are only separators.
INLINE Bytes misgrouped(Shape shape, uint64_t edges, const Bytes *cards, Bytes *doubtful) {
    Bytes wrong = {0}, bars = {0}, bar_inside = {0};
    Bytes broken = {0}, joined_at_start = {0}; // of the hand so far
    UNROLL for (int i = 1; i < cards_in_round(shape); i++) {
        Bytes between = cards[i] & OTHER_WORD, joined = is(between, JOINED), bar = is(between, BAR);
        bars -= bar;
        if (edges >> i & 1) { // a word may cross an edge only if it is whole hands
            wrong |= joined & broken;
            joined_at_start = joined;
            broken = (Bytes){0};
        } else {
            wrong |= is(between, OTHER_WORD) | (joined_at_start & ~joined);
            bar_inside |= bar;
            broken |= ~joined;
        }
    }
    *doubtful |= bar_inside & within(bars, 0, shape.players + 1);
    return wrong;
}

// Makes a template of a line that was a round, if each of its cards has two bytes.
static void learn_template(Reader *reader, Text line, int lane, const Pair *pairs, int pair_count) {
    int size = cards_in_round(reader->rules.shape), ranks[DECK_SIZE + 1] = {0}; // their columns
    Template *template = &reader->template;
    if (line.length >= LONGEST_EVEN_LINE)
        return;
    for (int pair = 0; pair < pair_count; pair++)
        if (pairs[pair].count[lane] < size)
            ranks[pairs[pair].count[lane]] = 2 * pair;
    for (int i = 0; i < size; i++) {
        CardId card;
        ranks[i] -= ranks[i] && read_cards(line.start + ranks[i], 2, &card, 1) != 1;
        if (read_cards(line.start + ranks[i], 2, &card, 1) != 1 ||
            (ranks[i] && line.start[ranks[i] - 1] == '0'))
            return;
    }
    template->length = line.length + 1;
    template->fixed_count = 0;
    for (int column = 0, i = 0; column < template->length; column++) {
        if (i < size && column == ranks[i]) {
            template->card_columns[reader->layout.order[i++]] = column++;
        } else {
            template->fixed_columns[template->fixed_count] = column;
            template->fixed_bytes[template->fixed_count++] = line.start[column];
        }
    }
}

// A bit for each line.
typedef struct {
    uint64_t rounds, shared, bad, cardless;
} Verdicts;

INLINE Verdicts judge_lines(const Reader *reader, Shape shape, const Lanes *lanes,
                            const Pair *pairs, int pair_count, Bytes *cards) {
    const Layout *layout = &reader->layout;
    int size = cards_in_round(shape);
    Bytes found[DECK_SIZE], wrong = ~is(lanes->count, size), doubtful = {0};
    UNROLL for (int i = 0; i < size; i++) found[i] = (Bytes){0};
    // Card i ends in pair i or later, and leaves a pair for each card after it.
    for (int late = 0; late + size <= pair_count; late++)
        UNROLL for (int i = 0; i < size; i++) {
            found[i] = if_equal(pairs[late + i].count, (Bytes){0} + (uint8_t)i,
                                pairs[late + i].card, found[i]);
        }
    for (int i = 0; i < size && layout->field_count; i++) {
        Bytes field = {0};
        for (int pair = i; pair + size <= pair_count + i; pair++)
            field = if_equal(pairs[pair].count, (Bytes){0} + (uint8_t)i, pairs[pair].field, field);
        wrong |= ~is(field, layout->fields[i]);
    }
    wrong |= misgrouped(shape, layout->edges, found, &doubtful);
    UNROLL for (int i = 0; i < size; i++) cards[layout->order[i]] = found[i] & ID_BITS;
    Bytes shared = shared_cards(shape, cards);
    wrong |= bad_cards(&reader->rules, shape, cards) | (reader->strict ? shared : (Bytes){0});

    uint64_t known = flag_bits(is(lanes->foreign | lanes->alive, 0));
    uint64_t rounds = reader->takes_rounds ? known & ~flag_bits(wrong | doubtful) : 0;
    // Above the first round, a title may have two cards. Other fields may be another table's.
    uint64_t bad = flag_bits(wrong & ~within(lanes->count, 0, reader->takes_rounds ? 1 : 3));
    bad &= layout->field_count ? flag_bits(is(lanes->field, layout->field_count)) : bad;
    return (Verdicts){.rounds = rounds & ~(reader->counts_shared ? 0 : flag_bits(shared)),
                      .shared = flag_bits(shared),
                      .bad = reader->counts_bad ? known & bad : 0,
                      .cardless = flag_bits(is(lanes->count, 0))};
}

// Whether the last few lines were rounds of one length.
INLINE bool ends_evenly(const Lines *lines, uint64_t rounds) {
    bool even = lines->count == WIDTH;
    for (int line = WIDTH - (WIDTH < 8 ? WIDTH : 8); even && line < WIDTH; line++)
        even =
            (rounds >> line & 1) && line_of(lines, line).length == line_of(lines, WIDTH - 1).length;
    return even;
}

// Takes lines until one is declined, and returns the start of the next.
INLINE const uint8_t *take_uneven(Reader *reader, Shape shape, bool learns, const uint8_t *text,
                                  const uint8_t *end) {
    Lines lines;
    find_lines(&lines, text, end);
    Lanes lanes = {.ready = ~(Bytes){0}, .after_blank = ~(Bytes){0}};
    lanes.field += (uint8_t)(reader->layout.delimiter != ' ');
    for (int line = 0; line < WIDTH; line++)
        lanes.alive[line] = (uint8_t)line < (uint8_t)lines.count ? 0xFF : 0;
    Pair pairs[LONGEST_LINE / 2], *pair = pairs;
    for (int column = 0; column < LONGEST_LINE && flag_bits(lanes.alive); column += 16) {
        Bytes columns[16];
        columns_of(&lines, column, end, columns);
        pair = read_words(&lanes, &reader->layout, columns, pair);
    }

    Bytes cards[DECK_SIZE + 1];
    Verdicts verdicts = judge_lines(reader, shape, &lanes, pairs, pair - pairs, cards);
    for (int line = 0; line < lines.count;) {
        uint64_t others = (~verdicts.rounds & first_bits(lines.count)) >> line;
        int run = others ? lowest_bit(others) : lines.count - line;
        if (run) {
            keep_rounds(reader, cards_in_round(shape), cards, line, run);
            reader->shared += count_ones(verdicts.shared >> line & first_bits(run));
            line += run;
            continue;
        }
        bool bad = verdicts.bad >> line & 1, cardless = verdicts.cardless >> line & 1;
        Cardless kind = cardless ? kind_of_cardless(reader, line_of(&lines, line)) : DECLINED;
        if (!bad && (kind == DECLINED || (kind == TITLE && !reader->counts_skipped)))
            return lines.starts[line];
        reader->bad += bad;
        reader->skipped += kind == TITLE;
        reader->line++;
        line++;
    }
    if (learns && ends_evenly(&lines, verdicts.rounds))
        learn_template(reader, line_of(&lines, WIDTH - 1), WIDTH - 1, pairs, pair - pairs);
    return lines.starts[lines.count];
}
