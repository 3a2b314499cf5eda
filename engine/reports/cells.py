"""A table's rows as worksheet XML, a column at a time.

xlsxwriter spends several microseconds on each cell, which for one term's comments is longer than reading
them takes. Cells made here are numbers or inline strings, so no text can become a formula or a link.
"""

from collections.abc import Iterator, Sequence
from numbers import Real

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from xlsxwriter.utility import xl_col_to_name

LONGEST_CELL = 32_767  # Excel's limit, in UTF-16 units
_CHUNK = 10_000
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"}
# XML cannot hold these; Excel spells them _x0001_.
_SPELLED = {point: f"_x{point:04X}_" for point in {*range(32), 0xFFFE, 0xFFFF} - {9, 10, 13}}
_SPECIAL = r"[&<>\x00-\x08\x0b-\x1f\x{FFFE}\x{FFFF}]|_x"
_ESCAPES = str.maketrans(_ENTITIES) | _SPELLED


def _escaped(texts: pa.Array) -> pa.Array:
    special = pc.or_(
        pc.match_substring_regex(texts, _SPECIAL), pc.greater(pc.binary_length(texts), LONGEST_CELL)
    ).fill_null(False)
    cut = [
        text.encode("utf-16-le")[: 2 * LONGEST_CELL].decode("utf-16-le", "ignore")
        for text in texts.filter(special).to_pylist()
    ]
    literal = pc.replace_substring_regex(pa.array(cut, pa.string()), "_(x[0-9A-Fa-f]{4})", r"_x005F_\1")
    mended = pa.array([text.translate(_ESCAPES) for text in literal.to_pylist()], pa.string())
    return pc.replace_with_mask(texts, special, mended)


def _join(*parts: str | pa.Array) -> pa.Array:
    """Null wherever a part is."""
    return pc.binary_join_element_wise(*parts, "")


def _contents(values: pd.Series) -> pa.Array:
    """What follows each cell's address and style; null for a blank."""
    if values.dtype == object:
        numeric = values.map(lambda value: isinstance(value, Real)).astype(bool)
        texts, numbers = values.mask(numeric).astype("str"), values.where(numeric).astype(float)
        return pc.coalesce(_contents(texts), _contents(numbers))
    if pd.api.types.is_bool_dtype(values):
        return _contents(values.map({True: "是", False: "否"}).astype("str"))
    codes, distinct = pd.factorize(values)
    if pd.api.types.is_numeric_dtype(values):
        floats = distinct.to_numpy(float)
        made = _join("><v>", pa.array(floats, mask=~np.isfinite(floats)).cast(pa.string()), "</v></c>")
    else:
        strings = pa.array([str(value) or None for value in distinct.tolist()], pa.string())
        made = _join(' t="inlineStr"><is><t xml:space="preserve">', _escaped(strings), "</t></is></c>")
    return made.take(pa.array(codes, mask=codes < 0))


def rows_xml(table: pd.DataFrame, styles: Sequence[str], heights: np.ndarray) -> Iterator[pa.Buffer]:
    """The rows under the headings, given each column's style number and each row's height in points."""
    for start in range(0, len(table), _CHUNK):
        part = table.iloc[start : start + _CHUNK]
        numbers = pa.array(np.arange(len(part)) + start + 2).cast(pa.string())
        tall = pa.array(heights[start : start + _CHUNK]).cast(pa.string())
        cells = [
            _join(f'<c r="{xl_col_to_name(place)}', numbers, f'" s="{style}"', _contents(values))
            for place, ((_, values), style) in enumerate(zip(part.items(), styles, strict=True))
        ]
        rows = pc.binary_join_element_wise(
            '<row r="',
            numbers,
            '" ht="',
            tall,
            '" customHeight="1">',
            *cells,
            "</row>",
            "",
            null_handling="skip",
        )
        yield pc.binary_join(pa.ListArray.from_arrays([0, len(rows)], rows), "")[0].as_buffer()
