// The only C that knows Python. Its callers are this package's own modules, except for `score`.
#define Py_LIMITED_API 0x030B0000
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "kernel.h"

#define WITHOUT_GIL(statement)                                                                     \
    do {                                                                                           \
        PyThreadState *state = PyEval_SaveThread();                                                \
        statement;                                                                                 \
        PyEval_RestoreThread(state);                                                               \
    } while (0)

static const Engine *engines[4];

// ---- Arguments

static bool require(bool holds, const char *what) {
    if (!holds)
        PyErr_Format(PyExc_ValueError, "the kernel needs %s", what);
    return holds;
}

static int as_engine(PyObject *name, const Engine **engine) {
    for (int i = 0; PyUnicode_Check(name) && (*engine = engines[i]); i++)
        if (!PyUnicode_CompareWithASCIIString(name, (*engine)->name))
            return true;
    return require(false, "an engine that this CPU has");
}

static int as_rules(PyObject *packed, Rules *rules) {
    if (!require(PyBytes_Size(packed) == sizeof *rules, "packed rules"))
        return false;
    memcpy(rules, PyBytes_AsString(packed), sizeof *rules);
    Shape shape = rules->shape;
    return require(shape.own <= MAX_OWN && shape.board <= MAX_BOARD &&
                       shape.own + shape.board >= 5 && shape.players >= 1 &&
                       shape.players <= MAX_PLAYERS &&
                       cards_in_round(shape) + rules->first_card <= DECK_SIZE,
                   "a round that the deck can deal");
}

// The totals lie in a bytearray, which the caller's view of it keeps from moving.
static int as_scan(PyObject *tuple, Scan *scan) {
    PyObject *totals;
    *scan = (Scan){0};
    if (!PyArg_ParseTuple(tuple, "O&ppY", as_rules, &scan->rules, &scan->allow_shared,
                          &scan->breakdown, &totals))
        return false;
    scan->totals = (Totals *)PyByteArray_AsString(totals);
    return require(PyByteArray_Size(totals) == sizeof(Totals), "room for the totals");
}

