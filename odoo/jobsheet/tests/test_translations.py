"""The templates are current, each translation is whole, and the office reads its own language."""

import re
from io import BytesIO
from pathlib import Path

import polib

from odoo.modules import get_module_path
from odoo.tests import tagged
from odoo.tools.translate import trans_export

from .common import ShopCase


def placeholders(text):
    return sorted(re.findall(r"%(?:\(\w+\))?s|</?\w+", text))


@tagged("post_install", "-at_install")
class TestTranslations(ShopCase):
    def test_each_term_is_in_the_template_and_in_each_language(self):
        ours = [("name", "=like", "jobsheet%"), ("state", "=", "installed")]
        for name in self.env["ir.module.module"].search(ours).mapped("name"):
            exported = BytesIO()
            trans_export(None, [name], exported, "po", self.env)
            terms = {entry.msgid for entry in polib.pofile(exported.getvalue().decode())}
            folder = Path(get_module_path(name)) / "i18n"
            for path in (folder / f"{name}.pot", *folder.glob("*.po")):
                entries = polib.pofile(str(path))
                self.assertEqual({it.msgid for it in entries}, terms, f"{path}: run `lab terms`")
                for entry in entries if path.suffix == ".po" else ():
                    self.assertTrue(entry.translated(), entry.msgid)
                    self.assertEqual(placeholders(entry.msgstr), placeholders(entry.msgid))

    def test_review_is_in_the_readers_language_and_not_the_technicians(self):
        self.env["res.lang"]._activate_lang("ar_001")
        self.env.ref("base.module_jobsheet")._update_translations(["ar_001"])
        order = self.order()
        order.action_cancel()
        receipt = self.terminal.report(order, time={"travel_minutes": 5, "work_minutes": 70})
        entry = self.entry(receipt).with_context(lang="ar_001")
        self.assertEqual(entry.display_name, f"تقرير · {order.name}")
        for words in ("النتيجة", "مكتمل", "العمل 1 س 10 د"):
            self.assertIn(words, entry.theirs_html)
        self.assertIn("الموقع", entry.ours_html)
