// The only C that knows Python. Its one caller is __init__.py, and it keeps nothing between calls.
#define Py_LIMITED_API 0x030B0000
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "kernel.h"

#define BUFFER __attribute__((cleanup(PyBuffer_Release))) Py_buffer // released on any return
#define FUNCTION(name) static PyObject *name(PyObject *Py_UNUSED(module), PyObject *args)
#define WITHOUT_GIL(call)                                                                          \
    Py_BEGIN_ALLOW_THREADS call;                                                                   \
    Py_END_ALLOW_THREADS

// ---- Arguments

static bool require(bool holds, const char *what) {
    if (!holds)
        PyErr_Format(PyExc_ValueError, "the kernel needs %s", what);
    return holds;
}

// The first argument of every call. Python holds it as bytes that it never looks into.
typedef struct {
    const Engine *engine;
    Rules rules;
} Setup;

FUNCTION(make_setup) {
    const Engine *engines[4];
    Rules rules = {0};
    Shape *shape = &rules.shape;
    const uint8_t *places, *shifts;
    Py_ssize_t place_count, shift_count;
    int engine, exactly_two;
    if (!PyArg_ParseTuple(args, "iy#y#HHHbbbp", &engine, &places, &place_count, &shifts,
                          &shift_count, &rules.wheel, &rules.wheel_top, &rules.first_card,
                          &shape->own, &shape->board, &shape->players, &exactly_two) ||
        !require(engine >= 0 && engine < find_engines(engines), "an engine that this CPU has") ||
        !require(place_count == CATEGORIES && shift_count == CATEGORIES, "nine categories") ||
        !require(can_deal(&rules), "a round that the deck can deal"))
        return NULL;
    shape->exactly_two = exactly_two;
    for (int category = PAIR; category < CATEGORIES; category++) {
        int tier = (places[category] - 1) & 7; // high cards share the tier of pairs
        rules.tier[category] = tier << 13;
        rules.scale[tier] = 1 << shifts[category];
    }
    return PyBytes_FromStringAndSize((char *)&(Setup){engines[engine], rules}, sizeof(Setup));
}

static int as_setup(PyObject *packed, Setup *setup) {
    return require(PyBytes_Size(packed) == sizeof *setup, "a setup") &&
           memcpy(setup, PyBytes_AsString(packed), sizeof *setup);
}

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

// A list of doubles, or of 64-bit integers.
static PyObject *row_of(const void *cells, int count, bool doubles) {
    PyObject *row = PyList_New(count);
    for (int i = 0; row && i < count; i++) {
        PyObject *cell = doubles ? PyFloat_FromDouble(((const double *)cells)[i])
                                 : PyLong_FromLongLong(((const int64_t *)cells)[i]);
        if (!cell || PyList_SetItem(row, i, cell))
            Py_CLEAR(row);
    }
    return row;
}

// A list of such rows, which lie `stride` cells apart.
static PyObject *table_of(const void *cells, int rows, int columns, int stride, bool doubles) {
    PyObject *table = PyList_New(rows);
    for (int i = 0; table && i < rows; i++) {
        PyObject *row = row_of((const int64_t *)cells + i * stride, columns, doubles);
        if (!row || PyList_SetItem(table, i, row))
            Py_CLEAR(table);
    }
    return table;
}

// ---- Files

static int as_layout(PyObject *tuple, Layout *layout) {
    Text order, fields, ignored;
    if (!PyArg_ParseTuple(tuple, "y#Kbby#y#", &order.start, &order.length, &layout->edges,
                          &layout->field_count, &layout->delimiter, &fields.start, &fields.length,
                          &ignored.start, &ignored.length))
        return false;
    for (int i = 0; i < order.length && i < DECK_SIZE; i++)
        layout->order[i] = order.start[i] % DECK_SIZE;
    memcpy(layout->fields, fields.start, fields.length < DECK_SIZE ? fields.length : DECK_SIZE);
    for (int i = 0; i < ignored.length; i++)
        layout->ignored[ignored.start[i] >> 3 & 15] |= 1 << (ignored.start[i] & 7);
    return true;
}

