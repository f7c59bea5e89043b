// The Python functions for counting and sampling deals. kernel/equity.py documents them.
#include "cards.h"

// Reads a Range tuple. The result points into its bytes objects, which the call keeps alive.
static bool parse_range(PyObject *tuple, Range *range) {
    Py_ssize_t combo_bytes, weight_bytes;
    if (!PyArg_ParseTuple(tuple, "y#y#iK", &range->combos, &combo_bytes, &range->weights,
                          &weight_bytes, &range->unknown, &range->pool))
        return false;
    range->count = combo_bytes / sizeof(Mask);
    return require(combo_bytes == weight_bytes, "a weight for each combo") &&
           require(range->count > 0, "a combo");
}

// An "O&" converter for a Spot tuple. Its game is skipped, as the rules come from the call's setup.
static int as_spot(PyObject *tuple, Spot *spot) {
    PyObject *game, *ranges;
    if (!PyArg_ParseTuple(tuple, "OKKO!", &game, &spot->board, &spot->deck, &PyTuple_Type, &ranges))
        return false;
    Py_ssize_t players = PyTuple_Size(ranges);
    if (!require(players <= MAX_PLAYERS, "fewer players"))
        return false;
    for (int player = 0; player < players; player++)
        if (!parse_range(PyTuple_GetItem(ranges, player), &spot->ranges[player]))
            return false;
    return true;
}

static PyObject *table_of_outcomes(const Spot *spot, Outcomes outcomes) {
    int players = spot->rules.shape.players;
    return table_of(outcomes, players, outcome_count(&spot->rules), MAX_OUTCOMES, true);
}

// An empty buffer stands for an optional array that the caller has left out.
static void *optional_array(const Py_buffer *buffer) { return buffer->len ? buffer->buf : NULL; }

static size_t binomial(int total, int chosen) {
    size_t ways = 1;
    for (int i = 0; i < chosen; i++)
        ways = ways * (total - i) / (i + 1);
    return ways;
}

// Returns a bytes object that starts with the boards, and the number of bytes that they fill.
FUNCTION(boards) {
    unsigned long long known, deck;
    int draws;
    const uint8_t *isomorphic;
    Py_ssize_t suit_count;
    if (!PyArg_ParseTuple(args, "KKiy#", &known, &deck, &draws, &isomorphic, &suit_count))
        return NULL;
    if (!require(suit_count == 4, "four suits") ||
        !require(draws >= 0 && count_ones(known) + draws <= MAX_BOARD, "a board"))
        return NULL;

    size_t capacity = binomial(count_ones(deck), draws);
    PyObject *bytes = PyBytes_FromStringAndSize(NULL, capacity * sizeof(Board));
    if (!bytes)
        return NULL;
    Board *list = (Board *)PyBytes_AsString(bytes);
    size_t count;
    WITHOUT_GIL(count = list_boards(known, deck, draws, isomorphic, list));
    return Py_BuildValue("Nn", bytes, (Py_ssize_t)(count * sizeof(Board)));
}

static int draws_in(const Spot *spot) { return spot->rules.shape.board - count_ones(spot->board); }

// Moves an argument's cards out of the deck and into `taken`. Returns false if it is in an unusual
// form, or one of its cards is not in the deck.
static bool take_cards(PyObject *given, Mask *deck, Mask *taken) {
    CardId cards[DECK_SIZE];
    int count = ids_of(given, cards, DECK_SIZE);
    *taken = 0;
    for (int i = 0; i < count; i++) {
        Mask card = card_mask(cards[i]);
        if (!(*deck & card))
            return false;
        *deck ^= card;
        *taken |= card;
    }
    return count != DECLINED;
}

// Fills in a spot that has its rules. `held` keeps each player's only combo. Returns false unless
// every hand is known, and count_small_spot can count the spot.
static bool read_known_spot(PyObject *hands, PyObject *board, PyObject *dead, Spot *spot,
                            Mask held[MAX_PLAYERS]) {
    static const double WEIGHT = 1;
    Shape shape = spot->rules.shape;
    spot->deck = WHOLE_DECK;
    for (CardId card = 0; card < spot->rules.first_card; card++)
        spot->deck ^= card_mask(card);

    for (int player = 0; player < shape.players; player++) {
        PyObject *hand = PyTuple_GetItem(hands, player);
        if (!hand || !take_cards(hand, &spot->deck, &held[player]) ||
            count_ones(held[player]) != shape.own)
            return false;
        spot->ranges[player] = (Range){&held[player], &WEIGHT, .count = 1};
    }
    Mask dead_cards;
    if (!take_cards(board, &spot->deck, &spot->board) ||
        !take_cards(dead, &spot->deck, &dead_cards))
        return false;

    int draws = draws_in(spot);
    bool needs_no_plan = (draws >= 0 && draws <= 2) || draws == MAX_BOARD;
    return needs_no_plan && count_ones(spot->deck) >= draws;
}

// Sums one player's outcomes into a KnownResult, as player_results does in odds/results.py.
static PyObject *sum_outcomes(const Rules *rules, const double *deals, const double *divisors) {
    int base = rules->shape.players + 1;
    long long wins = 0, ties = 0, high_wins = 0, low_wins = 0;
    for (int outcome = 0; outcome < outcome_count(rules); outcome++) {
        if (divisors[outcome] == 1)
            wins += deals[outcome];
        else if (divisors[outcome] < INFINITY)
            ties += deals[outcome];
        int high = outcome % base, low = outcome / base;
        if (high != LOSS)
            high_wins += deals[outcome];
        if (low != LOSS && low != base)
            low_wins += deals[outcome];
    }
    double share = pot_share(deals, divisors, outcome_count(rules));
    if (!rules->qualifying)
        return Py_BuildValue("LLdOO", wins, ties, share, Py_None, Py_None);
    return Py_BuildValue("LLdLL", wins, ties, share, high_wins, low_wins);
}