// The seats point into bytes objects, which the call's arguments keep alive.
static int as_spot(PyObject *tuple, Spot *spot) {
    PyObject *seats;
    if (!PyArg_ParseTuple(tuple, "O&KKO!", as_rules, &spot->rules, &spot->board, &spot->deck,
                          &PyTuple_Type, &seats) ||
        !require(PyTuple_Size(seats) == spot->rules.shape.players, "a seat for each player"))
        return false;
    for (int p = 0; p < spot->rules.shape.players; p++) {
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

static PyObject *copy_of(const void *data, size_t size) {
    return PyBytes_FromStringAndSize(data, size);
}

// ---- Files

static PyObject *scan_block(PyObject *Py_UNUSED(module), PyObject *args) {
    const Engine *engine;
    Scan scan;
    Py_buffer block, each;
    if (!PyArg_ParseTuple(args, "O&O&y*w*", as_engine, &engine, as_scan, &scan, &block, &each))
        return NULL;
    const uint8_t *text = block.buf, *end = text + block.len, *stop = NULL;
    Shape shape = scan.rules.shape;
    Py_ssize_t most_rows = block.len / (2 * cards_in_round(shape));
    scan.each = each.len ? each.buf : NULL;
    if (require(block.len && (end[-1] == '\n' || end[-1] == '\r'), "whole lines") &&
        require(!each.len || each.len >= most_rows * (shape.players + 1) * 8, "room for rows"))
        WITHOUT_GIL(stop = engine->scan(&scan, text, end));
    PyBuffer_Release(&block);
    PyBuffer_Release(&each);
    return stop ? PyLong_FromSsize_t(stop - text) : NULL;
}

static PyObject *scan_range(PyObject *Py_UNUSED(module), PyObject *args) {
    const Engine *engine;
    Scan scan;
    int file;
    long long start, stop;
    if (!PyArg_ParseTuple(args, "O&O&iLL", as_engine, &engine, as_scan, &scan, &file, &start,
                          &stop))
        return NULL;
    WITHOUT_GIL(start = scan_file(engine, &scan, file, start, stop));
    return PyLong_FromLongLong(start);
}

static PyObject *deal(PyObject *Py_UNUSED(module), PyObject *args) {
    Rules rules;
    unsigned long long seed, first;
    int rounds;
    if (!PyArg_ParseTuple(args, "O&KKi", as_rules, &rules, &seed, &first, &rounds))
        return NULL;
    PyObject *text = copy_of(NULL, (size_t)rounds * 3 * cards_in_round(rules.shape));
    if (text) {
        uint8_t *bytes = (uint8_t *)PyBytes_AsString(text);
        WITHOUT_GIL(deal_rounds(&rules, seed, first, rounds, bytes));
    }
    return text;
}

// ---- Arrays and counts

static PyObject *narrow(PyObject *Py_UNUSED(module), PyObject *args) {
    const Engine *engine;
    Py_buffer wide, ids;
    if (!PyArg_ParseTuple(args, "O&y*w*", as_engine, &engine, &wide, &ids))
        return NULL;
    bool fits = require(wide.itemsize > 1 && wide.len == ids.len * wide.itemsize, "a byte an id");
    if (fits)
        WITHOUT_GIL(engine->narrow(wide.buf, wide.itemsize, ids.len, ids.buf));
    PyBuffer_Release(&wide);
    PyBuffer_Release(&ids);
    return fits ? Py_NewRef(Py_None) : NULL;
}

static PyObject *rate(PyObject *Py_UNUSED(module), PyObject *args) {
    const Engine *engine;
    Rules rules;
    Py_buffer rows, ratings;
    if (!PyArg_ParseTuple(args, "O&O&y*w*", as_engine, &engine, as_rules, &rules, &rows, &ratings))
        return NULL;
    Py_ssize_t count = ratings.len / sizeof(int16_t), rated = -1;
    if (require(rules.shape.players == 1 && rows.len == count * cards_in_round(rules.shape),
                "a row for each rating"))
        WITHOUT_GIL(rated = engine->rate(&rules, rows.buf, count, ratings.buf));
    PyBuffer_Release(&rows);
    PyBuffer_Release(&ratings);
    return rated < 0 ? NULL : PyLong_FromSsize_t(rated);
}

static PyObject *census(PyObject *Py_UNUSED(module), PyObject *args) {
    const Engine *engine;
    Rules rules;
    CardId top;
    if (!PyArg_ParseTuple(args, "O&O&b", as_engine, &engine, as_rules, &rules, &top) ||
        !require(top < DECK_SIZE && rules.shape.own >= 5, "a card and a whole hand"))
        return NULL;
    int64_t places[CATEGORIES] = {0};
    WITHOUT_GIL(engine->census(&rules, top, places));
    return copy_of(places, sizeof places);
}

// ---- Equity

static PyObject *boards(PyObject *Py_UNUSED(module), PyObject *args) {
    unsigned long long known, deck;
    int draws, merged;
    const uint8_t *suits;
    Py_ssize_t suit_count;
    if (!PyArg_ParseTuple(args, "KKipy#", &known, &deck, &draws, &merged, &suits, &suit_count) ||
        !require(suit_count == 4 && draws >= 0 && draws + __builtin_popcountll(known) <= MAX_BOARD,
                 "a board"))
        return NULL;
    size_t room = 1;
    for (int drawn = 0; drawn < draws; drawn++)
        room = room * (__builtin_popcountll(deck) - drawn) / (drawn + 1);
    room = merged ? MERGED_BOARDS : room;
    PyObject *listed = PyByteArray_FromStringAndSize(NULL, room * sizeof(Board));
    if (!listed)
        return NULL;
    Board *list = (Board *)PyByteArray_AsString(listed);
    size_t count;
    WITHOUT_GIL(count = merged ? merge_boards(deck, suits, list)
                               : list_boards(known, deck, draws, suits, list));
    return Py_BuildValue("Nn", listed, (Py_ssize_t)count);
}

static PyObject *enumerate(PyObject *Py_UNUSED(module), PyObject *args) {
    const Engine *engine;
    Spot spot;
    Py_buffer list;
    int sweep;
    if (!PyArg_ParseTuple(args, "O&O&y*p", as_engine, &engine, as_spot, &spot, &list, &sweep))
        return NULL;
    Outcomes outcomes = {0};
    bool done;
    WITHOUT_GIL(done = (sweep ? engine->sweep : engine->enumerate)(
                    &spot, list.buf, list.len / sizeof(Board), outcomes));
    PyBuffer_Release(&list);
    return done ? copy_of(outcomes, sizeof outcomes) : PyErr_NoMemory();
}

static PyObject *sample(PyObject *Py_UNUSED(module), PyObject *args) {
    const Engine *engine;
    Spot spot;
    unsigned long long seed, stream, trials;
    int steered;
    if (!PyArg_ParseTuple(args, "O&O&KKKp", as_engine, &engine, as_spot, &spot, &seed, &stream,
                          &trials, &steered))
        return NULL;
    Outcomes outcomes = {0}, squares = {0};
    WITHOUT_GIL(engine->sample(&spot, seed, stream, trials, steered, outcomes, squares));
    return Py_BuildValue("NN", copy_of(outcomes, sizeof outcomes),
                         copy_of(squares, sizeof squares));
}

// ---- Single hands
//
// A Python wrapper would cost more than the scoring, so `evaluator.score` is this function.
// All that is unusual or wrong goes to the Python one, which also makes each Score, once.

typedef struct {
    Rules rules;
    unsigned long long sizes;  // bit 6 * own + board is set if so many cards are a hand
    PyObject *scores[1 << 16]; // those met so far, by rating
} Game;

static PyObject *python_score, *describe_game;
static PyObject *games; // name -> a Game, which is never freed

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

static Game *game_named(PyObject *name) {
    PyObject *kept = PyDict_GetItemWithError(games, name);
    if (kept || PyErr_Occurred())
        return kept ? PyCapsule_GetPointer(kept, NULL) : NULL;
    PyObject *described = PyObject_CallFunctionObjArgs(describe_game, name, NULL);
    Game *game = described ? PyMem_Calloc(1, sizeof *game) : NULL;
    if (!game || !PyArg_ParseTuple(described, "O&K", as_rules, &game->rules, &game->sizes) ||
        !(kept = PyCapsule_New(game, NULL, NULL)) || PyDict_SetItem(games, name, kept)) {
        PyMem_Free(game);
        game = NULL;
    }
    Py_XDECREF(described);
    Py_XDECREF(kept);
    return game;
}

// Where the hand's Score is kept, or null to decline.
static PyObject **score_slot(PyObject *own_cards, PyObject *board_cards, PyObject *name) {
    CardId cards[MAX_OWN + MAX_BOARD];
    Game *game = game_named(name);
    int own = game ? ids_of(own_cards, cards, MAX_OWN) : -1;
    int board = own < 0 ? -1 : ids_of(board_cards, cards + own, MAX_BOARD);
    if (board < 0 || !(game->sizes >> (6 * own + board) & 1))
        return NULL;
    uint64_t taken = ((uint64_t)1 << game->rules.first_card) - 1, clashes = 0;
    for (int i = 0; i < own + board; i++) {
        clashes |= taken & (uint64_t)1 << cards[i];
        taken |= (uint64_t)1 << cards[i];
    }
    return clashes ? NULL : &game->scores[(uint16_t)rate_hand(&game->rules, own, board, cards)];
}

static PyObject *score_slowly(PyObject *const *args, Py_ssize_t count, PyObject *names) {
    PyObject *positional = PyTuple_New(count), *keywords = PyDict_New(), *result = NULL;
    bool ready = positional && keywords;
    for (Py_ssize_t i = 0; ready && i < count; i++)
        PyTuple_SetItem(positional, i, Py_NewRef(args[i]));
    for (Py_ssize_t i = 0; ready && names && i < Py_SIZE(names); i++)
        ready = !PyDict_SetItem(keywords, PyTuple_GetItem(names, i), args[count + i]);
    if (ready)
        result = PyObject_Call(python_score, positional, keywords);
    Py_XDECREF(positional);
    Py_XDECREF(keywords);
    return result;
}

static PyObject *score(PyObject *Py_UNUSED(module), PyObject *const *args, Py_ssize_t count,
                       PyObject *names) {
    PyObject *board = count == 2 ? args[1] : Py_None, *game = Py_None;
    bool usual = count == 1 || count == 2;
    for (Py_ssize_t i = 0; names && i < Py_SIZE(names); i++) {
        PyObject *name = PyTuple_GetItem(names, i);
        if (!PyUnicode_CompareWithASCIIString(name, "game"))
            game = args[count + i];
        else if (count == 1 && !PyUnicode_CompareWithASCIIString(name, "board"))
            board = args[count + i];
        else
            usual = false;
    }
    PyObject **slot = usual ? score_slot(args[0], board, game) : NULL;
    if (slot && *slot)
        return Py_NewRef(*slot);

    if (PyErr_Occurred() && !PyErr_ExceptionMatches(PyExc_Exception))
        return NULL;
    PyErr_Clear();
    PyObject *result = score_slowly(args, count, names);
    if (slot && !*slot)
        *slot = Py_XNewRef(result);
    return result;
}

static PyObject *bind_score(PyObject *module, PyObject *args) {
    if (!PyArg_ParseTuple(args, "OO", &python_score, &describe_game) || !(games = PyDict_New()))
        return NULL;
    Py_INCREF(python_score);
    Py_INCREF(describe_game);
    return PyObject_GetAttrString(module, "score");
}

// ---- The module

static PyObject *engine_names(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args)) {
    PyObject *names = PyList_New(0);
    for (int i = 0; names && engines[i]; i++) {
        PyObject *name = PyUnicode_FromString(engines[i]->name);
        if (!name || PyList_Append(names, name))
            Py_CLEAR(names);
        Py_XDECREF(name);
    }
    return names;
}

static PyMethodDef methods[] = {
    {"engines", engine_names, METH_NOARGS, NULL},
    {"scan_block", scan_block, METH_VARARGS, NULL},
    {"scan_range", scan_range, METH_VARARGS, NULL},
    {"deal", deal, METH_VARARGS, NULL},
    {"narrow", narrow, METH_VARARGS, NULL},
    {"rate", rate, METH_VARARGS, NULL},
    {"census", census, METH_VARARGS, NULL},
    {"boards", boards, METH_VARARGS, NULL},
    {"enumerate", enumerate, METH_VARARGS, NULL},
    {"sample", sample, METH_VARARGS, NULL},
    {"bind_score", bind_score, METH_VARARGS, NULL},
    {"score", (PyCFunction)(void (*)(void))score, METH_FASTCALL | METH_KEYWORDS,
     "score(cards, board=None, *, game=None)\n--\n\n"
     "The Score of the best five cards that this hand can play."},
    {0},
};

PyMODINIT_FUNC PyInit__native(void) {
    static PyModuleDef module = {PyModuleDef_HEAD_INIT, .m_name = "evaluator.kernel._native",
                                 .m_size = -1, .m_methods = methods};
    find_engines(engines);
    return PyModule_Create(&module);
}
