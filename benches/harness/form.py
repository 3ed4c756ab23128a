"""The XLSForm that generated reports answer."""

import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

from . import vocabulary as words
from .workload import GRADES, RESULTS

Sheet = list[list[str]]

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PACKAGE = "http://schemas.openxmlformats.org/package/2006/relationships"
MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"

QUESTIONS = [
    *(("select_one yes_no", name) for name in words.CHECKS),
    *(("select_one grade", name) for name in words.GRADES),
    *(("decimal", name) for name in words.READINGS),
    ("text", "serial_number"),
    ("integer", "minutes_on_site"),
    ("select_one result", "result"),
    ("text", "signed_by"),
]
USUAL_PHOTOS = 2


def suffixes(times: int) -> list[str]:
    """A larger form asks each question again, under its name and one of these."""
    return ["", *(f"_v{copy}" for copy in range(1, times))]


def write(path: Path, times: int = 1, photos: int = USUAL_PHOTOS) -> None:
    images = [("image", f"photo_{number}") for number in range(1, photos + 1)]
    survey = [["type", "name", "label", "required", "constraint"]]
    for suffix in suffixes(times):
        for kind, name in QUESTIONS + images:
            required = "" if kind == "image" else "yes"
            constraint = ". >= 0 and . <= 1000" if kind == "decimal" else ""
            survey.append([kind, name + suffix, label(name + suffix), required, constraint])
    lists = {"yes_no": ["yes", "no"], "grade": GRADES, "result": RESULTS}
    choices = [["list_name", "name", "label"]]
    choices += [[key, name, label(name)] for key in lists for name in dict.fromkeys(lists[key])]
    settings = [["form_title"], ["Service visit"]]
    write_workbook(path, {"survey": survey, "choices": choices, "settings": settings})


def label(name: str) -> str:
    return name.replace("_", " ").capitalize()


def write_workbook(path: Path, sheets: dict[str, Sheet]) -> None:
    """The least that a reader takes for an .xlsx, so that the benchmark needs no Python package."""
    listed = "".join(f'<sheet name="{name}" r:id="{name}"/>' for name in sheets)
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("_rels/.rels", relations("officeDocument", {"book": "xl/workbook.xml"}))
        book.writestr(
            "xl/workbook.xml",
            f'<workbook xmlns="{MAIN}" xmlns:r="{OFFICE}"><sheets>{listed}</sheets></workbook>',
        )
        targets = {name: f"worksheets/{name}.xml" for name in sheets}
        book.writestr("xl/_rels/workbook.xml.rels", relations("worksheet", targets))
        for name, rows in sheets.items():
            data = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
            sheet = f'<worksheet xmlns="{MAIN}"><sheetData>{data}</sheetData></worksheet>'
            book.writestr(f"xl/{targets[name]}", sheet)


def relations(kind: str, targets: dict[str, str]) -> str:
    each = "".join(
        f'<Relationship Id="{name}" Type="{OFFICE}/{kind}" Target="{target}"/>'
        for name, target in targets.items()
    )
    return f'<Relationships xmlns="{PACKAGE}">{each}</Relationships>'


def cell(text: str) -> str:
    return f'<c t="inlineStr"><is><t>{escape(text)}</t></is></c>'
