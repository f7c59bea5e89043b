// A libFuzzer target for the line and card parsers: every vector engine must do as scalar does.
#include <assert.h>
#include <stdlib.h>

#include "../evaluator/kernel/kernel.h"

static const Shape SHAPES[] = {{5, 0, 2, false}, {5, 0, 2, false}, {5, 0, 2, false},
                               {5, 0, 3, false}, {2, 5, 2, false}, {4, 5, 2, true},
                               {7, 0, 2, false}, {2, 5, 23, false}};

typedef struct {
    Totals totals;
    size_t stops; // a hash of where lines were declined
    int64_t *rows;
} Result;

// Scans it all, stepping over each declined line as the Python side does.
static Result scanned(const Engine *engine, uint8_t choices, const uint8_t *text, size_t size) {
    Result result = {.rows = calloc(size, sizeof(int64_t))};
    Scan scan = {
        .rules = {.tier = {0, 0, 0x2000, 0x4000, 0x6000, 0x8000, 0xA000, 0xC000, 0xE000},
                  .scale = {512, 16, 256, 512, 1, 16, 16, 512},
                  .wheel = choices & 8 ? 0 : 0x100F,
                  .wheel_top = choices & 8 ? 0 : 8,
                  .shape = SHAPES[choices & 7]},
        .allow_shared = choices & 16,
        .breakdown = (choices & 96) == 32,
        .totals = &result.totals,
        .each = (choices & 96) == 64 ? result.rows : NULL,
    };
    for (const uint8_t *at = text, *end = text + size; at < end; at++) {
        at = engine->scan(&scan, at, end);
        assert(at <= end);
        result.stops = 31 * result.stops + (at - text);
        while (at < end && *at != '\n' && *at != '\r')
            at++;
    }
    return result;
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
    text[size - 1] = choices & 128 ? '\r' : '\n';
    const Engine *engines[4];
    find_engines(engines);
    Result expected = scanned(&scalar_engine, choices, text, size);
    for (int i = 0; engines[i] != &scalar_engine; i++) {
        Result found = scanned(engines[i], choices, text, size);
        assert(found.stops == expected.stops);
        assert(!memcmp(&found.totals, &expected.totals, sizeof(Totals)));
        assert(!memcmp(found.rows, expected.rows, size * sizeof(int64_t)));
        free(found.rows);
    }
    free(expected.rows);
    free(text);
    return 0;
}