static int as_leave(PyObject *tuple, Reader *r) {
    return PyArg_ParseTuple(tuple, "pppppy#y#", &r->takes_rounds, &r->counts_skipped,
                            &r->counts_bad, &r->counts_shared, &r->strict, &r->header.start,
                            &r->header.length, &r->telltales.start, &r->telltales.length);
}

static PyObject *from_totals(const Totals *totals, int players) {
    PyObject *places =
        table_of(totals->places, totals->breakdown * players, CATEGORIES, CATEGORIES, false);
    return Py_BuildValue("NN", row_of(totals->wins, players, false), places);
}

// Reads a block, or if that is empty, a stretch. With no room for line numbers, scores that too.
FUNCTION(read_rounds) {
    Setup setup;
    Reader reader = {0};
    Totals totals = {0};
    Stretch stretch;
    BUFFER block = {0}, cards = {0}, numbers = {0};
    if (!PyArg_ParseTuple(args, "O&y*(LLL)w*w*LO&O&p", as_setup, &setup, &block, &stretch.file,
                          &stretch.start, &stretch.stop, &cards, &numbers, &reader.line, as_layout,
                          &reader.layout, as_leave, &reader, &totals.breakdown))
        return NULL;
    reader.rules = setup.rules;
    reader.rounds = (Rounds){cards.buf, cards.len / cards_in_round(setup.rules.shape), 0};
    reader.numbers = numbers.len ? numbers.buf : NULL;
    if (!require(!numbers.len || numbers.len / sizeof(int64_t) >= reader.rounds.stride, "room"))
        return NULL;
    const uint8_t *text = block.buf;
    long long taken;
    WITHOUT_GIL(taken = block.len ? setup.engine->read(&reader, text, text + block.len) - text
                                  : read_stretch(setup.engine, &reader, stretch,
                                                 numbers.len ? NULL : &totals));
    PyObject *scored =
        totals.rounds ? from_totals(&totals, setup.rules.shape.players) : Py_NewRef(Py_None);
    return Py_BuildValue("LLLLLLLN", taken, (long long)(reader.rounds.count + totals.rounds),
                         reader.line, reader.skipped, reader.bad, reader.shared, reader.even_lines,
                         scored);
}

FUNCTION(score_rounds) {
    Setup setup;
    Totals totals = {0};
    BUFFER cards = {0}, ratings = {0};
    Py_ssize_t count;
    if (!PyArg_ParseTuple(args, "O&y*npw*", as_setup, &setup, &cards, &count, &totals.breakdown,
                          &ratings))
        return NULL;
    Rounds rounds = {cards.buf, cards.len / cards_in_round(setup.rules.shape), count};
    int players = setup.rules.shape.players;
    int16_t *rated = ratings.len ? ratings.buf : NULL;
    if (!require(rounds.count <= rounds.stride && (!rated || ratings.len == 2 * players * count),
                 "room"))
        return NULL;
    WITHOUT_GIL(setup.engine->score(&setup.rules, rounds, &totals, rated));
    return from_totals(&totals, players);
}

FUNCTION(deal) {
    Setup setup;
    BUFFER text = {0};
    unsigned long long seed, first;
    if (!PyArg_ParseTuple(args, "O&KKw*", as_setup, &setup, &seed, &first, &text))
        return NULL;
    size_t rounds = text.len / (3 * cards_in_round(setup.rules.shape));
    WITHOUT_GIL(deal_rounds(&setup.rules, seed, first, rounds, text.buf));
    Py_RETURN_NONE;
}

// ---- Arrays and counts

FUNCTION(narrow) {
    Setup setup;
    BUFFER wide = {0}, ids = {0};
    if (!PyArg_ParseTuple(args, "O&y*w*", as_setup, &setup, &wide, &ids) ||
        !require(wide.itemsize > 1 && wide.len == ids.len * wide.itemsize, "a byte an id"))
        return NULL;
    WITHOUT_GIL(setup.engine->narrow(wide.buf, wide.itemsize, ids.len, ids.buf));
    Py_RETURN_NONE;
}

