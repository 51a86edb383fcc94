"""Each scenario, saved again by LibreOffice Calc, has no differences; with one cell changed, it has that one."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import uno
from com.sun.star.connection import NoConnectException

XLSX = "Calc MS Excel 2007 XML"
CSV = "Text - txt - csv (StarCalc)"
# Commas, quotation marks, UTF-8, from the first line; every column in the standard format.
CSV_OPTIONS = "44,34,76,1"

# The sheet, row and column of a figure that can go up by one, for each rule set.
FIGURES = {
    "shiloh": ("terrain", "woods", "infantry_mp"),
    "cwb": ("batteries", "Db", "gun_points"),
    "bloody-april": ("ranks", "colonel", "fallen"),
    "guns-of-gettysburg": ("tokens", "Calef", "strength"),
    "fire-and-fury": ("regiments", "69 PA", "stands"),
}


def adjutant(*args: str | Path) -> Any:
    command = [sys.argv[1], "--home", "home", "--json", *map(str, args)]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def properties(**values: str | bool) -> tuple[Any, ...]:
    kind = "com.sun.star.beans.PropertyValue"
    return tuple(uno.createUnoStruct(kind, Name=name, Value=value) for name, value in values.items())


def connect(address: str) -> Any:
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
    for _ in range(600):
        try:
            remote = resolver.resolve(f"uno:{address}StarOffice.ComponentContext")
            return remote.ServiceManager.createInstanceWithContext("com.sun.star.frame.Desktop", remote)
        except NoConnectException:
            time.sleep(0.5)
    raise TimeoutError("LibreOffice did not start")


@contextmanager
def calc() -> Iterator[Any]:
    """A LibreOffice with a profile of its own, so that one which is open already is left alone."""
    address = f"pipe,name=adjutant-{os.getpid()};urp;"
    profile = f"-env:UserInstallation={Path('profile').resolve().as_uri()}"
    with subprocess.Popen(["soffice", "--headless", "--norestore", profile, f"--accept={address}"]):
        desktop = connect(address)
        try:
            yield desktop
        finally:
            desktop.terminate()


@contextmanager
def opened(desktop: Any, path: Path, **options: str) -> Iterator[Any]:
    book = desktop.loadComponentFromURL(path.resolve().as_uri(), "_blank", 0, properties(Hidden=True, **options))
    try:
        yield book
    finally:
        book.close(True)


def save(book: Any, path: Path, **options: str) -> Path:
    book.storeToURL(path.resolve().as_uri(), properties(**options))
    return path


def change_one_cell(book: Any, rules: str) -> str:
    """Returns the difference that must be shown."""
    if rules == "tabletop":
        cell = book.Sheets.getByName("scenario.toml").getCellRangeByName("A2")
        was = cell.String.removeprefix("title = ")
        cell.String = 'title = "Mine"'
        return f'scenario.toml: title is "Mine", not {was}'
    name, key, heading = FIGURES[rules]
    sheet = book.Sheets.getByName(name)
    rows = sheet.getCellRangeByName("A1:Z300").DataArray
    cell = sheet.getCellByPosition(rows[0].index(heading), [row[0] for row in rows].index(key))
    was = int(cell.String)
    cell.Value = was + 1
    return f"{name}.csv: {heading} of {key} is {was + 1}, not {was}"


def expect(scenario: Path, differences: list[str]) -> None:
    checked = adjutant("scenario", "check", scenario)
    if not checked["built_in"] or checked["notices"] or checked["differences"] != differences:
        sys.exit(f"{scenario}: expected {differences}, and found {checked}")
    print(f"{scenario}: {'; '.join(differences) or 'no differences'}", flush=True)


def as_one_workbook(desktop: Any, scenario: str, rules: str) -> None:
    exported = Path(f"{scenario}.xlsx")
    adjutant("scenario", "export", scenario, "-o", exported)
    with opened(desktop, exported) as book:
        expect(save(book, Path(f"{scenario}-saved.xlsx"), FilterName=XLSX), [])
        difference = change_one_cell(book, rules)
        expect(save(book, Path(f"{scenario}-changed.xlsx"), FilterName=XLSX), [difference])


def file_by_file(desktop: Any, scenario: str) -> None:
    """Calc makes numbers of what it can in a CSV file, such as the hex `01.04`."""
    as_csv, as_xlsx = Path(f"{scenario}-csv"), Path(f"{scenario}-xlsx")
    for folder in as_csv, as_xlsx:
        adjutant("scenario", "export", scenario, "-o", folder)
    for file in sorted(as_xlsx.glob("*.csv")):
        with opened(desktop, file, FilterName=CSV, FilterOptions=CSV_OPTIONS) as book:
            save(book, as_csv / file.name, FilterName=CSV, FilterOptions=CSV_OPTIONS)
            save(book, file.with_suffix(".xlsx"), FilterName=XLSX)
        file.unlink()
    expect(as_csv, [])
    expect(as_xlsx, [])


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        rules = {listing["id"]: listing["rules"] for listing in adjutant("scenarios")["scenarios"]}
        with calc() as desktop:
            for scenario in rules:
                as_one_workbook(desktop, scenario, rules[scenario])
            last_of_each = {name: scenario for scenario, name in rules.items() if name in FIGURES}
            for scenario in last_of_each.values():
                file_by_file(desktop, scenario)


if __name__ == "__main__":
    main()
