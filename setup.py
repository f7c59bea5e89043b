"""The C kernel's build. All else about the package is in pyproject.toml."""

from glob import glob

from setuptools import Extension, setup

kernel = Extension(
    "evaluator.kernel._native",
    sources=sorted(glob("evaluator/kernel/**/*.c", recursive=True)),
    depends=sorted(glob("evaluator/kernel/**/*.h", recursive=True)),
    # Fused multiply-adds would round a seeded equity differently from one CPU to the next.
    extra_compile_args=["-O3", "-g0", "-ffp-contract=off", "-fvisibility=hidden"],
    py_limited_api=True,
    optional=True,  # with no compiler, the Python engine does the work
)
setup(ext_modules=[kernel], options={"bdist_wheel": {"py_limited_api": "cp311"}})
