"""Uses the report page in Chromium as a reader does. PageTest.cpp writes the pages and runs this.

usage: page_test.py FOLDER [unittest's arguments]
"""

import os
import sys
import unittest
from pathlib import Path
from typing import Any, Callable

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

FOLDER = Path(sys.argv.pop(1)).resolve()
LINK = "https://example.org/issues/4711"


class PageTest(unittest.TestCase):
    browser: Any

    @classmethod
    def setUpClass(cls) -> None:
        options = webdriver.ChromeOptions()
        flags = ["--headless", "--disable-gpu", "--disable-background-networking",
                 "--disable-component-update", "--disable-smooth-scrolling",
                 "--host-resolver-rules=MAP * ~NOTFOUND", f"--user-data-dir={FOLDER}/profile"]
        options.arguments.extend(flags + (["--no-sandbox"] if os.geteuid() == 0 else []))
        cls.browser = webdriver.Chrome(service=Service("chromedriver"), options=options)
        cls.addClassCleanup(cls.browser.quit)

    def setUp(self) -> None:
        self.resize(1280, 600)
        self.load()

    def tearDown(self) -> None:
        self.assertEqual([entry["message"] for entry in self.browser.get_log("browser")], [])

    def resize(self, width: int, height: int) -> None:
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})

    def load(self, address: str = "small.html") -> None:
        self.browser.get("about:blank")
        self.browser.get(address if "://" in address else f"file://{FOLDER}/{address}")
        self.settle()

    def wait(self, condition: Callable[[], Any]) -> None:
        WebDriverWait(self.browser, 20, 0.02).until(lambda _: condition())

    def settle(self) -> None:
        self.wait(lambda: self.all("#findings[aria-busy=false]"))

    def all(self, selector: str) -> Any:
        return self.browser.find_elements("css selector", selector)

    def script(self, expression: str) -> Any:
        return self.browser.execute_script("return " + expression)

    def texts(self, selector: str) -> Any:
        return self.script(f"[...document.querySelectorAll('{selector}')].map(e => e.innerText)")

    def titles(self) -> Any:
        self.settle()
        return self.texts("tr.finding code")

    def row(self, title: str) -> Any:
        return self.all("tr.finding")[self.titles().index(title)]

    def opened(self) -> Any:
        return self.texts("tr.finding[aria-expanded=true] code")

    def press(self, *keys: str) -> None:
        """Types into whatever has the focus. Control stays down for the keys after it."""
        self.browser.switch_to.active_element.send_keys(*keys)

    def type_into(self, selector: str, *keys: str) -> None:
        self.all(selector)[0].send_keys(*keys)

    def test_keys_work_on_a_row(self) -> None:
        row = self.row("regression")
        row.click()
        self.wait(lambda: self.all("tr.details pre"))
        self.press(Keys.ENTER)
        self.assertEqual(self.opened(), [])
        self.press(" ")
        self.assertEqual(self.opened(), ["regression"])

        top = self.script("scrollY")
        self.press(Keys.PAGE_DOWN)
        self.wait(lambda: self.script("scrollY") > top)

        self.browser.execute_script(
            "getSelection().selectAllChildren(arguments[0].querySelector('code'))", row)
        self.press(Keys.CONTROL, "c")
        self.press(Keys.TAB)
        self.assertEqual(self.browser.switch_to.active_element.tag_name, "a")
        self.type_into("#search", Keys.CONTROL, "v")
        self.assertEqual(self.all("#search")[0].get_attribute("value"), "regression")

    def test_the_address_holds_the_view(self) -> None:
        self.type_into("#verdict", "crash")
        self.type_into("#findings th:nth-child(4) button", Keys.ENTER)
        self.row("regression").send_keys(Keys.ENTER)
        titles = self.titles()
        self.assertEqual(titles[1:], ["changed", "fixed", "regression", "tracked", "variant"])
        for again in (self.browser.refresh, lambda: self.load(self.browser.current_url)):
            again()
            self.assertEqual((self.titles(), self.opened()), (titles, ["regression"]))
            self.assertEqual(self.all("#verdict")[0].get_attribute("value"), "crash")

    def test_links_in_the_page_keep_the_filters(self) -> None:
        self.type_into("#verdict", "hang")
        self.type_into("nav a[href='#releases-section']", Keys.ENTER)
        self.wait(lambda: "verdict=hang" in self.browser.current_url)
        self.type_into("#releases a", Keys.ENTER)
        self.wait(lambda: self.opened() == ["slow"])
        self.load(self.browser.current_url)
        self.assertEqual((self.titles(), self.opened()), (["slow"], ["slow"]))

    def test_regressions_leave_out_what_failed_before_in_another_way(self) -> None:
        self.assertIn("22 (21 differs)", self.row("changed").text)
        self.assertIn("22 (21 passes)", self.row("regression").text)
        self.type_into("#regressions", Keys.ENTER)
        self.assertEqual(self.titles(), ["regression"])
        self.type_into("#clear", Keys.ENTER)
        self.type_into("#passes", "Passes on 22")
        self.type_into("#fails", "Fails on 21")
        self.assertEqual(self.titles(), ["fixed"])

    def test_filters_by_status_cpu_and_ordinary_ir(self) -> None:
        everything = set(self.titles())
        self.type_into("#status", "not reported")
        self.assertEqual(everything - set(self.titles()), {"tracked", "variant"})
        self.load("small.html#status=needs-a-look")
        self.assertEqual(everything - set(self.titles()), {"tracked", "variant", "fixed"})
        self.assertEqual(self.texts(".tile b")[:2], ["6", "4"])
        self.type_into("#ordinary", " ")
        self.assertEqual(self.titles(), ["regression"])
        self.type_into("#ordinary", " ")
        self.type_into("#cpu", "haswell")
        self.assertEqual(self.titles(), ["changed"])

    def test_a_variant_shows_the_link_of_its_bug(self) -> None:
        titles = self.titles()
        self.assertEqual(abs(titles.index("tracked") - titles.index("variant")), 1)
        for title in ("tracked", "variant"):
            self.assertIn("reported", self.row(title).text)
            self.assertTrue(self.row(title).find_elements("css selector", f"[href='{LINK}']"))

    def test_search_covers_tests_traces_and_links(self) -> None:
        for query, found in (("BFloat", ["changed", "slow"]), ("bfloat haswell", ["changed"]),
                             ("issues/4711", ["tracked", "variant"]), ("nowhere", [])):
            self.type_into("#search", Keys.CONTROL, "a")
            self.press(query)
            self.assertEqual(sorted(self.titles()), found)

    def test_charts_have_a_legend_and_badges_are_explained(self) -> None:
        self.assertEqual(self.texts("figure:nth-child(2) .legend span"),
                         ["LLVM 21.1.8", "LLVM 22.1.8"])
        lines = [line.value_of_css_property("stroke")
                 for line in self.all("figure:nth-child(2) polyline")]
        keys = self.script("[...document.querySelectorAll('figure:nth-child(2) .legend i')]"
                           ".map(key => getComputedStyle(key).backgroundColor)")
        self.assertEqual((len(set(lines)), sorted(lines)), (2, sorted(keys)))
        self.assertLessEqual({"new", "differs"}, set(self.texts(".legend .badge")))

    def test_nothing_is_off_a_narrow_screen(self) -> None:
        self.resize(390, 800)
        for row in self.all("tr.finding"):
            row.send_keys(Keys.ENTER)
        self.wait(lambda: not self.all("tr.details > td:empty"))
        self.assertGreater(len(self.all(".copy")), 20)
        self.assertEqual(self.script("""[...document.querySelectorAll('body *')]
            .filter(e => !e.closest('pre *') && e.getBoundingClientRect().right > 390)
            .map(e => e.outerHTML.slice(0, 80))"""), [])

    def test_copy_says_so_and_resets(self) -> None:
        self.row("slow").send_keys(Keys.ENTER)
        self.wait(lambda: self.all(".copy"))
        self.type_into(".copy", Keys.ENTER)
        self.wait(lambda: self.texts(".copy")[0] == "Copied")
        self.wait(lambda: self.texts(".copy")[0] == "Copy")
        self.type_into("#search", Keys.CONTROL, "v")
        self.assertIn("softPromoteBfloat", self.all("#search")[0].get_attribute("value"))

    def test_a_link_to_a_merged_id_opens_the_finding(self) -> None:
        self.load("merged.html#finding-" + (FOLDER / "merged-id").read_text())
        self.assertEqual(len(self.opened()), 1)

    def test_markup_stays_text(self) -> None:
        self.row(next(title for title in self.titles() if "<img" in title)).send_keys(Keys.ENTER)
        self.wait(lambda: any("<img src=x" in text for text in self.texts("pre")))
        self.assertEqual(self.all("img, [href^=javascript]"), [])
        self.assertTrue(self.browser.title.startswith("lanefuzz: "))

    def test_a_large_campaign_is_shown_a_page_at_a_time(self) -> None:
        self.load("large.html")
        first = self.titles()
        self.type_into("#next", Keys.ENTER)
        self.assertEqual((len(first), len(set(first + self.titles()))), (100, 200))
        self.load("large.html#page=5")
        last = self.titles()[-1]
        name = self.row(last).get_attribute("id")
        self.type_into("#search", f"tag-{last}-end")
        self.assertEqual(self.titles(), [last])
        self.load("large.html#" + name)
        self.wait(lambda: f"log tag-{last}-end" in "".join(self.texts("pre")))


if __name__ == "__main__":
    unittest.main()
