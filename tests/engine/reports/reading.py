"""Reports read back as their readers would see them, with libraries other than those that wrote them."""

import io

import docx
import lxml.html
import openpyxl

from engine.insights import ScoreRules
from engine.reports.bundle import report_files

RULES = ScoreRules(trim=0, minimum=1)


def sheets(content):
    """Each sheet's rows, as dicts by heading."""
    book = openpyxl.load_workbook(io.BytesIO(content))
    tables = {sheet.title: list(sheet.values) for sheet in book}
    return {name: [dict(zip(rows[0], row, strict=True)) for row in rows[1:]] for name, rows in tables.items()}


def words(name, content):
    if name.endswith(".xlsx"):
        return str(sheets(content))
    if name.endswith(".docx"):
        paragraphs = docx.Document(io.BytesIO(content)).element.body.xpath("//w:p")
        return "\n".join(paragraph.text for paragraph in paragraphs)
    return lxml.html.fromstring(content).body.text_content()


def files(data, rules=RULES, **options):
    return {str(path): content for path, content in report_files(data, rules, **options)}


def texts(data, **options):
    return {name: words(name, content) for name, content in files(data, **options).items()}
