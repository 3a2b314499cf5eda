<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
{# The body of a Word file, whose styles word.py defines. Lengths are in twentieths of a point. #}
{% set page_width = 9638 %}
{% macro run(text, color="", size=0, bold=False) -%}
<w:r><w:rPr>{% if bold %}<w:b/>{% endif %}{% if color %}<w:color w:val="{{ color[1:] }}"/>{% endif %}{% if size %}<w:sz w:val="{{ 2 * size }}"/>{% endif %}</w:rPr>
{%- for line in text.split("\n") %}{% if not loop.first %}<w:br/>{% endif %}<w:t xml:space="preserve">{{ line }}</w:t>{% endfor %}</w:r>
{%- endmacro %}
{% macro paragraph(name, runs, tone="", keep=False) -%}
<w:p><w:pPr><w:pStyle w:val="{{ name }}"/>{% if keep %}<w:keepNext/>{% endif %}
{%- if tone %}<w:pBdr><w:left w:val="single" w:sz="18" w:space="8" w:color="{{ style.TONES[tone][1:] }}"/></w:pBdr>{% endif %}</w:pPr>{{ runs }}</w:p>
{%- endmacro %}
{% macro cell(content, shaded=False) -%}
<w:tc><w:tcPr>{% if shaded %}<w:shd w:val="clear" w:color="auto" w:fill="{{ style.TINT[1:] }}"/>{% endif %}<w:vAlign w:val="center"/></w:tcPr>{{ content }}</w:tc>
{%- endmacro %}
{% macro table(widths) -%}
<w:tbl><w:tblPr><w:tblW w:w="{{ page_width }}" w:type="dxa"/><w:tblBorders>
{% for side in ("bottom", "insideH") %}<w:{{ side }} w:val="single" w:sz="4" w:color="{{ style.RULE[1:] }}"/>{% endfor %}
</w:tblBorders><w:tblLayout w:type="fixed"/></w:tblPr>
<w:tblGrid>{% for width in widths %}<w:gridCol w:w="{{ page_width * width // widths | sum }}"/>{% endfor %}</w:tblGrid>
{{ caller() }}</w:tbl>{{ paragraph("Gap", "") }}
{%- endmacro %}
<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"><w:body>
{{ paragraph("Title", run(title)) }}
{{ paragraph("Note", run(subtitle)) }}
{% for block in blocks %}
{% set kind = block | kind %}
{% if kind == "Heading" %}
{{ paragraph("Heading%d" % block.level, run(block.text)) }}
{% elif kind == "Paragraph" %}
{{ paragraph("Note" if block.quiet else "Normal", run(block.text)) }}
{% elif kind == "Tiles" %}
{% call table([1] * block.tiles | length) %}
<w:tr><w:trPr><w:cantSplit/></w:trPr>
{% for name, figure, basis in block.tiles %}
{{ cell(paragraph("Cell", run(name ~ "\n") + run(figure ~ "\n", size=16, bold=True) + run(basis, style.GREY)), shaded=True) }}
{% endfor %}
</w:tr>
{% endcall %}
{% elif kind == "Table" %}
{% call table(block.widths) %}
<w:tr><w:trPr><w:tblHeader/></w:trPr>
{% for heading in block.headings %}
{{ cell(paragraph("Cell", run(heading, style.ACCENT, bold=True), keep=True), shaded=True) }}
{% endfor %}
</w:tr>
{% for row in block.rows %}
{% set keep = block.rows | length <= 10 and not loop.last %}
<w:tr><w:trPr><w:cantSplit/></w:trPr>
{% for value in row %}
{% if value is string %}
{{ cell(paragraph("Cell", run(value), keep=keep)) }}
{% else %}
{{ cell(paragraph("Cell", run("█" * (8 * value.length) | round | int, style.TONES[value.tone], 6) + run(" " ~ value.text), keep=keep)) }}
{% endif %}
{% endfor %}
</w:tr>
{% endfor %}
{% endcall %}
{% elif kind == "Points" %}
{% for point in block.points %}
{{ paragraph("Point", run(point.title, bold=True) + run("　" ~ point.detail, style.GREY, 9), block.tone, point.quotes) }}
{% if point.quotes %}
{{ paragraph("Point", run("“" ~ point.quotes | join("”　“") ~ "”"), block.tone) }}
{% endif %}
{{ paragraph("Gap", "") }}
{% endfor %}
{% elif kind == "Comments" %}
{% for text, label, tone, copies in block.comments %}
{{ paragraph("Remark", run(label, style.TONES[tone], 9) + "<w:r><w:tab/></w:r>" | safe + run(text ~ ("（%d 条）" % copies if copies > 1 else ""))) }}
{% endfor %}
{% endif %}
{% endfor %}
