// The Python functions for counting and sampling deals. kernel/equity.py documents them.
#include "cards.h"

// Reads a Range tuple. The result points into its bytes objects, which the call keeps alive.
static bool parse_range(PyObject *tuple, Range *range) {
    Py_ssize_t combo_bytes, weight_bytes;
    if (!PyArg_ParseTuple(tuple, "y#y#iK", &range->combos, &combo_bytes, &range->weights,
                          &weight_bytes, &range->unknown, &range->pool))
        return false;
    range->count = combo_bytes / sizeof(Mask);
    return require(combo_bytes == weight_bytes, "a weight for each combo");
}

// An "O&" converter for a Spot tuple. Its game is skipped, as the rules come from the call's setup.
static int as_spot(PyObject *tuple, Spot *spot) {
    PyObject *game, *ranges;
    if (!PyArg_ParseTuple(tuple, "OKKO!", &game, &spot->board, &spot->deck, &PyTuple_Type, &ranges))
        return false;
    Py_ssize_t players = PyTuple_Size(ranges);
    if (!require(players <= MAX_PLAYERS, "fewer players"))
        return false;
    for (int player = 0; player < players; player++) {
        Range *range = &spot->ranges[player];
        if (!parse_range(PyTuple_GetItem(ranges, player), range) ||
            !require(range->count > 0, "a combo"))
            return false;
    }
    return true;
}

static PyObject *table_of_outcomes(const Spot *spot, Outcomes outcomes) {
    int players = spot->rules.shape.players;
    return table_of(outcomes, players, outcome_count(&spot->rules), MAX_OUTCOMES, true);
}

// An empty buffer stands for an optional array that the caller has left out.
static void *optional_array(const Py_buffer *buffer) { return buffer->len ? buffer->buf : NULL; }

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

FAST_FUNCTION(usual_cards) {
    CardId cards[DECK_SIZE];
    int size = count == 1 ? ids_of(args[0], cards, DECK_SIZE) : DECLINED;
    Mask mask = 0;
    for (int i = 0; i < size; i++)
        mask |= card_mask(cards[i]);
    return count_ones(mask) == size ? PyLong_FromUnsignedLongLong(mask) : decline();
}

// Reads a Player tuple as a range. If the player has no range, `known` holds its only combo.
static bool parse_player(PyObject *tuple, Mask deck, Mask *known, Range *range) {
    PyObject *label, *listed;
    *range = range_of_one(known);
    range->pool = deck;
    return PyArg_ParseTuple(tuple, "OKiO", &label, known, &range->unknown, &listed) &&
           (listed == Py_None || parse_range(listed, range));
}

FUNCTION(count_small) {
    Setup setup;
    Spot spot;
    PyObject *players;
    if (!PyArg_ParseTuple(args, "O&O!KK", as_setup, &setup, &PyList_Type, &players, &spot.board,
                          &spot.deck))
        return NULL;
    spot.rules = setup.rules;
    Mask known[MAX_PLAYERS];
    for (int player = 0; player < spot.rules.shape.players; player++) {
        PyObject *tuple = PyList_GetItem(players, player);
        if (!tuple || !parse_player(tuple, spot.deck, &known[player], &spot.ranges[player]))
            return NULL;
    }

    Outcomes outcomes;
    bool is_counted;
    WITHOUT_GIL(is_counted = count_if_small(setup.engine, &spot, known, outcomes));
    return is_counted ? table_of_outcomes(&spot, outcomes) : Py_NewRef(Py_None);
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

    __auto_type count_deals = use_sweep ? setup.engine->sweep : setup.engine->enumerate;
    size_t count = list.len / sizeof(Board);
    Outcomes outcomes = {0};
    bool succeeded;
    WITHOUT_GIL(succeeded =
                    count_deals(&spot, list.buf, count, outcomes, optional_array(&by_hand)));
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

FUNCTION(equal_rows) {
    GroupedRows rows;
    BUFFER cards = {0}, spot_of_row = {0}, first_rows = {0};
    Py_ssize_t width, suit_count;
    if (!PyArg_ParseTuple(args, "y*y#y#w*w*", &cards, &rows.groups, &width, &rows.isomorphic,
                          &suit_count, &spot_of_row, &first_rows))
        return NULL;
    rows.cards = cards.buf;
    rows.count = spot_of_row.len / sizeof(int64_t);
    rows.width = width;
    if (!require(suit_count == 4, "four suits") ||
        !require((size_t)cards.len == rows.count * width && first_rows.len == spot_of_row.len,
                 "two numbers for each row"))
        return NULL;

    int64_t spots;
    WITHOUT_GIL(spots = number_spots(&rows, spot_of_row.buf, first_rows.buf));
    return spots < 0 ? PyErr_NoMemory() : PyLong_FromLongLong(spots);
}

PyMethodDef equity_methods[] = {
    METHOD(boards), FAST_METHOD(usual_cards), METHOD(count_small), METHOD(enumerate),
    METHOD(sample), METHOD(equities),         METHOD(equal_rows),  {0},
};
