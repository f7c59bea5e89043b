// Deals Monte Carlo trials, TRIALS at a time on every engine, so that a seed gives the same deals
// whatever the vector's width. The loops over trials are left for the compiler to vectorise.
#pragma once

#include "../../random.h"
#include "../vector.h"

enum { TRIALS = 64 };
#define EACH_TRIAL for (int t = 0; t < TRIALS; t++)

typedef struct {
    CardId cards[DECK_SIZE][TRIALS]; // by slot: each player's own cards, then the board
    double weights[TRIALS];          // of steered trials
} Trials;

typedef struct {
    Random random;              // draws from ranges
    uint32_t states[4][TRIALS]; // a xoshiro128++ for each trial: draws from the deck
    bool weighted;
    int range_count, open_count, gone_count;
    int ranges[MAX_PLAYERS]; // the seats that draw from a range
    int open[DECK_SIZE];     // the slots that draw from the deck
    CardId gone[DECK_SIZE];  // the cards that are in no trial's deck, in order
} Dealer;

// ---- Ranges, whose holdings have two cards

INLINE void seat_holding(Trials *trials, int player, int trial, Mask holding) {
    trials->cards[2 * player][trial] = lowest_card(holding);
    trials->cards[2 * player + 1][trial] = lowest_card(holding & (holding - 1));
}

// Draws every range by its weights, which are at most 1, and draws all again on a collision.
// Drawing only the loser again would favour the earlier seats. Gives up after so many tries.
INLINE bool draw_ranges(const Spot *spot, Dealer *dealer, int count, bool weighted, size_t tries,
                        Trials *restrict trials) {
    Random random = dealer->random;
    Mask held[MAX_PLAYERS][TRIALS];
    for (int trial = 0; trial < TRIALS; tries--) {
        if (RARELY(!tries))
            return false;
        Mask used = 0, collisions = 0;
        for (int i = 0; i < count; i++) {
            const Seat *seat = &spot->seats[dealer->ranges[i]];
            size_t pick;
            do
                pick = random_below(&random, seat->count);
            while (weighted && seat->weights[pick] < 1 &&
                   random_fraction(&random) >= seat->weights[pick]);
            collisions |= used & (held[i][trial] = seat->holdings[pick]);
            used |= held[i][trial];
        }
        trial += !collisions;
    }
    for (int i = 0; i < count; i++)
        EACH_TRIAL seat_holding(trials, dealer->ranges[i], t, held[i][t]);
    dealer->random = random;
    return true;
}

NOINLINE bool draw_fairly(const Spot *spot, Dealer *dealer, size_t tries, Trials *trials) {
    if (dealer->weighted)
        return draw_ranges(spot, dealer, dealer->range_count, true, tries, trials);
    return dealer->range_count == 3
               ? draw_ranges(spot, dealer, 3, false, tries, trials)
               : draw_ranges(spot, dealer, dealer->range_count, false, tries, trials);
}

// For ranges that nearly always collide: draws each from its holdings that are still free. The
// trial's weight, the chance of these draws if fair over their chance here, undoes the steering.
static double draw_steered(const Spot *spot, Dealer *dealer, Trials *trials, int trial) {
    Mask used = 0;
    double weight = 1;
    for (int i = 0; i < dealer->range_count; i++) {
        const Seat *seat = &spot->seats[dealer->ranges[i]];
        double all = 0, clear = 0, count = 0;
        for (size_t h = 0; h < seat->count; h++) {
            bool is_clear = !(seat->holdings[h] & used);
            all += seat->weights[h];
            clear += seat->weights[h] * is_clear;
            count += is_clear;
        }
        if (count == 0)
            return 0;
        // Some draws ignore the weights: a light holding may be all that lets a later range fit.
        double even = clear / count / 8, total = clear + even * count;
        double left = random_fraction(&dealer->random) * total;
        size_t pick = 0;
        for (size_t h = 0; h < seat->count && left >= 0; h++)
            if (!(seat->holdings[h] & used))
                left -= seat->weights[pick = h] + even;
        seat_holding(trials, dealer->ranges[i], trial, seat->holdings[pick]);
        used |= seat->holdings[pick];
        weight *= seat->weights[pick] / all * total / (seat->weights[pick] + even);
    }
    return weight;
}

// ---- The deck
//
// Lanes cannot each shuffle a deck. So a draw picks an n below the number of cards left, and finds
// the nth of them: n goes up by one for each missing card that it reaches, in rising order.
//
//     deck   0 1 2 3 4 5 6        1 and 4 are taken, and the pick is 3:
//     left   0 . 1 2 . 3 4        3 reaches 1, so becomes 4; that reaches 4, so becomes 5

INLINE uint32_t rotated(uint32_t bits, int by) { return bits << by | bits >> (32 - by); }