FUNCTION(count_known) {
    Setup setup;
    PyObject *hands, *board, *dead;
    const double *divisors;
    Py_ssize_t divisor_bytes;
    if (!PyArg_ParseTuple(args, "O&O!OOy#", as_setup, &setup, &PyTuple_Type, &hands, &board, &dead,
                          &divisors, &divisor_bytes) ||
        !require(divisor_bytes == outcome_count(&setup.rules) * (Py_ssize_t)sizeof(double),
                 "a divisor for each outcome"))
        return NULL;
    Spot spot = {.rules = setup.rules};
    Mask held[MAX_PLAYERS];
    if (!read_known_spot(hands, board, dead, &spot, held))
        return decline();

    int players = spot.rules.shape.players;
    Outcomes outcomes;
    memset(outcomes, 0, players * sizeof *outcomes);
    bool succeeded;
    WITHOUT_GIL(succeeded = count_small_spot(setup.engine, &spot, outcomes));
    if (!succeeded)
        return PyErr_NoMemory();

    PyObject *results = PyList_New(players);
    for (int player = 0; results && player < players; player++) {
        PyObject *result = sum_outcomes(&spot.rules, outcomes[player], divisors);
        if (!result || PyList_SetItem(results, player, result))
            Py_CLEAR(results);
    }
    Py_ssize_t deals = binomial(count_ones(spot.deck), draws_in(&spot));
    return Py_BuildValue("nN", deals, results);
}

FUNCTION(enumerate) {
    Setup setup;
    Spot spot;
    BUFFER list = {0}, by_hand = {0};
    int use_sweep;
    if (!PyArg_ParseTuple(args, "O&O&y*pw*", as_setup, &setup, as_spot, &spot, &list, &use_sweep,
                          &by_hand))
        return NULL;
    if (!require(by_hand.len == 0 || by_hand.len == sizeof(ByHand), "one table by hand"))
        return NULL;
    bool has_two_card_combos = setup.rules.shape.own == 2 && !spot.ranges[0].unknown;
    if (!require(by_hand.len == 0 || has_two_card_combos, "two-card combos for results by hand"))
        return NULL;
    spot.rules = setup.rules;

    const Engine *engine = setup.engine;
    size_t count = list.len / sizeof(Board);
    ComboTotals(*totals)[DECK_SIZE] = optional_array(&by_hand);
    Outcomes outcomes = {0};
    bool succeeded;
    if (use_sweep) {
        WITHOUT_GIL(succeeded = engine->sweep(&spot, list.buf, count, outcomes, totals));
    } else {
        WITHOUT_GIL(succeeded = engine->enumerate(&spot, list.buf, count, outcomes, totals));
    }
    return succeeded ? table_of_outcomes(&spot, outcomes) : PyErr_NoMemory();
}

FUNCTION(sample) {
    Setup setup;
    Spot spot;
    BUFFER by_hand = {0};
    unsigned long long seed, stream, trials;
    int by_importance;
    if (!PyArg_ParseTuple(args, "O&O&KKKpw*", as_setup, &setup, as_spot, &spot, &seed, &stream,
                          &trials, &by_importance, &by_hand))
        return NULL;
    Py_ssize_t by_hand_bytes = setup.rules.shape.players * sizeof(ByHand);
    if (!require(by_hand.len == 0 || by_hand.len == by_hand_bytes, "a table for each player"))
        return NULL;
    spot.rules = setup.rules;

    Method method = by_importance ? IMPORTANCE_SAMPLING : REJECTION_SAMPLING;
    Outcomes sums = {0}, squares = {0};
    WITHOUT_GIL(setup.engine->sample(&spot, seed, stream, trials, method, sums, squares,
                                     optional_array(&by_hand)));
    return Py_BuildValue("NN", table_of_outcomes(&spot, sums), table_of_outcomes(&spot, squares));
}

FUNCTION(equities) {
    Setup setup;
    Spot common;
    SpotRows rows;
    BUFFER cards = {0}, dead = {0}, divisors = {0}, shares = {0};
    if (!PyArg_ParseTuple(args, "O&O&y*y*iI(KKK)y*w*", as_setup, &setup, as_spot, &common, &cards,
                          &dead, &rows.players, &rows.board_sizes, &rows.trials, &rows.seed,
                          &rows.first_row, &divisors, &shares))
        return NULL;
    common.rules = setup.rules;
    rows.cards = cards.buf;
    rows.dead = optional_array(&dead);
    rows.divisors = divisors.buf;
    rows.shares = shares.buf;
    rows.count = cards.len / (rows.players * common.rules.shape.own + MAX_BOARD);
    size_t outcomes = outcome_count(&common.rules);
    if (!require(shares.len / sizeof(double) == rows.count * rows.players,
                 "a share for each hand") ||
        !require(!rows.dead || dead.len / sizeof(Mask) == rows.count, "dead cards for each row") ||
        !require(divisors.len / sizeof(double) == outcomes, "a divisor for each outcome"))
        return NULL;

    bool succeeded;
    WITHOUT_GIL(succeeded = answer_rows(setup.engine, &common, &rows));
    return succeeded ? Py_NewRef(Py_None) : PyErr_NoMemory();
}

PyMethodDef equity_methods[] = {
    METHOD(boards), METHOD(count_known), METHOD(enumerate), METHOD(sample), METHOD(equities), {0},
};
