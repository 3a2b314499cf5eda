"""Word files. python-docx makes the styled blank once, and a template writes each body.

Building each paragraph through python-docx would take minutes for a whole school's teachers.
"""

import io
import zipfile
from functools import cache

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Pt, RGBColor

from engine.reports.document import Document, render
from engine.reports.style import ACCENT, FONT, GREY

_BODY = "word/document.xml"
_INK = "#1E2633"
# In points: size, space before, space after, left indent; then the colour.
_STYLES = {
    "Normal": (10.5, 0, 6, 0, _INK),
    "Title": (20, 0, 6, 0, _INK),
    "Heading 1": (16, 18, 6, 0, _INK),
    "Heading 2": (13, 14, 6, 0, ACCENT),
    "Heading 3": (10.5, 8, 4, 0, _INK),
    "Note": (9, 0, 6, 0, GREY),
    "Cell": (9, 2, 2, 0, _INK),
    "Point": (10, 0, 0, 10, _INK),
    "Remark": (10, 0, 4, 48, _INK),
    "Gap": (4, 0, 0, 0, _INK),
}


def _define_styles(blank: docx.document.Document) -> None:
    for name, (size, before, after, indent, color) in _STYLES.items():
        styles = blank.styles
        style = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        style.font.size, style.font.color.rgb = Pt(size), RGBColor.from_string(color[1:])
        # The theme's fonts would win over ours, and Chinese text has a font of its own.
        fonts = style.element.rPr.get_or_add_rFonts()
        fonts.attrib.clear()
        fonts.attrib.update({qn(f"w:{script}"): FONT for script in ("ascii", "hAnsi", "eastAsia")})
        layout = style.paragraph_format
        layout.space_before, layout.space_after, layout.left_indent = Pt(before), Pt(after), Pt(indent)
        layout.line_spacing = 1
    remark = blank.styles["Remark"].paragraph_format
    remark.first_line_indent = -remark.left_indent


def _lay_out_page(blank: docx.document.Document) -> None:
    page = blank.sections[0]
    page.page_width, page.page_height = Cm(21), Cm(29.7)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Cm(2)
    footer = page.footer.paragraphs[0]
    footer.style, footer.alignment = "Note", WD_ALIGN_PARAGRAPH.CENTER
    footer._p.append(OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"}))


@cache
def _blank() -> tuple[bytes, bytes]:
    """A file with all but its body, and the page set-up with which every body ends."""
    blank, whole, rest = docx.Document(), io.BytesIO(), io.BytesIO()
    _define_styles(blank)
    _lay_out_page(blank)
    blank.core_properties.author = blank.core_properties.comments = ""
    blank.save(whole)
    with zipfile.ZipFile(whole) as source, zipfile.ZipFile(rest, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            if name != _BODY:
                target.writestr(name, source.read(name))
        body = source.read(_BODY)
    return rest.getvalue(), body[body.index(b"<w:sectPr") :]


def word(document: Document) -> bytes:
    rest, ending = _blank()
    file = io.BytesIO(rest)
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as package:
        package.writestr(_BODY, render(document, "report.xml") + ending)
    return file.getvalue()
