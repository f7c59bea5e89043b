// Many small spots in one call. Each row's cards join a common spot, which is counted or sampled.
#include <math.h>

#include "../../kernel.h"

INLINE Mask mask_of(const CardId *cards, int count) {
    Mask mask = 0;
    for (int i = 0; i < count; i++)
        mask |= cards[i] < DECK_SIZE ? card_mask(cards[i]) : 0;
    return mask;
}

// Keeps the holdings that are clear of `taken`. A sample needs the greatest weight to be 1.
INLINE void narrow_seat(Seat *seat, Mask taken, bool scaled, Mask *holdings, double *weights) {
    size_t count = 0;
    for (size_t h = 0; h < seat->count; h++) {
        holdings[count] = seat->holdings[h];
        weights[count] = seat->weights[h];
        count += !(holdings[count] & taken);
    }
    for (size_t h = 0; scaled && h < count && weights[count - 1] < 1; h++)
        weights[h] /= weights[count - 1];
    *seat = (Seat){holdings, weights, count, seat->unknown, seat->pool & ~taken};
}

static bool share_row(const Engine *engine, const Spot *spot, const Rows *rows, size_t row) {
    Outcomes outcomes, squares;
    int players = spot->rules.shape.players, size = outcome_count(&spot->rules);
    bool blocked = false;
    for (int p = 0; p < players; p++) {
        memset(outcomes[p], 0, size * sizeof(double));
        memset(squares[p], 0, size * sizeof(double));
        blocked |= !spot->seats[p].count;
    }
    if (!blocked && rows->trials) {
        uint64_t stream = rows->first + row;
        if (!engine->sample(spot, rows->seed, stream, rows->trials, FAIR_IF_QUICK, outcomes,
                            squares, NULL))
            engine->sample(spot, rows->seed, stream, rows->trials, STEERED, outcomes, squares,
                           NULL);
    } else if (!blocked && !count_at_once(engine, spot, outcomes)) {
        return false;
    }
    for (int p = 0; p < rows->players; p++) {
        double pots = 0, deals = 0;
        for (int outcome = 0; outcome < size; outcome++) {
            pots += outcomes[p][outcome] / rows->divisors[outcome];
            deals += outcomes[p][outcome];
        }
        rows->shares[row * rows->players + p] = deals ? pots / deals : NAN;
    }
    return true;
}

bool share_rows(const Engine *engine, const Spot *common, const Rows *rows) {
    static const double certain = 1;
    Shape shape = common->rules.shape;
    size_t room = shape.players, width = rows->players * shape.own + MAX_BOARD;
    for (int p = rows->players; p < shape.players; p++)
        room += common->seats[p - rows->players].count;
    Mask *holdings = malloc(room * sizeof *holdings);
    double *weights = malloc(room * sizeof *weights);
    bool sound = holdings && weights;

    Spot spot = {.rules = common->rules};
    for (size_t row = 0; sound && row < rows->count; row++) {
        const CardId *cards = rows->cards + row * width;
        Mask taken = spot.board = mask_of(cards + width - MAX_BOARD, MAX_BOARD);
        if (!(rows->streets >> count_ones(spot.board) & 1))
            continue;
        for (int p = 0; p < rows->players; p++) {
            taken |= holdings[p] = mask_of(cards + p * shape.own, shape.own);
            spot.seats[p] = (Seat){holdings + p, &certain, 1, 0, 0};
        }
        spot.deck = common->deck & ~taken;
        for (size_t p = rows->players, used = p; p < shape.players; used += spot.seats[p++].count) {
            spot.seats[p] = common->seats[p - rows->players];
            narrow_seat(&spot.seats[p], taken, rows->trials, holdings + used, weights + used);
        }
        sound = share_row(engine, &spot, rows, row);
    }
    free(holdings);
    free(weights);
    return sound;
}
