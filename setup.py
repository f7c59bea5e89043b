"""The C kernel's build. All else about the package is in pyproject.toml."""

import os
import shutil
import subprocess
import sys
import sysconfig
from glob import glob

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

# Or GCC builds each vector constant anew, inside the loops, which costs a tenth of their speed.
LOAD_CONSTANTS = "-mtune-ctrl=^inter_unit_moves_to_vec"


class BuildKernel(build_ext):
    def run(self) -> None:
        super().run()
        # Python run in a clone imports the clone's source, not the installed copy.
        self.copy_extensions_to_source()

    def build_extension(self, extension: Extension) -> None:
        compiler = getattr(self.compiler, "compiler_so", None)
        if compiler and shutil.which(compiler[0]):
            probe = [*compiler, LOAD_CONSTANTS, "-E", "-xc", os.devnull]
            if subprocess.run(probe, capture_output=True).returncode == 0:
                extension.extra_compile_args.append(LOAD_CONSTANTS)
        super().build_extension(extension)


kernel = Extension(
    "evaluator.kernel._native",
    sources=sorted(glob("evaluator/kernel/**/*.c", recursive=True)),
    depends=sorted(glob("evaluator/kernel/**/*.h", recursive=True)),
    # Fused multiply-adds would round a seeded equity differently from one CPU to the next.
    extra_compile_args=["-O3", "-g0", "-ffp-contract=off", "-fvisibility=hidden"],
    py_limited_api=True,
    optional=True,  # with no compiler, the Python engine does the work
)
# A wheel serves the Python that built it and later ones, but not those before its headers.
wheel = {"py_limited_api": f"cp3{sys.version_info.minor}"}

if sysconfig.get_config_var("Py_GIL_DISABLED"):
    setup()  # free-threaded Python has no limited API, so it gets only the Python engine
else:
    setup(ext_modules=[kernel], cmdclass={"build_ext": BuildKernel}, options={"bdist_wheel": wheel})
