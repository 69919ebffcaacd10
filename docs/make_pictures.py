"""Photograph the running pages, for the README and the home page: python -m docs.make_pictures"""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from catlab.folders import ASSETS
from tests.browser.driving import PROJECTOR, Server, Tab, launch_chromium

CARDS = {
    "one_cat": "?step=3",
    "stopping": "?rule=se&people=100",
    "exposure": "",
    "bank": "?placed=-2.7_-2.7_-2.7_-2.7_-2.7_0_2.5_2.5_2.5",
    "lab": "",
    "live": "",
}
CARD_STYLE = (
    ".stage { --paper: white } .stage .results .plot { width: 360px; height: 200px } .frame { display: none }"
)


def rehearse(tab):
    tab.press("Start a room").press("Rehearse").set("view", "first").press("Begin")
    tab.page.get_by_text("30 of 30").nth(1).wait_for()


def photograph(target):
    return Image.open(io.BytesIO(target.screenshot())).convert("RGB")


with tempfile.TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as playwright:
    browser = launch_chromium(playwright)
    tab = Tab(browser.new_page(viewport={"width": 500, "height": 1200}, device_scale_factor=2))
    for name, query in CARDS.items():
        tab.open(f"{server.url}/{name}{query}").page.add_style_tag(content=CARD_STYLE)
        if name == "live":
            rehearse(tab)
        tab.page.wait_for_timeout(500)
        card = photograph(tab.page.locator(".plot").first).crop((0, 0, 720, 400))
        card.save(ASSETS / "static" / "pictures" / f"{name}.webp", quality=85)

    tab, frames = Tab(browser.new_page(viewport=PROJECTOR)).open(f"{server.url}/one_cat"), []
    for _ in range(15):
        tab.page.wait_for_timeout(300)
        frames.append(photograph(tab.page))
        tab.key("ArrowRight")
    animation = Path(__file__).parent / "pictures" / "one_cat.webp"
    frames[0].save(animation, save_all=True, append_images=frames[1:], duration=1100, loop=0, quality=70)
