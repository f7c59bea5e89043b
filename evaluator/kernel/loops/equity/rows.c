// Small spots, one at a time or many in a call. The many have a `common` spot, which holds the deck
// and the opponents' ranges. Each row adds its known hands, its board and its dead cards, and is
// then counted or sampled.
#include "../../kernel.h"

// Room for the combos and weights of one spot. Freeing `combos` frees both.
typedef struct {
    Mask *combos;
    double *weights;
} RangeBuffer;

// `combos` is null if memory ran out.
static RangeBuffer allocate_buffer(const Range *ranges, int range_count) {
    size_t capacity = 1; // malloc may return null for a size of zero
    for (int i = 0; i < range_count; i++)
        capacity += ranges[i].count;
    Mask *combos = malloc(capacity * (sizeof(Mask) + sizeof(double)));
    return (RangeBuffer){combos, combos ? (double *)(combos + capacity) : NULL};
}

// Ignores the padding in a short board.
INLINE Mask mask_of_cards(const CardId *cards, int count) {
    Mask mask = 0;
    for (int i = 0; i < count; i++)
        if (cards[i] < DECK_SIZE)
            mask |= card_mask(cards[i]);
    return mask;
}

// Returns the range without the combos that use a `taken` card. Its arrays use up some of the
// buffer.
INLINE Range remove_blocked_combos(const Range *range, Mask taken, RangeBuffer *buffer) {
    Range left = {buffer->combos, buffer->weights, 0, range->unknown, range->pool & ~taken};
    for (size_t i = 0; i < range->count; i++) {
        // The next combo overwrites a blocked one. That avoids a branch that is hard to predict.
        buffer->combos[left.count] = range->combos[i];
        buffer->weights[left.count] = range->weights[i];
        left.count += range->combos[i] & taken ? 0 : 1;
    }
    buffer->combos += left.count;
    buffer->weights += left.count;
    return left;
}

INLINE bool has_empty_range(const Spot *spot) {
    for (int player = 0; player < spot->rules.shape.players; player++)
        if (spot->ranges[player].count == 0)
            return true;
    return false;
}

// Sets the deck and the ranges of a spot that has its board. `hands` keeps the row's known hands.
INLINE void build_spot(const Spot *common, int known_count, const CardId *cards, Mask dead,
                       Mask *hands, RangeBuffer buffer, Spot *spot) {
    Shape shape = common->rules.shape;
    Mask taken = spot->board | dead;
    for (int player = 0; player < known_count; player++) {
        hands[player] = mask_of_cards(cards + player * shape.own, shape.own);
        spot->ranges[player] = range_of_one(&hands[player]);
        taken |= hands[player];
    }
    spot->deck = common->deck & ~taken;
    for (int i = 0; i < shape.players - known_count; i++)
        spot->ranges[known_count + i] = remove_blocked_combos(&common->ranges[i], taken, &buffer);
}

// Leaves `outcomes` at zero if the spot has no deal. Returns false if memory ran out.
static bool count_or_sample(const Engine *engine, const Spot *spot, const SpotRows *rows,
                            size_t row, Outcomes outcomes) {
    Outcomes squares; // the sampler's sums for the standard error, which is not reported here
    size_t outcome_bytes = outcome_count(&spot->rules) * sizeof(double);
    for (int player = 0; player < spot->rules.shape.players; player++) {
        memset(outcomes[player], 0, outcome_bytes);
        memset(squares[player], 0, outcome_bytes);
    }
    if (has_empty_range(spot))
        return true;
    if (!rows->trials)
        return count_small_spot(engine, spot, outcomes);

    uint64_t stream = rows->first_row + row;
    bool was_quick = engine->sample(spot, rows->seed, stream, rows->trials,
                                    REJECTION_SAMPLING_IF_QUICK, outcomes, squares, NULL);
    if (!was_quick)
        engine->sample(spot, rows->seed, stream, rows->trials, IMPORTANCE_SAMPLING, outcomes,
                       squares, NULL);
    return true;
}

static bool answer_each_row(const Engine *engine, const Spot *common, const SpotRows *rows,
                            RangeBuffer buffer) {
    size_t hand_cards = rows->players * common->rules.shape.own;
    Spot spot = {.rules = common->rules};
    for (size_t row = 0; row < rows->count; row++) {
        const CardId *cards = rows->cards + row * (hand_cards + MAX_BOARD);
        spot.board = mask_of_cards(cards + hand_cards, MAX_BOARD);
        if (!(rows->board_sizes & (1u << count_ones(spot.board))))
            continue;
        Mask dead = rows->dead ? rows->dead[row] : 0;
        Mask hands[MAX_PLAYERS];
        build_spot(common, rows->players, cards, dead, hands, buffer, &spot);

        Outcomes outcomes;
        if (!count_or_sample(engine, &spot, rows, row, outcomes))
            return false;
        double *shares = rows->shares + row * rows->players;
        for (int player = 0; player < rows->players; player++)
            shares[player] =
                pot_share(outcomes[player], rows->divisors, outcome_count(&spot.rules));
    }
    return true;
}

bool answer_rows(const Engine *engine, const Spot *common, const SpotRows *rows) {
    int opponents = common->rules.shape.players - rows->players;
    RangeBuffer buffer = allocate_buffer(common->ranges, opponents);
    bool succeeded = buffer.combos && answer_each_row(engine, common, rows, buffer);
    free(buffer.combos);
    return succeeded;
}

// ---- One spot

// Up to about this many deals take less time to count, in any order, than to plan.
enum { SMALL_SPOT = 300000, BOARDS_PER_VECTOR = 32 };

static bool is_small(const Spot *spot) {
    int draws = spot->rules.shape.board - count_ones(spot->board);
    if (draws > 2)
        return draws == MAX_BOARD && all_hands_known(spot);
    size_t boards = binomial(count_ones(spot->deck), draws);
    double deals = boards < BOARDS_PER_VECTOR ? BOARDS_PER_VECTOR : boards; // at the same cost
    for (int player = 0; player < spot->rules.shape.players; player++) {
        const Range *range = &spot->ranges[player];
        deals *= range->count * binomial(count_ones(range->pool), range->unknown);
    }
    return deals <= SMALL_SPOT;
}

bool count_if_small(const Engine *engine, Spot *spot, const Mask *known, Outcomes outcomes) {
    int players = spot->rules.shape.players;
    RangeBuffer buffer = allocate_buffer(spot->ranges, players);
    if (!buffer.combos)
        return false;
    RangeBuffer rest = buffer;
    for (int player = 0; player < players; player++) {
        Mask taken = ~(spot->deck | known[player]);
        spot->ranges[player] = remove_blocked_combos(&spot->ranges[player], taken, &rest);
    }
    memset(outcomes, 0, players * sizeof *outcomes);
    bool is_counted =
        !has_empty_range(spot) && is_small(spot) && count_small_spot(engine, spot, outcomes);
    free(buffer.combos);
    return is_counted;
}
