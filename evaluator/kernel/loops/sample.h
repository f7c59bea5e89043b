// Monte Carlo equity. Trials are dealt and summed one after another, so a seed gives the same
// result whatever the vector's width; only the scoring is done LANES at a time.
#pragma once

#include "../random.h"

// The cards of LANES trials: each player's own, then the board.
typedef struct {
    CardId cards[DECK_SIZE][LANES];
    double weights[LANES];
} Trials;

typedef struct {
    Random random;
    int range_count, open_count, deck_size;
    int ranges[MAX_PLAYERS]; // the seats that have a choice of holdings
    int open[DECK_SIZE];     // the slots of `Trials.cards` that take a card from the deck
    CardId deck[DECK_SIZE];
} Dealer;

// Draws every range by its weights, which are at most 1, and starts over on a collision.
// Drawing only the loser again would favour the earlier seats.
static double draw_fairly(const Spot *spot, Dealer *dealer, Mask *holdings) {
    Mask used = 0;
    for (int i = 0; i < dealer->range_count;) {
        const Seat *seat = &spot->seats[dealer->ranges[i]];
        size_t pick = random_below(&dealer->random, seat->count);
        if (seat->weights[pick] < 1 && random_fraction(&dealer->random) >= seat->weights[pick])
            continue;
        if (used & seat->holdings[pick])
            i = used = 0;
        else
            used |= holdings[i++] = seat->holdings[pick];
    }
    return 1;
}

// For ranges that nearly always collide: draws each from its holdings that are still free.
// The trial's weight, the chance that fair draws would have got so far, undoes the steering.
static double draw_steered(const Spot *spot, Dealer *dealer, Mask *holdings) {
    Mask used = 0;
    double weight = 1;
    for (int i = 0; i < dealer->range_count; i++) {
        const Seat *seat = &spot->seats[dealer->ranges[i]];
        double all = 0, clear = 0;
        for (size_t h = 0; h < seat->count; h++) {
            all += seat->weights[h];
            clear += seat->weights[h] * !(seat->holdings[h] & used);
        }
        if (clear == 0)
            return 0;
        double left = random_fraction(&dealer->random) * clear;
        for (size_t h = 0; h < seat->count && left >= 0; h++)
            if (!(seat->holdings[h] & used)) {
                holdings[i] = seat->holdings[h];
                left -= seat->weights[h];
            }
        used |= holdings[i];
        weight *= clear / all;
    }
    return weight;
}

INLINE void deal_trial(const Spot *spot, Dealer *dealer, bool steered, Trials *trials, int lane) {
    Mask used = 0;
    trials->weights[lane] = 1;
    if (dealer->range_count) {
        Mask holdings[MAX_PLAYERS];
        trials->weights[lane] = (steered ? draw_steered : draw_fairly)(spot, dealer, holdings);
        for (int i = 0; i < dealer->range_count && trials->weights[lane] > 0; i++) {
            int slot = dealer->ranges[i] * spot->rules.shape.own;
            for (Mask rest = holdings[i]; rest; rest &= rest - 1)
                trials->cards[slot++][lane] = lowest_card(rest);
            used |= holdings[i];
        }
    }
    Random random = dealer->random;
    for (int filled = 0, dealt = 0; filled < dealer->open_count; dealt++) {
        CardId card = draw_card(&random, dealer->deck, dealer->deck_size, dealt);
        if (!used || !(used & card_mask(card)))
            trials->cards[dealer->open[filled++]][lane] = card;
    }
    dealer->random = random;
}

// Puts the known cards in the slots from `slot` on, and leaves the rest up to `stop` open.
static void lay_out(Dealer *dealer, Trials *trials, Mask known, int slot, int stop) {
    for (; known; known &= known - 1)
        memset(trials->cards[slot++], lowest_card(known), LANES);
    while (slot < stop)
        dealer->open[dealer->open_count++] = slot++;
}

static void score_trials(const Rules *rules, const Trials *trials, int count, Outcomes outcomes,
                         Outcomes squares) {
    Shape shape = rules->shape;
    Words ids[DECK_SIZE], winners = {0};
    Strength hands[MAX_PLAYERS], best = {0};
    for (int i = 0; i < cards_in_round(shape); i++)
        ids[i] = widen(trials->cards[i]);
    for (int p = 0; p < shape.players; p++) {
        hands[p] = any_strength(rules, shape, ids + p * shape.own, ids + shape.players * shape.own);
        best = strongest(best, hands[p]);
    }
    uint16_t splits[MAX_PLAYERS][LANES];
    for (int p = 0; p < shape.players; p++)
        winners -= as_strong(hands[p], best);
    for (int p = 0; p < shape.players; p++) {
        Words split = winners & as_strong(hands[p], best);
        memcpy(splits[p], &split, sizeof split);
    }
    for (int lane = 0; lane < count; lane++) {
        double weight = trials->weights[lane];
        for (int p = 0; p < shape.players; p++) {
            outcomes[p][splits[p][lane]] += weight;
            squares[p][splits[p][lane]] += weight * weight;
        }
    }
}

static void sample(const Spot *spot, uint64_t seed, uint64_t stream, size_t count, bool steered,
                   Outcomes outcomes, Outcomes squares) {
    Shape shape = spot->rules.shape;
    Dealer dealer = {.random = mix(mix(seed) + stream)};
    Trials trials = {0};
    for (Mask rest = spot->deck; rest; rest &= rest - 1)
        dealer.deck[dealer.deck_size++] = lowest_card(rest);
    for (int p = 0; p < shape.players; p++) {
        if (spot->seats[p].count > 1)
            dealer.ranges[dealer.range_count++] = p;
        lay_out(&dealer, &trials, spot->seats[p].holdings[0], p * shape.own, (p + 1) * shape.own);
    }
    lay_out(&dealer, &trials, spot->board, shape.players * shape.own, cards_in_round(shape));

    for (size_t done = 0; done < count; done += LANES) {
        int lanes = count - done < LANES ? count - done : LANES;
        for (int lane = 0; lane < lanes; lane++)
            deal_trial(spot, &dealer, steered, &trials, lane);
        score_trials(&spot->rules, &trials, lanes, outcomes, squares);
    }
}
