// Deals the random trials of a Monte Carlo sample: first a combo from each range, then the unknown
// cards and the rest of the board from the deck.
//
// Every engine deals TRIALS trials at a time, so a seed gives the same deals whatever the width of
// its vectors. The plain loops over trials are written for the compiler to vectorise.
#pragma once

#include "../../random.h"
#include "../vector.h"

enum { TRIALS = 64 };

// A slot is a position in a deal. Each player's cards come first, and then the board.
typedef struct {
    CardId cards[DECK_SIZE][TRIALS]; // by slot and trial
    double weights[TRIALS];          // set only by importance sampling
} Trials;

typedef struct {
    Random random;               // for drawing from ranges
    uint32_t xoshiro[4][TRIALS]; // for drawing from the deck: one generator for each trial
    bool has_weights;            // the combos of some range differ in weight
    int range_count, open_count, missing_count;
    int range_players[MAX_PLAYERS]; // the players who are dealt a combo from a range
    int open_slots[DECK_SIZE];      // the slots that are dealt a card from the deck
    CardId missing[DECK_SIZE];      // the cards that are not in the spot's deck, in rising order
} Dealer;

// ---- Drawing combos from ranges

// Puts the `own` cards of a combo in the player's slots.
INLINE void place_combo(Trials *trials, int own, int player, int trial, Mask combo) {
    for (int i = 0; i < own; i++) {
        trials->cards[player * own + i][trial] = lowest_card(combo);
        combo = without_lowest_card(combo);
    }
}

// Places a combo in every trial. The loop is compiled again for the two usual sizes of hand.
INLINE void place_combos(Trials *trials, int own, int player, const Mask combos[TRIALS]) {
    if (own == 2) {
        for (int trial = 0; trial < TRIALS; trial++)
            place_combo(trials, 2, player, trial, combos[trial]);
    } else if (own == 4) {
        for (int trial = 0; trial < TRIALS; trial++)
            place_combo(trials, 4, player, trial, combos[trial]);
    } else {
        for (int trial = 0; trial < TRIALS; trial++)
            place_combo(trials, own, player, trial, combos[trial]);
    }
}

// Draws a combo with a chance in proportion to its weight.
INLINE Mask draw_combo(Random *random, const Range *range, bool has_weights) {
    double greatest = range->weights[range->count - 1];
    for (;;) {
        size_t pick = random_below(random, range->count);
        if (!has_weights || range->weights[pick] == greatest)
            return range->combos[pick];
        if (random_fraction(random) * greatest < range->weights[pick])
            return range->combos[pick];
    }
}

INLINE bool draw_until_no_collision(const Spot *spot, Dealer *dealer, int range_count,
                                    bool has_weights, size_t max_attempts,
                                    Trials *restrict trials) {
    Random random = dealer->random; // a local copy can stay in a register
    Mask drawn[MAX_PLAYERS][TRIALS];
    int trial = 0;
    for (size_t attempts_left = max_attempts; trial < TRIALS; attempts_left--) {
        if (RARELY(attempts_left == 0))
            return false;
        Mask used = 0;
        Mask collisions = 0;
        for (int i = 0; i < range_count; i++) {
            Mask combo = draw_combo(&random, &spot->ranges[dealer->range_players[i]], has_weights);
            drawn[i][trial] = combo;
            collisions |= used & combo;
            used |= combo;
        }
        trial += collisions ? 0 : 1; // the next attempt overwrites one that collided
    }
    for (int i = 0; i < range_count; i++)
        place_combos(trials, spot->rules.shape.own, dealer->range_players[i], drawn[i]);
    dealer->random = random;
    return true;
}

// Rejection sampling: draws from every range, and starts the trial again if two combos share a
// card. Drawing again for only one of the two would favour the other player's range. Returns false
// if all the trials together need more than `max_attempts`.
NOINLINE bool draw_by_rejection(const Spot *spot, Dealer *dealer, size_t max_attempts,
                                Trials *trials) {
    // The loop is compiled three times, so that constants simplify the common cases.
    int count = dealer->range_count;
    if (dealer->has_weights)
        return draw_until_no_collision(spot, dealer, count, true, max_attempts, trials);
    if (count == 3)
        return draw_until_no_collision(spot, dealer, 3, false, max_attempts, trials);
    return draw_until_no_collision(spot, dealer, count, false, max_attempts, trials);
}

