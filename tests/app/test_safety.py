"""Whatever a file holds stays text on every page, and no page asks anything of another host."""

import csv
import io

from playwright.sync_api import expect

from tests.app.browser import choose, fill, go, offer, press, serving, settle, visit

FILE = "![f](a.invalid) **名** $x$ <b>.csv"
QUESTION = "评语 ![q](http://a.invalid/q.png) <i>q</i> $q$"
TEACHERS = ("![t](http://a.invalid/t.png)", "<img src=http://a.invalid/u.png>")
COURSE = "**课** :red[程] :smile: `c` www.a.invalid"
COLLEGE = "$院$ [系](http://a.invalid)"
TERM = "**秋** ![s](http://a.invalid/s.png)"
PRAISE = "老师讲得非常好![c](http://a.invalid/c.png)，<script>document.title='x'</script>"
COMPLAINT = "讲得太差了$a^2$，希望少布置作业<img src='http://a.invalid/d.png'>，**完全听不懂**"
ALERT = "老师性骚扰女生 <iframe src='http://a.invalid'></iframe> [点](http://a.invalid)"

# What Markdown or HTML would have made of those.
MARKUP = """() => [
    ...document.querySelectorAll('[src*="invalid"], [href*="invalid"], .katex, iframe'),
    ...[...document.querySelectorAll('strong, b, i, code')]
        .filter(node => /^(名|课|秋|q|c|完全听不懂)$/.test(node.textContent)),
].map(node => node.outerHTML)"""


def _export():
    out = io.StringIO()
    rows = [(TEACHERS[0], 95, f"{PRAISE}{number}") for number in range(40)]
    rows += [(TEACHERS[1], 50, f"{COMPLAINT}{number}") for number in range(40)] + [(TEACHERS[1], 50, ALERT)]
    csv.writer(out).writerows(
        [("开课院系", "课程名称", "教师姓名", "总分", QUESTION), *((COLLEGE, COURSE, *row) for row in rows)]
    )
    return out.getvalue()


def _shown(page):
    assert page.evaluate(MARKUP) == []
    # Labels carry an invisible break where Streamlit would otherwise find a link.
    return page.get_by_test_id("stAppViewContainer").inner_text().replace("\u200b", "")


def test_markup_in_a_file_stays_text_and_only_our_own_server_is_asked(tab, tmp_path):
    asked, blocked = [], []
    tab.on("request", lambda request: asked.append(request.url))
    tab.on("websocket", lambda socket: asked.append(socket.url.replace("ws:", "http:")))
    # The page's policy must have had nothing to stop.
    tab.on("console", lambda line: "Content Security Policy" in line.text and blocked.append(line.text))
    with serving(tmp_path) as address:
        visit(tab, address)
        offer(tab, FILE, b"")
        assert FILE in tab.get_by_role("alert").inner_text()
        assert "Traceback" not in _shown(tab)

        visit(tab, address)
        offer(tab, FILE, _export())
        fill(tab, "文件里没有写明学期，请填写", TERM)
        assert f"{TERM}：导入 81 份评价" in _shown(tab)
        press(tab, "开始分析")
        expect(tab.get_by_role("heading", name="总览")).to_be_visible()

        go(tab, "浏览评语")
        shown = _shown(tab)
        assert [
            part for part in (FILE, QUESTION, TEACHERS[0], COURSE, COLLEGE, TERM, PRAISE) if part not in shown
        ] == []
        choose(tab, "教师", TEACHERS[1])
        assert COMPLAINT in _shown(tab)
        press(tab, "试一句话")
        fill(tab, "输入一句评语，看三个模型各自怎么读", ALERT)
        expect(tab.get_by_role("dialog").locator(".pj-text")).to_have_text([ALERT] * 3)
        tab.keyboard.press("Escape")

        titles = tab.get_by_test_id("stSidebarNavLink").locator("p").all_inner_texts()
        assert "关注名单" in titles
        for title in titles:
            go(tab, title)
            _shown(tab)
            for section in tab.get_by_role("tab").all()[1:]:
                section.click()
                settle(tab)
                _shown(tab)
        go(tab, "院系与教师")
        choose(tab, "教师", TEACHERS[0])
        assert TEACHERS[0] in _shown(tab)

    assert blocked == []
    assert len(asked) > 10
    assert [url for url in asked if not url.removeprefix("blob:").startswith(f"{address}/")] == []


def test_a_failure_shows_its_remedy_and_no_traceback(tab, tmp_path):
    (tmp_path / "workspace.sqlite3").write_text("not a database", encoding="utf-8")
    with serving(tmp_path) as address:
        tab.goto(address)
        expect(tab.get_by_role("alert")).to_contain_text("从备份恢复")
        assert not tab.get_by_test_id("stException").count()
