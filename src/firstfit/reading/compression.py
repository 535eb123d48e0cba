"""The compressions that a text file may have."""

_COMPRESSIONS = {b"\x1f\x8b": "gzip", b"BZh9": "bz2", b"\x28\xb5\x2f\xfd": "zstd"}


def compression_of(start: bytes) -> str | None:
    """Arrow's name for it, from the file's first bytes."""
    return next((name for magic, name in _COMPRESSIONS.items() if start.startswith(magic)), None)
