"""Odoo's web client in a real Chromium. Set SCREENSHOTS to a folder to keep what each test saw."""

import os
import re
import shutil
import unittest
from pathlib import Path
from uuid import uuid4

from playwright.sync_api import Browser, Locator, Page, expect, sync_playwright

from .office import call, read

#: The first page waits for Odoo to build its scripts and styles.
PATIENCE_MS = 90_000
DESK = (1440, 1000)
PHONE = (390, 800)


def with_password(login: str) -> tuple[str, str]:
    [user] = read("res.users", [("login", "=", login)], "id")
    password = uuid4().hex
    call("res.users", "write", ids=[user["id"]], vals={"password": password})
    return login, password


def new_user(group: str) -> tuple[str, str]:
    """The login and password of someone in this group of Field Service."""
    named = [("module", "=", "fieldservice"), ("name", "=", group)]
    [found] = read("ir.model.data", named, "res_id")
    login = f"office-{uuid4().hex[:8]}"
    values = {"name": login, "login": login, "group_ids": [[4, found["res_id"]]]}
    call("res.users", "create", vals_list=[values | {"tz": "UTC"}])
    return with_password(login)


def field(page: Page, name: str) -> Locator:
    return page.locator(f".o_form_view div[name={name}]").first


def button(page: Page, name: str) -> Locator:
    return page.get_by_role("button", name=name, exact=True)


def choose(page: Page, name: str, text: str) -> None:
    """Picks a record in a field that links to one."""
    field(page, name).locator("input").fill(text)
    page.get_by_role("option", name=re.compile(f"^{re.escape(text)}")).first.click()


class BrowserCase(unittest.TestCase):
    browser: Browser

    @classmethod
    def setUpClass(cls) -> None:
        playwright = cls.enterClassContext(sync_playwright())
        program = shutil.which(os.environ.get("CHROMIUM", "chromium"))
        cls.browser = playwright.chromium.launch(executable_path=program)
        expect.set_options(timeout=PATIENCE_MS)

    def sign_in(self, account: tuple[str, str], path: str, size: tuple[int, int] = DESK) -> Page:
        """The test fails if a script on the page does."""
        page = self.browser.new_page(
            base_url=os.environ["ODOO_PLAIN_PROXY_URL"],
            viewport={"width": size[0], "height": size[1]},
            timezone_id="UTC",
            locale="en-US",
        )
        page.set_default_timeout(PATIENCE_MS)
        errors: list[str] = []
        page.on("pageerror", lambda error: errors.append(error.message))
        self.addCleanup(self.assertEqual, errors, [])
        self.addCleanup(page.close)
        self.addCleanup(self.keep_picture, page, "end")
        page.goto(f"/web/login?redirect={path}")
        page.locator("input[name=login]").fill(account[0])
        page.locator("input[name=password]").fill(account[1])
        page.locator("input[name=password]").press("Enter")
        expect(page.locator(".o_action_manager > *").first).to_be_visible()
        return page

    def keep_picture(self, page: Page, name: str) -> None:
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=Path(folder) / f"{self._testMethodName[5:30]}-{name}.png")
