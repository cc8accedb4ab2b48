"""How numpy is set up, which must be done before it is first imported."""

import os


def use_one_blas_thread() -> None:
    """The matrices are small, and starting a pool of threads for them costs more than it saves."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
