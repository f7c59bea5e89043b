// Reading and rating many hands, and counting all there are.
#include "cards.h"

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

INLINE void take_items(const char *table, size_t last, size_t item_size, const uint16_t *keys,
                       size_t count, char *restrict found) {
    UNROLL for (size_t i = 0; i < count; i++) {
        size_t key = keys[i] < last ? keys[i] : last;
        memcpy(found + i * item_size, table + key * item_size, item_size);
    }
}

FUNCTION(take) {
    BUFFER table = {0}, keys = {0}, found = {0};
    if (!PyArg_ParseTuple(args, "y*y*w*", &table, &keys, &found))
        return NULL;
    Py_ssize_t size = table.itemsize, count = keys.len / sizeof(uint16_t);
    if (!require(table.len && (size == 1 || size == 4) && found.len == count * size, "room"))
        return NULL;
    size_t last = table.len / size - 1;
    if (size == 1) {
        WITHOUT_GIL(take_items(table.buf, last, 1, keys.buf, count, found.buf));
    } else {
        WITHOUT_GIL(take_items(table.buf, last, 4, keys.buf, count, found.buf));
    }
    return Py_NewRef(Py_None);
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

PyMethodDef array_methods[] = {METHOD(narrow), METHOD(rate),       METHOD(take),
                               METHOD(census), METHOD(read_texts), {0}};
