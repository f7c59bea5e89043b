// Reads a Python argument into card ids, in the forms that are usual. rules/arguments.py reads the
// others, and writes every error.
//
// Each `ids_of` function stores at most `room` ids, and returns how many it stored. To leave the
// argument to Python it returns DECLINED, and may then have set an exception.
#pragma once

#include "binding.h"

enum { DECLINED = -1 };

INLINE int ids_of_text(PyObject *text, CardId *cards, int room) {
    Py_ssize_t length;
    const char *bytes = PyUnicode_AsUTF8AndSize(text, &length);
    return bytes ? read_cards((const uint8_t *)bytes, length, cards, room) : DECLINED;
}

// One item of a list: an int, a card's name, or another type of integer, such as NumPy's.
INLINE bool read_item(PyObject *item, CardId *card) {
    Py_ssize_t id;
    if (PyLong_CheckExact(item)) {
        id = PyLong_AsSsize_t(item);
    } else if (PyUnicode_CheckExact(item)) {
        return ids_of_text(item, card, 1) == 1;
    } else if (PyBool_Check(item)) {
        return false;
    } else {
        Py_INCREF(item); // its `__index__` could take it out of the list
        id = PyLong_AsLong(item);
        // The booleans of array libraries may have `__index__` too, but they are not fractions.
        if ((id == 0 || id == 1) && !PyObject_HasAttrString(item, "denominator"))
            id = DECLINED;
        Py_DECREF(item);
    }
    *card = id;
    return id >= 0 && id < DECK_SIZE;
}

INLINE bool is_list_or_tuple(PyObject *given) {
    return PyList_CheckExact(given) || PyTuple_CheckExact(given);
}

// A borrowed reference. It is null if the list has shrunk.
INLINE PyObject *item_at(PyObject *items, Py_ssize_t i) {
    return PyList_CheckExact(items) ? PyList_GetItem(items, i) : PyTuple_GetItem(items, i);
}

INLINE int ids_of_items(PyObject *items, CardId *cards, int room) {
    Py_ssize_t count = Py_SIZE(items);
    if (count > room)
        return DECLINED;
    for (int i = 0; i < count; i++) {
        PyObject *item = item_at(items, i);
        if (!item || !read_item(item, &cards[i]))
            return DECLINED;
    }
    return count;
}

// Whether a format of the `struct` module is one integer in this machine's byte order.
INLINE bool is_integer_format(const char *format) {
    return format && format[0] && !format[1] && strchr("bBhHiIlLqQ", format[0]);
}

// A negative integer comes out as a large one, which is no card either. It need not be aligned.
INLINE uint64_t unsigned_at(const char *at, Py_ssize_t size) {
    union {
        uint16_t two;
        uint32_t four;
        uint64_t eight;
    } value;
    switch (size) {
    case 1:
        return (uint8_t)*at;
    case 2:
        memcpy(&value, at, 2);
        return value.two;
    case 4:
        memcpy(&value, at, 4);
        return value.four;
    default:
        memcpy(&value, at, 8);
        return value.eight;
    }
}

// One row of integers, such as a NumPy array or an `array.array`.
NOINLINE int ids_of_buffer(PyObject *given, CardId *cards, int room) {
    // Bytes are more likely to be text than ids. A class that is written in Python, such as a
    // masked array, may have items that differ from what its buffer holds.
    bool is_written_in_c = PyType_HasFeature(Py_TYPE(given), Py_TPFLAGS_IMMUTABLETYPE);
    if (PyBytes_Check(given) || !is_written_in_c)
        return DECLINED;
    BUFFER row = {0};
    if (PyObject_GetBuffer(given, &row, PyBUF_RECORDS_RO) < 0)
        return DECLINED;
    if (row.ndim != 1 || !row.strides || row.shape[0] > room || !is_integer_format(row.format))
        return DECLINED;
    for (int i = 0; i < row.shape[0]; i++) {
        uint64_t id = unsigned_at((const char *)row.buf + i * row.strides[0], row.itemsize);
        if (id >= DECK_SIZE)
            return DECLINED;
        cards[i] = id;
    }
    return row.shape[0];
}

INLINE int ids_of(PyObject *given, CardId *cards, int room) {
    if (given == Py_None)
        return 0;
    if (is_list_or_tuple(given))
        return ids_of_items(given, cards, room);
    if (PyUnicode_CheckExact(given))
        return ids_of_text(given, cards, room);
    return ids_of_buffer(given, cards, room);
}

// Python will read the arguments again and raise its own error. An interrupt must not be lost.
INLINE PyObject *decline(void) {
    if (PyErr_Occurred() && !PyErr_ExceptionMatches(PyExc_Exception))
        return NULL;
    PyErr_Clear();
    return Py_NewRef(Py_None);
}