// Importance sampling, for ranges that nearly always collide: draws each player's combo from those
// that are still available. That makes some deals more likely than they should be, so it returns a
// weight that corrects for it: the true chance of these draws, divided by the chance that they had
// here. The weight is zero if some player had no combo left.
static double draw_by_importance(const Spot *spot, Dealer *dealer, Trials *trials, int trial) {
    Mask used = 0;
    double trial_weight = 1;
    for (int i = 0; i < dealer->range_count; i++) {
        int player = dealer->range_players[i];
        const Range *range = &spot->ranges[player];
        double range_weight = 0, available_weight = 0, available_count = 0;
        for (size_t combo = 0; combo < range->count; combo++) {
            range_weight += range->weights[combo];
            if (!(range->combos[combo] & used)) {
                available_weight += range->weights[combo];
                available_count++;
            }
        }
        if (available_count == 0)
            return 0;

        // Each combo gets an eighth of the mean weight as a bonus, so that even the lightest come
        // up. One of them may be the only combo that leaves a later player anything to hold.
        double bonus = available_weight / available_count / 8;
        double total = available_weight + bonus * available_count;
        double remaining = random_fraction(&dealer->random) * total;
        size_t pick = 0;
        for (size_t combo = 0; combo < range->count && remaining >= 0; combo++) {
            if (!(range->combos[combo] & used)) {
                pick = combo;
                remaining -= range->weights[combo] + bonus;
            }
        }
        place_combo(trials, spot->rules.shape.own, player, trial, range->combos[pick]);
        used |= range->combos[pick];

        double true_chance = range->weights[pick] / range_weight;
        trial_weight *= true_chance * total / (range->weights[pick] + bonus);
    }
    return trial_weight;
}

// ---- Drawing cards from the deck
//
// The lanes of a vector cannot each shuffle a deck of their own. Instead, a draw picks a position
// among the cards that are left. The position becomes a card by going up one for each missing card
// that it reaches, taken in rising order:
//
//     card       0 1 2 3 4 5 6        Cards 1 and 4 are missing, and the pick is 3.
//     position   0 . 1 2 . 3 4        3 reaches 1 and becomes 4, which reaches 4 and becomes 5.

INLINE uint32_t rotate_left(uint32_t bits, int by) { return (bits << by) | (bits >> (32 - by)); }

// One step of the xoshiro128++ generator, which needs no multiplication and so vectorises well.
INLINE uint32_t next_xoshiro(uint32_t states[restrict 4][TRIALS], int trial) {
    uint32_t a = states[0][trial], b = states[1][trial], c = states[2][trial], d = states[3][trial];
    states[0][trial] = a ^ b ^ d;
    states[1][trial] = a ^ b ^ c;
    states[2][trial] = a ^ c ^ (b << 9);
    states[3][trial] = rotate_left(b ^ d, 11);
    return rotate_left(a + d, 7) + a;
}

// For each trial, picks a position below `limit` and then one below `limit - 1`, from one random
// number. The number is read as a fraction and multiplied by `limit`. The whole part of the product
// is the first pick, and its fractional part gives the second in the same way. Fractions have 26
// bits, which leaves 6 for the whole part. Each pair's chance is right to within 1 in 2^25.
INLINE void pick_two_positions(uint32_t states[restrict 4][TRIALS], uint32_t limit,
                               CardId *restrict first_picks, CardId *restrict second_picks) {
    uint16_t pairs[TRIALS]; // narrowing both picks together takes fewer instructions
    for (int trial = 0; trial < TRIALS; trial++) {
        uint32_t bits = next_xoshiro(states, trial);
        uint32_t first = ((bits >> 6) * limit) >> 26;
        uint32_t fraction = (bits * limit) >> 6; // the whole part overflows and is lost
        uint32_t second = (fraction * (limit - 1)) >> 26;
        pairs[trial] = first | (second << 8);
    }
    for (int trial = 0; trial < TRIALS; trial++) {
        first_picks[trial] = pairs[trial] & 0xFF;
        second_picks[trial] = pairs[trial] >> 8;
    }
}

// Inserts a card into each trial's sorted list of `count` cards.
INLINE void insert_sorted(CardId sorted[][TRIALS], int count, const CardId *cards) {
    for (int first = 0; first < TRIALS; first += WIDTH) {
        Bytes card = load(cards + first);
        for (int i = 0; i < count; i++) {
            Bytes other = load(sorted[i] + first);
            store(sorted[i] + first, min_bytes(card, other));
            card = max_bytes(card, other);
        }
        store(sorted[count] + first, card);
    }
}