// Steps each xoshiro128++, and reads its bits as a fraction: times `limit`, the whole part is one
// pick, and what remains gives the next. Each pair's chance is right to within 1 in 2^25.
INLINE void draw_two(uint32_t states[restrict 4][TRIALS], uint32_t limit, CardId *restrict picks,
                     CardId *restrict next_picks) {
    uint16_t pairs[TRIALS];
    EACH_TRIAL {
        uint32_t a = states[0][t], b = states[1][t], c = states[2][t] ^ a, d = states[3][t];
        uint32_t bits = rotated(a + d, 7) + a;
        uint32_t pick = (bits >> 6) * limit >> 26, remainder = bits * limit >> 6;
        pairs[t] = pick | remainder * (limit - 1) >> 26 << 8;
        states[0][t] = a ^ d ^ b;
        states[1][t] = b ^ c;
        states[2][t] = c ^ b << 9;
        states[3][t] = rotated(d ^ b, 11);
    }
    EACH_TRIAL picks[t] = pairs[t], next_picks[t] = pairs[t] >> 8;
}

// Adds a card to each trial's `count` taken ones, which stay in order.
INLINE void take_card(CardId taken[][TRIALS], int count, const CardId *cards) {
    for (int first = 0; first < TRIALS; first += WIDTH) {
        Bytes card = load(cards + first);
        for (int i = 0; i < count; i++) {
            Bytes other = load(taken[i] + first);
            store(taken[i] + first, smaller(card, other));
            card = larger(card, other);
        }
        store(taken[count] + first, card);
    }
}

INLINE void step_over(CardId gaps[][TRIALS], int count, const CardId *picks, CardId *cards) {
    for (int first = 0; first < TRIALS; first += WIDTH) {
        Bytes card = load(picks + first);
        for (int i = 0; i < count; i++)
            card -= (Bytes)(card >= load(gaps[i] + first));
        store(cards + first, card);
    }
}

static bool deal_trials(const Spot *spot, Dealer *dealer, Method method, Trials *trials) {
    if (method == STEERED)
        EACH_TRIAL trials->weights[t] = draw_steered(spot, dealer, trials, t);
    else if (dealer->range_count &&
             !draw_fairly(spot, dealer, method == FAIR ? SIZE_MAX : 100 * TRIALS, trials))
        return false;

    // A pick counts among the cards that the one before it left. Stepping over that pick turns it
    // into a count among the cards before that draw, and so on back to the deck. So picks are
    // stored backwards from `taken`:   ... pick 3, pick 2, pick 1 | taken, low to high
    CardId gaps[2 * DECK_SIZE + 1][TRIALS], (*taken)[TRIALS] = gaps + DECK_SIZE + 1;
    int count = 0;
    for (; count < dealer->gone_count; count++)
        memset(taken[count], dealer->gone[count], TRIALS);
    for (int i = 0; i < 2 * dealer->range_count; i++)
        take_card(taken, count++, trials->cards[2 * dealer->ranges[i / 2] + i % 2]);
    for (int i = 0; i < dealer->open_count; i += 2)
        draw_two(dealer->states, DECK_SIZE - count - i, taken[-1 - i], taken[-2 - i]);
    for (int i = 0; i < dealer->open_count; i++)
        step_over(taken - i, count + i, taken[-1 - i], trials->cards[dealer->open[i]]);
    return true;
}

// Puts the known cards in the slots from `slot` on, and leaves the rest up to `stop` open.
static void lay_out(Dealer *dealer, Trials *trials, Mask known, int slot, int stop) {
    for (; known; known &= known - 1)
        memset(trials->cards[slot++], lowest_card(known), TRIALS);
    while (slot < stop)
        dealer->open[dealer->open_count++] = slot++;
}

static void start_dealing(const Spot *spot, Random random, Dealer *dealer, Trials *trials) {
    Shape shape = spot->rules.shape;
    *dealer = (Dealer){.random = random};
    for (int word = 0; word < 4; word++)
        EACH_TRIAL dealer->states[word][t] = random_bits(&dealer->random);
    for (CardId card = 0; card < DECK_SIZE; card++)
        if (!(spot->deck & card_mask(card)))
            dealer->gone[dealer->gone_count++] = card;
    for (int p = 0; p < shape.players; p++) {
        if (spot->seats[p].holdings[0] & spot->deck) // known cards have left the deck
            dealer->ranges[dealer->range_count++] = p;
        dealer->weighted |= spot->seats[p].weights[0] < 1;
        lay_out(dealer, trials, spot->seats[p].holdings[0], p * shape.own, (p + 1) * shape.own);
    }
    lay_out(dealer, trials, spot->board, shape.players * shape.own, cards_in_round(shape));
}
