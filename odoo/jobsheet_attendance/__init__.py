"""Attendance from jobsheet terminals, kept as `hr.attendance`."""

from . import models
