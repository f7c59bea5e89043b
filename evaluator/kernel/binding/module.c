// The module, and what its functions share.
#include "binding.h"

bool require(bool holds, const char *what) {
    if (!holds)
        PyErr_Format(PyExc_ValueError, "the kernel needs %s", what);
    return holds;
}

FUNCTION(make_setup) {
    const Engine *engines[4];
    Rules rules = {0};
    Shape *shape = &rules.shape;
    const uint8_t *indexes, *shifts;
    Py_ssize_t index_count, shift_count;
    int engine, exactly_two;
    if (!PyArg_ParseTuple(args, "iy#y#HHHbbbbbp", &engine, &indexes, &index_count, &shifts,
                          &shift_count, &rules.wheel, &rules.wheel_top, &rules.first_card,
                          &rules.low, &rules.qualifying, &shape->own, &shape->board,
                          &shape->players, &exactly_two) ||
        !require(engine >= 0 && engine < find_engines(engines), "an engine that this CPU has") ||
        !require(index_count == CATEGORIES && shift_count == CATEGORIES, "nine categories") ||
        !require(can_deal(&rules), "a round that the deck can deal"))
        return NULL;
    shape->exactly_two = exactly_two;
    for (int category = PAIR; category < CATEGORIES; category++) {
        int bits = (indexes[category] - 1) & 7; // high cards share their bits with pairs
        rules.category_bits[category] = bits << 13;
        rules.scale[bits] = 1 << shifts[category];
    }
    return PyBytes_FromStringAndSize((char *)&(Setup){engines[engine], rules}, sizeof(Setup));
}

int as_setup(PyObject *packed, Setup *setup) {
    return require(PyBytes_Size(packed) == sizeof *setup, "a setup") &&
           memcpy(setup, PyBytes_AsString(packed), sizeof *setup);
}

// A whole number becomes an int, so that Python's sums of them stay exact beyond 2^53.
static PyObject *number_of_weight(double weight) {
    if (weight < 0) // rounding can leave a weight just below zero
        weight = 0;
    return weight == floor(weight) ? PyLong_FromDouble(weight) : PyFloat_FromDouble(weight);
}

PyObject *row_of(const void *cells, int count, bool doubles) {
    PyObject *row = PyList_New(count);
    for (int i = 0; row && i < count; i++) {
        PyObject *cell = doubles ? number_of_weight(((const double *)cells)[i])
                                 : PyLong_FromLongLong(((const int64_t *)cells)[i]);
        if (!cell || PyList_SetItem(row, i, cell))
            Py_CLEAR(row);
    }
    return row;
}

PyObject *table_of(const void *cells, int rows, int columns, int stride, bool doubles) {
    PyObject *table = PyList_New(rows);
    for (int i = 0; table && i < rows; i++) {
        PyObject *row = row_of((const int64_t *)cells + i * stride, columns, doubles);
        if (!row || PyList_SetItem(table, i, row))
            Py_CLEAR(table);
    }
    return table;
}

FUNCTION(engine_names) {
    (void)args;
    const Engine *engines[4];
    int count = find_engines(engines);
    PyObject *names = PyList_New(count);
    for (int i = 0; names && i < count; i++) {
        PyObject *name = PyUnicode_FromString(engines[i]->name);
        if (!name || PyList_SetItem(names, i, name))
            Py_CLEAR(names);
    }
    return names;
}

static int fill_module(PyObject *module) {
    static PyMethodDef methods[] = {METHOD(engine_names), METHOD(make_setup), {0}};
    PyMethodDef *groups[] = {methods,      hand_methods, array_methods,
                             file_methods, text_methods, equity_methods};
    for (size_t i = 0; i < sizeof groups / sizeof *groups; i++)
        if (PyModule_AddFunctions(module, groups[i]))
            return -1;
    return PyModule_AddIntConstant(module, "BOARD_BYTES", sizeof(Board));
}

// The kernel shares no object between interpreters, so each may have its own GIL. Python 3.11 has
// no names for saying that, and refuses the slot.
enum { MULTIPLE_INTERPRETERS = 3, PER_INTERPRETER_GIL = 2 };
static PyModuleDef_Slot slots[] = {
    {MULTIPLE_INTERPRETERS, (void *)PER_INTERPRETER_GIL}, {Py_mod_exec, fill_module}, {0}};

PyMODINIT_FUNC PyInit__native(void) {
    static PyModuleDef for_3_11 = {PyModuleDef_HEAD_INIT, "_native", .m_slots = slots + 1};
    static PyModuleDef for_later = {PyModuleDef_HEAD_INIT, "_native", .m_slots = slots};
    return PyModuleDef_Init(Py_Version < 0x030C0000 ? &for_3_11 : &for_later);
}
