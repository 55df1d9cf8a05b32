"""The unit of work: settings and some deal numbers go in, and Parquet files come out, as bytes."""

import io

import pyarrow as pa
import pyarrow.parquet as pq

from kiebitz.study.columns import SCHEMAS
from kiebitz.study.settings import Settings

Played = tuple[range, dict[str, bytes]]


def play_tables(settings: Settings, chunk: range) -> dict[str, pa.Table]:
    rows = settings.module("rows").play(settings.rules, settings.seed, chunk)
    return {name: pa.Table.from_pylist(rows[name], schema) for name, schema in SCHEMAS[settings.game].items()}


def play_chunk(settings: Settings, chunk: range) -> Played:
    files = {}
    for name, table in play_tables(settings, chunk).items():
        pq.write_table(table, file := io.BytesIO(), compression="zstd", write_page_checksum=True)
        files[name] = file.getvalue()
    return chunk, files