FUNCTION(rate) {
    Setup setup;
    BUFFER rows = {0}, ratings = {0};
    if (!PyArg_ParseTuple(args, "O&y*w*", as_setup, &setup, &rows, &ratings))
        return NULL;
    Py_ssize_t count = ratings.len / sizeof(int16_t);
    if (!require(rows.len == count * cards_in_round(setup.rules.shape), "a row for each rating"))
        return NULL;
    WITHOUT_GIL(count = setup.engine->rate(&setup.rules, rows.buf, count, ratings.buf));
    return PyLong_FromSsize_t(count);
}

FUNCTION(census) {
    Setup setup;
    CardId top;
    if (!PyArg_ParseTuple(args, "O&b", as_setup, &setup, &top) ||
        !require(top < DECK_SIZE && setup.rules.shape.own >= 5, "a card and a whole hand"))
        return NULL;
    int64_t places[CATEGORIES] = {0};
    WITHOUT_GIL(setup.engine->census(&setup.rules, top, places));
    return row_of(places, CATEGORIES, false);
}

// ---- Equity

static PyObject *table_of_outcomes(const Spot *spot, Outcomes outcomes) {
    int players = spot->rules.shape.players;
    return table_of(outcomes, players, players + 1, MAX_PLAYERS + 1, true);
}

FUNCTION(boards) {
    unsigned long long known, deck;
    int draws, merged;
    const uint8_t *suits;
    Py_ssize_t suit_count;
    if (!PyArg_ParseTuple(args, "KKipy#", &known, &deck, &draws, &merged, &suits, &suit_count) ||
        !require(suit_count == 4 && draws >= 0 && draws + count_ones(known) <= MAX_BOARD,
                 "a board"))
        return NULL;
    size_t room = 1;
    for (int drawn = 0; drawn < draws; drawn++)
        room = room * (count_ones(deck) - drawn) / (drawn + 1);
    room = merged ? MERGED_BOARDS : room;
    PyObject *listed = PyBytes_FromStringAndSize(NULL, room * sizeof(Board));
    if (!listed)
        return NULL;
    Board *list = (Board *)PyBytes_AsString(listed);
    size_t count;
    WITHOUT_GIL(count = merged ? merge_boards(deck, suits, list)
                               : list_boards(known, deck, draws, suits, list));
    return Py_BuildValue("Nn", listed, (Py_ssize_t)count);
}

FUNCTION(enumerate) {
    Setup setup;
    Spot spot;
    BUFFER list = {0};
    int sweep, done;
    if (!PyArg_ParseTuple(args, "O&O&y*p", as_setup, &setup, as_spot, &spot, &list, &sweep))
        return NULL;
    spot.rules = setup.rules;
    Outcomes outcomes = {0};
    WITHOUT_GIL(done = (sweep ? setup.engine->sweep : setup.engine->enumerate)(
                    &spot, list.buf, list.len / sizeof(Board), outcomes));
    return done ? table_of_outcomes(&spot, outcomes) : PyErr_NoMemory();
}

FUNCTION(sample) {
    Setup setup;
    Spot spot;
    unsigned long long seed, stream, trials;
    int steered;
    if (!PyArg_ParseTuple(args, "O&O&KKKp", as_setup, &setup, as_spot, &spot, &seed, &stream,
                          &trials, &steered))
        return NULL;
    spot.rules = setup.rules;
    Outcomes sums = {0}, squares = {0};
    WITHOUT_GIL(setup.engine->sample(&spot, seed, stream, trials, steered, sums, squares));
    return Py_BuildValue("NN", table_of_outcomes(&spot, sums), table_of_outcomes(&spot, squares));
}

// ---- Single hands

