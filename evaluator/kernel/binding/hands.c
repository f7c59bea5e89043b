// Rating one hand, an array of them, or all there are.
#include "binding.h"

FUNCTION(narrow) {
    Setup setup;
    BUFFER wide = {0}, ids = {0};
    if (!PyArg_ParseTuple(args, "O&y*w*", as_setup, &setup, &wide, &ids) ||
        !require(wide.itemsize > 1 && wide.len == ids.len * wide.itemsize, "a byte an id"))
        return NULL;
    WITHOUT_GIL(setup.engine->narrow(wide.buf, wide.itemsize, ids.len, ids.buf));
    return Py_NewRef(Py_None);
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
    int64_t counts[CATEGORIES] = {0};
    WITHOUT_GIL(setup.engine->census(&setup.rules, top, counts));
    return row_of(counts, CATEGORIES, false);
}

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

// Reads a list of strings from item `first` on, into rows of ids that are padded with 255. Stops at
// one that is not plain cards that fit a row, and returns its index.
FUNCTION(read_texts) {
    PyObject *texts;
    Py_ssize_t first, width;
    BUFFER rows = {0};
    if (!PyArg_ParseTuple(args, "O!nnw*", &PyList_Type, &texts, &first, &width, &rows) ||
        !require(first >= 0 && width >= 0 && rows.len == width * PyList_Size(texts),
                 "a row for each text"))
        return NULL;
    for (; first < Py_SIZE(texts); first++) {
        CardId *row = (CardId *)rows.buf + first * width;
        int count = ids_of_text(PyList_GetItem(texts, first), row, width); // -1 unless a string
        if (count < 0)
            break;
        while (count < width)
            row[count++] = 255;
    }
    PyErr_Clear();
    return PyLong_FromSsize_t(first);
}

PyMethodDef hand_methods[] = {
    METHOD(narrow),
    METHOD(rate),
    METHOD(census),
    METHOD(read_texts),
    {"rate_one", (PyCFunction)(void (*)(void))rate_one, METH_FASTCALL, NULL},
    {0}};
