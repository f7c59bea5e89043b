// A libFuzzer target for the line and card parsers: every vector engine must do as scalar does.
#include <assert.h>
#include <stdlib.h>

#include "../../evaluator/kernel/kernel.h"

static const Shape SHAPES[] = {{5, 0, 2, false}, {5, 0, 2, false}, {5, 0, 1, false},
                               {5, 0, 3, false}, {2, 5, 2, false}, {4, 5, 2, true},
                               {7, 0, 2, false}, {2, 5, 23, false}};

enum { ROOM = 300 };

static uint64_t hashed(uint64_t hash, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = hash * 1000003 + ((const uint8_t *)data)[i];
    return hash;
}

// Reads and scores it all, stepping over each line that is for Python, and hashes the lot.
static uint64_t scanned(const Engine *engine, uint8_t choices, const uint8_t *text, size_t size) {
    static const uint8_t is_letter[0x20000] = {[0xC0 ... 0x2AF] = true, [0x4E00 ... 0x9FFF] = true};
    bool only_tally = size & 16;
    Totals totals = {.breakdown = choices & 32};
    Reader reader = {
        .totals = only_tally ? &totals : NULL,
        .rules = {.category_bits = {0, 0, 0x2000, 0x4000, 0x6000, 0x8000, 0xA000, 0xC000, 0xE000},
                  .scale = {512, 16, 256, 512, 1, 16, 16, 512},
                  .wheel = choices & 8 ? 0 : 0x100F,
                  .wheel_top = choices & 8 ? 0 : 8,
                  .shape = SHAPES[choices & 7]},
        .flags.counts_shared = choices & 16,
        .flags.comments = size % 8 != 0,
        .layout.has_header = choices & 128,
        .layout.header_checksum = letter_checksum((Text){(const uint8_t *)"p1,p2", 5}),
        .flags.counts_bad = choices & 64,
        .layout.above = {(const uint8_t *)"Hands\np1,p2\n", 12},
        .layout.other_names = {{(const uint8_t *)"us", 2}, {(const uint8_t *)"李", 3}},
        .layout.other_name_count = size % 7 < 2 ? 2 : 0,
        .layout.only_other_names = size % 7 == 0,
        .flags.is_letter = {is_letter, size % 3 ? sizeof is_letter : 0},
        .flags.strict = size % 5 == 0,
        .line_numbers = only_tally ? NULL : malloc(ROOM * sizeof(int64_t)),
    };
    int cards = cards_in_round(reader.rules.shape);
    for (int card = 0; card < cards; card++) {
        int own = reader.rules.shape.own;
        reader.layout.order[card] = card;
        reader.layout.boundaries |= (uint64_t)1 << card / own * own;
        reader.layout.fields[card] = 2 + card / own;
    }
    if (choices & 128) { // fields, of which the first is not cards
        reader.layout.field_count = reader.layout.fields[cards - 1];
        reader.layout.delimiter = choices & 32 ? ',' : ' ';
        reader.layout.ignored[0] = 2;
    } else if (choices & 32) {
        reader.layout.delimiter = ",\t]"[size % 3];
    } else if (size % 4 == 2) { // JSON
        int own = reader.rules.shape.own;
        reader.layout.is_json = true;
        reader.layout.labels[0] = (Text){(const uint8_t *)"\"a\"", 3};
        reader.layout.labels[own] = (Text){(const uint8_t *)"\"b\"\"c\"", 6};
        reader.layout.labelled_cards = 1 | 1 << own;
    } else if (size % 2) { // the first two hands have labels
        int own = reader.rules.shape.own;
        reader.layout.labels[0] = (Text){(const uint8_t *)"p2", 2};
        reader.layout.labels[own] = (Text){(const uint8_t *)"Player 1", 8};
        reader.layout.labelled_cards = 1 | 1 << own;
    }
    CardId *columns = malloc(ROOM * cards);
    uint64_t hash = 0;
    for (const uint8_t *at = text, *end = text + size; at < end;) {
        reader.rounds = (Rounds){columns, ROOM, 0};
        reader.template.length = 0; // nothing is kept between calls
        const uint8_t *next = engine->read(&reader, at, end);
        assert(next <= end);
        engine->score(&reader.rules, reader.rounds, &totals, NULL);
        for (size_t round = 0; !only_tally && round < reader.rounds.count; round++) {
            hash = hashed(hash, reader.line_numbers + round, sizeof(int64_t));
            for (int card = 0; card < cards; card++)
                hash = hashed(hash, columns + card * ROOM + round, 1);
        }
        if (next == at) {
            hash = hashed(hash, &reader.line, sizeof reader.line);
            next = (const uint8_t *)memchr(at, '\n', end - at) + 1;
        }
        at = next;
    }
    free(columns);
    free(reader.line_numbers);
    return hashed(hash + reader.shared + (reader.bad << 20), &totals, sizeof totals);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    CardId cards[MAX_OWN];
    int count = read_cards(data, size, cards, MAX_OWN);
    for (int i = 0; i < count; i++)
        assert(cards[i] < DECK_SIZE);
    if (!size)
        return 0;

    // The last byte makes the choices, and a line end takes its place.
    uint8_t choices = data[size - 1], *text = memcpy(malloc(size), data, size);
    text[size - 1] = '\n';
    const Engine *engines[4];
    find_engines(engines);
    uint64_t expected = scanned(&scalar_engine, choices, text, size);
    for (int i = 0; engines[i] != &scalar_engine; i++)
        assert(scanned(engines[i], choices, text, size) == expected);
    free(text);
    return 0;
}
