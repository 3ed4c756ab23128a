"""A seeded random run of the office's edits, which holds every pull against a full comparison.

It needs Odoo's own Python, so `test_pull.py` runs it in `odoo/lab shell`.
"""
