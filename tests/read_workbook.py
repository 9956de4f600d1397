"""read_workbook.py FILE: prints each sheet's name in brackets, then its rows with | between cells.

Text is in quotes as JSON has it, a number is bare, and a formula is an error.
"""

import json
import re
import sys
import zipfile
from xml.etree import ElementTree


def column_of(cell):
    number = 0
    for letter in cell.get("r").rstrip("0123456789"):
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


def shown(cell):
    assert cell.find("{*}f") is None, f"{cell.get('r')} is a formula"
    if cell.get("t") is None:
        return cell.findtext("{*}v")
    assert cell.get("t") == "inlineStr"
    text = re.sub("_x([0-9A-F]{4})_", lambda code: chr(int(code[1], 16)), cell.findtext("{*}is/{*}t"))
    return json.dumps(text, ensure_ascii=False)


with zipfile.ZipFile(sys.argv[1]) as workbook:
    sheets = ElementTree.parse(workbook.open("xl/workbook.xml")).findall(".//{*}sheet")
    for number, sheet in enumerate(sheets, 1):
        print(f"[{sheet.get('name')}]")
        for row in ElementTree.parse(workbook.open(f"xl/worksheets/sheet{number}.xml")).findall(".//{*}row"):
            cells = {column_of(cell): shown(cell) for cell in row}
            print("|".join(cells.get(column, "") for column in range(max(cells) + 1)))