static int ids_of_text(PyObject *text, CardId *cards, int room) {
    Py_ssize_t length;
    const char *bytes = PyUnicode_AsUTF8AndSize(text, &length);
    return bytes ? read_cards((const uint8_t *)bytes, length, cards, room) : -1;
}

// Returns the number of cards, or -1, perhaps with an error set, to decline.
static int ids_of(PyObject *given, CardId *cards, int room) {
    if (PyUnicode_CheckExact(given))
        return ids_of_text(given, cards, room);
    bool is_list = PyList_CheckExact(given);
    if (!is_list && !PyTuple_CheckExact(given))
        return given == Py_None ? 0 : -1;
    Py_ssize_t count = Py_SIZE(given);
    for (int i = 0; i < count && count <= room; i++) {
        PyObject *item = is_list ? PyList_GetItem(given, i) : PyTuple_GetItem(given, i);
        if (PyLong_CheckExact(item)) {
            size_t id = PyLong_AsSsize_t(item);
            if (id >= DECK_SIZE)
                return -1;
            cards[i] = id;
        } else if (!PyUnicode_CheckExact(item) || ids_of_text(item, cards + i, 1) != 1) {
            return -1;
        }
    }
    return count <= room ? count : -1;
}

// The hand's rating, or None if it is unusual or wrong. Bit 6 * own + board of the sizes is set if
// so many cards are a hand. Parsing a tuple of arguments would cost more than the scoring.
static PyObject *rate_one(PyObject *Py_UNUSED(module), PyObject *const *args, Py_ssize_t count) {
    Setup setup;
    if (!require(count == 4, "four arguments") || !as_setup(args[0], &setup))
        return NULL;
    CardId cards[MAX_OWN + MAX_BOARD];
    int own = ids_of(args[2], cards, MAX_OWN);
    int board = own < 0 ? -1 : ids_of(args[3], cards + own, MAX_BOARD);
    bool sound = board >= 0 && PyLong_AsUnsignedLongLongMask(args[1]) >> (6 * own + board) & 1;
    uint64_t taken = ((uint64_t)1 << setup.rules.first_card) - 1;
    for (int i = 0; sound && i < own + board; taken |= (uint64_t)1 << cards[i++])
        sound = !(taken >> cards[i] & 1);
    PyErr_Clear();
    return sound ? PyLong_FromLong(rate_hand(&setup.rules, own, board, cards)) : Py_NewRef(Py_None);
}

// ---- The module

static PyObject *engine_names(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args)) {
    const Engine *engines[4];
    const char *names[3] = {0};
    for (int i = find_engines(engines); i--;)
        names[i] = engines[i]->name;
    return Py_BuildValue("zzz", names[0], names[1], names[2]);
}

static PyMethodDef methods[] = {
    {"engines", engine_names, METH_NOARGS, NULL},
    {"setup", make_setup, METH_VARARGS, NULL},
    {"read", read_rounds, METH_VARARGS, NULL},
    {"score", score_rounds, METH_VARARGS, NULL},
    {"deal", deal, METH_VARARGS, NULL},
    {"narrow", narrow, METH_VARARGS, NULL},
    {"rate", rate, METH_VARARGS, NULL},
    {"census", census, METH_VARARGS, NULL},
    {"boards", boards, METH_VARARGS, NULL},
    {"enumerate", enumerate, METH_VARARGS, NULL},
    {"sample", sample, METH_VARARGS, NULL},
    {"rate_one", (PyCFunction)(void (*)(void))rate_one, METH_FASTCALL, NULL},
    {0},
};

PyMODINIT_FUNC PyInit__native(void) {
    static PyModuleDef module = {PyModuleDef_HEAD_INIT, .m_name = "evaluator.kernel._native",
                                 .m_size = -1, .m_methods = methods};
    PyObject *made = PyModule_Create(&module);
    if (made && (PyModule_AddIntConstant(made, "BOARD_BYTES", sizeof(Board)) ||
                 PyModule_AddIntMacro(made, MAX_FIELDS)))
        Py_CLEAR(made);
    return made;
}
