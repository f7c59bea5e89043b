// Counting and sampling deals.
#include "binding.h"

// The seats point into bytes objects, which the call's arguments keep alive.
static int as_spot(PyObject *tuple, Spot *spot) {
    PyObject *seats;
    if (!PyArg_ParseTuple(tuple, "KKO!", &spot->board, &spot->deck, &PyTuple_Type, &seats))
        return false;
    for (int p = 0; p < PyTuple_Size(seats) && p < MAX_PLAYERS; p++) {
        Seat *seat = &spot->seats[p];
        Py_ssize_t holdings, weights;
        if (!PyArg_ParseTuple(PyTuple_GetItem(seats, p), "y#y#iK", &seat->holdings, &holdings,
                              &seat->weights, &weights, &seat->unknown, &seat->pool))
            return false;
        seat->count = holdings / sizeof(Mask);
        if (!require(holdings == weights && seat->count && seat->count < 1 << 15, "holdings"))
            return false;
    }
    return true;
}

static PyObject *table_of_outcomes(const Spot *spot, Outcomes outcomes) {
    int players = spot->rules.shape.players;
    return table_of(outcomes, players, outcome_count(&spot->rules), MAX_OUTCOMES, true);
}

FUNCTION(boards) {
    unsigned long long known, deck;
    int draws;
    const uint8_t *suits;
    Py_ssize_t suit_count;
    if (!PyArg_ParseTuple(args, "KKiy#", &known, &deck, &draws, &suits, &suit_count) ||
        !require(suit_count == 4 && draws >= 0 && draws + count_ones(known) <= MAX_BOARD,
                 "a board"))
        return NULL;
    size_t room = 1;
    for (int drawn = 0; drawn < draws; drawn++)
        room = room * (count_ones(deck) - drawn) / (drawn + 1);
    PyObject *listed = PyBytes_FromStringAndSize(NULL, room * sizeof(Board));
    if (!listed)
        return NULL;
    Board *list = (Board *)PyBytes_AsString(listed);
    size_t count;
    WITHOUT_GIL(count = list_boards(known, deck, draws, suits, list));
    return Py_BuildValue("Nn", listed, (Py_ssize_t)count);
}

FUNCTION(count_known) {
    Setup setup;
    Spot spot;
    if (!PyArg_ParseTuple(args, "O&O&", as_setup, &setup, as_spot, &spot))
        return NULL;
    spot.rules = setup.rules;
    Outcomes outcomes = {0};
    WITHOUT_GIL(count_at_once(setup.engine, &spot, outcomes));
    return table_of_outcomes(&spot, outcomes);
}

FUNCTION(enumerate) {
    Setup setup;
    Spot spot;
    BUFFER list = {0}, by_hand = {0};
    int sweep, done;
    if (!PyArg_ParseTuple(args, "O&O&y*pw*", as_setup, &setup, as_spot, &spot, &list, &sweep,
                          &by_hand) ||
        !require(!by_hand.len || by_hand.len == sizeof(ByHand), "room"))
        return NULL;
    spot.rules = setup.rules;
    Outcomes outcomes = {0};
    size_t count = list.len / sizeof(Board);
    WITHOUT_GIL(done = sweep ? setup.engine->sweep(&spot, list.buf, count, outcomes,
                                                   by_hand.len ? by_hand.buf : NULL)
                             : setup.engine->enumerate(&spot, list.buf, count, outcomes));
    return done ? table_of_outcomes(&spot, outcomes) : PyErr_NoMemory();
}

FUNCTION(sample) {
    Setup setup;
    Spot spot;
    BUFFER by_hand = {0};
    unsigned long long seed, stream, trials;
    int steered;
    if (!PyArg_ParseTuple(args, "O&O&KKKpw*", as_setup, &setup, as_spot, &spot, &seed, &stream,
                          &trials, &steered, &by_hand) ||
        !require(!by_hand.len || by_hand.len / sizeof(ByHand) == setup.rules.shape.players, "room"))
        return NULL;
    spot.rules = setup.rules;
    Outcomes sums = {0}, squares = {0};
    WITHOUT_GIL(setup.engine->sample(&spot, seed, stream, trials, steered ? STEERED : FAIR, sums,
                                     squares, by_hand.len ? by_hand.buf : NULL));
    return Py_BuildValue("NN", table_of_outcomes(&spot, sums), table_of_outcomes(&spot, squares));
}

FUNCTION(equities) {
    Setup setup;
    Spot spot;
    Rows rows;
    BUFFER cards = {0}, divisors = {0}, shares = {0};
    if (!PyArg_ParseTuple(args, "O&O&y*iI(KKK)y*w*", as_setup, &setup, as_spot, &spot, &cards,
                          &rows.players, &rows.streets, &rows.trials, &rows.seed, &rows.first,
                          &divisors, &shares))
        return NULL;
    spot.rules = setup.rules;
    rows.cards = cards.buf;
    rows.divisors = divisors.buf;
    rows.shares = shares.buf;
    rows.count = cards.len / (rows.players * spot.rules.shape.own + MAX_BOARD);
    if (!require(shares.len / sizeof(double) == rows.count * rows.players, "room") ||
        !require(divisors.len / sizeof(double) == (size_t)outcome_count(&spot.rules), "divisors"))
        return NULL;
    bool done;
    WITHOUT_GIL(done = share_rows(setup.engine, &spot, &rows));
    return done ? Py_NewRef(Py_None) : PyErr_NoMemory();
}

PyMethodDef equity_methods[] = {METHOD(boards), METHOD(count_known), METHOD(enumerate),
                                METHOD(sample), METHOD(equities),    {0}};
