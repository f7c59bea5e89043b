// Checks and scores up to WIDTH rounds, laid out with one column for each card of a round.
#pragma once

// The least XOR of a card in `these` with a card in `those`: zero where two are the same.
INLINE Bytes least_difference(Bytes least, const Bytes *these, int count, const Bytes *those,
                              int others) {
    UNROLL for (int i = 0; i < count; i++) {
        int stop = these == those ? i : others;
        UNROLL for (int j = 0; j < stop; j++) least = smaller(least, these[i] ^ those[j]);
    }
    return least;
}

// Not zero where a card is outside the deck, or comes twice in one player's hand and the board.
INLINE Bytes bad_cards(const Rules *rules, Shape shape, const Bytes *cards) {
    const Bytes *board = cards + shape.players * shape.own;
    Bytes lowest = ~(Bytes){0};
    Bytes least = least_difference(lowest, board, shape.board, board, shape.board);
    for (const Bytes *own = cards; own < board; own += shape.own) {
        least = least_difference(least, own, shape.own, own, shape.own);
        least = least_difference(least, own, shape.own, board, shape.board);
    }
    if (rules->first_card)
        for (int i = 0; i < cards_in_round(shape); i++)
            lowest = smaller(lowest, cards[i]);
    return (Bytes)(least == 0) | (Bytes)(lowest < (uint8_t)rules->first_card);
}

// Flags the rounds in which two players hold the same card.
INLINE Bytes shared_cards(Shape shape, const Bytes *cards) {
    Bytes least = ~(Bytes){0};
    for (int held = shape.own; held < shape.players * shape.own; held += shape.own)
        least = least_difference(least, cards + held, shape.own, cards, held);
    return (Bytes)(least == 0);
}

// From the ids of a whole round: each player's own cards, then the board.
static void score_players(const Rules *rules, const Words *ids, Strength *restrict hands) {
    Shape shape = rules->shape;
    const Words *board = ids + shape.players * shape.own;
    if (is_holdem(shape))
        for (int p = 0; p < shape.players; p++)
            hands[p] = strength(rules, HOLDEM, ids + p * shape.own, board);
    else
        for (int p = 0; p < shape.players; p++)
            hands[p] = any_strength(rules, shape, ids + p * shape.own, board);
}

// For each player: zero for a loss, and otherwise the number of winners.
INLINE void split_pots(int players, const Strength *hands, Words *splits) {
    Strength best = hands[0];
    Words winners = {0};
    for (int p = 1; p < players; p++)
        best = strongest(best, hands[p]);
    for (int p = 0; p < players; p++)
        winners -= splits[p] = as_strong(hands[p], best);
    for (int p = 0; p < players; p++)
        splits[p] &= winners;
}

// Adds rows to `scan->each`. The caller of `judge` fills in their line numbers.
static void list_ratings(Scan *scan, const Strength *hands, int rounds) {
    int players = scan->rules.shape.players;
    for (int p = 0; p < players; p++) {
        Words ratings = rating_of(&scan->rules, hands[p]);
        for (int lane = 0; lane < rounds; lane++)
            scan->each[lane * (players + 1) + 1 + p] = (int16_t)ratings[lane];
    }
    scan->each += rounds * (players + 1);
}

// Counts up to `rounds` rounds, stopping before one that is `wrong`, and returns how many.
INLINE int accept_rounds(Scan *scan, Bytes wrong, Bytes shared, int rounds) {
    if (__builtin_expect(first_set(wrong | shared) < rounds, 0)) {
        int first_wrong = first_set(scan->allow_shared ? wrong : wrong | shared);
        rounds = first_wrong < rounds ? first_wrong : rounds;
        for (uint64_t bits = flag_bits(shared); bits; bits &= bits - 1)
            scan->totals->shared += __builtin_ctzll(bits) < rounds;
    }
    scan->totals->rounds += rounds;
    return rounds;
}

// Scores the first `rounds` rounds, stopping before one that is `wrong` or has a bad card.
// Returns how many it scored.
static int judge(Scan *scan, const Bytes *cards, Bytes wrong, int rounds) {
    const Rules *rules = &scan->rules;
    Shape shape = rules->shape;
    Totals *totals = scan->totals;
    wrong |= bad_cards(rules, shape, cards);
    rounds = accept_rounds(scan, wrong, shared_cards(shape, cards), rounds);

    for (int half = 0; half * LANES < rounds; half++) {
        int left = rounds - half * LANES;
        Flags live = first_lanes(left);
        Words ids[DECK_SIZE], splits[MAX_PLAYERS];
        Strength hands[MAX_PLAYERS];
        for (int i = 0; i < cards_in_round(shape); i++)
            ids[i] = half_of(&cards[i], half);
        score_players(rules, ids, hands);
        split_pots(shape.players, hands, splits);
        for (int p = 0; p < shape.players; p++)
            totals->wins[p] += count_flags(live & equal(splits[p], splat(1)));
        if (scan->breakdown)
            for (int p = 0; p < shape.players; p++)
                count_places(hands[p], live, totals->places[p]);
        if (scan->each)
            list_ratings(scan, hands, left < LANES ? left : LANES);
    }
    return rounds;
}
