"""Lists in the shape of a reply."""

from typing import Any

from pydantic import Field


def at_most(count: int) -> Any:
    """Where the server holds to the schema, it ends a small model's loops. More is no fault."""
    return Field(json_schema_extra={"maxItems": count})
