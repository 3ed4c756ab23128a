"""A report whose form was answered for each asset: the published form inside a repeat."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from .forms import Form, Item

ID_SUFFIX = "+assets"
ASSETS = "job_assets"
NAME = "job_asset"
LISTED_AS = "job_asset_listed_as"


class AssetRow(NamedTuple):
    name: str
    #: What the order called it. It is empty for an asset that the technician has added.
    listed_as: str


def published_id(form_id: str | None) -> str | None:
    """The id of the published version that a report answers, once or for each asset."""
    return form_id and form_id.removesuffix(ID_SUFFIX)


def as_answered(form: Form, form_id: str | None) -> Form:
    """A published form, as the report that names `form_id` answers it."""
    if published_id(form_id) == form_id:
        return form
    name = Item(name=NAME, type="text", label={"default": "Name or tag"})
    items = [name, Item(name=LISTED_AS, type="calculate"), *form.items]
    repeat = Item(name=ASSETS, type="repeat", label={"default": "Asset"}, items=items)
    return form.model_copy(update={"items": [repeat]})


def rows(answers: Mapping[str, object]) -> list[dict[str, Any]]:
    """Each asset's answers. Those of a refused report may have any shape."""
    listed = answers.get(ASSETS)
    return [row for row in listed if isinstance(row, dict)] if isinstance(listed, list) else []


def named(answers: Mapping[str, object]) -> list[AssetRow]:
    def text(row: dict[str, Any], name: str) -> str:
        return str(row.get(name, "")).replace("\0", "").strip()

    found = (AssetRow(text(row, NAME), text(row, LISTED_AS)) for row in rows(answers))
    return [asset for asset in found if asset.name]


def after_report(listed: list[str], reported: list[AssetRow], undone: list[AssetRow]) -> list[str]:
    """An order's assets once a report's corrections and additions replace an earlier version's."""
    names = list(listed)
    if reported == undone:
        return names
    for name, old in reversed(undone):
        if name in names and not old:
            names.remove(name)
        elif name in names and old not in names:
            names[names.index(name)] = old
    for name, old in reported:
        if name not in names and not old:
            names.append(name)
        elif name not in names and old in names:
            names[names.index(old)] = name
    return names