// Turns each trial's pick into a card, by adding one for each of the `count` gaps that it reaches.
INLINE void skip_gaps(CardId gaps[][TRIALS], int count, const CardId *picks, CardId *cards) {
    for (int first = 0; first < TRIALS; first += WIDTH) {
        Bytes card = load(picks + first);
        for (int i = 0; i < count; i++) {
            Bytes reaches_gap = (Bytes)(card >= load(gaps[i] + first));
            card = plus_one_where(reaches_gap, card);
        }
        store(cards + first, card);
    }
}

// Fills the open slots, once the combos from ranges are in place.
//
// Each pick is a position among the cards that the previous pick left. Skipping that pick turns it
// into a position among the cards before that draw, and so on back to the first draw. Skipping the
// missing cards then gives a card. So the picks are stored backwards in front of the missing cards,
// and each pick skips everything to its right:
//
//     ... pick 2, pick 1, pick 0 | missing cards, from low to high
INLINE void draw_from_deck(Dealer *dealer, int own, Trials *trials) {
    CardId gaps[2 * DECK_SIZE + 1][TRIALS];
    CardId(*missing)[TRIALS] = gaps + DECK_SIZE + 1;

    int missing_count = dealer->missing_count;
    for (int i = 0; i < missing_count; i++)
        memset(missing[i], dealer->missing[i], TRIALS);
    for (int i = 0; i < dealer->range_count; i++) {
        int first_slot = own * dealer->range_players[i];
        for (int slot = first_slot; slot < first_slot + own; slot++) {
            insert_sorted(missing, missing_count, trials->cards[slot]);
            missing_count++;
        }
    }

    for (int draw = 0; draw < dealer->open_count; draw += 2) {
        int cards_left = DECK_SIZE - missing_count - draw;
        pick_two_positions(dealer->xoshiro, cards_left, missing[-1 - draw], missing[-2 - draw]);
    }
    for (int draw = 0; draw < dealer->open_count; draw++) {
        CardId *cards = trials->cards[dealer->open_slots[draw]];
        skip_gaps(missing - draw, draw + missing_count, missing[-1 - draw], cards);
    }
}

// ---- Whole trials

// REJECTION_SAMPLING_IF_QUICK gives up if a trial takes more attempts than this on average.
enum { QUICK_ATTEMPTS = 100 };

// Deals the next TRIALS trials. Returns false if it gave up.
static bool deal_trials(const Spot *spot, Dealer *dealer, Method method, Trials *trials) {
    if (method == IMPORTANCE_SAMPLING) {
        for (int trial = 0; trial < TRIALS; trial++)
            trials->weights[trial] = draw_by_importance(spot, dealer, trials, trial);
    } else if (dealer->range_count > 0) {
        size_t max_attempts = method == REJECTION_SAMPLING ? SIZE_MAX : QUICK_ATTEMPTS * TRIALS;
        if (!draw_by_rejection(spot, dealer, max_attempts, trials))
            return false;
    }
    draw_from_deck(dealer, spot->rules.shape.own, trials);
    return true;
}

// Puts the known cards in the first of `size` slots, and marks the rest of those slots as open.
static void prepare_slots(Dealer *dealer, Trials *trials, Mask known, int first_slot, int size) {
    int slot = first_slot;
    for (; known; known = without_lowest_card(known))
        memset(trials->cards[slot++], lowest_card(known), TRIALS);
    for (; slot < first_slot + size; slot++)
        dealer->open_slots[dealer->open_count++] = slot;
}

static void start_dealing(const Spot *spot, Random random, Dealer *dealer, Trials *trials) {
    *dealer = (Dealer){.random = random};
    for (int word = 0; word < 4; word++)
        for (int trial = 0; trial < TRIALS; trial++)
            dealer->xoshiro[word][trial] = random_bits(&dealer->random);
    for (CardId card = 0; card < DECK_SIZE; card++)
        if (!(spot->deck & card_mask(card)))
            dealer->missing[dealer->missing_count++] = card;

    Shape shape = spot->rules.shape;
    for (int player = 0; player < shape.players; player++) {
        const Range *range = &spot->ranges[player];
        if (is_dealt_from_range(spot, player))
            dealer->range_players[dealer->range_count++] = player;
        if (range->weights[0] < range->weights[range->count - 1])
            dealer->has_weights = true;
        // A range's first combo only fills its slots for now. Each trial draws one in its place.
        prepare_slots(dealer, trials, range->combos[0], player * shape.own, shape.own);
    }
    prepare_slots(dealer, trials, spot->board, shape.players * shape.own, shape.board);
}
