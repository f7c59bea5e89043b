"""Cross-builds a wheel for each system into dist/, with Zig's Clang. Run it by `make wheels`."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TARGETS = {
    "manylinux_2_17_x86_64": "x86_64-linux-gnu.2.17",
    "manylinux_2_17_aarch64": "aarch64-linux-gnu.2.17",
    "macosx_11_0_x86_64": "x86_64-macos.11.0",
    "macosx_11_0_arm64": "aarch64-macos.11.0",
    "win_amd64": "x86_64-windows-gnu",
}
FLAGS = "-O3 -g0 -s -shared -ffp-contract=off -fvisibility=hidden -Wall -Wextra -Werror"

# Python's headers are the same everywhere but for this one, of which the stable ABI needs little.
PYCONFIG = """
#define SIZEOF_VOID_P 8
#define SIZEOF_SIZE_T 8
#define SIZEOF_INT 4
#define SIZEOF_LONG_LONG 8
#define SIZEOF_LONG __SIZEOF_LONG__
#define SIZEOF_WCHAR_T __SIZEOF_WCHAR_T__
#define HAVE_SSIZE_T 1
#define HAVE_WCHAR_H 1
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/types.h>
#ifdef _WIN32
#define MS_WINDOWS 1
#define Py_ENABLE_SHARED 1
#define HAVE_DECLSPEC_DLL 1
#define NT_THREADS 1
#else
#define HAVE_PTHREAD_H 1
#endif
"""


def run(module: str, *arguments: object, **environment: str) -> None:
    command = [sys.executable, "-m", module, *map(str, arguments)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=os.environ | environment)


def python_library(headers: Path) -> Path:
    """Windows links to python3.dll through a list of the names that it may have."""
    text = "".join(path.read_text("latin-1") for path in headers.glob("*.h"))
    functions = re.findall(r"PyAPI_FUNC\([^)]*\)\s*(?:_Py_NO_RETURN\s*)?(\w+)", text)
    functions += re.findall(r"\w+_SizeT\b", text)  # declared under other names
    data = [f"{name} DATA" for name in re.findall(r"PyAPI_DATA\([^)]*\)\s*(\w+)", text)]
    names, library = headers / "python3.def", headers / "python3.lib"
    names.write_text("\n".join(["LIBRARY python3.dll", "EXPORTS", *sorted({*functions, *data})]))
    run("ziglang", "dlltool", "-m", "i386:x86-64", "-d", names, "-l", library)
    return library


def compile_kernel(target: str, headers: Path, folder: Path) -> None:
    linking: list[object] = []
    if "windows" in target:
        linking = [python_library(headers)]
    elif "macos" in target:
        linking = ["-undefined", "dynamic_lookup"]
    name = "_native.pyd" if "windows" in target else "_native.abi3.so"
    sources = sorted((ROOT / "evaluator" / "kernel").rglob("*.c"))
    options = ["-target", target, *FLAGS.split(), "-isystem", headers, "-o", headers / name]
    run("ziglang", "cc", *options, *sources, *linking)
    shutil.copy(headers / name, folder)


def build(tags: list[str], scratch: Path) -> None:
    headers = Path(shutil.copytree(sysconfig.get_path("include"), scratch / "include"))
    (headers / "pyconfig.h").write_text(PYCONFIG)
    run("build", "--quiet", "--quiet", "--outdir", scratch, ROOT, CC="false")  # all but the kernel
    (ROOT / "dist").mkdir(exist_ok=True)
    for tag in tags:
        run("wheel", "unpack", "--dest", scratch / tag, *scratch.glob("*.whl"))
        (tree,) = (scratch / tag).iterdir()
        compile_kernel(TARGETS[tag], headers, tree / "evaluator" / "kernel")
        (metadata,) = tree.glob("*.dist-info/WHEEL")
        metadata.write_text(re.sub("-abi3-.*", f"-abi3-{tag}", metadata.read_text()))
        run("wheel", "pack", "--dest-dir", ROOT / "dist", tree)
        print(*(ROOT / "dist").glob(f"{tree.name}-*-{tag}.whl"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        build(sys.argv[1:] or list(TARGETS), Path(folder))
