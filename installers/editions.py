"""The editions. Another one needs only a row here and an extra in pyproject.toml."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Edition:
    """
    Attributes:
        extras: The extras of pyproject.toml that it holds.
        unused: Patterns of locked distributions that those bring and that the program never loads.
        unused_files: Patterns of their files that it never loads.
        whole: Libraries of the standard edition of which the extras need more than was frozen.
        for_linux: Requirements that replace locked ones there. pip finds them, by its own settings.
        proof: A module of `proof` that tries what the extras are for.
        limit_mb: The build fails if a download is larger.
    """

    name: str
    systems: tuple[str, ...]
    extras: tuple[str, ...] = ()
    unused: tuple[str, ...] = ()
    unused_files: tuple[str, ...] = ()
    whole: tuple[str, ...] = ()
    for_linux: tuple[str, ...] = ()
    proof: str | None = None
    limit_mb: int = 2000  # The most that NSIS and a GitHub release can hold.

    @property
    def package(self) -> str:
        return "phonotope" if self.name == "standard" else f"phonotope-{self.name}"


EDITIONS = {
    edition.name: edition
    for edition in (
        Edition("standard", ("linux", "windows", "macos"), limit_mb=200),
        Edition(
            "gpu",
            ("linux", "windows"),
            extras=("gpu",),
            # The engine only sorts, searches and runs one kernel.
            unused=tuple(f"nvidia-{name}" for name in ("cublas", "cufft", "curand", "cusolver", "cusparse")),
            proof="cuda",
        ),
        Edition(
            "full",
            ("linux", "windows", "macos"),
            extras=("deep",),
            unused=("nvidia-*", "cuda-*", "triton"),
            unused_files=("torch/include/*", "torch/test/*", "torch/bin/test_*", "torch/lib/*.lib"),
            whole=("certifi", "filelock", "idna", "jinja2", "packaging"),
            for_linux=("torch==2.13.0+cpu",),  # PyPI's build for Linux needs gigabytes of CUDA.
            proof="deep",
        ),
    )
}
