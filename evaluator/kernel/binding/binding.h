// This folder is the only C that knows Python. Its callers are the Python files in the folder
// above, and it keeps nothing between calls.
#pragma once

#define Py_LIMITED_API 0x030B0000
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "../kernel.h"

#define BUFFER __attribute__((cleanup(PyBuffer_Release))) Py_buffer // released on any return
#define FUNCTION(name) static PyObject *name(PyObject *Py_UNUSED(module), PyObject *args)
#define WITHOUT_GIL(call)                                                                          \
    Py_BEGIN_ALLOW_THREADS call;                                                                   \
    Py_END_ALLOW_THREADS

#define METHOD(name) {#name, name, METH_VARARGS, NULL}

// For calls so short that building and parsing a tuple of arguments would be most of their time.
#define FAST_FUNCTION(name)                                                                        \
    static PyObject *name(PyObject *Py_UNUSED(module), PyObject *const *args, Py_ssize_t count)
#define FAST_METHOD(name) {#name, (PyCFunction)(void (*)(void))name, METH_FASTCALL, NULL}

// The first argument of every call. Python holds it as bytes that it never looks into.
typedef struct {
    const Engine *engine;
    Rules rules;
} Setup;

int as_setup(PyObject *packed, Setup *setup);
bool require(bool holds, const char *what);
// A list of weights (doubles) or of 64-bit integers; and a list of such rows, `stride` cells apart.
PyObject *row_of(const void *cells, int count, bool doubles);
PyObject *table_of(const void *cells, int rows, int columns, int stride, bool doubles);

extern PyMethodDef hand_methods[], array_methods[], file_methods[], text_methods[],
    equity_methods[];
