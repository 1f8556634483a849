"""Encodes a PNG from bands that are compressed one by one.

Compressing is most of a picture's cost. After a move the board and every panel show the same
table, and most panels the same hand as before, so each band is compressed once and then shared.
Pillow can only encode a picture whole, which costs a move 2 ms more with one panel and 6 with four.
"""

import struct
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from isal import isal_zlib as zlib
from PIL import Image

from bot.ui.pictures.palette import PALETTE

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_EIGHT_BIT_PALETTE = bytes([8, 3, 0, 0, 0])
_ZLIB_HEADER, _LAST_BLOCK = b"\x78\x01", b"\x03\x00"
_NO_FILTER = b"\x00"
_ADLER = 65521
_LEVEL = 1


@dataclass(frozen=True, slots=True)
class Band:
    """Some whole rows of a picture, compressed."""

    width: int
    height: int
    blocks: bytes
    """Deflate blocks that refer to nothing before them, and end on a whole byte."""
    checksum: int

    @classmethod
    def of(cls, pixels: Image.Image) -> Self:
        # Each row is padded with a zero, which serves as the next row's filter byte.
        rows = memoryview(pixels.tobytes("raw", pixels.mode, pixels.width + 1))[:-1]
        deflate = zlib.compressobj(_LEVEL, wbits=-zlib.MAX_WBITS)
        blocks = deflate.compress(_NO_FILTER) + deflate.compress(rows)
        blocks += deflate.flush(zlib.Z_SYNC_FLUSH)
        return cls(*pixels.size, blocks, zlib.adler32(rows, zlib.adler32(_NO_FILTER)))


def stack(bands: Sequence[Band]) -> bytes:
    """Joins bands of one width, top first, into a PNG."""
    size = struct.pack(">II", bands[0].width, sum(band.height for band in bands))
    stream = (_ZLIB_HEADER, *(band.blocks for band in bands), _LAST_BLOCK, _checksum(bands))
    return b"".join(
        (
            _SIGNATURE,
            _chunk(b"IHDR", size + _EIGHT_BIT_PALETTE),
            _chunk(b"PLTE", PALETTE),
            _chunk(b"IDAT", b"".join(stream)),
            _chunk(b"IEND", b""),
        )
    )


def _checksum(bands: Sequence[Band]) -> bytes:
    """Computes the Adler-32 of all the rows from that of each band."""
    high, low = 0, 1
    for band in bands:
        band_high, band_low = divmod(band.checksum, 1 << 16)
        high += band_high + (band.width + 1) * band.height * (low - 1)
        low += band_low - 1
    return struct.pack(">HH", high % _ADLER, low % _ADLER)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
