// Joins columns into lines of text, as `joined` in cli/cells.py does.
#include "binding.h"

enum { MAX_CELLS = 512, DIGITS = 20 };

// The Cell of cli/cells.py, in one of its four forms:
//
//     numbers   `texts` is None, and `keys` has a 64-bit number for each row
//     fixed     `texts` is the bytes for every row
//     listed    `texts` is a list by row, and `keys` is empty
//     table     `texts` is a list by key, whose entries are None until `spell` has made them
typedef struct {
    Py_buffer keys;
    PyObject *texts, *spell;
} Cell;

typedef struct {
    char *start;
    size_t length, room;
} Output;

INLINE bool append(Output *out, const char *text, size_t length) {
    if (RARELY(out->length + length > out->room)) {
        char *grown = PyMem_Realloc(out->start, out->room = 2 * (out->length + length));
        if (!grown)
            return PyErr_NoMemory();
        out->start = grown;
    }
    if (length)
        memcpy(out->start + out->length, text, length);
    out->length += length;
    return true;
}

INLINE bool append_number(Output *out, uint64_t number) {
    char digits[DIGITS], *first = digits + DIGITS;
    for (; number; number /= 10)
        *--first = '0' + number % 10;
    return append(out, first, digits + DIGITS - first);
}

// The index of a row's text in the cell's list. With no keys, the list has a text for each row.
// A signed rating is read as unsigned, so -1 wraps round to the last of a table's 65,536 entries,
// as it does in Python. `spell` is given the signed value again.
INLINE Py_ssize_t key_of(const Cell *cell, Py_ssize_t row) {
    if (!cell->keys.len)
        return row;
    if (cell->keys.itemsize == 1)
        return ((uint8_t *)cell->keys.buf)[row];
    return ((uint16_t *)cell->keys.buf)[row];
}

INLINE bool append_cell(Output *out, const Cell *cell, Py_ssize_t row) {
    if (cell->texts == Py_None)
        return append_number(out, ((uint64_t *)cell->keys.buf)[row]);
    if (PyBytes_CheckExact(cell->texts))
        return append(out, PyBytes_AsString(cell->texts), Py_SIZE(cell->texts));
    Py_ssize_t key = key_of(cell, row);
    PyObject *text = PyList_GetItem(cell->texts, key);
    if (RARELY(text == Py_None)) { // each text is spelled the first time that it is needed
        text = PyObject_CallFunction(cell->spell, "h", (int16_t)key);
        if (!text || PyList_SetItem(cell->texts, key, text))
            return false;
    }
    char *bytes;
    Py_ssize_t length;
    return text && !PyBytes_AsStringAndSize(text, &bytes, &length) && append(out, bytes, length);
}

static bool has_keys_for(const Cell *cell, Py_ssize_t rows) {
    if (cell->texts == Py_None)
        return cell->keys.len == (Py_ssize_t)sizeof(uint64_t) * rows;
    return !cell->keys.len || cell->keys.len == cell->keys.itemsize * rows;
}

FUNCTION(join) {
    Py_ssize_t rows;
    PyObject *given;
    if (!PyArg_ParseTuple(args, "nO!", &rows, &PyList_Type, &given) ||
        !require(Py_SIZE(given) <= MAX_CELLS, "fewer cells"))
        return NULL;
    Cell cells[MAX_CELLS];
    int count = 0; // of the cells whose buffers are held
    bool ok = true;
    while (ok && count < Py_SIZE(given)) {
        Cell *cell = &cells[count];
        ok = PyArg_ParseTuple(PyList_GetItem(given, count), "y*OO", &cell->keys, &cell->texts,
                              &cell->spell);
        if (ok) {
            count++;
            ok = require(has_keys_for(cell, rows), "a key for each row");
        }
    }
    Output out = {0};
    for (Py_ssize_t row = 0; ok && row < rows; row++)
        for (int c = 0; ok && c < count; c++)
            ok = append_cell(&out, &cells[c], row);
    PyObject *text = ok ? PyUnicode_DecodeUTF8(out.start, out.length, NULL) : NULL;
    PyMem_Free(out.start);
    for (int c = 0; c < count; c++)
        PyBuffer_Release(&cells[c].keys);
    return text;
}

PyMethodDef text_methods[] = {METHOD(join), {0}};
